"""The match that is being played, and the results of those that have ended."""
