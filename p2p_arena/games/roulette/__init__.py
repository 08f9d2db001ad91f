"""Logo-bounce roulette: a fair raffle from a list of names."""
