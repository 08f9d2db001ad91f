"""Matches on random inputs, checked as they go for what must never happen."""
