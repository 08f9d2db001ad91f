"""Each game's controls on a phone, played on the real core."""

import math

import pytest

from p2p_arena.games.artillery.orders import Aim
from p2p_arena.games.artillery.weapon_words import title_of
from p2p_arena.games.registry import GAMES
from p2p_arena.games.ring.view import signed_angle
from p2p_arena.games.touch import Touch
from tools.harness.bot_matches import two_teams, without_countdown
from tools.trials import thumbs

FIRE = frozenset({"fire"})


class Seat:
    def __init__(self, name, seat=0, seats=2, **settings):
        self.game, self.seat, self.seats = GAMES[name], seat, seats
        self.world = without_countdown(self.game, two_teams(seats), 5, settings)
        self.controls = self.game.touch_controls(seat)

    @property
    def view(self):
        return self.game.view(self.world)

    def play(self, ticks, **touch):
        for _ in range(ticks):
            word = self.controls.word(self.view, Touch(**touch))
            self.world.step([word * (seat == self.seat) for seat in range(self.seats)])
        return self.view


def toward(angle, push=1):
    return push * math.cos(angle), push * math.sin(angle)


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if not game.seatless])
def test_untouched_phone_presses_nothing_and_every_control_has_a_name(name):
    seat = Seat(name)
    assert seat.controls.word(seat.play(30), Touch()) == 0
    assert all(control.label for control in seat.controls.panel(seat.view).controls)


@pytest.mark.parametrize("degrees", [0, 20, -44, 140, -150, 180])
def test_tank_sets_off_the_way_of_the_stick_at_once_and_ends_up_facing_it(degrees):
    seat = Seat("tanks", map="empty")
    way = seat.view.tanks[0].heading + math.radians(degrees)
    moves = [seat.play(1, stick=toward(way)).tanks[0] for _ in range(60)]
    progress = [tank.vx * math.cos(way) + tank.vy * math.sin(way) for tank in moves]
    assert progress[0] > 0 and min(progress) >= 0
    assert abs(signed_angle(moves[-1].heading - way)) < math.radians(2.1)
    assert len({tank.heading for tank in moves[-4:]}) == 1


@pytest.mark.parametrize("name", ["tanks", "tanks-frenzy"])
def test_light_push_only_aims_and_fire_works_meanwhile(name):
    seat = Seat(name)
    before = seat.view.tanks[0]
    after = seat.play(40, stick=toward(before.heading + 1, 0.4), held=FIRE).tanks[0]
    assert (after.x, after.y) == (before.x, before.y) and after.shots > 0
    assert signed_angle(after.heading - before.heading) == pytest.approx(1, abs=0.04)


@pytest.mark.parametrize("slider", [-1, -0.4, 0.7, 1])
def test_pong_paddle_goes_to_the_thumb_and_rests_there(slider):
    seat = Seat("pong", 1)
    view = seat.play(60, slider=slider)
    paddle = view.paddles[1]
    wanted = slider * (view.half_height - paddle.half_length)
    assert paddle.y == pytest.approx(wanted, abs=paddle.speed)
    assert seat.controls.word(view, Touch(slider=slider)) == 0


@pytest.mark.parametrize("number", range(8))
@pytest.mark.parametrize("side", [-1, 1])
def test_ring_paddle_moves_the_way_of_the_stick_wherever_its_arc_is(number, side):
    moved = []
    for push in (1, 0.3):
        seat = Seat("pong-ring", number, 8)
        before = seat.view.seats[number].at
        way = before + side * math.radians(70)
        after = seat.play(6, stick=toward(way, push)).seats[number].at
        moved.append(math.cos(after - way) - math.cos(before - way))
    assert moved[0] > moved[1] > 0


def test_ring_paddle_stops_where_the_stick_points():
    seat = Seat("pong-ring")
    there = seat.view.seats[0].at + 0.6
    assert seat.play(60, stick=toward(there)).seats[0].at == pytest.approx(there, abs=0.03)
    assert seat.controls.word(seat.view, Touch(stick=toward(there))) == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pong", "tanks", "artillery"])
def test_modelled_thumb_beats_a_normal_bot(name):
    assert thumbs.fraction_won(name, 6) > 0.5


@pytest.mark.parametrize("name", ["artillery", "artillery-arsenal", "practice"])
def test_gunner_fires_their_own_card_with_the_dials_aim_and_only_in_that_turn(name):
    seat = Seat(name, 1)
    view = seat.play(5)
    dial, hand, *_ = seat.controls.panel(view).controls
    assert [card.label for card in hand.cards] == [*map(title_of, view.rack(1))]
    assert (dial.angle, dial.power) == view.tanks[1].aim[:2]
    card = max(n for n, each in enumerate(hand.cards) if each.enabled)
    touch = {"dial": (100, 70), "card": card, "turn": view.turn}
    stale = seat.play(2, **touch | {"turn": view.turn + 1}, held=FIRE).tanks[1]
    assert stale.aim == view.tanks[1].aim and not stale.locked
    assert seat.play(5, **touch, held=frozenset({"left"})).tanks[1].x < view.tanks[1].x
    seat.play(1, **touch, held=FIRE)
    tank = seat.play(2).tanks[1]
    assert tank.locked and tank.aim == Aim(100, 70, view.rack(1)[card])
    assert not seat.controls.panel(seat.view).controls[-1].enabled


def test_card_that_is_empty_or_not_in_the_hand_changes_nothing():
    seat = Seat("artillery")
    before = seat.play(5)
    assert seat.play(2, card=9, turn=before.turn).tanks[0].aim == before.tanks[0].aim
    seat.world.state.tanks[0].ammo[1] = 0
    assert seat.play(2, card=1, turn=before.turn).tanks[0].aim == before.tanks[0].aim
