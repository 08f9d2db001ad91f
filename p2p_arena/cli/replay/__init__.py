"""The `replay` commands."""
