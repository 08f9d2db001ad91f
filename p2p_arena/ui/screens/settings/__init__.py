"""The Settings screen, and what it opens."""
