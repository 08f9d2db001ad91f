"""The `desync` commands."""
