"""The Replays screen, and the lifetime figures."""
