"""The dialogs over a party: those that its state calls for, and those that a player opens."""

import math
from collections.abc import Callable
from pathlib import Path

from p2p_arena.party.entries import Kick, SetPaused
from p2p_arena.party.model import Member
from p2p_arena.party.text import isolated
from p2p_arena.peer.api.commands import ContinueAlone
from p2p_arena.peer.failures import UNSEATED
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.controller import Binding, Scheme
from p2p_arena.ui.games.controls_card import Lines, card_size, draw_controls
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.dialog import Answer, Dialog
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.match import MatchScreen
from p2p_arena.ui.screens.result import ResultDialog
from p2p_arena.ui.screens.settings import SettingsScreen
from p2p_arena.ui.screens.visit import Visit
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import MARGIN
from p2p_arena.ui.widgets.form import NO_FOCUS
from p2p_arena.ui.wording import listed

_RESULT_AFTER_SECONDS = 1.2
_SURPRISE_SECONDS = 0.8
"""At a pause or a result, a player is still pressing fire, which must not press a button."""
_RECONNECTING_AFTER_SECONDS = 0.7
"""Most changes of host are over sooner, and need no dialog."""
_EVERYWHERE = Scheme("window", (Binding("Pause", ("ESCAPE",)), Binding("Details", ("F3",))))


class PartyDialogs:
    def __init__(
        self,
        shell: Shell,
        visit: Visit,
        match: Callable[[], MatchScreen | None],
        to_lobby: Callable[[], None],
        watch: Callable[[Path], None],
    ) -> None:
        self._shell, self._visit, self._match = shell, visit, match
        self._to_lobby, self._watch = to_lobby, watch
        self.question: Screen | None = None
        """A dialog that this player opened, and only they can close."""
        self._prompt: tuple[str, Screen] | None = None
        """One that follows from the party's state, with its kind."""
        self._live_at = self._deaf_until = shell.now
        self._played_at = -math.inf

    @property
    def top(self) -> Screen | None:
        return self.question or (self._prompt[1] if self._prompt else None)

    @property
    def deaf(self) -> bool:
        """Whether a key was most likely meant for the match that a dialog has just covered."""
        return self._shell.now < self._deaf_until

    def note_play(self) -> None:
        self._played_at = self._shell.now

    def drop_prompt(self) -> None:
        self._prompt = None

    def tell_unseated(self) -> None:
        answers = [Answer("Back to lobby", self.dismiss, "primary")]
        why = UNSEATED.message.replace("`", "“", 1).replace("`", "”")
        self.question = Dialog(self._shell, "Out of this match", why, answers, self.dismiss)
        self._deaf_until = self._shell.now + _SURPRISE_SECONDS

    def ask(self, question: Screen | None) -> None:
        self.question = question

    def update(self) -> None:
        if self._visit.snapshot.phase != "reconnecting":
            self._live_at = self._shell.now
        self._choose_prompt()
        if self._prompt:
            self._prompt[1].update()
        if isinstance(self.question, SettingsScreen):
            self.question.update()

    def _choose_prompt(self) -> None:
        shell, visit, match = self._shell, self._visit, self._match()
        snapshot, leave = visit.snapshot, Answer("Leave", self.ask_to_leave, "danger")
        if snapshot.failure or snapshot.phase == "closed":
            self.question = None
            title = "Out of the party" if visit.entered else "Could not join"
            cause = snapshot.failure.message if snapshot.failure else "The party is over."
            home = Answer("Main menu", shell.go_home, "primary")
            self._show("closed", cause, lambda: Dialog(shell, title, "", [home], home.action))
        elif not visit.entered:
            cancel = Answer("Cancel", shell.go_home)
            self._show(
                "joining",
                "Looking for the lobby on your network.",
                lambda: Dialog(shell, "Joining", "", [cancel], cancel.action, busy=True),
            )
        elif shell.now - self._live_at > _RECONNECTING_AFTER_SECONDS:
            missing = listed(snapshot.awaited) or "the others"
            self._show(
                "reconnecting",
                f"Waiting for {missing}. Everything carries on when they are back. "
                "Continuing without them (Tab, then Enter) starts a new lobby with a new ID.",
                lambda: self._reconnecting(leave),
            )
        elif match and match.result and match.seconds_over >= _RESULT_AFTER_SECONDS:
            if not self._prompt and shell.now - self._played_at < _SURPRISE_SECONDS:
                self._deaf_until = shell.now + _SURPRISE_SECONDS
            self._show(
                "result",
                "",
                lambda: ResultDialog(
                    shell, visit, match, self._to_lobby, self._watch, self.ask_to_leave
                ),
            )
        elif match and (live := visit.party.live_match) and live.paused_by is not None:
            if not self._prompt and live.paused_by != visit.party.name_of(snapshot.me):
                self._deaf_until = shell.now + _SURPRISE_SECONDS
            who = (
                "Take your time."
                if visit.local
                else f"{isolated(live.paused_by)} paused the match."
            )
            self._show(
                f"paused {self._may_pause}",
                who,
                lambda: self._pause_menu("Paused", "", self._resume()),
            )
        else:
            if (
                self._prompt
                and match
                and isinstance(self.question, ControlsDialog | SettingsScreen)
            ):
                # Somebody else has resumed, and the countdown must be seen.
                self.question = None
            self._prompt = None

    def _show(self, kind: str, message: str, make: Callable[[], Screen]) -> None:
        if not self._prompt or self._prompt[0] != kind:
            self._prompt = (kind, make())
        if isinstance(self._prompt[1], Dialog):
            self._prompt[1].message = message

    def _reconnecting(self, leave: Answer) -> Dialog:
        alone = Answer("Continue without them", lambda: self._visit.post(ContinueAlone()))
        dialog = Dialog(self._shell, "Reconnecting", "", [alone, leave], busy=True)
        # It comes up mid-play, and a fire key must not split the party.
        dialog.form.focus = NO_FOCUS
        return dialog

    @property
    def _playing(self) -> bool:
        match = self._match()
        return bool(match and match.playing)

    @property
    def _may_pause(self) -> bool:
        return self._visit.snapshot.hosting or self._playing

    def _resume(self) -> Answer | None:
        resume = Answer("Resume", lambda: self._visit.post(SetPaused(False)), "primary")
        return resume if self._may_pause else None

    def _pause_menu(self, title: str, message: str, resume: Answer | None) -> Dialog:
        answers = [
            *([resume] if resume else []),
            Answer("Controls", self._show_controls),
            Answer("Leave", self.ask_to_leave, "danger"),
        ]
        return Dialog(self._shell, title, message, answers, resume and resume.action)

    def open_pause(self) -> None:
        if self._may_pause:
            self._visit.post(SetPaused(True))
        else:
            watch = Answer("Keep watching", self.dismiss, "primary")
            self.question = self._pause_menu("Watching", "The match goes on.", watch)

    def _show_controls(self) -> None:
        if match := self._match():
            self.question = ControlsDialog(
                self._shell, match.card, self.dismiss, self.show_settings
            )

    def show_settings(self) -> None:
        self.question = SettingsScreen(self._shell, self.dismiss)

    def dismiss(self) -> None:
        self.question = None

    def ask_to_leave(self, then: Callable[[], object] | None = None) -> None:
        visit, then = self._visit, then or self._shell.go_home
        if visit.party.live_match:
            title, cost = "Leave the match?", "The match ends here, with no result."
            if len(visit.party.present) > 1:
                cost = (
                    "A bot takes your seat. " * self._playing
                    + "You can join again with the same ID."
                )
        elif len(visit.party.present) > 1:
            title, cost = "Leave the lobby?", "The others carry on, and you can join them again."
        else:
            then()
            return
        answers = [Answer("Stay", self.dismiss, "primary"), Answer("Leave", then, "danger")]
        self.question = Dialog(self._shell, title, cost, answers, self.dismiss)

    def ask_to_kick(self, member: Member) -> None:
        def kick() -> None:
            self._visit.post(Kick(member.id))
            self.dismiss()

        answers = [Answer("Cancel", self.dismiss), Answer("Kick", kick, "danger")]
        cost = f"{isolated(member.name)} will not be able to join this lobby again."
        self.question = Dialog(self._shell, "Kick this player?", cost, answers, self.dismiss)


class ControlsDialog(Dialog):
    width = 848.0

    def __init__(
        self, shell: Shell, card: Lines, dismiss: Callable[[], None], settings: Callable[[], None]
    ) -> None:
        answers = [Answer("Back", dismiss, "primary"), Answer("Settings", settings)]
        super().__init__(shell, "Controls", "", answers, dismiss)
        self._lines = (*card, ("", _EVERYWHERE))

    def body_height(self) -> float:
        return card_size(self._lines, self.width - 2 * MARGIN)[1]

    def paint_body(self, canvas: Canvas, area: Rect) -> None:
        spare = area.width - card_size(self._lines, area.width)[0]
        draw_controls(canvas, self._lines, area.shifted(spare // 2, 0))
