"""The work of the peer that orders the log: its links, its lobby, its match and its inquiries."""
