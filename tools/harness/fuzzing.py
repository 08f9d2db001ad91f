"""The parsers as fuzz targets, with seeds and a mutator that knows MessagePack.

A target takes any bytes, and says whether it got through to the end. Whatever it raises is a fault.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any, cast
from unittest.mock import patch

from msgspec import DecodeError, msgpack

from p2p_arena.cli.desync.comparing import comparison_keys, comparison_lines
from p2p_arena.desync import bundle
from p2p_arena.desync.case import open_case
from p2p_arena.desync.divergence import first_divergence
from p2p_arena.games.registry import GAMES
from p2p_arena.lockstep import messages
from p2p_arena.lockstep.channel import Channel
from p2p_arena.lockstep.simulation import Flip
from p2p_arena.party import entries
from p2p_arena.party.model import Plan
from p2p_arena.peer.api import effects as wire
from p2p_arena.peer.api.commands import CreateParty
from p2p_arena.peer.api.events import Desynced
from p2p_arena.peer.handshake import messages as handshake
from p2p_arena.replay import chunks
from p2p_arena.replay.playback import Playback
from p2p_arena.replay.replay import Replay, read_replay, verify
from p2p_arena.replay.stored import write_header
from p2p_arena.replay.transcript import presses
from p2p_arena.store.names.cells import NamesError
from p2p_arena.store.names.files import NamesFile
from tools.harness.recordings import crowded
from tools.harness.virtual.lan import VirtualLan

ODD_VALUES: list[object] = [
    *[0, 1, -1, 2, 7, 8, 9, 255, 2**16, 2**31 - 1, -(2**31), 2**32, 2**53, 2**64 - 1],
    *[None, True, 0.5, "", "pong", "tanks", "roulette", "\x1b" * 300, b"", b"\xff" * 40, [], {}],
]
UNREADABLE = (DecodeError, UnicodeDecodeError, RecursionError, TypeError, ValueError, OverflowError)


def mutate(data: bytes, random: Random) -> bytes:
    """One value changed, if the bytes are MessagePack, and else a few bytes."""
    if random.random() < 0.85:
        with suppress(*UNREADABLE):
            return msgpack.encode(_mutate_value(msgpack.decode(data), random))
    return _mutate_bytes(data, random)


def _mutate_bytes(data: bytes, random: Random) -> bytes:
    at = random.randint(0, len(data))
    start = random.randint(0, len(data))
    piece = random.choice([b"", random.randbytes(random.randint(1, 3)), data[start : start + 20]])
    return data[:at] + piece + data[at + random.choice([0, len(piece), 1, 9]) :]


def _mutate_value(value: Any, random: Random) -> object:
    if isinstance(value, list | dict) and value and random.random() < 0.93:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        roll = random.random()
        if roll < 0.04:
            del value[key]
        elif roll < 0.08 and isinstance(value, list):
            value.insert(key, value[key])
        else:
            value[key] = _mutate_value(value[key], random)
        return value
    if isinstance(value, bytes) and random.random() < 0.9:
        return mutate(value, random)
    if type(value) is int and random.random() < 0.6:
        return random.choice(
            [value + 1, value - 1, value * 2, -value, value ^ 1 << random.randrange(31)]
        )
    return random.choice(ODD_VALUES)


def _list_in(data: bytes) -> list[Any]:
    with suppress(*UNREADABLE):
        if isinstance(found := msgpack.decode(data), list):
            return found
    return []


def _framed(payloads: list[Any], version: int = chunks.FORMAT_VERSION) -> bytes:
    """With good checksums, which would stop nearly every change at the door."""
    data = chunks.MAGIC + version.to_bytes(2, "little")
    checksum = zlib.crc32(data)
    for item in payloads:
        match item:
            case [int(kind), bytes(payload)]:
                # 3 is no `Kind`, but fits the two bits that a file has for one.
                chunk, checksum = chunks.frame(cast(chunks.Kind, kind % 4), payload, checksum)
                data += chunk
    return data


def _unframed(replay: bytes) -> list[list[object]]:
    """In the newest format, whose header an older one's reader takes too."""
    found = [list(chunk) for chunk in chunks.unframe(replay)]
    found[0][1] = write_header(read_replay(replay).match)
    return [*found[:6], *found[6:][-1:]]


def replay_seeds() -> list[bytes]:
    return [msgpack.encode(_unframed(crowded(game))) for game in GAMES]


def try_replay(data: bytes) -> bool:
    for candidate in (data, _framed(_list_in(data)), _framed(_list_in(data), 1)):
        with suppress(chunks.ReplayError):
            _use(read_replay(candidate))
            return True
    return False


def _use(replay: Replay) -> None:
    verify(replay)
    world = Playback(replay).world_at(replay.tape.ticks)
    replay.game.view(world)
    assert len(replay.game.placings(world)) == len(replay.match.names)
    assert all(press.keys for press in presses(replay, 0, replay.tape.ticks))
    assert first_divergence(replay, replay) is None
    assert replay.result is None or len(replay.result.winners) <= len(replay.match.names)


@cache
def _overheard() -> tuple[list[bytes], list[bytes], bundle.Bundle]:
    """Everything that a short evening with a desync and a host migration says, and its bundle."""
    lan = VirtualLan()
    lan.tapping = True
    said: list[bytes] = []
    send = Channel.send

    def note_and_send(channel: Channel, message: bytes) -> None:
        said.append(message)
        send(channel, message)

    with patch.object(Channel, "send", note_and_send):
        host = lan.host(found=CreateParty("pong", plan=Plan(3, last_tick=90)), unattended=True)
        guest = lan.join("Guest", unattended=True, flip=Flip(20))
        lan.join("Third", unattended=True)
        lan.run(1.0)
        for action in (entries.Say("hello"), entries.SetPaused(False), entries.Start()):
            guest.command(action)
        lan.run(0.2)
        host.kill()
        lan.run(15)
    kinds = {repr(_shape(data)): data for data in said}
    return [*kinds.values()], lan.door_talk[:4], guest.reported(Desynced)[0].case.bundle


def _shape(data: bytes) -> tuple[int, list[object], int]:
    tag, *fields = msgpack.decode(data)
    return (
        tag,
        [field[0] if isinstance(field, list) and field and tag > 2 else 0 for field in fields[-1:]],
        len(data) // 200,
    )


def bundle_seeds() -> list[bytes]:
    found = _overheard()[2]
    stored = msgpack.decode(bundle.write_bundle(found)[len(bundle.PREAMBLE) : -4])
    return [msgpack.encode([stored, _unframed(found.replay)])]


def try_bundle(data: bytes) -> bool:
    candidates = [data]
    match _list_in(data):
        case [dict(fields), list(payloads)]:
            with suppress(*UNREADABLE):
                body = bundle.PREAMBLE + msgpack.encode(fields | {"replay": _framed(payloads)})
                candidates.append(body + zlib.crc32(body).to_bytes(4, "little"))
    for candidate in candidates:
        with suppress(bundle.BundleError, chunks.ReplayError):
            case = open_case(bundle.read_bundle(candidate))
            assert case.headline and case.reasons and all(comparison_keys(case.comparison))
            list(comparison_lines(case.comparison))
            list(presses(case.replay, max(0, case.verdict.tick - 30), case.verdict.tick))
            return True
    return False


def message_seeds() -> list[bytes]:
    on_links, at_doors, _ = _overheard()
    more = [
        messages.Request(9, entries.Configure("tanks", {"lives": 3}, 2)),
        messages.Logged(0, entries.Acted("0" * 12, 9, entries.Configure("tanks", {"lives": 3}, 2))),
        messages.Logged(0, entries.Acted("0" * 12, 9, entries.SetTeams({"bot/0": 1}))),
        messages.Logged(0, entries.StandIn(1, True)),
        messages.Logged(0, entries.Unseated("0" * 12)),
    ]
    bare = [data.removeprefix(handshake.GREETING) for data in at_doors]
    return [*on_links, *bare, *map(messages.encode, more)]


def try_message(data: bytes) -> bool:
    """At a door, and both ways on the link of a match. Then the host dies, and the guest hosts."""
    if not _decodes(data):
        return False
    lan = VirtualLan()
    host = lan.host(found=CreateParty("pong", plan=Plan(2)), unattended=True)
    guest = lan.join("Guest", unattended=True)
    lan.run_until(lambda: guest.has_log and guest.log.tape.ticks > 2, step=0.05)
    host.receive(wire.Asked("stranger", handshake.GREETING + data), lambda *_: None)
    host.send_raw(_next_in_line(data, host.log.head + 1))
    guest.send_raw(data)
    for machine in (host, guest):
        machine.receive(wire.Received(next(iter(machine.links)), data))
    lan.run(0.06)
    host.kill()
    lan.run(0.75)
    return guest.snapshot.hosting


def _decodes(data: bytes) -> bool:
    """Most changes are refused here, and are not worth starting a party for."""
    for decode_message in (messages.decode_at_host, messages.decode_at_guest):
        with suppress(DecodeError, UnicodeDecodeError, RecursionError):
            return decode_message(data) is not None
    return handshake.unwrap(handshake.GREETING + data) is not None


def _next_in_line(data: bytes, index: int) -> bytes:
    """An entry at any other index is only a gap."""
    match _list_in(data):
        case [10 | 11 as tag, _, *rest]:
            with suppress(*UNREADABLE):
                return msgpack.encode([tag, index, *rest])
    return data


def name_seeds() -> list[bytes]:
    table = 'Prizes\r\n\r\nNo;First name;Surname\r\n1;Zoë;"Cruz; Jr"\r\n2;李;娜\r\nTotal;2\r\n'
    texts = [
        table,
        "1. Ann\n2) Bob\n- Cy\n• Di\n",
        "Ann, Bob and Cy",
        "Name\tAge\nAnn\t3\n'Bob'\t4",
    ]
    return [
        text.encode(encoding, "replace")
        for text in texts
        for encoding in ("utf-8-sig", "utf-16", "cp1252")
    ]


def try_names(data: bytes) -> bool:
    with suppress(NamesError):
        reading = NamesFile(data).read()
        assert reading.choices
        for choice in reading.choices:
            with suppress(NamesError):
                assert all(entrant.name.strip() for entrant in choice.entrants())
        return True
    return False


TARGETS = {
    "messages": (try_message, message_seeds),
    "replays": (try_replay, replay_seeds),
    "bundles": (try_bundle, bundle_seeds),
    "names": (try_names, name_seeds),
}


def mutants(target: str, count: int, seed: int) -> Iterator[bytes]:
    random, seeds = Random(seed), TARGETS[target][1]()
    for _ in range(count):
        data = random.choice(seeds)
        for _ in range(random.randint(1, 3)):
            data = mutate(data, random)
        yield data
