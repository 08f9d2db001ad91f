"""The lobby: who is here, and what they play next."""
