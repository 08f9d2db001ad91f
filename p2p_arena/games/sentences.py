"""How a game says in words what one of its events was."""

from enum import IntEnum

from p2p_arena.sim.world import Event


class Sentence:
    """A text with `{seat}`, `{other}` and `{value}` for those parts of an event.

    An event can lack a seat, as when a fall hurts a tank. The first text that names no missing
    seat is used. `values` has the names of the values, where they stand for weapons or the like.
    """

    def __init__(self, *texts: str, values: type[IntEnum] | None = None) -> None:
        self._texts = texts
        self._values = {each.value: each.name.lower().replace("_", " ") for each in values or ()}

    def of(self, event: Event, seat: str | None, other: str | None) -> str:
        missing = [mark for mark, name in (("{seat}", seat), ("{other}", other)) if name is None]
        fitting = (text for text in self._texts if not any(mark in text for mark in missing))
        return next(fitting, self._texts[-1]).format(
            seat=seat or "nobody",
            other=other or "nobody",
            value=self._values.get(event.value, event.value),
        )
