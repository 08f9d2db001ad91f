"""What to catch when decoding bytes from the network or from a file."""

from msgspec import DecodeError

UNDECODABLE = (DecodeError, UnicodeDecodeError, RecursionError)
"""msgspec lets the last two through, for bad text and for endless nesting."""
