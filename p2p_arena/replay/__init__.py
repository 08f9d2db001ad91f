"""The replay format: a match as bytes, and back."""
