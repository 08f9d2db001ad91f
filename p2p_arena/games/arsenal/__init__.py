"""Artillery's party mode."""
