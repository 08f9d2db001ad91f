"""A game's controls on a phone, as data, and what the thumbs do with them.

The phones' page draws whatever a `Panel` lists, and so names no game.
"""

from typing import Annotated, Literal, Protocol, TypeAlias, TypeVar

from msgspec import Meta, Struct

SeenView = TypeVar("SeenView", contravariant=True)

_Unit: TypeAlias = Annotated[float, Meta(ge=-1, le=1)]
_Small: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]
ButtonId: TypeAlias = Literal["fire", "left", "right"]


class Touch(Struct, frozen=True):
    """A phone's whole state. The default is that nothing is touched."""

    stick: tuple[_Unit, _Unit] | None = None
    """To the right and up, as on the big screen."""
    slider: _Unit | None = None
    """1 is the top."""
    dial: tuple[_Small, _Small] | None = None
    """An angle and a power. It stays when the thumb is lifted, and so does `card`."""
    card: _Small | None = None
    held: frozenset[ButtonId] = frozenset()
    turn: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    """That of the panel on which all this was done."""


class _Control(Struct, frozen=True, tag_field="kind", tag=str.lower):
    label: str


class Stick(_Control, frozen=True):
    """It floats: its middle is wherever the thumb lands."""


class Slider(_Control, frozen=True):
    """It goes up and down."""


class Dial(_Control, frozen=True):
    """Dragging across changes the angle, from 0 on the right to 180, and up adds power."""

    angle: int
    power: int
    enabled: bool


class Button(_Control, frozen=True):
    id: ButtonId
    note: str = ""
    enabled: bool = True


class Card(Struct, frozen=True):
    label: str
    note: str
    enabled: bool


class Cards(_Control, frozen=True):
    """One of them is chosen."""

    cards: tuple[Card, ...]
    chosen: int | None


class Panel(Struct, frozen=True):
    controls: tuple[Stick | Slider | Dial | Button | Cards, ...]
    status: str
    """One line about this player."""
    turn: int = 0
    """When it changes, the dial and the cards start again from what the panel says."""


class TouchControls(Protocol[SeenView]):
    """One seat's controls for one match."""

    def panel(self, view: SeenView) -> Panel: ...

    def word(self, view: SeenView, touch: Touch) -> int:
        """The input word for the next tick, of the same keys as a keyboard gives."""
