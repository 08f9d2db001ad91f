"""The peer's thread: it moves bytes, time and files in and out of `peer`."""
