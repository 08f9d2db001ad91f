"""For each game: its settings, input words, a read-only view of its state, and its bots."""
