"""Giving the game to a friend: the web page, and the lobby's dialog."""
