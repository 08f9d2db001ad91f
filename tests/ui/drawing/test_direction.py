"""Hebrew and Arabic. Each expected text is written from left to right, as it is seen."""

import re
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageChops, ImageFont

from p2p_arena.party.text import ISOLATE_END, ISOLATE_START, isolated
from p2p_arena.ui.drawing import typeface
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.carets import caret_at, caret_x, stretches
from p2p_arena.ui.drawing.direction import as_drawn, glyphs
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.drawing.typeface import rasterise, shortened, width_of, wrapped
from p2p_arena.ui.theme import TEXT
from p2p_arena.ui.wording import listed
from tools.debug.screenshots import raffles, tours

SARAH, COHEN, DAVID = "שרה", "כהן", "דוד"
HARAS, NEHOC = SARAH[::-1], COHEN[::-1]


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (f"{SARAH} {COHEN}", f"{NEHOC} {HARAS}"),
        (f"{SARAH} 12", f"12 {HARAS}"),
        (f"{SARAH} Smith!", f"!Smith {HARAS}"),
        (f"{SARAH} ({COHEN})", f"({NEHOC}) {HARAS}"),
        (f"Hello {SARAH} {COHEN}, ok", f"Hello {NEHOC} {HARAS}, ok"),
        ("محمد", "\ufeaa\ufee4\ufea4\ufee3"),
        ("علاء 7", "7 \u0621\ufefc\ufecb"),
        ("لآ لأ لإ لا", "\ufefb \ufef9 \ufef7 \ufef5"),
        ("\ufefb لا 7", "7 \ufefb \ufefb"),
        ("الله", "\ufeea\ufee0\ufedf\u0627"),
        (f"{isolated(SARAH)} wins!", f"{HARAS} wins!"),
        (f"{isolated(f'{SARAH}!')}: 3 - 1", f"!{HARAS}: 3 - 1"),
        (listed([SARAH, COHEN, DAVID, "Ada"]), f"{HARAS}, {NEHOC} and 2 others"),
    ],
)
def test_order_and_joining(text, seen):
    assert as_drawn(text) == seen


@given(
    st.text(f"{SARAH}لاَپگی\ufefb\u200c\u200d\u200e{ISOLATE_START}{ISOLATE_END}a1٣ (.\n") | st.text()
)
def test_any_text_is_laid_out_with_each_character_once(text):
    assert sorted(glyph.at for glyph in glyphs(text)) == list(range(len(text)))


def test_the_first_word_is_drawn_rightmost_with_or_without_fribidi(monkeypatch):
    def ink(text):
        typeface._face.cache_clear()
        image = rasterise(text, TEXT._replace(size=40), 1)[0]
        return image.crop(image.getbbox())

    whole, first = ink(f"{SARAH} לל"), ink(SARAH)
    end = whole.crop((whole.width - first.width, 0, whole.width, whole.height))
    assert end.getbbox()[1] > 0 == whole.getbbox()[1]
    arabic = ink("محمد علي")
    monkeypatch.setattr(ImageFont.core, "HAVE_RAQM", False)
    assert not ImageChops.difference(ink(f"{SARAH} לל"), whole).getbbox()
    assert not ImageChops.difference(ink("محمد علي"), arabic).getbbox()
    typeface._face.cache_clear()


def test_wrapped_and_shortened_lines_keep_their_direction():
    lines = wrapped(f"{SARAH} {COHEN} ok {DAVID}", TEXT, width_of(f"{SARAH} {COHEN} ", TEXT))
    assert [*map(as_drawn, lines)] == [f"{NEHOC} {HARAS}", f"{DAVID} ok"]
    sentence = f"Kick {isolated(f'{SARAH} {COHEN}')} 2 times"
    lines = wrapped(sentence, TEXT, width_of(f"{COHEN} 2 times", TEXT) + 1)
    assert [*map(as_drawn, lines)] == [f"Kick {HARAS}", f"{NEHOC} 2 times"]
    cut = shortened(f"{SARAH} {COHEN}", TEXT, width_of(f"{SARAH} …", TEXT) + 1)
    assert as_drawn(cut) == f"…{HARAS}"


def test_the_caret_starts_at_the_right_and_a_click_finds_it():
    name = f"{SARAH} {COHEN}"
    places = [caret_x(name, TEXT, caret) for caret in range(len(name) + 1)]
    assert places == sorted(places, reverse=True) and places[-1] == 0
    assert [caret_at(name, TEXT, x + 1) for x in places] == list(range(len(name) + 1))
    assert stretches(name, TEXT, slice(0, 3)) == [(places[3], places[0])]


@pytest.mark.slow
def test_no_name_can_reorder_a_sentence_on_any_screen(players, monkeypatch):
    names = [f"{SARAH} {COHEN}{'ל' * number}" for number in range(16)]
    for module, listing in [
        (tours, "GENERALS"),
        (tours, "LONG_NAMES"),
        (raffles, "FIRST"),
        (raffles, "LAST"),
    ]:
        monkeypatch.setattr(module, listing, names[: len(getattr(module, listing))])
    shell, drawn, draw = players(names[0]).shell, set(), Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda c, text, *a, **k: drawn.add(text) or draw(c, text, *a, **k)
    )
    walks = [
        tours.menus(shell),
        tours.lobbies(shell, "tanks"),
        raffles.raffles(shell, "roulette", (30,)),
    ]
    for _ in chain(*walks, tours.matches(shell, "tanks"), tours.crowds(shell, "artillery")):
        render(shell.draw, (160, 90))
    sentences = [text for text in drawn if SARAH in text and re.search("[a-z]", text)]
    bare = [re.sub(f"{ISOLATE_START}[^{ISOLATE_END}]*", "", text) for text in sentences]
    assert len(sentences) > 5 and [text for text in bare if SARAH in text] == []
