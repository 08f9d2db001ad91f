"""Antialiased shapes, text and pictures on a canvas of 1280×720, on screen or off it."""
