from itertools import combinations
from random import Random

import pytest

from p2p_arena.games.lineup import Entrant, Lineup, Picture
from p2p_arena.store.replays import load_replay, selftest_path
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.games.exhibition import Exhibition, sample_match
from p2p_arena.ui.games.roulette.labels import ROOMY, TIGHT, shown_names, spread
from p2p_arena.ui.games.roulette.layout import AREA, BORDER_WIDTH, BOX, LAP, STAGE, shortest, strips
from p2p_arena.ui.games.roulette.marks import name_colours
from p2p_arena.ui.games.roulette.odds import odds_in, odds_of
from p2p_arena.ui.games.stage import Stage
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import NIGHT
from tests.rigs.roulette import GAME, Raffle, entrants, picture


def overlap(one, other):
    shared = one.overlap(other)
    return min(shared.width, shared.height) > 0.01


def pixel(image, x, y):
    return image.convert("RGB").getpixel((round(x), round(y)))


def shown(lineup, ticks):
    exhibition = Exhibition(sample_match("roulette", [], 1, lineup=lineup))
    for _ in range(ticks):
        exhibition.step()
    return render(Stage(exhibition.frame).draw), GAME.view(exhibition.world)


def test_area_is_three_by_two_on_the_left_and_the_box_is_white_on_the_right():
    image, _ = shown(Lineup(entrants(2)), 0)
    assert AREA.width / AREA.height == 1.5 and AREA.right < 1280 * 2 / 3 < BOX.x
    assert pixel(image, *BOX.centre) == (255, 255, 255)


def test_each_section_is_drawn_in_its_names_colour_where_the_core_has_it():
    image, view = shown(Lineup(entrants(8)), 200)
    for name, start, end in zip(view.owners, view.bounds, view.bounds[1:], strict=False):
        spot = strips((start + end) / 4, 2, 0)[0].centre
        colour = [255 * channel for channel in name_colours(NIGHT)[name][:3]]
        assert pixel(image, *spot) == pytest.approx(colour, abs=2)
    assert len(set(name_colours(NIGHT))) == 200


def test_replay_shows_its_own_logo_and_the_built_in_one_for_a_damaged_picture():
    own, _ = shown(Lineup(entrants(2), picture(4, 4, (200, 30, 90, 255))), 0)
    assert pixel(own, *AREA.centre) == (200, 30, 90)
    damaged, _ = shown(Lineup(entrants(2), Picture(8, 5, b"junk")), 0)
    assert damaged == shown(Lineup(entrants(2)), 0)[0]


def test_black_logo_on_nothing_gets_a_white_plate():
    logo = Picture.of(8, 1, bytes([0, 0, 0, 255] * 2 + [0, 0, 0, 0] * 6))
    image, _ = shown(Lineup(entrants(2), logo), 0)
    assert pixel(image, AREA.centre[0] + 20, AREA.centre[1]) == (255, 255, 255)


@pytest.mark.parametrize("track", [ROOMY, TIGHT])
def test_names_stay_on_screen_outside_the_area_and_clear_of_each_other(track):
    random = Random(1)
    for _ in range(150):
        count, reach = random.choice([track.most, track.most // 2]), random.choice([LAP, LAP / 3])
        turned = random.uniform(0, LAP)
        middles = {name: turned + random.uniform(0, reach) for name in range(count)}
        places = spread(middles, LAP / track.most).values()
        rects = [Rect.around(*track.centre(at), track.width, track.height) for at in places]
        assert all(rect.overlap(STAGE) == pytest.approx(rect) for rect in rects)
        assert not any(overlap(rect, AREA.inset(-BORDER_WIDTH)) for rect in rects)
        assert not any(overlap(*pair) for pair in combinations(rects, 2))


def test_names_with_room_stay_beside_their_sections():
    middles = {name: 1900 + name * LAP / 30 for name in range(30)}
    places = spread(middles, LAP / 30)
    assert max(abs(shortest(places[name] - middles[name])) for name in middles) < 0.01


def test_thirty_names_show_from_the_start_and_with_more_the_latest_to_be_hit_are_among_them():
    assert [len(shown_names(Raffle(count).view)) for count in (30, 32, 200)] == [30, 30, 24]
    raffle = Raffle(200, health=99)
    hit = [event.seat for event in raffle.run(900) if event.seat >= 0]
    assert set(shown_names(raffle.view)) > set(list(dict.fromkeys(reversed(hit)))[:12])


def test_screen_says_same_chance_only_where_that_is_so():
    def said(names, fixed=False):
        lineup = Lineup(tuple(Entrant(name, int(name[1:] or 0) or None) for name in names.split()))
        return odds_of(lineup, [own or 3 for own in lineup.healths], fixed=fixed)

    assert "same chance" in said("A B").words and "same chance" in said("A B a b").words
    others = [said("A B a"), said("A B5"), said("A B", fixed=True)]
    assert [odds.tag for odds in others] == ["BY TICKETS", "WEIGHTED RAFFLE", "FIXED OUTCOME"]
    assert not any("same chance" in odds.words for odds in others)
    assert odds_in(load_replay(selftest_path("roulette")).match).tag == "FIXED OUTCOME"
    assert "same chance" not in odds_in(load_replay(selftest_path("roulette", 1)).match).words


def test_long_list_shows_its_lot_in_the_countdown():
    def colours(ticks):
        image, _ = shown(Lineup(entrants(1000)), ticks)
        field = image.convert("RGB").crop((AREA.x, AREA.y, AREA.right, AREA.bottom))
        return {colour for _, colour in field.getcolors(10**6)}

    lit = {tuple(round(255 * channel) for channel in each[:3]) for each in name_colours(NIGHT)}
    assert len(colours(1) & lit) < 5 and len(colours(125) & lit) > 50
