"""Every rig that tools and tests share. What only tests use is in `tests/rigs/`."""
