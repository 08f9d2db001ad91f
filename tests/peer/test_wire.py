"""The bytes of this protocol version, and what it makes of the last release's."""

from typing import get_args

import pytest

from p2p_arena.lan.records import from_record
from p2p_arena.lockstep import messages
from p2p_arena.party import entries
from p2p_arena.peer.api.effects import Answer, Asked
from p2p_arena.peer.handshake.messages import GREETING, DoorMessage, OtherVersion, unwrap
from tests.rigs.scenes import gathered
from tools.harness import wire_samples
from tools.release.golden import FOLDER


def golden(version):
    lines = (FOLDER / f"wire-v{version}.txt").read_text().splitlines()
    return {name: bytes.fromhex(data) for name, data in map(str.split, lines)}


def test_this_version_sends_its_golden_bytes():
    """After a change to an unreleased version, `tools.release.golden` writes them again."""
    assert wire_samples.samples() == golden(messages.PROTOCOL_VERSION)


@pytest.mark.parametrize(
    ("samples", "unions"),
    [
        (wire_samples.AT_A_DOOR, [DoorMessage]),
        (wire_samples.ON_A_LINK, [messages.ToHost, messages.ToGuest]),
        (wire_samples.IN_THE_LOG, [entries.Entry, entries.Action, entries.Outcome]),
    ],
)
def test_every_message_question_and_entry_has_a_sample(samples, unions):
    assert set(map(type, samples)) == {kind for union in unions for kind in get_args(union)}


def test_last_release_is_recognised_and_gets_the_bare_greeting():
    version = messages.PROTOCOL_VERSION - 1
    sent = golden(version)
    record = dict(line.split("=") for line in sent["zeroconf/record"].decode().splitlines())
    found, card = from_record(record)
    assert (found, card.tag, card.host) == (version, wire_samples.KEY.tag, "Zoë")
    (host,) = gathered(1).machines
    for data in [data for name, data in sent.items() if name.startswith("door/")]:
        assert unwrap(data) == OtherVersion(version)
        assert host.peer.receive(Asked("192.0.2.9", data), host.now) == [Answer(GREETING)]
