"""How each game looks, sounds and is controlled."""
