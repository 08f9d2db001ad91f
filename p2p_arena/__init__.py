"""P2P Arena. Its public surface is the `p2p-arena` command; every module here is internal."""

VERSION = "0.3.0"
