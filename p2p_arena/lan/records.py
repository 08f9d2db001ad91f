"""A lobby's card as a zeroconf TXT record. `v`, `salt` and `tag` are the same in every version."""

from collections.abc import Mapping

import msgspec

from p2p_arena.lockstep.messages import PROTOCOL_VERSION
from p2p_arena.peer.api.effects import Card

_HEX_FIELDS = ("salt", "tag")


def to_record(card: Card, revision: int) -> dict[str, str]:
    """Without the revision, a change that is undone within a second is never seen undone."""
    record = {"v": str(PROTOCOL_VERSION), "n": str(revision)}
    for name, value in msgspec.structs.asdict(card).items():
        if value != "":
            record[name] = value.hex() if name in _HEX_FIELDS else _text(value)
    return record


def from_record(record: Mapping[str, str | None]) -> tuple[int, Card] | None:
    """The protocol version and the card, or None for garbage."""
    try:
        version = int(record.get("v") or "")
        values: list[object] = [bytes.fromhex(record.get(name) or "") for name in _HEX_FIELDS]
        for field in msgspec.structs.fields(Card)[len(_HEX_FIELDS) :]:
            known = version == PROTOCOL_VERSION or field.name == "host"
            values.append((known and record.get(field.name)) or field.default)
        return version, msgspec.convert(values, Card, strict=False)
    except (ValueError, msgspec.ValidationError):
        return None


def _text(value: str | int) -> str:
    return value if isinstance(value, str) else str(int(value))
