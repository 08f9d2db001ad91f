"""Seeded evenings with faults, and the guarantees that they check."""
