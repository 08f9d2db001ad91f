"""How artillery and target practice look, sound and are played."""
