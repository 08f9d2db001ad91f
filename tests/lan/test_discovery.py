"""Real zeroconf, on loopback."""

import secrets

import pytest

from p2p_arena.lan import discovery
from p2p_arena.lan.addresses import NetworkError, choose_interfaces
from p2p_arena.lan.discovery import Discovery
from p2p_arena.lan.records import from_record, to_record
from p2p_arena.peer.api.effects import Card
from tools.harness.processes import wait_for

SALT = secrets.token_bytes(16)


def card(**changes):
    return Card(
        **{"salt": SALT, "tag": b"ab", "host": "Zoë 李", "game": "pong", "players": 1} | changes
    )


def test_record_is_seen_followed_through_changes_and_withdrawn():
    advertiser, browser = (Discovery(choose_interfaces(None), lambda: None) for _ in range(2))

    def seen():
        return [(hint.card, hint.door) for hint in browser.hints if hint.card.salt == SALT]

    try:
        for shown in [card(), card(players=2, playing=True), card(), None, card(players=3)]:
            advertiser.advertise(shown, 4321)
            expected = [(shown, ("127.0.0.1:4321",))] if shown else []
            wait_for(lambda expected=expected: seen() == expected, repr(shown), timeout=20)
    finally:
        advertiser.close()
        browser.close()


@pytest.mark.parametrize(
    "change", [{"v": None}, {"v": "x"}, {"salt": "zz"}, {"salt": "00"}, {"players": "-1"}]
)
def test_garbled_record_is_ignored(change):
    assert from_record(to_record(card(), 0) | change) is None


def test_record_of_another_version_keeps_what_identifies_it():
    record = to_record(card(), 0) | {"v": "9", "players": "in another form"}
    assert from_record(record) == (9, Card(SALT, b"ab", host="Zoë 李"))


def test_zeroconf_that_cannot_start_points_to_joining_by_address(monkeypatch):
    def refuse(*_, **__):
        raise OSError("no multicast")

    monkeypatch.setattr(discovery, "Zeroconf", refuse)
    with pytest.raises(NetworkError, match=r"no multicast.*by address"):
        Discovery(choose_interfaces(None), lambda: None)
