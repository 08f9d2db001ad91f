"""Puts a match of Tanked! on the canvas, and turns its events into effects."""

import math
from collections import deque
from dataclasses import replace

from p2p_arena.games.tanks.field import way_to
from p2p_arena.games.tanks.game import TanksSettings
from p2p_arena.games.tanks.view import (
    RADIANS_PER_STEP,
    Power,
    Spot,
    Tank,
    TanksEvent,
    TanksKey,
    TanksView,
)
from p2p_arena.sim.core import Seconds
from p2p_arena.sim.world import Event
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.games.controller import Binding, Scheme
from p2p_arena.ui.games.hud import seat_marker
from p2p_arena.ui.games.presentation import Presentation
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.games.tanks.figures import (
    POWER_NAMES,
    Pose,
    colour_of_power,
    draw_bullet,
    draw_power,
    draw_tank,
)
from p2p_arena.ui.games.tanks.ground import FIELD, copies, paint_ground, place
from p2p_arena.ui.games.tanks.scoreboard import BAR, FEED_LINES, Kill, draw_scoreboard, reload_share
from p2p_arena.ui.games.tanks.sounds import SOUNDS
from p2p_arena.ui.games.tanks.traces import Traces
from p2p_arena.ui.geometry import Rect, ease_out
from p2p_arena.ui.theme import CAPTION, TITLE, WHITE, Colour

_RECOIL_SECONDS = 0.3
_TAIL_TICKS = 6
_MUZZLE = 26
_GAUGE_RADIUS = 29
_NOON = -math.pi / 2
_BLINK_TICKS = 40
_DEFAULT_MAP = TanksSettings().map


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


def _in_team_colours(scene: Scene[TanksView]) -> Scene[TanksView]:
    rules, theme = scene.current.rules, scene.theme
    if not rules.teams:
        return scene
    colours = tuple(theme.teams[side % 2] for side in rules.sides)
    return replace(scene, theme=replace(theme, players=colours))


def pose_of(scene: Scene[TanksView], seat: int) -> Pose:
    """Between two ticks, the short way round a seam and round the compass."""
    before, tank, behind = scene.previous.tanks[seat], scene.current.tanks[seat], 1 - scene.blend
    if not before.on_field:
        before = tank
    dx, dy = way_to(tank.x, tank.y, before.x, before.y)
    heading = tank.heading + behind * math.remainder(before.heading - tank.heading, math.tau)
    return Pose(*place(tank.x + behind * dx, tank.y + behind * dy), -heading)


class TanksPresentation(Presentation[TanksView]):
    tagline = "Be the last tank standing. The edges wrap round."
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
    sounds = tuple(SOUNDS.values())

    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self._traces = Traces()
        self._kills: deque[Kill] = deque(maxlen=FEED_LINES)
        self._fired_at: dict[int, Seconds] = {}

    @classmethod
    def draw_emblem(cls, canvas: Canvas, rect: Rect) -> None:
        pose, colour = Pose(-5, 5, -0.7), canvas.theme.players[2]
        with canvas.moved(*rect.centre, rect.width / 68):
            draw_bullet(canvas, Pose(*pose.at(38), pose.angle), 3, 8, canvas.theme.accent)
            draw_tank(canvas, pose, colour)

    def colour_of(self, scene: Scene[TanksView], seat: int) -> Colour:
        return _in_team_colours(scene).colour_of(seat)

    def react(self, event: Event, scene: Scene[TanksView]) -> None:
        scene = _in_team_colours(scene)
        if event.kind == TanksEvent.SHOT:
            self._fired_at[event.seat] = scene.now
        elif event.kind == TanksEvent.KILL:
            self._kills.append(Kill(scene.now, event.seat, event.other_seat))
            angle = -scene.previous.tanks[event.other_seat].heading
            wreck = Pose(*place(event.x, event.y), angle)
            self._traces.add_wreck(wreck, scene.colour_of(event.other_seat), scene.now)
        for x, y in copies(*place(event.x, event.y), 40):
            self._show(event, scene, x, y)
        # The click of a reload is a cue for the driver, and from eight tanks it would be noise.
        if event.kind != TanksEvent.RELOADED or event.seat in scene.own_seats:
            self.effects.play(SOUNDS[event.kind])

    def _show(self, event: Event, scene: Scene[TanksView], x: float, y: float) -> None:
        effects, theme, colour = self.effects, scene.theme, scene.colour_of(event.seat)
        match event.kind:
            case TanksEvent.SHOT:
                angle = -event.value * RADIANS_PER_STEP
                x, y = Pose(x, y, angle).at(_MUZZLE)
                effects.flash(x, y, 44, theme.accent, 0.12)
                effects.burst(x, y, theme.accent, 4, seconds=0.2, direction=angle, spread=0.8)
            case TanksEvent.IMPACT | TanksEvent.BOUNCE:
                effects.flash(x, y, 30, colour, 0.15)
                effects.burst(x, y, colour, 6, speed=200, seconds=0.3, size=2)
            case TanksEvent.CANCEL | TanksEvent.DEFLECT:
                effects.wave(x, y, 24, theme.text, 0.25)
                effects.burst(x, y, colour, 7, speed=280, seconds=0.3, size=2)
            case TanksEvent.ABSORB:
                effects.flash(x, y, 80, theme.ally)
                effects.wave(x, y, 60, theme.ally)
                effects.burst(x, y, theme.ally, 14, look="debris", speed=320, size=5)
            case TanksEvent.KILL:
                self._explode(event, scene, x, y)
            case TanksEvent.RESPAWN:
                effects.flash(x, y, 70, colour, 0.4)
                effects.wave(x, y, 120 if event.seat in scene.own_seats else 60, colour, 0.6)
            case TanksEvent.ITEM:
                effects.wave(x, y, 48, colour_of_power(theme, event.value))
            case TanksEvent.PICKUP:
                colour = colour_of_power(theme, event.value)
                effects.burst(x, y, colour, 14, speed=260)
                self._call_out(scene, POWER_NAMES.get(event.value, ""), x, y, colour)
            case TanksEvent.OVERTIME if not scene.backdrop:
                effects.wave(x, y, 400, theme.bad, 0.8)
                effects.float_text("The next kill wins!", x, y, theme.text, TITLE)

    def _explode(self, event: Event, scene: Scene[TanksView], x: float, y: float) -> None:
        effects, theme, colour = self.effects, scene.theme, scene.colour_of(event.other_seat)
        effects.burst(x, y, theme.smoke, 5, look="smoke", speed=110, seconds=1.4, size=17)
        effects.burst(x, y, theme.fire, 4, look="smoke", speed=130, seconds=0.55, size=18)
        effects.burst(x, y, theme.accent, 2, look="smoke", speed=70, seconds=0.35, size=15)
        effects.burst(x, y, colour, 10, look="debris", speed=380, seconds=1, size=6)
        effects.burst(x, y, theme.accent, 14, speed=620, seconds=0.5)
        effects.flash(x, y, 120, theme.fire, 0.4)
        effects.flash(x, y, 64, WHITE, 0.18)
        effects.wave(x, y, 90, colour)
        effects.shake(9 if event.other_seat in scene.own_seats else 4)
        self._call_out(scene, "−1" if event.value else "OUT", x, y, colour)

    def _call_out(
        self, scene: Scene[TanksView], text: str, x: float, y: float, colour: Colour
    ) -> None:
        if FIELD.holds(x, y) and not scene.backdrop:
            x = min(max(x, FIELD.x + 48), FIELD.right - 48)
            self.effects.float_text(text, x, max(y - 24, FIELD.y + 60), colour)

    def observe(self, scene: Scene[TanksView]) -> None:
        self._traces.follow(scene.current, scene.now)

    def draw(self, canvas: Canvas, scene: Scene[TanksView]) -> None:
        scene = _in_team_colours(scene)
        view = scene.current
        cells, map_name = view.rules.cells, str(scene.match.settings.get("map", _DEFAULT_MAP))
        # A tank that dies in the preview stays until its death is sealed, and then explodes.
        tanks = [
            (tank, pose_of(scene, tank.seat))
            for tank, sealed in zip(view.tanks, scene.sealed.tanks, strict=True)
            if tank.on_field or sealed.on_field
        ]
        with canvas.moved(*self.effects.offset):
            canvas.layer("tanks", (cells, map_name), lambda on: paint_ground(on, cells, map_name))
            with canvas.clipped(FIELD):
                self._traces.draw(canvas, scene.now)
                # The empty ones have text, which is cheapest with no glow drawn between.
                for spot in sorted(view.spots, key=lambda spot: spot.power):
                    _draw_spot(canvas, scene, spot)
                if not scene.over:
                    _draw_bullets(canvas, scene)
                for tank, pose in tanks:
                    for x, y in copies(pose.x, pose.y, 36):
                        self._draw_tank(canvas, scene, tank, Pose(x, y, pose.angle))
                self.effects.draw(canvas)
                for tank, pose in tanks:
                    _draw_label(canvas, scene, tank, pose)
        if not scene.backdrop:
            if any(self.effects.offset):
                canvas.fill(BAR, scene.theme.ground)
            draw_scoreboard(canvas, scene, self._kills)

    def _draw_tank(self, canvas: Canvas, scene: Scene[TanksView], tank: Tank, pose: Pose) -> None:
        theme, colour, (x, y, _) = scene.theme, scene.colour_of(tank.seat), pose
        if tank.power == Power.SPEED and (tank.vx or tank.vy) and not scene.over:
            for side in (-5, 5):
                flame = pose.at(-32 - 5 * math.sin(scene.now * 40 + side), side)
                canvas.line(*pose.at(-16, side), *flame, 3, theme.good.fade(0.8), soft=6)
        since_shot = scene.now - self._fired_at.get(tank.seat, -math.inf)
        draw_tank(
            canvas,
            pose,
            colour,
            rolled=self._traces.rolled.get(tank.seat, (0, 0)),
            recoil=1 - ease_out(since_shot / _RECOIL_SECONDS),
            square_turret=scene.current.rules.teams and tank.side == 1,
        )
        if tank.power == Power.RAPID_FIRE:
            canvas.glow(*pose.at(_MUZZLE - 2), 20, theme.accent)
        if tank.shield_ticks > _BLINK_TICKS or tank.shield_ticks % 10 >= 5:
            _draw_bubble(canvas, x, y, theme.text, scene.now)
        elif tank.power == Power.SHIELD:
            _draw_bubble(canvas, x, y, theme.ally, scene.now)
        if not tank.ammo:
            sweep = math.tau * reload_share(tank)
            canvas.ring(x, y, _GAUGE_RADIUS, 3, theme.text.fade(0.14))
            canvas.ring(x, y, _GAUGE_RADIUS, 3, theme.accent, start=_NOON, sweep=sweep)
        elif tank.seat in scene.own_seats:
            magazine = scene.current.rules.magazine
            for shell in range(magazine):
                pip = theme.text.fade(0.95 if shell < tank.ammo else 0.2)
                canvas.disc(x + 7 * (shell - (magazine - 1) / 2), y + 33, 2.3, pip)


def _draw_bubble(canvas: Canvas, x: float, y: float, colour: Colour, now: Seconds) -> None:
    canvas.disc(x, y, 26, colour.fade(0.12))
    canvas.ring(x, y, 26, 1.2, colour.fade(0.55))
    for start in (3 * now, 3 * now + math.pi):
        canvas.ring(x, y, 26.5, 2.5, colour, start=start % math.tau, sweep=1)


def _draw_label(canvas: Canvas, scene: Scene[TanksView], tank: Tank, pose: Pose) -> None:
    """Names show while tanks are new on the field, which is when players look for their own."""
    x, y = pose.x, pose.y - 31
    if tank.seat in scene.own_seats:
        for at in copies(x, y, 8):
            seat_marker(canvas, scene, tank.seat, *at)
        return
    sides = scene.current.rules.sides
    if scene.current.rules.teams and {sides[seat] for seat in scene.own_seats} == {tank.side}:
        # An ally's ring, as in artillery, for those who cannot go by colour.
        for at in copies(x, y - 3, 8):
            canvas.ring(*at, 6, 2.5, scene.theme.text)
        y -= 12
    if tank.shield_ticks and not scene.backdrop:
        colour = scene.colour_of(tank.seat).fade(min(1, tank.shield_ticks / _BLINK_TICKS))
        x, y = min(max(x, 60), FIELD.right - 60), y - 8 if y > FIELD.y + 16 else y + 72
        canvas.text(scene.name_of(tank.seat), x, y, CAPTION, colour, align="centre", width=112)


def _draw_spot(canvas: Canvas, scene: Scene[TanksView], spot: Spot) -> None:
    theme, (x, y) = scene.theme, place(spot.x, spot.y)
    canvas.disc(x, y, 21, theme.ground.fade(0.4))
    if not spot.power:
        sweep = math.tau * spot.empty_ticks / scene.current.rules.item_ticks
        canvas.ring(x, y, 21, 2, theme.muted.fade(0.16))
        canvas.ring(x, y, 21, 2, theme.muted.fade(0.5), start=_NOON, sweep=sweep)
        canvas.text("?", x, y, CAPTION, theme.muted.fade(0.5), align="centre")
        return
    colour, beat = colour_of_power(theme, spot.power), math.sin(scene.now * 4)
    canvas.glow(x, y, 64 + 6 * beat, colour.fade(0.6))
    canvas.ring(x, y, 21, 2, colour.fade(0.7))
    draw_power(canvas, spot.power, x, y - 1.5 * beat, 25)


def _draw_bullets(canvas: Canvas, scene: Scene[TanksView]) -> None:
    behind = 1 - scene.blend
    for bullet in scene.current.bullets:
        at = place(bullet.x - behind * bullet.vx, bullet.y - behind * bullet.vy)
        angle, colour = math.atan2(-bullet.vy, bullet.vx), scene.colour_of(bullet.owner)
        # After a bounce a long tail would reach into the wall.
        ticks = 1.5 if bullet.bounces else min(_TAIL_TICKS, bullet.age_ticks - behind)
        tail = min(64, ticks * math.hypot(bullet.vx, bullet.vy))
        for x, y in copies(*at, tail + 16):
            draw_bullet(canvas, Pose(x, y, angle), bullet.radius, tail, colour)
