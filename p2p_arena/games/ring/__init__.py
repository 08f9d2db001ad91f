"""Pong's mode `ring`."""
