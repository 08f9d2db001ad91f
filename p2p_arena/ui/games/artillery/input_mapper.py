"""Three control schemes, and the one mapper that turns any of them into orders."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from p2p_arena.games.arsenal.view import meteor_angle
from p2p_arena.games.artillery.orders import Aim, ArtilleryKey, Weapon
from p2p_arena.games.artillery.view import ArtilleryView
from p2p_arena.sim.core import Seconds, Tick
from p2p_arena.store.preferences import Aiming
from p2p_arena.ui.controllers.schemes import Binding, Scheme
from p2p_arena.ui.events import Key, Pointer
from p2p_arena.ui.games.artillery import layout
from p2p_arena.ui.games.input_mapper import InputMapper
from p2p_arena.ui.games.scene import Scene

ANGLE, POWER, MOVE, WEAPON, FIRE = "Angle", "Power", "Move", "Weapon", "Fire"
SWAP_KEY = "F2"

_SHIFTS = {"LSHIFT", "RSHIFT"}
_MOUSE = "mouse"
_REPEAT_AFTER: Seconds = 0.3
_CLICK_DRIVES: Tick = 8
_DRAG_FROM = 4

_WEAPON_KEYS = Binding(WEAPON, ("TAB", "1", "2", "3", "4"), caps=("TAB", "1–4"))
_COMMON = (_WEAPON_KEYS, Binding(FIRE, ("SPACE",)))
# Of a pair of keys, the first is left or up. Keys that both turn and move need Shift to move.
SCHEMES = (
    Scheme(
        "qweasd",
        (
            Binding(ANGLE, ("Q", "E")),
            Binding(POWER, ("W", "S")),
            Binding(MOVE, ("A", "D")),
            *_COMMON,
        ),
    ),
    Scheme(
        "arrows",
        (
            Binding(ANGLE, ("LEFT", "RIGHT")),
            Binding(POWER, ("UP", "DOWN")),
            Binding(MOVE, ("LEFT", "RIGHT"), caps=("LSHIFT", "LEFT", "RIGHT")),
            _WEAPON_KEYS,
            Binding(FIRE, ("SPACE", "ENTER")),
        ),
    ),
    Scheme(
        "manual",
        (
            Binding(ANGLE, (), caps=("Drag",)),
            Binding("Power, move, weapon, fire", (), caps=("Click",)),
        ),
    ),
)
_SHARED_KEYS = {
    "arrows": (
        Binding(WEAPON, ("BACKSPACE", "7", "8", "9", "0"), caps=("BACKSPACE", "7–0")),
        Binding(FIRE, ("ENTER",)),
    ),
    "ijkl": (Binding(WEAPON, ("P",)), Binding(FIRE, ("H",))),
}
"""In place of a scheme's last two bindings, where the first set of keys may have those."""
PAD_SCHEME = Scheme(
    "gamepad",
    (
        Binding(ANGLE, ("LEFT", "RIGHT")),
        Binding(POWER, ("UP", "DOWN")),
        Binding(MOVE, ("LB", "RB")),
        Binding(WEAPON, ("X",)),
        Binding(FIRE, ("A",)),
    ),
)

_HELD_BUTTONS = (
    (layout.MORE_POWER, POWER, 1),
    (layout.LESS_POWER, POWER, -1),
    (layout.DRIVE_LEFT, MOVE, 1),
    (layout.DRIVE_RIGHT, MOVE, -1),
)


@dataclass
class _Hold:
    action: str
    way: int
    """1 for left or up, and -1 for right or down."""
    since: Seconds
    shifted: bool = False
    steps: int = 0


def _steps_after(seconds: Seconds) -> int:
    """One at once. Then, after a pause, from 10 a second up to 70."""
    held = max(0.0, seconds - _REPEAT_AFTER)
    rising = min(1.0, held)
    return 1 + int(10 * rising + 30 * rising**2 + 70 * (held - rising))


def _bindings_of(scheme: Scheme, key: Key) -> dict[str, Binding]:
    return {binding.action: binding for binding in scheme.bindings if key in binding.keys}


def unshared(scheme: Scheme) -> Scheme:
    """With no key that another player at the keyboard has."""
    own = _SHARED_KEYS.get(scheme.name)
    return scheme._replace(bindings=(*scheme.bindings[:-2], *own)) if own else scheme


def seat_at_console(scene: Scene[ArtilleryView]) -> int:
    """Whose tank the console shows: of the viewer's own, or else of all, the next to play."""
    view = scene.current
    return max(
        scene.seats_at_keys or scene.own_seats or range(len(view.tanks)),
        key=lambda seat: (
            view.awaits(seat),
            view.tanks[seat].has_turn,
            view.tanks[seat].health > 0,
        ),
    )


class ArtilleryInputMapper(InputMapper[ArtilleryView]):
    """It says nothing in a turn until it is touched, and then starts from the aim in the view.

    A player swaps scheme just by using another of theirs. At a shared keyboard, the mouse belongs
    to a player who aims with it, or else to the player at the console.
    """

    def __init__(
        self,
        seat: int,
        schemes: Sequence[Scheme],
        choices: Mapping[Aiming, Scheme],
        aiming: tuple[int, Aiming],
    ) -> None:
        """`choices` are what swapping goes through, and `aiming` is the one to begin with."""
        super().__init__(seat, schemes)
        self._choices = choices
        self.aiming = aiming if choices else None
        self.scheme = choices.get(aiming[1]) or self.schemes[0]
        self.keyboard: Sequence[ArtilleryInputMapper] = (self,)
        """Everyone who sits at it."""
        self.pointer: Pointer | None = None
        self._holds: dict[Key, _Hold] = {}
        self._grip: Pointer | None = None
        self._turn = 0
        self._aim: Aim | None = None
        self._fired = False
        self._nudge = (0, 0)

    def aim(self, scene: Scene[ArtilleryView]) -> Aim:
        view = scene.current
        fresh = self._turn == view.turn and view.can_aim(self.seat)
        return (self._aim if fresh else None) or view.tanks[self.seat].aim

    def swap(self) -> None:
        if every := [*self._choices.values()]:
            after = every.index(self.scheme) + 1 if self.scheme in every else 0
            self._use(every[after % len(every)])
            self.aiming = self.aiming and (self.aiming[0], [*self._choices][after % len(every)])

    def _use(self, scheme: Scheme) -> None:
        self.scheme = scheme
        self._holds.clear()

    def _in_order(self, scene: Scene[ArtilleryView]) -> list["ArtilleryInputMapper"]:
        return sorted(self.keyboard, key=lambda other: other.seat != seat_at_console(scene))

    def press(self, key: Key, scene: Scene[ArtilleryView]) -> None:
        super().press(key, scene)
        self._follow_turn(scene.current)
        if key in _SHIFTS:
            for held, hold in self._holds.items():
                if len(_bindings_of(self.scheme, held)) > 1:
                    hold.action, hold.shifted = MOVE, True
        if key == SWAP_KEY and self._in_order(scene)[0] is self:
            self.swap()
        offered = [scheme for scheme in self.schemes if _bindings_of(scheme, key)]
        if offered and self.scheme not in offered:
            self._use(offered[0])
        if offered:
            self._take_key(key, scene)

    def _take_key(self, key: Key, scene: Scene[ArtilleryView]) -> None:
        bindings = _bindings_of(self.scheme, key)
        shifted = len(bindings) > 1 and not self.held.isdisjoint(_SHIFTS)
        binding = bindings[MOVE] if shifted else next(iter(bindings.values()))
        index, weapons = binding.keys.index(key), scene.current.rack(self.seat)
        if binding.action == FIRE:
            self._fire(scene)
        elif binding.action == WEAPON and index:
            self._pick(scene, [weapons[(index - 1) % len(weapons)]])
        elif binding.action == WEAPON:
            held = self.aim(scene).weapon
            after = weapons.index(held) + 1 if held in weapons else 0
            self._pick(scene, [*weapons[after:], *weapons[:after]])
        else:
            self._holds[key] = _Hold(binding.action, -1 if index else 1, scene.now, shifted)
            self._repeat(scene)

    def release(self, key: Key, scene: Scene[ArtilleryView]) -> None:
        super().release(key, scene)
        self._holds.pop(key, None)

    def release_all(self) -> None:
        super().release_all()
        self._holds.clear()
        self._grip = None

    def point(self, pointer: Pointer, scene: Scene[ArtilleryView]) -> None:
        for other in self.keyboard:
            other._track(pointer, scene)
        if pointer.change == "press":
            others = self._in_order(scene)
            min(others, key=lambda other: other.scheme != SCHEMES[-1])._click(pointer, scene)

    def _track(self, pointer: Pointer, scene: Scene[ArtilleryView]) -> None:
        super().point(pointer, scene)
        self._follow_turn(scene.current)
        self.pointer = pointer
        if pointer.change != "move":
            self._grip = None
            self._holds.pop(_MOUSE, None)
        # A click that only brings the window forward must not spoil the aim.
        elif self._grip and math.dist(self._grip[1:], pointer[1:]) >= _DRAG_FROM:
            self._grip = self._grip._replace(x=math.inf)
            view = scene.current
            tank = view.tanks[self.seat]
            x, y = layout.place(tank.x, tank.y + view.rules.hull_height)
            angle = round(math.degrees(math.atan2(max(0.0, y - pointer.y), pointer.x - x)))
            angle = angle if tank.health else meteor_angle(pointer.x)
            self._set(scene, self.aim(scene)._replace(angle=angle))

    def _click(self, pointer: Pointer, scene: Scene[ArtilleryView]) -> None:
        _, x, y = pointer
        if layout.FIELD.holds(x, y):
            self._grip = pointer
        elif layout.FIRE.holds(x, y):
            self._fire(scene)
        elif layout.SWAP.holds(x, y):
            self.swap()
        slots = zip(layout.WEAPON_SLOTS, scene.current.rack(self.seat), strict=False)
        self._pick(scene, [weapon for rect, weapon in slots if rect.holds(x, y)])
        for rect, action, way in _HELD_BUTTONS:
            if rect.holds(x, y):
                self._holds[_MOUSE] = _Hold(action, way, scene.now)
                self._nudge = (way * (action == MOVE), scene.tick + _CLICK_DRIVES)
                self._repeat(scene)

    def _follow_turn(self, view: ArtilleryView) -> None:
        if self._turn != view.turn:
            self._turn, self._aim, self._fired = view.turn, None, False

    def _set(self, scene: Scene[ArtilleryView], aim: Aim) -> None:
        if scene.current.can_aim(self.seat) and not self._fired:
            self._aim = aim.within_limits()

    def _pick(self, scene: Scene[ArtilleryView], weapons: list[Weapon | None]) -> None:
        """The first that is loaded."""
        ammo = scene.current.tanks[self.seat].ammo
        if loaded := [weapon for weapon in weapons if weapon is not None and ammo[weapon]]:
            self._set(scene, self.aim(scene)._replace(weapon=loaded[0]))

    def _fire(self, scene: Scene[ArtilleryView]) -> None:
        if scene.current.awaits(self.seat):
            self._set(scene, self.aim(scene))
            self._fired = True

    def _repeat(self, scene: Scene[ArtilleryView]) -> None:
        for hold in self._holds.values():
            due = _steps_after(scene.now - hold.since)
            change, hold.steps = hold.way * (due - hold.steps), due
            aim = self.aim(scene)
            if hold.action == ANGLE:
                self._set(scene, aim._replace(angle=aim.angle + change))
            elif hold.action == POWER:
                self._set(scene, aim._replace(power=aim.power + change))

    def _driving(self, scene: Scene[ArtilleryView]) -> int:
        shift = not self.held.isdisjoint(_SHIFTS)
        ways = [
            h.way for h in self._holds.values() if h.action == MOVE and (shift or not h.shifted)
        ]
        way = sum(ways) if ways else self._nudge[0] * (scene.tick < self._nudge[1])
        if not way or not scene.current.awaits(self.seat):
            return 0
        return ArtilleryKey.LEFT if way > 0 else ArtilleryKey.RIGHT

    def word(self, scene: Scene[ArtilleryView]) -> int:
        self._follow_turn(scene.current)
        self._repeat(scene)
        if keys := self._driving(scene):
            self._set(scene, self.aim(scene))
        if self._aim is None:
            return 0
        return scene.current.order(self._aim, ArtilleryKey.FIRE if self._fired else keys)
