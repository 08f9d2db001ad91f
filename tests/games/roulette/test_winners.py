"""Tickets, several winners, and the lot among a long list."""

import pytest
from msgspec.structs import replace

from p2p_arena.games.lineup import Entrant, Lineup
from p2p_arena.games.roulette.view import RouletteEvent
from p2p_arena.games.settings import SettingError
from p2p_arena.party.match.results import result_of
from p2p_arena.store.replays import load_replay
from p2p_arena.ui.games.exhibition import sample_match
from tests.rigs.roulette import GAME, Raffle, entrants
from tools.release.golden import FOLDER


def named(names):
    return tuple(map(Entrant, names))


def winners_of(raffle, names):
    match = replace(sample_match("roulette", [], 1), lineup=Lineup(names))
    return result_of(match, GAME, raffle.world).winners


@pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("**/*roulette*.replay")), ids=lambda path: path.stem
)
def test_released_seed_and_list_give_the_same_winner(path):
    replay = load_replay(path)
    match, own = replay.match, replay.match.settings
    raffle = Raffle(match.lineup.entrants, match.seed, match.lineup.picture, **own)
    raffle.run(replay.tape.ticks)
    assert winners_of(raffle, match.lineup.entrants) == replay.result.winners


@pytest.mark.parametrize("seed", range(20))
def test_every_seed_gives_the_winner_that_the_first_rules_gave_even_with_tickets(seed):
    names = named("AaABCcDA")
    config = GAME.config({}, [], seed, lineup=Lineup(names))
    old = {key: config[key] for key in config.keys() - {"winners", "applause_ticks", "person"}}
    first, second = Raffle(names, seed), Raffle(names, seed)
    first.world = GAME.world(old | {"setup": config["setup"] | {"rules_version": 1}})
    first.finish(), second.finish()
    assert winners_of(first, names) == winners_of(second, names)
    assert second.world.tick <= first.world.tick


@pytest.mark.parametrize(
    ("names", "count"), [("AAAAaBBC", 3), ("ABCDE", 5), ("AA", 1), ("ABCDE", 2)]
)
def test_winners_are_different_people_in_the_order_drawn(names, count):
    for seed in range(5):
        raffle = Raffle(named(names), seed, health=1, winners=count)
        won = [names[e.seat] for e in raffle.finish() if e.kind == RouletteEvent.WIN]
        assert winners_of(raffle, named(names)) == won and len({n.upper() for n in won}) == count


def test_more_winners_than_people_is_refused():
    with pytest.raises(SettingError, match="3 winners cannot be drawn from 2 different people"):
        Raffle(named("AAaB"), winners=3)


def test_winner_shows_and_then_the_next_bounce_counts_down_without_their_tickets():
    names = named("AAABBC")
    raffle = Raffle(names, health=1, winners=2)
    while not raffle.view.winners:
        raffle.run(1)
    (first,) = raffle.view.winners
    raffle.run(179)
    assert raffle.view.entries[raffle.view.winner] == first and not raffle.view.countdown_ticks
    raffle.run(1)
    assert (raffle.view.winner, raffle.view.countdown_ticks) == (None, 180)
    assert raffle.view.entries == [n for n, each in enumerate(names) if each != names[first]]


def test_raffle_that_is_cut_short_has_the_winners_so_far():
    raffle = Raffle(5, health=1, winners=3)
    while not raffle.view.winners:
        raffle.run(1)
    raffle.run(200)
    assert winners_of(raffle, entrants(5)) == [f"Name {raffle.view.winners[0] + 1}"]


def test_long_list_has_a_new_lot_of_two_hundred_for_each_winner():
    raffle, lots = Raffle(10_000, health=1, winners=2), set()
    while not raffle.world.over:
        lots.add(tuple(raffle.view.entries))
        raffle.run(100)
    assert [len(set(lot)) for lot in lots] == [200, 200]
    assert min(map(min, lots)) < 500 and max(map(max, lots)) > 9500
    assert len(winners_of(raffle, entrants(10_000))) == 2


def test_removing_somebody_takes_all_their_entries_and_nobodys_colour():
    lineup = Lineup(named("ABaCB"))
    rest = Lineup((*lineup.without(2), Entrant("D")))
    assert (lineup.colours, rest.names) == ([0, 1, 0, 2, 1], [*"BCBD"])
    assert rest.colours == [1, 2, 1, 0]
