"""What a fight leaves on the ground: track marks and wrecks."""

import math
from collections import deque
from typing import NamedTuple

from p2p_arena.games.tanks.view import Tank, TanksView
from p2p_arena.sim.core import Seconds
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.tanks.board import Board, board_of
from p2p_arena.ui.games.tanks.figures import TRACK_OFFSET, Pose, draw_wreck
from p2p_arena.ui.geometry import Point
from p2p_arena.ui.theme import BLACK, Colour

_MARK_SPACING = 8
_MARK_SECONDS = 4
_MOST_MARKS = 64
_MARK_SHADES = [BLACK.fade(0.26 * step / 32) for step in range(33)]
_JUMP = 48
"""A longer move between two frames is a respawn or a seek, and leaves no marks."""
_WRECK_SECONDS = 14
_BURNING_SECONDS = 3
_FADING_STEPS = 32
_MOST_WRECKS = 8


class _Mark(NamedTuple):
    born: Seconds
    left: Point
    right: Point
    angle: float


class _Wreck(NamedTuple):
    born: Seconds
    pose: Pose
    colour: Colour


class Traces:
    def __init__(self) -> None:
        self.rolled: dict[int, tuple[float, float]] = {}
        """By seat, how far the left and right tracks have run."""
        self._last: dict[int, Tank] = {}
        self._since_mark: dict[int, float] = {}
        self._marks: deque[_Mark] = deque(maxlen=_MOST_MARKS)
        self._wrecks: deque[_Wreck] = deque(maxlen=_MOST_WRECKS)

    def follow(self, view: TanksView, now: Seconds) -> None:
        for tank in view.tanks:
            seat, last = tank.seat, self._last.get(tank.seat, tank)
            self._last[seat] = tank
            dx, dy = last.way_to(tank.x, tank.y)
            if not tank.on_field or math.hypot(dx, dy) > _JUMP:
                continue
            ahead = dx * math.cos(tank.heading) + dy * math.sin(tank.heading)
            swung = TRACK_OFFSET * math.remainder(tank.heading - last.heading, math.tau)
            left, right = self.rolled.get(seat, (0, 0))
            self.rolled[seat] = (left + (ahead - swung) / 2, right + (ahead + swung) / 2)
            self._since_mark[seat] = self._since_mark.get(seat, 0) + max(abs(ahead), abs(swung))
            if self._since_mark[seat] >= _MARK_SPACING - 1:
                self._since_mark[seat] = 0
                pose = Pose(*board_of(view).place(tank.x, tank.y), -tank.heading)
                tracks = pose.at(0, -TRACK_OFFSET), pose.at(0, TRACK_OFFSET)
                self._marks.append(_Mark(now, *tracks, pose.angle))
        while self._marks and not 0 <= now - self._marks[0].born < _MARK_SECONDS:
            self._marks.popleft()

    def add_wreck(self, pose: Pose, colour: Colour, now: Seconds) -> None:
        self._wrecks.append(_Wreck(now, pose, colour))

    def draw(self, canvas: Canvas, board: Board, now: Seconds) -> None:
        box, darkest = canvas.box, len(_MARK_SHADES) - 1
        # In a crowd marks are pushed out before their time, so the oldest fade by their rank too.
        for rank, (born, (x1, y1), (x2, y2), angle) in enumerate(
            self._marks, _MOST_MARKS - len(self._marks)
        ):
            by_age, by_rank = 1 - (now - born) / _MARK_SECONDS, rank / _MOST_MARKS
            if by_age > 0:
                shade = _MARK_SHADES[int(darkest * (by_age if by_age < by_rank else by_rank))]
                box(x1, y1, 4, 8, shade, angle=angle)
                box(x2, y2, 4, 8, shade, angle=angle)
        for born, pose, colour in self._wrecks:
            if 0 <= (age := now - born) < _WRECK_SECONDS:
                opacity = min(1, round((_WRECK_SECONDS - age) / 3 * _FADING_STEPS) / _FADING_STEPS)
                heat = (1 - age / _BURNING_SECONDS) * (0.8 + 0.2 * math.sin(age * 23))
                for x, y in board.copies(pose.x, pose.y, 32):
                    copy = Pose(x, y, pose.angle)
                    canvas.sketch(draw_wreck, copy, colour, opacity)
                    if heat > 0:
                        canvas.glow(*copy.at(-1, 1), 30, canvas.theme.fire.fade(heat))
