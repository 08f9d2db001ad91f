"""How Tanked! looks, sounds and is played."""
