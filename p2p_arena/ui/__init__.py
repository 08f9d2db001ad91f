"""The window: drawing, widgets, screens, one presentation for each game, input and sound."""

import os
import sys

import pyglet

# pyglet reads these when its other modules are first imported.
pyglet.options.shadow_window = False
pyglet.options.debug_gl = False
# With these, a size and the pointer are in points on macOS, and in pixels elsewhere.
pyglet.options.dpi_scaling = "stretch" if sys.platform == "darwin" else "real"
pyglet.options.headless = sys.platform == "linux" and not os.environ.get("DISPLAY")
