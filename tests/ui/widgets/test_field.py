import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.events import KeyDown, Pointer, Typed
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import GAP, TEXT
from p2p_arena.ui.widgets.field import Draft, Field
from p2p_arena.ui.widgets.form import Form
from tools.harness.posing import MemoryClipboard


def ctrl(key):
    return KeyDown(key, command=True)


def edited(text, events, clipboard=""):
    board = MemoryClipboard()
    board.text = clipboard
    draft = Draft(board, 12, text)
    form = Form(lambda: [Field("f", Rect(0, 0, 300, 40), draft, list)], lambda sound: None)
    for event in events:
        form.handle(event)
    return draft


@pytest.mark.parametrize(
    ("before", "events", "after"),
    [
        ("", [Typed(" "), Typed("é"), Typed(" "), Typed("\r"), Typed("b")], "é b"),
        ("abc", [KeyDown("LEFT"), KeyDown("BACKSPACE"), Typed("x")], "axc"),
        ("abc", [KeyDown("HOME"), KeyDown("BACKSPACE"), KeyDown("DELETE")], "bc"),
        ("one two", [ctrl("BACKSPACE")], "one "),
        ("abc", [ctrl("A"), Typed("x")], "x"),
        ("abc", [ctrl("A"), Typed("\r")], "abc"),
        ("abc", [KeyDown("LEFT", shift=True), ctrl("X"), KeyDown("HOME"), ctrl("V")], "cab"),
        ("123456789012", [Typed("x")], "123456789012"),
    ],
)
def test_a_field_edits_as_any_other_does(before, events, after):
    assert edited(before, events).text == after


def test_a_paste_becomes_one_plain_line_within_the_limit():
    assert edited("", [ctrl("V")], " a\x1b\nb\u202e " + "c" * 50).text == "a b cccccccc"


def test_dragging_the_mouse_selects():
    start, end = (GAP + width_of(text, TEXT) for text in ("ab", "abcd"))
    drag = [Pointer("press", start, 9), Pointer("move", end, 9), Pointer("release", end, 9)]
    assert edited("abcdef", [*drag, Typed("-")]).text == "ab-ef"


KEYS = st.sampled_from(["LEFT", "RIGHT", "HOME", "END", "BACKSPACE", "DELETE", "A", "C", "V", "X"])
EVENTS = st.builds(KeyDown, KEYS, st.booleans(), st.booleans()) | st.builds(Typed, st.text())


@given(st.lists(EVENTS), st.text())
def test_no_editing_passes_the_limit_or_loses_the_caret(events, clipboard):
    draft = edited("", events, clipboard)
    assert 0 <= draft.selection.start <= draft.selection.stop <= len(draft.text) <= 12
