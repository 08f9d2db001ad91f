"""This peer's lobby actions, kept until the log shows them done or the host denies them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from p2p_arena.lockstep.messages import Request
from p2p_arena.party.entries import Action
from p2p_arena.party.lobby.requests import Say
from p2p_arena.party.refusals import BadText, Reason, Rule
from p2p_arena.party.roster.requests import Arrive, EditPerson
from p2p_arena.party.text import TextError, clean_chat, clean_name
from p2p_arena.peer.api.events import RequestDenied

MAX_PENDING = 64


@dataclass
class _Pending:
    action: Action
    serial: int = 0
    """Given when it is first sent, since a restarted peer learns its last serial from the log."""
    sent: bool = False


class Requests:
    """The queue of this peer's lobby actions. Serials make one that is resent take effect once."""

    def __init__(self, emit: Callable[[RequestDenied], None]) -> None:
        self._emit = emit
        self._pending: list[_Pending] = []
        self._last_serial = 0

    def __bool__(self) -> bool:
        return bool(self._pending)

    def add(self, action: Action) -> None:
        try:
            # Checked here too, since a very long text would not fit the message to the host.
            if isinstance(action, Say):
                action = Say(clean_chat(action.text), action.person)
            elif isinstance(action, Arrive | EditPerson):
                clean_name(action.person.name)
        except TextError as error:
            self._emit(RequestDenied(BadText(error.kind, error.length), action))
            return
        if len(self._pending) >= MAX_PENDING:
            self._emit(RequestDenied(Rule.TOO_MANY_WAITING, action))
        else:
            self._pending.append(_Pending(action))

    def due(self, done_through: int, held_back: Callable[[Action], bool]) -> Iterator[Request]:
        """The requests to send now. The log shows all up to the serial `done_through` as done.

        One that is held back has no serial yet, so later ones may pass it.
        """
        self._pending = [p for p in self._pending if not 0 < p.serial <= done_through]
        self._last_serial = max(self._last_serial, done_through)
        unsent = [pending for pending in self._pending if not pending.sent]
        # The host skips a serial that is lower than one that it has taken.
        for pending in sorted(unsent, key=lambda pending: pending.serial or math.inf):
            if held_back(pending.action):
                pending.serial = 0
                continue
            if not pending.serial:
                self._last_serial = pending.serial = self._last_serial + 1
            pending.sent = True
            yield Request(pending.serial, pending.action)

    def deny(self, serial: int, reason: Reason) -> None:
        action = next((each.action for each in self._pending if each.serial == serial), None)
        self._pending = [pending for pending in self._pending if pending.serial != serial]
        self._emit(RequestDenied(reason, action))

    def renumber(self) -> None:
        """They are another member's requests from now on."""
        self._pending = [_Pending(pending.action) for pending in self._pending]

    def resend(self) -> None:
        for pending in self._pending:
            pending.sent = False
