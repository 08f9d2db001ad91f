import pytest
from msgspec.structs import replace

from p2p_arena.desync.bundle import read_bundle, write_bundle
from p2p_arena.desync.case import open_case
from p2p_arena.desync.comparison import Comparison
from p2p_arena.desync.tracing import own_side, pack_fields
from p2p_arena.games.registry import GAMES
from p2p_arena.replay.replay import every_hash
from p2p_arena.sim.core import ONE, lib
from p2p_arena.sim.fields import Field
from tools.harness.posed_replays import posed_case
from tools.harness.recordings import crowded_replay

SERVE = 240


@pytest.mark.parametrize("game", GAMES)
def test_traced_tick_and_one_run_in_turn_are_the_same_ticks_and_every_change_has_a_phase(game):
    replay = crowded_replay(game)
    hashes, world = every_hash(replay), replay.opening.copy()
    assert replay.opening.copy().run_in_turn(replay.tape, replay.tape.ticks, 2) == hashes[1:]
    for tick in range(1, min(1200, replay.tape.ticks)):
        phases, _ = world.step_in_phases(replay.tape.row(tick))
        assert world.hash() == phases[-1][1].hash() == hashes[tick]
        assert len(phases) < lib.ARENA_MAX_PHASES and all(n.isidentifier() for n, _ in phases)


def test_each_phase_has_its_random_rolls():
    phases = own_side("Ada", crowded_replay("pong"), SERVE).phases
    assert [(phase.name, phase.rolls) for phase in phases] == [
        ("begin_tick", 0),
        ("keep_in_range", 0),
        ("move_paddles", 0),
        ("serve", 2),
        ("end_tick", 0),
    ]


def test_readings_name_an_extra_roll_a_rounding_and_a_missing_event():
    replay = crowded_replay("pong")
    ada = own_side("Ada", replay, SERVE)
    phases = [replace(p, hash=0, rolls=3) if p.name == "serve" else p for p in ada.phases]
    after = ada.after | {"ball.vel.x": ada.after["ball.vel.x"] + 1 / ONE}
    sam = ada._replace(name="Sam", hash=0, phases=phases, after=after, events=())
    found = Comparison(replay, SERVE, ada, sam)
    assert found.phase == "serve" and found.before("ball.vel.x") == [0, 0]
    roll, rounding, event = found.readings
    assert roll == "In `serve`, Sam's build rolled one more random number than Ada's build."
    assert rounding.startswith("ball.vel.x differs only in its last bits")
    assert event.startswith("Only Ada's build had the event: serve")


def test_no_phase_is_named_for_worlds_that_had_parted_before():
    replay = crowded_replay("pong")
    ada = own_side("Ada", replay, SERVE)
    sam = own_side("Sam", replay, SERVE + 1)
    found = Comparison(replay, SERVE, ada, sam)
    assert found.phase is None and "had parted before tick 240" in found.readings[0]


def test_grown_struct_is_compared_by_path_and_what_one_side_has_is_listed():
    case = posed_case("pong", 300, "ball.pos.x")
    ada, sam = case.bundle.reports
    own = case.replay.opening.fields
    fields = [*own[:4], Field("ball.spin", "fixed"), *own[4:-1]]
    sam = replace(
        sam, state=sam.state[:16] + bytes(4) + sam.state[16:-4], fields=pack_fields(fields)
    )
    case = open_case(read_bundle(write_bundle(replace(case.bundle, reports=(ada, sam)))))
    found = case.comparison
    assert [each.path for each in case.differences] == ["ball.pos.x"] and case.worlds
    assert (found.only_in(found.first), found.only_in(found.second)) == (
        ["receiver"],
        ["ball.spin"],
    )


@pytest.mark.parametrize(("harmless", "phase"), [(False, "apply_wind"), (True, "serve")])
def test_phase_that_only_one_build_has_is_named_only_if_it_changed_something(harmless, phase):
    replay = crowded_replay("pong")
    ada = own_side("Ada", replay, SERVE)
    begun, *rest = ada.phases
    wind = replace(begun, name="apply_wind", hash=begun.hash if harmless else 1)
    rest = [p if harmless and p.name != "serve" else replace(p, hash=2) for p in rest]
    sam = ada._replace(name="Sam", hash=2, phases=[begun, wind, *rest])
    assert Comparison(replay, SERVE, ada, sam).phase == phase
