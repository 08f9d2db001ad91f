"""The tools that look for faults in the game."""
