"""Settings are declared once, as a struct. The lobby's panel, `--set` and validation read that."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct, inspect

Value: TypeAlias = bool | int | str
Chosen: TypeAlias = dict[str, Value]
"""The settings that someone has set, by name. The rest keep their defaults."""

Played: TypeAlias = dict[str, Value | float | None]
"""The settings that a match had, by name. None is for one that its record does not show."""

Skill = Literal["easy", "normal", "hard"]

_TRUTH = {"true": True, "on": True, "yes": True, "1": True}
_TRUTH |= {"false": False, "off": False, "no": False, "0": False}


class SettingError(ValueError):
    """A setting that does not exist, or a value that it does not take."""


class Settings(Struct, frozen=True, kw_only=True):
    """What every game has. A game's subclass adds switches, choices and ranges of integers."""

    bot_skill: Annotated[Skill, Meta(title="Bot skill")] = "normal"
    on_lag: Annotated[Literal["auto", "wait", "carry_on"], Meta(title="If a player lags")] = "auto"


SomeSettings = TypeVar("SomeSettings", bound=Settings)


@dataclass(frozen=True)
class Option:
    """One setting, as a panel or an error message needs it."""

    name: str
    title: str
    default: Value
    choices: range | tuple[Value, ...]

    def check(self, value: object) -> None:
        if type(value) is not type(self.default) or value not in self.choices:
            raise SettingError(f"{self.name} must be {self.allowed}, not {value!r}")

    def parse(self, text: str) -> Value:
        value: Value = text.strip().lower()
        if isinstance(self.default, bool):
            value = _TRUTH.get(str(value), value)
        elif isinstance(self.default, int):
            try:
                value = int(text)
            except ValueError:
                value = text
        self.check(value)
        return value

    @property
    def allowed(self) -> str:
        if isinstance(self.choices, range):
            return f"a whole number from {self.choices[0]} to {self.choices[-1]}"
        return "one of " + ", ".join(str(choice).lower() for choice in self.choices)


@cache
def options_of(kind: type[Settings]) -> dict[str, Option]:
    """By name, with the game's own settings before the shared ones."""
    struct = inspect.type_info(kind)
    assert isinstance(struct, inspect.StructType)
    fields = sorted(struct.fields, key=lambda field: field.name in Settings.__struct_fields__)
    hints = {field.name: field.type for field in msgspec.structs.fields(kind)}
    return {field.name: _option(field, hints[field.name]) for field in fields}


def _option(field: inspect.Field, hint: Any) -> Option:
    assert isinstance(field.type, inspect.Metadata) and field.type.extra_json_schema
    choices: range | tuple[Value, ...]
    match field.type.type:
        case inspect.BoolType():
            choices = (False, True)
        case inspect.IntType(ge=int(low), le=int(high)):
            choices = range(low, high + 1)
        case _:
            # msgspec sorts a Literal's values, and the declared order is the one to show.
            choices = hint.__origin__.__args__
    return Option(field.name, field.type.extra_json_schema["title"], field.default, choices)


def option_named(kind: type[Settings], name: str) -> Option:
    options = options_of(kind)
    if name not in options:
        raise SettingError(f"there is no setting {name!r}; the settings are {', '.join(options)}")
    return options[name]


def parse_assignments(kind: type[Settings], assignments: list[str]) -> Chosen:
    """Read `KEY=VALUE` texts."""
    chosen: Chosen = {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        option = option_named(kind, name.strip())
        if not equals:
            raise SettingError(f"write {option.name}=VALUE, where VALUE is {option.allowed}")
        chosen[option.name] = option.parse(text)
    return chosen


def settle(kind: type[SomeSettings], chosen: Mapping[str, Any]) -> SomeSettings:
    """Check what was chosen, and fill in the defaults."""
    for name, value in chosen.items():
        option_named(kind, name).check(value)
    return kind(**chosen)
