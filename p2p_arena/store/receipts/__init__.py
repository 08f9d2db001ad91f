"""A raffle's receipt: the text that lets anybody check it."""
