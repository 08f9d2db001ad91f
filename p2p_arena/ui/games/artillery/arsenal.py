"""What the party mode adds to Artillery's picture: water, crates, shields and meteors."""

import math

from p2p_arena.games.arsenal.game import scale_for
from p2p_arena.games.arsenal.landscapes import LANDSCAPES
from p2p_arena.games.arsenal.view import ArsenalView, Crate, CrateKind, meteor_x
from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.artillery.view import ArtilleryEvent, ArtilleryView, TurnStage, height_at
from p2p_arena.sim.world import Event
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.emblems import draw_roundel
from p2p_arena.ui.games.artillery.allegiance import colour_of
from p2p_arena.ui.games.artillery.figures import Pose, draw_tank
from p2p_arena.ui.games.artillery.layout import FIELD, place
from p2p_arena.ui.games.artillery.presentation import ArtilleryPresentation, pose_of
from p2p_arena.ui.games.artillery.shells import colour_of_weapon, draw_shell
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.geometry import Point, Rect
from p2p_arena.ui.theme import BLACK, CRATE, WATER, WHITE

_CRATE_WORDS: dict[int, str] = {
    CrateKind.HEALTH: "Health",
    CrateKind.SHIELD: "Shield",
    CrateKind.RARE_WEAPON: "A rare weapon",
}
_METEOR_Y = 148
_GLINTS = 26
_UNTAILED = (Weapon.FLAME, Weapon.PETAL, Weapon.BOMBLET)
_RESTING_HEIGHT = {Weapon.ROLLER: 9, Weapon.GRENADE: 6, Weapon.FLAME: 3}


def _view_of(scene: Scene[ArtilleryView]) -> ArsenalView:
    assert isinstance(scene.current, ArsenalView)
    return scene.current


class ArsenalPresentation(ArtilleryPresentation):
    tagline = "Everybody fires at once, with twelve weapons. Stay dry."
    sudden_death = "THE WATER RISES"

    @classmethod
    def draw_thumbnail(cls, canvas: Canvas, rect: Rect) -> None:
        with canvas.moved(*rect.centre, rect.width / 96):
            draw_tank(canvas, Pose(-16, 26, 0, -1), canvas.theme.players[4])
            draw_shell(canvas, Weapon.GRENADE, -24, -26, 0, 0)
            draw_shell(canvas, Weapon.FIRE, 8, -26, 0, 0)
            draw_shell(canvas, Weapon.DIGGER, 32, -2, 0.8, 0)

    def look(self, scene: Scene[ArtilleryView]) -> str:
        return list(LANDSCAPES)[_view_of(scene).look % len(LANDSCAPES)]

    def place_of(self, scene: Scene[ArtilleryView], seat: int) -> Point:
        tank = scene.current.tanks[seat]
        is_out = not (tank.health or scene.backdrop)
        return (meteor_x(tank.aim.angle), _METEOR_Y) if is_out else super().place_of(scene, seat)

    def react(self, event: Event, scene: Scene[ArtilleryView]) -> None:
        super().react(event, scene)
        effects, theme, (x, y) = self.effects, scene.theme, place(event.x, event.y)
        match event.kind:
            case ArtilleryEvent.BOUNCE | ArtilleryEvent.LAND:
                self.blasts.throw(x, y, self.earth(scene), 4, 160, 4)
            case ArtilleryEvent.SPLASH:
                drowned = event.seat >= 0
                self.blasts.throw(x, y, WATER.mix(WHITE, 0.7), 6 + 10 * drowned, 300, 5)
                if drowned and not scene.backdrop:
                    effects.float_text("Drowned", x, y - 110, theme.text)
            case ArtilleryEvent.PICKUP:
                self.blasts.throw(x, y, CRATE, 8, 260, 6)
                x, y = place(*scene.current.tanks[event.seat][2:4])
                if not scene.backdrop:
                    x = min(max(x, 80), FIELD.right - 80)
                    effects.float_text(_CRATE_WORDS.get(event.value, ""), x, y - 60, theme.good)
            case ArtilleryEvent.WARP:
                colour = colour_of_weapon(theme, Weapon.TELEPORT)
                effects.wave(x, y, 60, colour)
                effects.burst(x, y, colour, 14, speed=320)
            case ArtilleryEvent.ABSORB:
                effects.wave(x, y, 46, theme.ally, 0.3)

    def draw_flights(self, canvas: Canvas, scene: Scene[ArtilleryView]) -> None:
        view, aims, behind = _view_of(scene), self.aims(scene), 1 - scene.blend
        for tank, shield in zip(view.tanks, view.shields, strict=True):
            if tank.health and shield:
                x, y, *_ = pose_of(scene, tank.seat, tank.aim)
                ally, across = scene.theme.ally, 66 * scale_for(len(view.tanks))
                canvas.box(
                    x,
                    y,
                    across,
                    across,
                    ally.fade(0.15),
                    33,
                    border=ally,
                    border_width=1 + min(2, shield / 12),
                )
            if not tank.health and view.stage is TurnStage.AIMING and view.playing:
                _draw_meteor_sight(canvas, scene, tank.seat, meteor_x(aims[tank.seat].angle))
        for crate in view.crates:
            _draw_crate(canvas, view, crate, scene.now)
        _draw_water(canvas, view, scene.now)
        for x, y, vx, vy, weapon, owner, ground_ticks in view.missiles:
            x, y = place(x - behind * vx, y - behind * vy)
            if ground_ticks:
                y -= _RESTING_HEIGHT.get(weapon, 0)
            elif weapon not in _UNTAILED:
                canvas.line(x, y, x - 4 * vx, y + 4 * vy, 5, colour_of(scene, owner).fade(0.55))
            draw_shell(canvas, weapon, x, y, math.atan2(-vy, vx), scene.now)


def _draw_water(canvas: Canvas, view: ArsenalView, now: float) -> None:
    """In sudden death a dashed line shows where it will be after this round."""
    top = max(0, min(FIELD.bottom, FIELD.bottom - view.water))
    canvas.fill(
        Rect(0, top, FIELD.width, FIELD.bottom - top),
        WATER.fade(0.62),
        WATER.mix(BLACK, 0.5).fade(0.85),
    )
    foam = WATER.mix(WHITE, 0.65)
    canvas.box(FIELD.centre[0], top, FIELD.width, 2.5, foam)
    rising = view.round >= view.rules.sudden_death_round and view.stage is TurnStage.AIMING
    for glint in range(_GLINTS):
        x = (glint * 211 + 14 * now * (1 + glint % 3)) % FIELD.width
        canvas.box(
            x, top + 6 + glint * 7 % 18, 18 + 8 * math.sin(2 * now + glint), 1.5, foam.fade(0.4)
        )
        if rising:
            canvas.box((glint + 0.5) * FIELD.width / _GLINTS, top - view.flood, 26, 2, foam)


def _draw_crate(canvas: Canvas, view: ArsenalView, crate: Crate, now: float) -> None:
    theme, (x, y) = canvas.theme, place(crate.x, crate.y)
    if crate.y > max(view.water, height_at(view.ground, crate.x)) + 18:
        sway = 5 * math.sin(3 * now + crate.x)
        for side in (-24, 0, 24):
            canvas.line(x, y - 12, x + sway + side, y - 42, 1, theme.text.fade(0.7))
        canvas.ring(x + sway, y - 42, 26, 26, WHITE, start=math.pi, sweep=math.pi)
        canvas.ring(x + sway, y - 42, 26, 26, theme.bad, start=4 * math.pi / 3, sweep=math.pi / 3)
    canvas.box(x, y, 30, 30, theme.panel, radius=4, border=CRATE, border_width=3)
    if crate.kind is CrateKind.HEALTH:
        canvas.box(x, y, 17, 6, theme.good)
        canvas.box(x, y, 6, 17, theme.good)
    elif crate.kind is CrateKind.SHIELD:
        canvas.box(x, y - 3, 14, 10, theme.ally, radius=1.5)
        canvas.triangle((x - 7, y + 1), (x + 7, y + 1), (x, y + 9), theme.ally)
    else:
        for way in (-1, 1):
            canvas.triangle((x - 8, y + 4.5 * way), (x + 8, y + 4.5 * way), (x, y - 9 * way), CRATE)


def _draw_meteor_sight(canvas: Canvas, scene: Scene[ArtilleryView], seat: int, x: float) -> None:
    """Everybody sees it, so the living can drive out from under."""
    colour, own = colour_of(scene, seat), seat in scene.own_seats
    with canvas.faded(1 if own else 0.6):
        draw_shell(canvas, Weapon.METEOR, x, _METEOR_Y, math.pi / 2, 0)
        draw_roundel(canvas, scene.player_in(seat).emblem, x, _METEOR_Y, 11, colour)
        canvas.triangle(
            (x - 8, _METEOR_Y + 12), (x + 8, _METEOR_Y + 12), (x, _METEOR_Y + 22), colour
        )
        for dot in range(10 * own):
            canvas.disc(x, _METEOR_Y + 34 + 14 * dot, 2, colour.fade(1 - dot / 10))
