"""How Pong's mode `ring` looks, sounds and is played."""
