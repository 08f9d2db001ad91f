"""Pong's settings and tuning."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType
from typing import Annotated, Any

from msgspec import Meta

from p2p_arena.games.deeds import Act
from p2p_arena.games.game import Eased, Game, InputFormat, Placing, places_by
from p2p_arena.games.lineup import Lineup
from p2p_arena.games.pong.bot import PongBot
from p2p_arena.games.pong.sentences import SENTENCES
from p2p_arena.games.pong.touch import PongTouch
from p2p_arena.games.pong.view import PongEvent, PongKey, PongView, read_view
from p2p_arena.games.settings import Played, Settings, Skill
from p2p_arena.sim.core import to_angle, to_fixed, to_ticks, to_vector
from p2p_arena.sim.world import Config, World


class PongSettings(Settings, frozen=True):
    points: Annotated[int, Meta(ge=1, le=99, title="Points to win")] = 13


class Pong(Game[PongSettings, PongView]):
    name = "pong"
    title = "Pong"
    core = "pong"
    settings = PongSettings
    events = PongEvent
    sentences = SENTENCES
    acts = MappingProxyType({PongEvent.RETURN: (Act.RETURN,), PongEvent.POINT: (Act.GOAL,)})
    announcements = frozenset({PongEvent.POINT})
    eased = (Eased(r"paddles.*\.y", to_fixed(300)), Eased(r"ball\.pos\..", to_fixed(150)))
    tap_bits = (PongKey.UP | PongKey.DOWN).value

    def tuning(self, settings: PongSettings, teams: Sequence[int], seed: int) -> Config:
        return {
            "points": settings.points,
            "half_board": to_vector(400, 240),
            "half_paddle": to_vector(6, 40),
            "paddle_inset": to_fixed(20),
            "paddle_speed": to_fixed(5),
            "ball_radius": to_fixed(8),
            "serve_speed": to_fixed(6),
            "top_speed": to_fixed(15),
            "speed_gain": to_fixed(1.06),
            "flattest_angle": to_angle(4),
            "steepest_angle": to_angle(55),
            "steepest_serve": to_angle(25),
            "serve_ticks": to_ticks(1),
            "shrink_after_hits": 25,
            "shrink_per_hit": to_fixed(2),
        }

    def settings_in(self, config: Any, lineup: Lineup | None) -> Played:
        return {"points": config.points}

    def view(self, world: World) -> PongView:
        return read_view(world)

    def bot(self, seat: int, skill: Skill, random: Random) -> PongBot:
        return PongBot(seat, skill, random)

    def touch_controls(self, seat: int) -> PongTouch:
        return PongTouch(seat)

    def placings(self, world: World) -> list[Placing]:
        paddles = read_view(world).paddles
        places = places_by([paddle.score for paddle in paddles])
        return [
            Placing(place, paddle.score, {"points": paddle.score, "returns": paddle.returns})
            for place, paddle in zip(places, paddles, strict=True)
        ]

    def input_format(self, rules_version: int) -> InputFormat:
        return InputFormat([*PongKey])
