"""X11's key codes, which are places on the keyboard whatever its layout."""

from p2p_arena.ui.system.positions import SCAN_CODES

_CODES = {name: code + 8 for code, name in SCAN_CODES.items()} | {"SHIFT": 50, "CTRL": 37}


def at(names):
    """`at("CTRL+V W")` is what xdotool needs to press the keys in those places."""
    return ["+".join(str(_CODES[key]) for key in chord.split("+")) for chord in names.split()]


def layout(name):
    return lambda display: display.run("setxkbmap", name)


NAMES = {
    "us": ("SHIFT+A D A", "Ada"),
    "fr": ("SHIFT+W O 2 BRACKETLEFT E", "Zoéê"),
    "de": ("SHIFT+Y BRACKETLEFT MINUS EQUAL E", "Züßé"),
    "es": ("J O S APOSTROPHE E SEMICOLON", "joséñ"),
    "ru": ("SHIFT+F Y Z", "Аня"),
    "ara": ("U B X", "علاء"),
    "il": ("A R V", "שרה"),
}
"""The places to press in each layout, and the name that they type."""
