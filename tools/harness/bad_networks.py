"""Drills on networks that keep guests apart, or are slow. They work as those in `drills` do."""

import shutil
import time
import zlib
from contextlib import closing
from pathlib import Path
from random import Random

from PIL import Image

from p2p_arena.games.lineup import MAX_ENTRANTS, MAX_PICTURE_SIDE
from p2p_arena.store.logos import load_logo
from p2p_arena.store.profile import Profile
from tools.harness import odd_peers
from tools.harness.drills import EIGHT_SEATS, Figures, match_between, next_event, tick_rate
from tools.harness.namespaces import Switch
from tools.harness.processes import Party, agreed_ending

KILOBITS = 400


def isolated_guests(party: Party) -> Figures:
    """The host has the highest ID, so an election by rank alone would choose a guest."""
    _make_homes_by_falling_id(party.folder, [f"Peer {number}" for number in range(3)])
    with match_between(party, 3, 900) as (switch, peers):
        switch.isolate(0)
        switch.drop(0)
        time.sleep(4)
        switch.mend()
        mended_at = time.monotonic()
        # A peer that is shut out reports no tick.
        took = max(next_event(peer, "tick", mended_at)["at"] for peer in peers) - mended_at
        agreed_ending(peers)
        hosts = [event["name"] for event in peers[0].all("host")]
        assert hosts in ([], ["Peer 1", "Peer 0"], ["Peer 2", "Peer 0"]), f"the hosts were {hosts}"
    return [("seconds until all are playing", took, "<= 10")]


def _make_homes_by_falling_id(folder: Path, names: list[str]) -> None:
    homes = {}
    for number in range(len(names)):
        (home := folder / f"home {number}").mkdir()
        with closing(Profile(home)) as profile:
            homes[profile.peer] = home
    for peer, name in zip(sorted(homes, reverse=True), names, strict=True):
        shutil.move(homes[peer], folder / name)


def survivors_continue(party: Party) -> Figures:
    with Switch(5) as switch, party:
        options = [*EIGHT_SEATS, "--players", 5, "--ticks", 420]
        lost = [party.host(*options, name="Peer 0", **switch.on(0))]
        lost += [party.join(f"Peer {number}", **switch.on(number)) for number in (1, 2)]
        chooser = party.join("Peer 3", command=[*odd_peers.COMMAND, "continuing"], **switch.on(3))
        other = party.join("Peer 4", **switch.on(4))
        other.wait_for_tick(60)
        for peer in lost:
            peer.kill()
        killed_at = time.monotonic()
        lobbies = [next_event(peer, "lobby", killed_at) for peer in (chooser, other)]
        assert lobbies[0]["id"] == lobbies[1]["id"] != party.id
        agreed_ending([chooser, other])
    took = max(lobby["at"] for lobby in lobbies) - killed_at - 3
    return [("seconds from the choice to the new party", took, "<= 4")]


def slow_join(party: Party) -> Figures:
    """The names and the logo are random, and their bytes are counted after deflating."""
    random, side = Random(1), MAX_PICTURE_SIDE
    names, logo = party.folder / "names.txt", party.folder / "logo.png"
    words = (
        "".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=7)) for _ in range(2 * MAX_ENTRANTS)
    )
    names.write_text("".join(f"{first} {next(words)}\n".title() for first in words))
    Image.frombytes("RGB", (side, side), random.randbytes(3 * side * side)).save(logo)
    size = len(zlib.compress(names.read_bytes())) + len(load_logo(logo).deflated)
    needed = 8 * size / (1000 * KILOBITS)
    with Switch(2) as switch, party:
        switch.throttle(1, KILOBITS)
        raffle = ["roulette", "--names", names, "--logo", logo, "--ticks", 60]
        host = party.host(*raffle, "--players", 2, **switch.on(0))
        guest = party.join("Guest", **switch.on(1))
        took = guest.wait("lobby")["at"] - guest.started_at
        agreed_ending([host, guest])
        assert len(guest.wait("started")["names"]) == MAX_ENTRANTS
    what = f"seconds from its start to the lobby, where the bytes need {needed:.1f}"
    return [(what, took, f"<= {2 * needed + 3:.1f}")]


def distant_guest(party: Party) -> Figures:
    with Switch(2) as switch, party:
        switch.delay(1, 200)
        host = party.host(*EIGHT_SEATS, "--players", 2, "--ticks", 600, **switch.on(0))
        guest = party.join("Guest", **switch.on(1))
        took = guest.wait("lobby")["at"] - guest.started_at
        agreed_ending([host, guest])
        assert not host.all("seat") and not guest.all("host")
    return [
        ("seconds from its start to the lobby", took, "<= 8"),
        ("ticks a second", tick_rate(guest, 180, 540), ">= 59"),
    ]
