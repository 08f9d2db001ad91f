"""Seeded matches in bulk, which check the games and their bots."""
