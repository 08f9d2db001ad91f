"""The roulette's own screen, which takes the place of the match, pause and result screens."""
