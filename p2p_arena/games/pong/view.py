"""Pong's state in board units. The origin is the centre, y points up, and seat 0 is on the left."""

from dataclasses import dataclass
from enum import IntEnum, IntFlag

from p2p_arena.sim.core import ONE, Tick, lib
from p2p_arena.sim.world import World


class PongKey(IntFlag):
    UP = lib.ARENA_PONG_UP
    DOWN = lib.ARENA_PONG_DOWN


class PongEvent(IntEnum):
    SERVE = lib.ARENA_PONG_SERVE
    WALL = lib.ARENA_PONG_WALL
    RETURN = lib.ARENA_PONG_RETURN
    POINT = lib.ARENA_PONG_POINT


@dataclass(frozen=True, slots=True)
class Paddle:
    x: float
    y: float
    half_width: float
    half_length: float
    speed: float
    score: int
    returns: int


@dataclass(frozen=True, slots=True)
class Ball:
    x: float
    y: float
    vx: float
    vy: float
    radius: float


@dataclass(frozen=True, slots=True)
class PongView:
    tick: Tick
    half_width: float
    half_height: float
    paddles: tuple[Paddle, ...]
    ball: Ball
    points_to_win: int
    round: int
    rally_hits: int
    serve_in_ticks: Tick
    receiver: int


def read_view(world: World) -> PongView:
    state, config = world.state, world.config
    reach = (config.half_board.x - config.paddle_inset) / ONE
    pos, vel = state.ball.pos, state.ball.vel
    return PongView(
        tick=world.tick,
        half_width=config.half_board.x / ONE,
        half_height=config.half_board.y / ONE,
        paddles=tuple(
            Paddle(
                x=x,
                y=paddle.y / ONE,
                half_width=config.half_paddle.x / ONE,
                half_length=state.half_length / ONE,
                speed=config.paddle_speed / ONE,
                score=paddle.score,
                returns=paddle.returns,
            )
            for x, paddle in zip((-reach, reach), state.paddles, strict=True)
        ),
        ball=Ball(pos.x / ONE, pos.y / ONE, vel.x / ONE, vel.y / ONE, config.ball_radius / ONE),
        points_to_win=config.points,
        round=state.round,
        rally_hits=state.rally_hits,
        serve_in_ticks=state.serve_in_ticks,
        receiver=int(state.receiver != 0),
    )
