"""What a listener on a guest's cable sees of real processes."""

from pathlib import Path
from random import Random

import pytest
from PIL import Image

from p2p_arena.lan.addresses import LINK_PORTS
from p2p_arena.lockstep.channel import first_number
from p2p_arena.lockstep.messages import Sealed, decode_at_guest, decode_at_host
from p2p_arena.peer.credentials.sodium import TAG_BYTES
from p2p_arena.replay.replay import read_replay
from tests.rigs.wiretap import nng_messages, tapped, tcp_streams
from tools.harness import namespaces, odd_peers
from tools.harness.processes import agreed_ending
from tools.harness.virtual.links import messages_in

pytestmark = [
    pytest.mark.skipif(not namespaces.available(), reason="needs root, iproute2 and nftables"),
    pytest.mark.slow,
]

HOST, GUEST = "Hortensia", "Gwendolyn"
ENTRANTS = ["Philippa Quarrington", "Bartholomew Oyelaran", "Xiomara Vasquez"]


def captured(party, folder, way, *arguments):
    """Every packet from before the lobby opens until both have quit, and how the match ended."""
    command = [*odd_peers.COMMAND, way]
    with namespaces.Switch(2) as switch, tapped(switch, 1, folder / "packets") as packets:
        host = party.host(*arguments, "--players=2", name=HOST, command=command, **switch.on(0))
        guest = party.join(GUEST, command=command, **switch.on(1))
        ending = agreed_ending([host, guest])
    assert guest.wait("lobby")["address"].startswith(switch.address(0))
    return packets, ending


@pytest.mark.parametrize(("way", "readable"), [("chatting", False), ("unencrypted", True)])
def test_listener_finds_the_card_but_no_name_chat_list_or_logo(way, readable, party, tmp_path):
    names, logo = tmp_path / "names.txt", tmp_path / "logo.png"
    names.write_text("\n".join(ENTRANTS))
    Image.frombytes("RGB", (64, 64), Random(1).randbytes(3 * 64 * 64)).save(logo)
    raffle = ["roulette", "--names", names, "--logo", logo, "--set=health=1", "--ticks=60"]
    packets, ending = captured(party, tmp_path, way, *raffle)

    match = read_replay(Path(ending["replay"]).read_bytes()).match
    (guest,) = (each for each in match.proof.contributions if each.name == GUEST)
    private = {text: text.encode() for text in [GUEST, guest.peer, odd_peers.CHAT_LINE, *ENTRANTS]}
    private["logo"] = match.lineup.picture.deflated[1000:1032]
    everything = b"".join([*packets, *tcp_streams(packets).values()])
    found = {what: data in everything for what, data in private.items()}
    assert found == dict.fromkeys(private, readable)
    assert b"_p2p-arena" in everything and HOST.encode() in everything
    assert len(everything) > 2 * len(match.lineup.picture.deflated)
    for spelling in (party.id, party.id.replace("-", "")):
        assert spelling.encode() not in everything.upper()


def test_under_the_encryption_only_inputs_hashes_and_entries_cross_the_cable(party, tmp_path):
    packets, _ = captured(party, tmp_path, "unencrypted", "pong", "--ticks=420")
    down, up = (
        messages_in(
            sorted(
                (
                    frame[:-TAG_BYTES]
                    for ports, stream in tcp_streams(packets).items()
                    if ports[host_end] in LINK_PORTS
                    for frame in list(nng_messages(stream))[host_end:]
                ),
                key=first_number,
            )
        )
        for host_end in (0, 1)
    )
    down, up = list(map(decode_at_guest, down)), list(map(decode_at_host, up))
    ticks = [at for at, message in enumerate(down) if isinstance(message, Sealed)]
    assert len(ticks) == 420
    assert {type(m).__name__ for m in down[ticks[0] : ticks[-1]]} <= {
        "Sealed",
        "Logged",
        "Pace",
        "Heartbeat",
    }
    assert {type(m).__name__ for m in up[1:]} == {"Input", "Request", "Echo", "Ack"}
