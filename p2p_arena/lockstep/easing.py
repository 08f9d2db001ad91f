"""Spreading a correction of the preview over a few ticks, so that nothing on the screen jumps."""

import re
from functools import cache

from p2p_arena.games.game import Eased
from p2p_arena.lockstep.preview import Prediction
from p2p_arena.sim.layout import Layout
from p2p_arena.sim.world import World

LEFT_AFTER_A_TICK = 0.7
"""Of an error. A tenth is left after 6 ticks."""
NEGLIGIBLE = 64


@cache
def _rules_by_position(layout: Layout, eased: tuple[Eased, ...]) -> dict[int, Eased]:
    return {
        position: rule
        for field, position in zip(layout.fields, layout.positions, strict=True)
        for rule in eased
        if re.fullmatch(rule.paths, field.path)
    }


class Easing:
    """Keeps how far each eased field is drawn from where it is predicted, and lets that fade."""

    def __init__(self, world: World, eased: tuple[Eased, ...]) -> None:
        self._rules = _rules_by_position(world.layout, eased)
        self._last = world
        self._errors: dict[int, float] = {}
        """By position, at the tick before the one that was last shown."""

    def ease(self, prediction: Prediction) -> Prediction:
        previous, current, events = prediction
        last, self._last = self._last, current
        if ticks := current.tick - last.tick:
            left = LEFT_AFTER_A_TICK**ticks if ticks > 0 else 0
            faded = ((at, error * left) for at, error in self._errors.items())
            self._errors = {at: error for at, error in faded if abs(error) > NEGLIGIBLE}
        if ticks == 0:
            self._add_errors(last, current, 1 / LEFT_AFTER_A_TICK)
        elif ticks == 1:
            self._add_errors(last, previous, 1)
        if not self._errors:
            return prediction
        return Prediction(self._moved(previous, 1), self._moved(current, LEFT_AFTER_A_TICK), events)

    def _add_errors(self, shown: World, corrected: World, scale: float) -> None:
        if shown is corrected or shown.hash() == corrected.hash():
            return
        for at, rule in self._rules.items():
            if difference := shown.word(at) - corrected.word(at):
                half = rule.wraps_at // 2
                error = (difference + half) % rule.wraps_at - half
                if abs(error) > rule.longest:
                    self._errors.pop(at, None)
                else:
                    self._errors[at] = self._errors.get(at, 0) + error * scale

    def _moved(self, world: World, fraction: float) -> World:
        return world.with_words(
            {
                at: (world.word(at) + round(error * fraction)) % self._rules[at].wraps_at
                for at, error in self._errors.items()
            }
        )
