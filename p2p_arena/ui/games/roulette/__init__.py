"""How the roulette looks and sounds."""
