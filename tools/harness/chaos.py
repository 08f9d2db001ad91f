"""A party on the virtual network that suffers random faults, heals, and must finish its match."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import Chosen
from p2p_arena.party.entries import Say, SetReady
from p2p_arena.party.model import Plan
from p2p_arena.peer.api.commands import CreateParty, Hold, Leave
from p2p_arena.peer.api.events import Desynced, MatchEnded
from p2p_arena.replay.replay import read_replay, verify
from p2p_arena.sim.core import Seconds, Tick
from p2p_arena.sim.world import World
from tools.harness.guarantees import Guarantees
from tools.harness.virtual_lan import Machine, VirtualLan

SIZES = [2] * 6 + [3] * 8 + [4] * 4 + [5] * 3 + [6, 7, 8]
TROUBLE_SECONDS = 6.0
HEALING_SECONDS = 3.0

Fault: TypeAlias = Callable[[Machine, Seconds], None]


@dataclass
class Outcome:
    """What happened in the run of one seed."""

    seed: int
    peers: int = 0
    game: str = ""
    faults: list[str] = field(default_factory=list)
    rewinds: list[tuple[Tick, bool]] = field(default_factory=list)
    finished: bool = False
    """False if it rightly held: no majority lived, or no door was open."""
    fingerprint: tuple[Seconds, float, list[int]] | tuple[()] = ()


def run_seed(seed: int) -> Outcome:
    """Raises an AssertionError that names the seed."""
    chaos = Chaos(seed)
    try:
        return chaos.run()
    except Exception as error:
        raise AssertionError(
            f"seed {seed} at {chaos.lan.now:.2f} s: {error!r} in {chaos.outcome}"
        ) from error


class Chaos:
    """One run of a party, whose size, network and faults are drawn from a seed."""

    def __init__(self, seed: int) -> None:
        self.lan = lan = VirtualLan(seed, drift=0.002)
        self.random = random = lan.random
        lan.round_trip = random.choice([0.0, 0.002, 0.01, 0.03, 0.1])
        lan.jitter = random.choice([0.0, 0.005, 0.03])
        self.guarantees = Guarantees(lan)
        size = random.randint(9, 16) if random.random() < 0.04 else random.choice(SIZES)
        self.outcome = Outcome(seed, size, random.choice(sorted(GAMES)))
        self._dead: list[Machine] = []
        self._said = 0

    def run(self) -> Outcome:
        lan, random, outcome = self.lan, self.random, self.outcome
        self._gather()
        # From just before the start, so that some faults strike in the lobby.
        faults = random.choice([1, 1, 2, 3, 4, 5, 6])
        for _ in range(faults):
            lan.after(random.uniform(0, TROUBLE_SECONDS - 1), self._strike)
        lan.after(random.uniform(0, 1), self._fidget)
        lan.run(TROUBLE_SECONDS)
        self._heal()
        lan.run(HEALING_SECONDS)
        open_door = any(machine.has_log and not machine.firewalled for machine in lan.machines)
        assert len(lan.hosts) <= 1 or not open_door, f"{lan.hosts} are all hosts"
        if open_door and self._majority_lives():
            assert lan.hosts, "there is no host"
            self._finish()
        outcome.rewinds = [(ticks, held) for _, ticks, held in self.guarantees.rewinds]
        if len(outcome.faults) == 1:
            assert not any(held for _, held in outcome.rewinds), "one fault cost the majority ticks"
            assert all(ticks <= 150 for ticks, _ in outcome.rewinds), "one fault cost over 2.5 s"
        for machine in lan.machines:
            assert not machine.reported(Desynced), f"{machine} saw a desync"
        outcome.fingerprint = lan.now, random.random(), [len(m.events) for m in lan.machines]
        return outcome

    def _gather(self) -> None:
        lan, random, size = self.lan, self.random, self.outcome.peers
        settings: Chosen = {
            "on_lag": random.choice(["auto", "wait", "carry_on"]),
            "bot_skill": "easy",
        }
        plan = Plan(start_with=2, last_tick=random.choice([240, 420, 420, 600]))
        lan.host("Peer 1", CreateParty(self.outcome.game, settings, plan=plan))
        racing = size > 2 and random.random() < 0.3
        for number in range(2, size + 1 - racing):
            lan.join(f"Peer {number}", local=int(number == 2 or random.random() < 0.85))
        lan.run_until(lambda: lan.together)
        if racing:
            lan.after(random.uniform(0, 1), lambda: lan.join(f"Peer {size}"))

    def _fidget(self) -> None:
        """Players get ready, press keys and chat. Each line of chat is unlike any other."""
        random = self.random
        for machine in self.lan.machines:
            if not machine.has_log or not (member := machine.peer.context.member):
                continue
            if (
                machine.party.match is None
                and not member.ready
                and not machine.peer.context.requests
            ):
                machine.command(SetReady(True))
            elif random.random() < 0.03:
                self._said += 1
                machine.command(Say(f"line {self._said}"))
            elif random.random() < 0.7:
                machine.command(Hold(0, random.getrandbits(5)))
            if random.random() < 0.1:
                assert machine.snapshot.me == machine.identity.peer
        self.lan.after(0.2, self._fidget)

    def _strike(self) -> None:
        lan, random = self.lan, self.random
        running = [machine for machine in lan.machines if machine.running]
        if len(running) < 2:
            return
        victim = random.choice(lan.hosts if lan.hosts and random.random() < 0.5 else running)
        seconds = random.choice([0.1, 0.5, 1.5, 2.2, 3.0, TROUBLE_SECONDS])
        fault: Fault = random.choice(
            [
                self._stall,
                self._reset,
                self._unplug,
                self._split,
                self._mute,
                self._firewall,
                self._freeze,
                self._kill,
                self._kill_twice,
                self._drain_battery,
                self._quit,
            ]
        )
        self._note(fault, victim, seconds)
        fault(victim, seconds)

    def _note(self, fault: Fault, victim: Machine, seconds: Seconds) -> None:
        self.outcome.faults.append(f"{self.lan.now:.2f} {fault.__name__[1:]} {victim} {seconds}")

    def _stall(self, victim: Machine, seconds: Seconds) -> None:
        self.lan.stall(victim, min(seconds, 1.0))

    def _reset(self, victim: Machine, _: Seconds) -> None:
        self.lan.reset_links(victim)

    def _unplug(self, victim: Machine, seconds: Seconds) -> None:
        self._cut_off([victim], seconds)

    def _split(self, victim: Machine, seconds: Seconds) -> None:
        side = [m for m in self.lan.machines if m is victim or self.random.random() < 0.4]
        self._cut_off(side, seconds)

    def _mute(self, victim: Machine, seconds: Seconds) -> None:
        others = [machine for machine in self.lan.machines if machine is not victim]
        self._cut_off(self.random.choice([[victim], others]), seconds, one_way=True)

    def _cut_off(self, side: list[Machine], seconds: Seconds, one_way: bool = False) -> None:
        pairs = self.lan.partition(side, one_way=one_way)
        self.lan.after(seconds, lambda: self.lan.heal(pairs))

    def _firewall(self, victim: Machine, _: Seconds) -> None:
        """It never heals."""
        victim.firewalled = True

    def _freeze(self, victim: Machine, seconds: Seconds) -> None:
        victim.frozen = True
        self.lan.after(seconds, victim.thaw)

    def _kill(self, victim: Machine, seconds: Seconds, silently: bool = False) -> None:
        victim.kill(silently=silently, losing_unsent=True)
        self._dead.append(victim)
        if self.random.random() < 0.6:
            self.lan.after(seconds, lambda: self._revive(victim))

    def _kill_twice(self, victim: Machine, seconds: Seconds) -> None:
        """The second is the likeliest heir, in the middle of the host migration."""
        self._kill(victim, seconds)

        def kill_the_heir() -> None:
            living = [machine for machine in self.lan.machines if machine.has_log]
            if len(living) > 1:
                heir = min(living, key=lambda machine: machine.identity.peer)
                self._note(self._kill, heir, seconds)
                self._kill(heir, seconds)

        self.lan.after(self.random.uniform(0, 0.9), kill_the_heir)

    def _drain_battery(self, victim: Machine, seconds: Seconds) -> None:
        self._kill(victim, seconds, silently=True)

    def _quit(self, victim: Machine, _: Seconds) -> None:
        victim.command(Leave())

    def _revive(self, machine: Machine) -> None:
        if machine in self._dead:
            self._dead.remove(machine)
            self.lan.restart(machine)

    def _heal(self) -> None:
        self.lan.heal()
        self._dead.clear()
        for machine in self.lan.machines:
            machine.thaw()

    def _majority_lives(self) -> bool:
        living = [machine for machine in self.lan.machines if machine.has_log]
        newest = max(living, key=lambda machine: (machine.party.term, machine.log.head))
        counted = {member.id for member in newest.party.present}
        alive = counted & {machine.identity.peer for machine in living}
        tie = 2 * len(alive) == len(counted) and newest.party.term.host in alive
        return 2 * len(alive) > len(counted) or tie

    def _finish(self) -> None:
        lan = self.lan
        host = lan.hosts[0]
        # A host that is sealing has no cause to step down for those who cannot reach its door.
        if not host.firewalled:
            lan.run_until(lambda: lan.together, within=5)
        players = [machine for machine in lan.machines if machine.has_log and machine.peer.live]
        if host.party.match is None and sum(m.identity.local for m in players) < 2:
            return
        lan.run_until(lambda: all(m.party.result for m in players), within=40, step=0.25)
        lan.run(0.3)
        result = lan.hosts[0].party.result
        for machine in players:
            assert machine.party.result == result
            lines = [line.text for line in machine.party.chat]
            assert len(lines) == len(set(lines)), "a request took effect twice"
            play = machine.peer.context.replica.session
            if play:
                assert result and machine.reported(MatchEnded)[-1].result == result
                replay = read_replay(machine.replays[result.match_id])
                assert replay.result == result
                world = verify(replay)
                assert isinstance(world, World) and world.hash() == result.hash
        self.outcome.finished = True
