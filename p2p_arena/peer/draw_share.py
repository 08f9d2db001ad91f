"""This peer's part of a draw's seed."""

from p2p_arena.party.draw.seed import hash_of
from p2p_arena.party.draw.steps import awaited_peers
from p2p_arena.party.entries import Action, CallWord, Pledge, Reveal
from p2p_arena.party.model import Draw
from p2p_arena.peer.context import Context

SECRET_BYTES = 32


class DrawShare:
    """Logs the hash of fresh bytes for each draw, and the bytes when the log asks for them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._secret = ("", b"")
        """With its draw's ID."""
        self._answered: object = None

    def advance(self) -> None:
        context = self._context
        if not context.replica.has_log or not (draw := context.party.draw):
            return
        # A new host's log may lack what the last one had taken.
        if (step := (context.party.term, draw.id, draw.stage)) != self._answered:
            self._answered = step
            if action := self._answer(draw):
                context.requests.add(action)

    def _answer(self, draw: Draw) -> Action | None:
        context = self._context
        if self._secret[0] != draw.id:
            self._secret = draw.id, context.random.randbytes(SECRET_BYTES)
        own, secret = draw.share_of(context.me), self._secret[1]
        if draw.stage == "hashes" and context.member in awaited_peers(context.party, draw):
            return Pledge(draw.id, hash_of(secret))
        if own and draw.stage == "word" and context.identity.unattended:
            return CallWord(draw.id, "")
        # A peer that has restarted no longer has the bytes.
        if own and draw.stage == "bytes" and not own.secret and own.hash == hash_of(secret):
            return Reveal(draw.id, secret)
        return None
