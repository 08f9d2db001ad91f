"""Each check of the soaks is shown a fault, and the trials fail when a figure misses."""

import subprocess
import sys
from dataclasses import replace

import pytest

from p2p_arena.games.arsenal.view import Crate, CrateKind
from p2p_arena.games.artillery.view import TurnStage
from p2p_arena.games.brawl.game import Frenzy
from tools.environment import ROOT
from tools.harness.figures import Row, print_table
from tools.trials.soak import table
from tools.trials.soak.artillery import ArsenalMatch, ArtilleryMatch
from tools.trials.soak.loop import SoakError, soak
from tools.trials.soak.ring import RingMatch
from tools.trials.soak.tanks import brawl_matches, tanks_matches

MATCHES = {
    "ring": lambda: RingMatch(2),
    "artillery": lambda: ArtilleryMatch(0),
    "arsenal": lambda: ArsenalMatch(0),
    "tanks": lambda: next(tanks_matches("maze", 1)),
    "brawl": lambda: next(brawl_matches(Frenzy(), 1)),
}


def each(field, **changes):
    """It changes every item in that field of a view."""
    return lambda view: replace(
        view, **{field: tuple(item._replace(**changes) for item in getattr(view, field))}
    )


def whole(**changes):
    return lambda view: replace(view, **changes)


def stacked(view):
    return replace(view, tanks=(view.tanks[0],) * len(view.tanks))


def through_a_tank(view):
    """Every shot has just crossed the middle of the last tank, on which no wall stands."""
    tank = view.tanks[-1]
    return each("bullets", x=tank.x + 1, y=tank.y, vx=2, vy=0, age_ticks=5, owner=0)(view)


@pytest.mark.parametrize(
    ("game", "spoil", "fault"),
    [
        ("ring", each("seats", arc=1), "the rim has a gap"),
        ("ring", each("balls", x=9999), "a ball got out"),
        ("ring", each("balls", x=0, y=0, wait_ticks=0, slot=0), "a ball is trapped"),
        ("ring", whole(balls=()), "there is no ball"),
        ("ring", each("seats", half=3), "a paddle left its arc"),
        ("ring", each("seats", lives=4), "0 goals cost 4 lives"),
        ("artillery", each("tanks", y=-1), "off the map"),
        ("artillery", each("tanks", y=1), "deep in the ground"),
        ("artillery", each("tanks", y=9999), "floats"),
        ("arsenal", whole(stage=TurnStage.RESTING, stage_ticks=9999), "a volley does not end"),
        ("arsenal", each("tanks", y=1), "is buried"),
        ("arsenal", each("tanks", y=9999), "floats"),
        ("arsenal", each("missiles", y=-9), "deep"),
        ("arsenal", whole(crates=(Crate(9, -99, next(iter(CrateKind))),)), "a crate has sunk"),
        ("arsenal", stacked, "wedged together"),
        ("arsenal", whole(water=9999, crates=()), "lives under water"),
        ("tanks", stacked, "tanks overlap"),
        ("tanks", each("bullets", radius=99), "went into a wall|went through"),
        ("brawl", stacked, "tanks overlap"),
        ("brawl", through_a_tank, "went through tank 15"),
    ],
)
def test_soak_names_a_fault_with_its_match_and_tick(game, spoil, fault):
    match = MATCHES[game]()
    check = match.check
    match.check = lambda before, after, events: check(before, spoil(after), events)
    with pytest.raises(SoakError, match=rf"^match 1 \(seed \d+\), tick \d+: .*({fault})"):
        soak([match], 2000)


@pytest.mark.parametrize("game", ["tanks", "brawl"])
def test_soak_notices_tanks_that_cannot_drive_off(game, monkeypatch):
    monkeypatch.setattr("tools.trials.soak.tank_geometry.can_drive_off", lambda *_: False)
    with pytest.raises(SoakError, match=r"tick 250: tanks .* are wedged"):
        soak([MATCHES[game]()], 300)


def test_match_that_does_not_end_is_a_missed_row(monkeypatch):
    monkeypatch.setattr(RingMatch, "longest", 50)
    (row,) = table.rows([each for each in table.SOAKS if each.game == "pong-ring"], None, seed=2)
    assert (row.measured, row.met) == ("match 1 (seed 100), tick 51: the match does not end", False)


@pytest.mark.parametrize(("met", "code"), [([True, True], 0), ([False, True], 1), ([], 1)])
def test_table_fails_for_a_miss_or_for_no_rows(met, code, capsys):
    assert print_table(Row("figure", "measured", "goal", each) for each in met) == code
    assert capsys.readouterr().out.count("missed") == met.count(False)


@pytest.mark.parametrize(("ticks", "code"), [(1000, 0), (10, 1)])
def test_command_passes_a_soak_only_if_something_happened_in_it(ticks, code):
    command = [sys.executable, "-m", "tools.trials", "soak", "--only=pong-ring", f"--ticks={ticks}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == code
    assert f"| pong-ring | no fault in {ticks:,} ticks" in done.stdout
