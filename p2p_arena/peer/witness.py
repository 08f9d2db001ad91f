"""One peer's part in explaining a desync: run the log again, repair itself, and testify."""

import zlib
from collections.abc import Sequence

from msgspec import msgpack

from p2p_arena.desync.blame import Verdict, judge
from p2p_arena.desync.bundle import Bundle
from p2p_arena.desync.case import open_case
from p2p_arena.lockstep.simulation import Simulation
from p2p_arena.lockstep.testimony import Testimony
from p2p_arena.peer.node import Node
from p2p_arena.peer.play import Play
from p2p_arena.peer.reports import Desynced
from p2p_arena.sim.core import Tick


class Witness:
    def __init__(self, node: Node, play: Play, tick: Tick) -> None:
        self.play = play
        self.tick = tick
        self.testimony: Testimony | None = None
        self._node = node
        self._rerun = Simulation(play.simulation.opening)
        self._world = play.simulation.world_at(tick)
        self._checksum = zlib.crc32(
            play.tape.pack(0, tick), zlib.crc32(msgpack.encode(play.match.config))
        )

    def look_further(self) -> Testimony | None:
        """One slice of the rerun. It gives the testimony once, when it has caught up."""
        play, rerun, node = self.play, self._rerun, self._node
        if self.testimony or not play.caught_up:
            return None
        rerun.catch_up(play.tape)
        if rerun.tick < play.tape.ticks:
            return None
        hashed = play.simulation.hashes[self.tick]
        world = self._world or play.simulation.world_at(self.tick)
        self.testimony = Testimony(
            peer=node.me,
            name=node.party.name_of(node.me),
            build=node.identity.build,
            state=world.save() if world else b"",
            hash=hashed,
            log_checksum=self._checksum,
            rerun_hash=rerun.hashes[self.tick],
            corrupt_from=play.repair(rerun),
        )
        return self.testimony

    def conclude(self, testimonies: Sequence[Testimony], noticed_at: Tick) -> Verdict:
        """Report it, with a bundle, unless this peer only stood by."""
        me = self._node.me
        verdict = judge(self.tick, testimonies)
        host, own = testimonies[0], self.testimony
        differs = own is not None and own.hash != host.hash
        if me == host.peer or me in verdict.faults or differs or verdict.void:
            replay = self.play.replay_so_far()
            bundle = Bundle(me, self.tick, noticed_at, tuple(testimonies), replay)
            self._node.emit(Desynced(open_case(bundle)))
        return verdict
