"""A name that draws nothing is an empty one, wherever it comes from."""

import json

import pytest

from p2p_arena.party.text import TextError, clean_entrant, clean_name
from p2p_arena.raffle.cells import rows_of
from p2p_arena.store.lineup import NAMELESS, LineupFile
from tools.harness.processes import events_of, run

BLANKS = ["\u3164", "\u2800\u2800", "\ufe0f", "\u115f \u1160", "\uffa0\u200d", "\U000e0100\u034f"]


@pytest.mark.parametrize("blank", BLANKS)
def test_it_is_refused_and_is_no_row_of_a_list(blank):
    for clean in (clean_name, clean_entrant):
        with pytest.raises(TextError, match="empty"):
            clean(blank)
    assert [row.filled for row in rows_of(f"Ada,{blank}\n{blank}\nSam,")] == [["Ada"], ["Sam"]]


def test_a_name_that_only_has_one_in_it_is_kept():
    assert clean_name("❤\ufe0f") == "❤\ufe0f"


def test_stored_ones_still_open(home):
    arguments = ("play", "pong", "--headless", "--json", "--ticks", 1)
    usual = events_of(run(*arguments))[0]["names"]
    profile = json.loads((home / "profile.json").read_text())
    (home / "profile.json").write_text(json.dumps(profile | {"name": BLANKS[0]}))
    assert events_of(run(*arguments))[0]["names"] == usual
    (home / "lineup.json").write_text(
        json.dumps({"version": 1, "entrants": [[BLANKS[1], 3], ["Ada"]]})
    )
    entrants = LineupFile(home).kept.entrants
    assert [(each.name, each.health) for each in entrants] == [(NAMELESS, 3), ("Ada", None)]
