"""A draw that anybody can check: how it gets its seed, and its receipt."""
