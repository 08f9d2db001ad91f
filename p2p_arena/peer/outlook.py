"""How the party looks from one peer: its snapshots, its reports of change, and its public card."""

from p2p_arena.games.registry import GAMES
from p2p_arena.party.model import PeerId
from p2p_arena.party.rules import JOIN_TIMER_SECONDS
from p2p_arena.peer.election import voters
from p2p_arena.peer.guest import Guest
from p2p_arena.peer.host import BEAT_EVERY, Host
from p2p_arena.peer.node import Node
from p2p_arena.peer.reports import Entered, HostChanged
from p2p_arena.peer.snapshot import Phase, Snapshot
from p2p_arena.peer.wire import Card
from p2p_arena.sim.core import Seconds

HOST_SEEMS_SILENT: Seconds = BEAT_EVERY + 0.2


def card_of(node: Node) -> Card:
    party = node.party
    return Card(
        salt=node.salt,
        tag=node.key.tag,
        host=party.name_of(party.term.host),
        game=party.game,
        players=sum(member.local for member in party.present),
        seats=GAMES[party.game].max_seats,
        playing=party.live_match is not None,
        lobby_id=node.lobby_id if party.plan.open else "",
    )


class Outlook:
    def __init__(self, node: Node) -> None:
        self.preview = True
        self._node = node
        self._entered = ""
        """The ID of the lobby that it has reported being in."""
        self._host: PeerId | None = None
        self._address = ""
        self._join_timers: dict[PeerId, Seconds] = {}

    def report(self, role: Host | Guest | None, now: Seconds) -> None:
        node = self._node
        if role is None or not role.sealing:
            return
        party = node.party
        self._address = role.address if isinstance(role, Guest) else next(iter(node.door), "")
        if self._entered != node.lobby_id and node.member:
            self._entered = node.lobby_id
            if node.door:
                node.emit(Entered(node.lobby_id, self._address))
        if self._host not in (None, party.term.host):
            node.emit(HostChanged(party.name_of(party.term.host)))
        self._host = party.term.host

    def snapshot(self, role: Host | Guest | None, now: Seconds, *, closed: bool) -> Snapshot:
        node = self._node
        if not self._entered:
            return Snapshot(node.me, "closed" if closed else "joining", failure=node.failure)
        party, play = node.party, node.replica.play
        phase: Phase = "closed" if closed else "live" if role and role.sealing else "reconnecting"
        self._join_timers = {
            member.id: self._join_timers.get(member.id, now + JOIN_TIMER_SECONDS)
            for member in party.present
            if member.newcomer
        }
        pings = zip(party.members, role.pings if role else (), strict=False)
        return Snapshot(
            me=node.me,
            phase=phase,
            lobby_id=node.lobby_id if node.door else "",
            address=self._address,
            party=party,
            frame=play.frame(preview=self.preview) if play else None,
            pings={m.id: ping for m, ping in pings if m.presence == "here" and m.id != self._host},
            awaited=self._awaited(role, now) if role else (),
            join_timers=self._join_timers,
            failure=node.failure,
        )

    def _awaited(self, role: Host | Guest, now: Seconds) -> tuple[str, ...]:
        node, party = self._node, self._node.party
        if not role.sealing:
            if isinstance(role, Host):
                together = {link.peer for link in role.guests.synced}
            else:
                pings = zip(party.members, role.pings, strict=False)
                together = {role.host, *(member.id for member, ping in pings if ping)}
            missing = voters(party, node.gone) - together - {node.me}
            return tuple(member.name for member in party.members if member.id in missing)
        if isinstance(role, Guest) and now - role.heard > HOST_SEEMS_SILENT:
            return (party.name_of(role.host),)
        names = party.live_match.names if party.live_match else []
        return tuple(names[seat] for seat in role.awaited if seat < len(names))
