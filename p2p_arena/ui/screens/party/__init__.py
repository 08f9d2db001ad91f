"""A party's screens: the lobby, a match, its result, and the roulette."""
