"""The cup: a series of matches that runs itself and ends on a champion. It names no game."""
