"""One whole peer, with no sockets, threads, clock or files. `peer.Peer` is the way in."""
