"""What every mode of Tanked! shows alike: the tanks, their deaths, and the bar above the field."""

import math
from abc import abstractmethod
from collections import deque
from typing import Any, ClassVar, TypeVar

from p2p_arena.games.tanks.field import way_to
from p2p_arena.games.tanks.view import Tank, TanksKey, TanksView
from p2p_arena.party.text import isolated
from p2p_arena.sim.core import Seconds
from p2p_arena.sim.world import Event
from p2p_arena.ui.controllers.schemes import Binding, Scheme
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.games.emphasis import Emphasis
from p2p_arena.ui.games.hud import seat_marker, seat_role, short_name, tag
from p2p_arena.ui.games.presentation import Presentation
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.games.tanks import scoreboard
from p2p_arena.ui.games.tanks.figures import Pose, draw_tank
from p2p_arena.ui.games.tanks.ground import FIELD, copies, place
from p2p_arena.ui.games.tanks.scoreboard import BAR, Badge, DrawSign, Kill, reload_fraction
from p2p_arena.ui.games.tanks.traces import Traces
from p2p_arena.ui.geometry import Point, ease_out
from p2p_arena.ui.theme import CAPTION, Colour

NOON = -math.pi / 2
MUZZLE = 26

_RECOIL_SECONDS = 0.3
_GAUGE_RADIUS = 29
_BLINK_TICKS = 40
_SEAM_MARGIN = 72
_KILLER_SECONDS = 1.5

SomeView = TypeVar("SomeView", bound=TanksView)


def _scheme(name: str, forward: str, left: str, back: str, right: str, fire: str) -> Scheme:
    return Scheme(
        name,
        (
            Binding("Forward", (forward,), TanksKey.FORWARD),
            Binding("Reverse", (back,), TanksKey.BACK),
            Binding("Turn left", (left,), TanksKey.LEFT),
            Binding("Turn right", (right,), TanksKey.RIGHT),
            Binding("Fire", (fire,), TanksKey.FIRE),
        ),
    )


def pose_of(scene: Scene[SomeView], seat: int) -> Pose:
    """Between two ticks, the short way round a seam and round the compass."""
    before, tank, behind = scene.previous.tanks[seat], scene.current.tanks[seat], 1 - scene.blend
    if before.died_at != tank.died_at or math.hypot(*way_to(*before[2:4], *tank[2:4])) > 48:
        before = tank
    dx, dy = way_to(tank.x, tank.y, before.x, before.y)
    heading = tank.heading + behind * math.remainder(before.heading - tank.heading, math.tau)
    return Pose(*place(tank.x + behind * dx, tank.y + behind * dy), -heading)


class BattlePresentation(Presentation[SomeView]):
    message_area = scoreboard.FEED
    lobby_id_area = None
    score_title = "Kills"
    schemes = (
        _scheme("wasd", "W", "A", "S", "D", "SPACE"),
        _scheme("arrows", "UP", "LEFT", "DOWN", "RIGHT", "ENTER"),
    )
    pad_scheme = Scheme(
        "gamepad",
        (
            Binding("Forward", ("UP", "RT"), TanksKey.FORWARD),
            Binding("Reverse", ("DOWN", "LT"), TanksKey.BACK),
            Binding("Turn left", ("LEFT",), TanksKey.LEFT),
            Binding("Turn right", ("RIGHT",), TanksKey.RIGHT),
            Binding("Fire", ("A", "RB"), TanksKey.FIRE, caps=("A",)),
        ),
    )
    draw_sign: ClassVar[DrawSign]

    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self.traces = Traces()
        self.emphasis = Emphasis(effects)
        self._kills: deque[Kill] = deque(maxlen=2 * scoreboard.FEED_LINES)
        self._fired_at: dict[int, Seconds] = {}

    @abstractmethod
    def draw_ground(self, canvas: Canvas, scene: Scene[SomeView]) -> None: ...

    @abstractmethod
    def draw_field(self, canvas: Canvas, scene: Scene[SomeView]) -> None:
        """All that is between the ground and the effects."""

    @abstractmethod
    def badge(self, scene: Scene[SomeView], badge: Badge, seat: int) -> Badge:
        """Fill in the score."""

    @abstractmethod
    def draw_clock(self, canvas: Canvas, scene: Scene[SomeView]) -> None: ...

    def magazine(self, view: SomeView, tank: Tank) -> tuple[int, int]:
        """The shots that it has, and how many it had at first."""
        return tank.ammo, view.rules.magazine

    @classmethod
    def close_up_of(cls, event: Event) -> Point | None:
        """Not near an edge, as the shot may have come round from the other side."""
        at = place(event.x, event.y)
        return at if FIELD.inset(_SEAM_MARGIN).holds(*at) else None

    def fire(self, scene: Scene[SomeView], seat: int, muzzle: Pose) -> None:
        self._fired_at[seat] = scene.now
        accent, (x, y) = scene.theme.accent, muzzle.at(MUZZLE)
        self.effects.flash(x, y, 44, accent, 0.12)
        self.effects.burst(x, y, accent, 4, seconds=0.2, direction=muzzle.angle, spread=0.8)

    def strike(self, x: float, y: float, colour: Colour) -> None:
        self.effects.flash(x, y, 30, colour, 0.15)
        self.effects.burst(x, y, colour, 6, speed=200, seconds=0.3, size=2)

    def glance(self, scene: Scene[SomeView], x: float, y: float, colour: Colour) -> None:
        self.effects.wave(x, y, 24, scene.theme.text, 0.25)
        self.effects.burst(x, y, colour, 7, speed=280, seconds=0.3, size=2)

    def destroy(self, event: Event, scene: Scene[SomeView], weapon: int) -> None:
        victim, colour = event.other_seat, scene.colour_of(event.other_seat)
        self._kills.append(Kill(scene.now, event.seat, victim, weapon))
        wreck = Pose(*place(event.x, event.y), -scene.previous.tanks[victim].heading)
        self.traces.add_wreck(wreck, colour, scene.now)
        for x, y in copies(wreck.x, wreck.y, 40):
            self.effects.explode(x, y, 44, scene.theme, scene.theme.fire)
            self.effects.burst(x, y, colour, 10, look="debris", speed=380, seconds=1, size=6)
        if victim in scene.own_seats:
            self.effects.shake(9)

    def arrive(self, scene: Scene[SomeView], seat: int, x: float, y: float) -> None:
        colour = scene.colour_of(seat)
        self.effects.wave(x, y, 120 if seat in scene.own_seats else 50, colour, 0.6)

    def call_out(
        self, scene: Scene[SomeView], text: str, x: float, y: float, colour: Colour
    ) -> None:
        if not scene.backdrop:
            margin = 24 + 5 * len(text)
            x = min(max(x, FIELD.x + margin), FIELD.right - margin)
            self.effects.float_text(text, x, max(y - 24, FIELD.y + 60), colour)

    def observe(self, scene: Scene[SomeView]) -> None:
        self.traces.follow(scene.current, scene.now)

    def draw(self, canvas: Canvas, scene: Scene[SomeView]) -> None:
        with canvas.moved(*self.effects.offset):
            self.draw_ground(canvas, scene)
            with canvas.clipped(FIELD):
                self.traces.draw(canvas, scene.now)
                self.draw_field(canvas, scene)
                self.effects.draw(canvas)
                if not scene.backdrop:
                    self._point_at_killers(canvas, scene)
                for tank in tanks_shown(scene):
                    _draw_label(canvas, scene, tank, pose_of(scene, tank.seat))
        if not scene.backdrop:
            if any(self.effects.offset):
                canvas.fill(BAR, scene.theme.ground)
            self.emphasis.draw_spotlight(canvas, FIELD)
            self._draw_bar(canvas, scene)
            self.emphasis.draw_banner(canvas)

    def draw_tank(self, canvas: Canvas, scene: Scene[SomeView], tank: Tank, pose: Pose) -> None:
        theme, (x, y, _), own = scene.theme, pose, tank.seat in scene.own_seats
        if own and not (scene.backdrop or scene.has_phones):
            canvas.box(
                x, y, 58, 58, theme.text.fade(0.16), radius=29, border=theme.text, border_width=2
            )
        since_shot = scene.now - self._fired_at.get(tank.seat, -math.inf)
        draw_tank(
            canvas,
            pose,
            scene.colour_of(tank.seat),
            rolled=self.traces.rolled.get(tank.seat, (0, 0)),
            recoil=1 - ease_out(since_shot / _RECOIL_SECONDS),
            emblem=scene.player_in(tank.seat).emblem,
            square_turret=scene.current.rules.teams and tank.side == 1,
        )
        if tank.shield_ticks > _BLINK_TICKS or tank.shield_ticks % 10 >= 5:
            draw_bubble(canvas, x, y, theme.text, scene.now)
        if not tank.ammo:
            sweep = math.tau * reload_fraction(tank)
            canvas.ring(x, y, _GAUGE_RADIUS + 1, 4, theme.accent, start=NOON, sweep=sweep)
        elif own:
            left, most = self.magazine(scene.current, tank)
            for shell in range(most):
                pip = theme.text.fade(0.95 if shell < left else 0.2)
                canvas.disc(x + 8 * (shell - (most - 1) / 2), y + 36, 2.8, pip)

    def _point_at_killers(self, canvas: Canvas, scene: Scene[SomeView]) -> None:
        """For a moment, whoever killed a player at this screen is ringed and named."""
        for at, shooter, victim, _ in self._kills:
            age = (scene.now - at) / _KILLER_SECONDS
            if victim in scene.own_seats and 0 <= shooter != victim and 0 <= age < 1:
                (x, y, _), colour = pose_of(scene, shooter), scene.colour_of(shooter)
                with canvas.faded(min(1, 4 * (1 - age))):
                    canvas.ring(x, y, 60 - 26 * ease_out(4 * age), 3, scene.theme.bad)
                    text = f"Killed by {isolated(short_name(scene.name_of(shooter), 120))}"
                    x, y = min(max(x, 110), FIELD.right - 110), y + (50 if y < 660 else -50)
                    tag(canvas, text, x, y, colour)

    def _draw_bar(self, canvas: Canvas, scene: Scene[SomeView]) -> None:
        view, sign = scene.current, type(self).draw_sign
        canvas.rect(BAR.cut_bottom(1)[0], scene.theme.line)
        places = scoreboard.badge_places(scene.sealed)
        badges = {seat: self.badge(scene, _blank_badge(scene, seat), seat) for seat in places}
        # Their grounds come first, as the program that draws text is slow over so much.
        for seat, rect in places.items():
            hit_at = max((k.at for k in self._kills if k.victim == seat), default=-math.inf)
            hurt = 1 - ease_out((scene.now - hit_at) / 0.9)
            canvas.sketch(scoreboard.draw_badge_ground, badges[seat], rect, hurt)
        for seat, rect in places.items():
            canvas.sketch(scoreboard.draw_badge, badges[seat], rect, sign)
            if (tank := view.tanks[seat]).on_field:
                reloaded = None if tank.ammo else round(reload_fraction(tank), 2)
                canvas.sketch(scoreboard.draw_ammo, *self.magazine(view, tank), reloaded, rect)
        self.draw_clock(canvas, scene)
        seats = [(scene.name_of(seat), scene.colour_of(seat)) for seat in range(len(view.tanks))]
        scoreboard.draw_feed(canvas, self._kills, scene.now, seats, sign)


def tanks_shown(scene: Scene[SomeView]) -> list[Tank]:
    """A tank that dies in the preview stays until its death is sealed, and then explodes."""
    pairs = zip(scene.current.tanks, scene.sealed.tanks, strict=True)
    return [tank for tank, sealed in pairs if tank.on_field or sealed.on_field]


def _blank_badge(scene: Scene[Any], seat: int) -> Badge:
    tank, out = scene.current.tanks[seat], not scene.sealed.tanks[seat].lives
    own, power = seat in scene.own_seats, tank.power * tank.on_field
    name, role, colour = scene.name_of(seat), seat_role(scene, seat), scene.colour_of(seat)
    return Badge(name, role, own, colour, scene.player_in(seat).emblem, out, 0, 0, False, "", power)


def draw_bubble(canvas: Canvas, x: float, y: float, colour: Colour, now: Seconds) -> None:
    canvas.disc(x, y, 26, colour.fade(0.12))
    canvas.ring(x, y, 26, 1.2, colour.fade(0.55))
    for start in (3 * now, 3 * now + math.pi):
        canvas.ring(x, y, 26.5, 2.5, colour, start=start % math.tau, sweep=1)


def _draw_label(canvas: Canvas, scene: Scene[Any], tank: Tank, pose: Pose) -> None:
    """Names show while tanks are new on the field, and always for those who share it by phone."""
    x, y = pose.x, pose.y - 31
    own = tank.seat in scene.own_seats
    if own and not scene.has_phones:
        for at in copies(x, y, 8):
            seat_marker(canvas, scene, tank.seat, *at)
        if tank.shield_ticks > _BLINK_TICKS and not scene.countdown_ticks and not scene.backdrop:
            y += -26 if y > FIELD.y + 40 else 84
            tag(canvas, seat_role(scene, tank.seat), x, y, scene.colour_of(tank.seat))
        return
    sides = scene.current.rules.sides
    is_ally = {sides[seat] for seat in scene.own_seats} == {tank.side} and not own
    if scene.current.rules.teams and is_ally:
        # An ally's ring, as in artillery, for those who cannot go by colour.
        for at in copies(x, y - 3, 8):
            canvas.ring(*at, 6, 2.5, scene.theme.text)
        y -= 12
    if (own or tank.shield_ticks) and not scene.backdrop:
        x, y = min(max(x, 60), FIELD.right - 60), y - 8 if y > FIELD.y + 20 else y + 72
        with canvas.faded(1 if own else min(1, tank.shield_ticks / _BLINK_TICKS)):
            name = short_name(scene.name_of(tank.seat), 112)
            canvas.box(x, y, width_of(name, CAPTION) + 12, 20, scene.theme.ground.fade(0.75), 10)
            canvas.text(name, x, y, CAPTION, scene.colour_of(tank.seat), align="centre")
