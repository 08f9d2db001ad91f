"""The network: nng sockets and zeroconf. It knows no game."""
