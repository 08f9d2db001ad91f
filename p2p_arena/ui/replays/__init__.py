"""Replays and desync bundles, seen: the list, the viewer, the GIF and the desync picture."""
