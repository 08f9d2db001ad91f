"""The keys that type characters, each named for what a US keyboard has in its place."""

from p2p_arena.ui.events import Key

_ROWS = {
    0x02: "1 2 3 4 5 6 7 8 9 0 MINUS EQUAL",
    0x10: "Q W E R T Y U I O P BRACKETLEFT BRACKETRIGHT",
    0x1E: "A S D F G H J K L SEMICOLON APOSTROPHE GRAVE",
    0x2B: "BACKSLASH Z X C V B N M COMMA PERIOD SLASH",
}

SCAN_CODES: dict[int, Key] = {
    code: key for first, row in _ROWS.items() for code, key in enumerate(row.split(), first)
}
"""A PC keyboard's, which Windows and Linux both use."""

_MAC_ORDER = (
    "A S D F H G Z X C V - B Q W E R Y T 1 2 3 4 6 5 EQUAL 9 7 MINUS 8 0 BRACKETRIGHT O U "
    "BRACKETLEFT I P - L J APOSTROPHE K SEMICOLON BACKSLASH COMMA SLASH N M PERIOD - - GRAVE"
)

MAC_KEY_CODES: dict[int, Key] = {
    code: key for code, key in enumerate(_MAC_ORDER.split()) if key != "-"
}
