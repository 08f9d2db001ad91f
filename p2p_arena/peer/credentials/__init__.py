"""The lobby ID, and the keys and tokens that are derived from it."""
