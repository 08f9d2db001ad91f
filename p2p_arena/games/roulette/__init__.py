"""Logo-bounce roulette: a fair draw from a list of names."""
