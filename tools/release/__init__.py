"""The tools that make a release, and that check it against the earlier ones."""
