"""Artillery, and target practice."""
