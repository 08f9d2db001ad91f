"""pyglet's own controller, on a device whose buttons and axes a test moves."""

import sys

BUTTONS = ["a", "b", "x", "y", "start", "leftshoulder", "rightshoulder"]
BUTTONS += ["dpup", "dpdown", "dpleft", "dpright"]
AXES = {"leftx": -1, "lefty": -1, "lefttrigger": 0, "righttrigger": 0}


class PluggedPad:
    def __init__(self, gamepads, *, known=True, guid="0300abcd"):
        # pyglet's Linux devices need this, which it does not load itself with no display.
        if sys.platform == "linux":
            import pyglet.window.xlib  # noqa: F401
        from pyglet.input import base
        from pyglet.input.controller import Relation

        self._controls = {name: base.Button(name) for name in BUTTONS}
        self._controls |= {name: base.AbsoluteAxis(name, low, 1) for name, low in AXES.items()}
        self._controls["hat"] = base.AbsoluteAxis("hat", 0, 7)
        device = base.Device(None, "A gamepad")
        device.get_controls = self._controls.values
        mapping = {name: Relation("button", index) for index, name in enumerate(BUTTONS)}
        mapping |= {name: Relation("axis", index) for index, name in enumerate(AXES)}
        self.controller = base.Controller(device, {"guid": guid} | (mapping if known else {}))
        gamepads.on_connect(self.controller)

    def move(self, axis, value):
        """As a device counts: -1 is left or up."""
        self._controls[axis].value = value

    def hold(self, button):
        self._controls[button].value = True

    def press(self, *buttons):
        for button in buttons:
            self.hold(button)
            self._controls[button].value = False


def spelling(text):
    """The presses that type that text on the on-screen keyboard, from when it opens."""
    rows, presses, (x, y) = ("1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:!"), [], (4, 2)
    for letter in text.lower():
        ((across, down),) = [(row.index(letter), n) for n, row in enumerate(rows) if letter in row]
        presses += ["dpright"] * (across - x) + ["dpleft"] * (x - across)
        presses += ["dpdown"] * (down - y) + ["dpup"] * (y - down) + ["a"]
        x, y = across, down
    return presses
