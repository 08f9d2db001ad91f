"""Every screen and game, rendered off screen."""
