"""Controls that work by keyboard alone and by mouse alone. A screen lists them anew each frame."""
