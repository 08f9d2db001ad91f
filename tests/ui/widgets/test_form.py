from functools import partial

import pytest

from p2p_arena.ui.events import KeyDown, Pointer, Wheel
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.form import Form
from p2p_arena.ui.widgets.scroll import Rows
from p2p_arena.ui.widgets.stepper import Stepper


def form_of(build):
    return Form(build, play=lambda sound: None)


def press(form, *keys, **modifiers):
    for key in keys:
        form.handle(KeyDown(key, **modifiers))


def click(form, x, y):
    form.handle(Pointer("press", x, y))
    form.handle(Pointer("release", x, y))


def grid(pressed, **changes):
    """a b
    c d"""
    places = {"a": (0, 0), "b": (120, 0), "c": (0, 60), "d": (120, 60)}
    buttons = [
        Button(n, Rect(*at, 100, 40), n, partial(pressed.append, n), **changes.get(n, {}))
        for n, at in places.items()
    ]
    return form_of(lambda: buttons)


def test_arrows_move_the_focus_the_way_they_point_and_stop_at_the_edge():
    pressed = []
    press(grid(pressed), "ENTER", "DOWN", "DOWN", "ENTER", "RIGHT", "SPACE", "UP", "ENTER")
    assert pressed == ["a", "c", "d", "b"]


def test_tab_goes_round_both_ways_and_skips_a_disabled_control():
    form = grid([], b={"enabled": False})
    press(form, "TAB")
    assert form.focus == "c"
    press(form, "TAB", "TAB", shift=True)
    assert form.focus == "d"


def test_a_disabled_button_with_a_reason_takes_the_focus_but_never_acts():
    pressed = []
    form = grid(pressed, b={"enabled": False, "hint": "Not yet"})
    press(form, "RIGHT", "ENTER")
    click(form, 130, 10)
    assert (form.focus, pressed) == ("b", [])


def test_a_click_counts_only_if_it_ends_where_it_began():
    pressed = []
    form = grid(pressed)
    form.handle(Pointer("press", 10, 10))
    form.handle(Pointer("release", 130, 10))
    click(form, 130, 70)
    assert pressed == ["d"]


@pytest.mark.parametrize(
    ("choices", "start", "events", "end"),
    [
        (range(1, 100), 13, [KeyDown("RIGHT"), KeyDown("RIGHT", shift=True)], 24),
        (range(1, 100), 3, [KeyDown("LEFT", shift=True), KeyDown("LEFT")], 1),
        (("easy", "normal", "hard"), "easy", [KeyDown("LEFT")], "hard"),
        ((False, True), False, [KeyDown("ENTER")], True),
        (range(9), 4, [Pointer("press", 5, 5), Pointer("release", 5, 5)], 3),
        (range(9), 4, [Pointer("press", 95, 5), Pointer("release", 95, 5)], 5),
    ],
)
def test_a_stepper_steps_by_key_and_by_mouse(choices, start, events, end):
    values = [start]
    form = form_of(lambda: [Stepper("s", Rect(0, 0, 100, 40), values[-1], choices, values.append)])
    for event in events:
        form.handle(event)
    assert values[-1] == end


@pytest.fixture
def long_list():
    rows, pressed = Rows(Rect(0, 0, 100, 120), 40), []

    def build():
        placed = rows.place(range(10))
        buttons = [Button(str(n), rect, "", partial(pressed.append, n)) for n, rect in placed]
        return [*buttons, *rows.bar("bar"), Button("below", Rect(0, 200, 100, 40), "", list)]

    return form_of(build), pressed


def test_the_keyboard_walks_through_every_row_of_a_list_and_out_of_it(long_list):
    form, pressed = long_list
    press(form, *["ENTER", "DOWN"] * 10)
    assert (pressed, form.focus) == (list(range(10)), "below")


def test_the_wheel_and_the_bar_scroll_a_list(long_list):
    form, pressed = long_list
    form.handle(Wheel(50, 50, 2))
    click(form, 50, 10)
    click(form, 112, 119)
    click(form, 50, 110)
    assert pressed == [2, 9]


def test_a_following_list_keeps_its_end_in_view_until_it_is_scrolled_back():
    rows = Rows(Rect(0, 0, 100, 80), 40, follow=True)
    assert [item for item, _ in rows.place(range(5))] == [3, 4]
    rows.scroll(-1)
    assert [item for item, _ in rows.place(range(9))] == [2, 3]
