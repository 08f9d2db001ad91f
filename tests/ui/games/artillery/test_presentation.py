from functools import partial
from random import Random

import pytest
from PIL import ImageChops

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.games.artillery.allegiance import allegiance_of
from p2p_arena.ui.games.artillery.landscape import Landscape
from p2p_arena.ui.games.artillery.layout import place
from p2p_arena.ui.theme import NIGHT
from tests.rigs.artillery import BATTLE, LEVEL, PRACTICE, Range
from tests.rigs.gunners import Gunners

PLACES = (200, 800, 500, 1100)


def nearest_side(pixel):
    def distance(name):
        colour = getattr(NIGHT, name)
        return sum(abs(seen - 255 * part) for seen, part in zip(pixel, colour, strict=False))

    return min(("own", "ally", "enemy"), key=distance)


@pytest.mark.parametrize(
    ("viewer", "sides"),
    [(0, ["own", "enemy", "ally", "enemy"]), (3, ["enemy", "ally", "enemy", "own"])],
)
def test_own_tank_is_green_its_team_blue_and_enemies_red(viewer, sides):
    stage = Gunners(Range(*PLACES, sides=[0, 1, 0, 1]), viewer).stage
    image = render(stage.draw)
    assert [nearest_side(image.getpixel(place(x - 12, LEVEL + 15))) for x in PLACES] == sides
    assert [allegiance_of(stage.scene, seat) for seat in range(4)] == sides


def test_own_plate_says_you_in_full_however_close_a_neighbour_is():
    def plate(neighbour):
        image = render(Gunners(Range(200, neighbour), 0).stage.draw)
        x, y = place(200, LEVEL)
        return image.crop((x - 50, y + 16, x + 20, y + 56)).tobytes()

    assert plate(290) == plate(1100)


def test_shell_above_the_screen_has_a_marker():
    gunners = Gunners(Range(200, 1100), 0)
    gunners.field.run(1, gunners.field.fire(angle=90, power=100))
    marked = [render(gunners.run(ticks).stage.draw).getpixel((200, 8)) for ticks in (5, 100)]
    assert marked[0][1] < 100 < 230 < marked[1][1]


@pytest.mark.parametrize("size", [(1280, 720), (1001, 700)])
@pytest.mark.parametrize("paused", [False, True])
def test_mended_ground_looks_as_if_it_were_painted_whole(size, paused):
    field = Range(100, 1200, hills=lambda x: 150 + x / 8)
    hills = field.view.ground
    mended = Landscape(hills, 1, "desert")
    before = render(lambda canvas: mended.draw(canvas, hills, 0), size)
    for x, weapon in (
        (500, Weapon.NUKE),
        (590, Weapon.SHOT),
        (2, Weapon.SHOT),
        (900, Weapon.FLOWER),
    ):
        view = field.launch(0, x, 600, weapon=weapon).finish_turn().view
        for tick in [0] * 8 if paused else [view.tick]:
            after = render(partial(mended.draw, ground=view.ground, tick=tick), size)
    whole = render(lambda canvas: Landscape(hills, 1, "desert").draw(canvas, view.ground, 0), size)
    assert ImageChops.difference(after, before).convert("L").getextrema()[1] > 50
    assert ImageChops.difference(after, whole).convert("L").getextrema()[1] <= 2


@pytest.mark.parametrize("game", [BATTLE, PRACTICE], ids=lambda game: game.name)
def test_damaged_state_can_be_drawn(game):
    random, field = Random(0), Range(*PLACES, game=game, wind=True)
    for _ in range(3):
        field.world.restore(random.randbytes(len(field.world.save())))
        field.state.match = {"tick": 500, "over": 0}
        assert render(Gunners(field, 0).run().stage.draw, (320, 180)).getcolors(16) is None
