"""Parties on the virtual network, brought to where a test begins."""

from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.match.requests import Start
from p2p_arena.party.roster.requests import SetReady
from p2p_arena.peer.api.commands import CreateParty
from p2p_arena.sim.core import MAX_TICKS
from tools.harness.chaos.guarantees import Guarantees
from tools.harness.virtual.lan import VirtualLan

EIGHT_SEATS = "tanks"


def gathered(peers, game="pong", settings=None, last_tick=MAX_TICKS, **network):
    lan = VirtualLan(**network)
    lan.guarantees = Guarantees(lan)
    lan.host("Peer 1", CreateParty(game, settings or {}, plan=Plan(last_tick=last_tick)))
    for number in range(2, peers + 1):
        lan.join(f"Peer {number}")
        lan.run_until(lambda: lan.together)
    lan.run(0.2)
    return lan


def start_match(lan):
    host = lan.hosts[0]
    for machine in lan.machines:
        machine.command(SetReady(True))
    lan.run_until(lambda: all(member.ready for member in host.party.roster.present))
    host.command(Start())
    lan.run_until(lambda: host.party.live_match)
    return lan


def playing(peers, game="pong", settings=None, **how):
    """With the countdown over."""
    lan = start_match(gathered(peers, game, settings, **how))
    lan.run(3.5)
    return lan


def sealed(machine):
    return machine.log.tape.ticks


def ticks_in(lan, machine, seconds):
    before = sealed(machine)
    lan.run(seconds)
    return sealed(machine) - before
