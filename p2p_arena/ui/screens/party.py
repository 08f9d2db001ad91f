"""One party from joining to leaving. It shows the lobby or the match, and a dialog over either."""

import math
from collections.abc import Callable
from pathlib import Path

from p2p_arena.party.entries import Kick, SetPaused, SetReady, Start
from p2p_arena.party.model import Member
from p2p_arena.peer.commands import ContinueAlone, Leave, SetPreview
from p2p_arena.peer.failures import UNSEATED
from p2p_arena.peer.reports import Desynced, HostChanged, Remark
from p2p_arena.runtime.runner import Runner
from p2p_arena.ui import sound
from p2p_arena.ui.drawing.backgrounds import show_background
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import FocusLost, Input, KeyDown, Pad
from p2p_arena.ui.replays.watching import WatchScreen
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.desync_notice import DesyncNotice
from p2p_arena.ui.screens.dialog import Answer, Dialog, Overlay
from p2p_arena.ui.screens.lobby import LobbyScreen
from p2p_arena.ui.screens.match import ControlsDialog, MatchScreen
from p2p_arena.ui.screens.registry import OWN_SCREENS
from p2p_arena.ui.screens.result import ResultDialog
from p2p_arena.ui.screens.settings import SettingsScreen
from p2p_arena.ui.screens.visit import Visit, listed
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.widgets.form import NO_FOCUS

_RESULT_AFTER_SECONDS = 1.2
_SURPRISE_SECONDS = 0.8
"""At a pause or a result, a player is still pressing fire, which must not press a button."""
_RECONNECTING_AFTER_SECONDS = 0.7
"""Most changes of host are over sooner, and need no dialog."""


class PartyScreen(Screen):
    def __init__(self, shell: Shell, runner: Runner, *, eager: bool = False) -> None:
        """With `eager`, a local party skips its lobby."""
        super().__init__(shell)
        self._visit = Visit(runner)
        self._eager = eager
        self._preview = True
        self._lobby = LobbyScreen(
            shell,
            self._visit,
            self._ask_to_leave,
            self._ask_to_kick,
            self._open_own,
            self._show_settings,
        )
        self._match: MatchScreen | None = None
        self._own: tuple[str, Screen] | None = None
        """The screen of a game that brings its own, with that game."""
        self._skipped_lobby: bool | None = None
        self._question: Screen | None = None
        """A dialog that this player opened, and only they can close."""
        self._dialog: tuple[str, Screen] | None = None
        """One that follows from the party's state, with its kind."""
        self._watching: Screen | None = None
        """A replay, in place of everything else until a match starts."""
        self.desync: DesyncNotice | None = None
        self._unseated_from = ""
        self._live_at = self._deaf_until = shell.now
        self._played_at = -math.inf

    @property
    def top(self) -> Screen:
        """What takes the input."""
        dialog = self._dialog and self._dialog[1]
        return self._watching or self._question or dialog or self._base

    @property
    def _base(self) -> Screen:
        return self._own[1] if self._own else self._match or self._lobby

    def update(self) -> None:
        visit = self._visit
        visit.refresh()
        self._announce()
        if self._preview != self.shell.preferences.preview:
            self._preview = self.shell.preferences.preview
            visit.post(SetPreview(self._preview))
        if visit.snapshot.phase != "reconnecting":
            self._live_at = self.shell.now
        if visit.entered:
            self._notice_unseating()
            self._follow_party()
        self._choose_dialog()
        if self._match and self.top is not self._match:
            self._match.handle(FocusLost())
        if self._dialog:
            self._dialog[1].update()
        if self._watching:
            self._watching.update()
            if visit.party.live_match or visit.snapshot.phase == "closed":
                self._watching = None
        self.title = self.top.title

    def watch(self, path: Path) -> None:
        shell, visit = self.shell, self._visit
        if not visit.entered or visit.snapshot.phase == "closed":
            super().watch(path)
        elif visit.party.live_match:
            shell.toast("A replay can be watched once this match is over")
        else:
            enter = (lambda runner: shell.go(PartyScreen(shell, runner))) if visit.local else None
            self._watching = WatchScreen(shell, path, self._stop_watching, enter)

    def _stop_watching(self) -> None:
        self._watching = None

    def _announce(self) -> None:
        for report in self._visit.runner.take_reports():
            match report:
                case Remark(text):
                    self.shell.toast(text)
                case HostChanged(name):
                    hosting = self._visit.snapshot.hosting
                    self.shell.toast(
                        "You are the host now" if hosting else f"{name} is the host now"
                    )
                case Desynced(case):
                    bundle = self._visit.runner.bundle_of(case)
                    self.desync = DesyncNotice(case, bundle, self.shell.now)
                    self.shell.speaker.play(sound.NOTICE)

    def _notice_unseating(self) -> None:
        match, me = self._visit.party.match, self._visit.snapshot.me
        if match and me in match.unseated and self._unseated_from != match.id:
            self._unseated_from, self._match, self._own = match.id, None, None
            answers = [Answer("Back to lobby", self._dismiss, "primary")]
            why = UNSEATED.message.replace("`", "“", 1).replace("`", "”")
            self._question = Dialog(self.shell, "Out of this match", why, answers, self._dismiss)
            self._deaf_until = self.shell.now + _SURPRISE_SECONDS

    def _follow_party(self) -> None:
        visit = self._visit
        party, frame = visit.party, visit.snapshot.frame
        if self._follow_own_screen():
            return
        if self._eager and visit.local and not party.match:
            visit.post(SetReady(True))
            if not party.plan.start_with:
                visit.post(Start(force=True))
        self._eager = False
        if frame and party.live_match and frame.match.id == party.live_match.id:
            if not self._match or self._match.id != frame.match.id:
                self._match = MatchScreen(self.shell, visit, frame, self._open_pause)
                self._question = None
        elif self._match and not party.live_match and not self._match.result:
            self._match = None
        (self._match or self._lobby).update()

    def _follow_own_screen(self) -> bool:
        """Whether a game's own screen is showing. It opens by itself when its match starts."""
        party = self._visit.party
        if self._own and self._own[0] != party.game:
            self._own = self._question = None
        if self._skipped_lobby is None:
            self._skipped_lobby = self._visit.local and party.game in OWN_SCREENS
        if (
            not self._own
            and party.game in OWN_SCREENS
            and (party.live_match or self._skipped_lobby)
            and not (party.live_match and party.live_match.id == self._unseated_from)
        ):
            self._open_own()
        if self._own:
            self._own[1].update()
        return self._own is not None

    def _open_own(self) -> None:
        game, self._match, self._question = self._visit.party.game, None, None
        self._own = (game, OWN_SCREENS[game](self.shell, self._visit, self._ask, self._leave_own))

    def _leave_own(self) -> None:
        if self._skipped_lobby or self._visit.party.live_match:
            self._ask_to_leave()
        else:
            self._own = None

    def _ask(self, question: Screen | None) -> None:
        self._question = question

    def _choose_dialog(self) -> None:
        shell, visit, match = self.shell, self._visit, self._match
        snapshot, leave = visit.snapshot, Answer("Leave", self._ask_to_leave, "danger")
        if snapshot.failure or snapshot.phase == "closed":
            self._question = None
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
            if not self._dialog and shell.now - self._played_at < _SURPRISE_SECONDS:
                self._deaf_until = shell.now + _SURPRISE_SECONDS
            self._show(
                "result",
                "",
                lambda: ResultDialog(
                    shell, visit, match, self._to_lobby, self.watch, self._ask_to_leave
                ),
            )
        elif match and (live := visit.party.live_match) and live.paused_by is not None:
            if not self._dialog and live.paused_by != visit.party.name_of(snapshot.me):
                self._deaf_until = shell.now + _SURPRISE_SECONDS
            who = "Take your time." if visit.local else f"{live.paused_by} paused the match."
            self._show(
                f"paused {self._may_pause}",
                who,
                lambda: self._pause_menu("Paused", "", self._resume()),
            )
        else:
            if (
                self._dialog
                and match
                and isinstance(self._question, ControlsDialog | SettingsScreen)
            ):
                # Somebody else has resumed, and the countdown must be seen.
                self._question = None
            self._dialog = None

    def _show(self, kind: str, message: str, make: Callable[[], Screen]) -> None:
        if not self._dialog or self._dialog[0] != kind:
            self._dialog = (kind, make())
        if isinstance(self._dialog[1], Dialog):
            self._dialog[1].message = message

    def _reconnecting(self, leave: Answer) -> Dialog:
        alone = Answer("Continue without them", lambda: self._visit.post(ContinueAlone()))
        dialog = Dialog(self.shell, "Reconnecting", "", [alone, leave], busy=True)
        # It comes up mid-play, and a fire key must not split the party.
        dialog.form.focus = NO_FOCUS
        return dialog

    @property
    def _may_pause(self) -> bool:
        return self._visit.snapshot.hosting or bool(self._match and self._match.playing)

    def _resume(self) -> Answer | None:
        resume = Answer("Resume", lambda: self._visit.post(SetPaused(False)), "primary")
        return resume if self._may_pause else None

    def _pause_menu(self, title: str, message: str, resume: Answer | None) -> Dialog:
        answers = [
            *([resume] if resume else []),
            Answer("Controls", self._show_controls),
            Answer("Leave", self._ask_to_leave, "danger"),
        ]
        return Dialog(self.shell, title, message, answers, resume and resume.action)

    def _open_pause(self) -> None:
        if self._may_pause:
            self._visit.post(SetPaused(True))
        else:
            watch = Answer("Keep watching", self._dismiss, "primary")
            self._question = self._pause_menu("Watching", "The match goes on.", watch)

    def _show_controls(self) -> None:
        if self._match:
            self._question = ControlsDialog(
                self.shell, self._match.card, self._dismiss, self._show_settings
            )

    def _show_settings(self) -> None:
        self._question = SettingsScreen(self.shell, self._dismiss)

    def _dismiss(self) -> None:
        self._question = None

    def _to_lobby(self) -> None:
        self._match = self._dialog = None
        self._lobby.form.focus = ""

    def _ask_to_leave(self, then: Callable[[], object] | None = None) -> None:
        visit, then = self._visit, then or self.shell.go_home
        if visit.party.live_match:
            title, cost = "Leave the match?", "The match ends here, with no result."
            if len(visit.party.present) > 1:
                seated = bool(self._match and self._match.playing)
                cost = "A bot takes your seat. " * seated + "You can join again with the same ID."
        elif len(visit.party.present) > 1:
            title, cost = "Leave the lobby?", "The others carry on, and you can join them again."
        else:
            then()
            return
        answers = [Answer("Stay", self._dismiss, "primary"), Answer("Leave", then, "danger")]
        self._question = Dialog(self.shell, title, cost, answers, self._dismiss)

    def _ask_to_kick(self, member: Member) -> None:
        def kick() -> None:
            self._visit.post(Kick(member.id))
            self._dismiss()

        answers = [Answer("Cancel", self._dismiss), Answer("Kick", kick, "danger")]
        cost = f"{member.name} will not be able to join this lobby again."
        self._question = Dialog(self.shell, "Kick this player?", cost, answers, self._dismiss)

    def ask_to_quit(self) -> None:
        visit = self._visit
        playing = visit.entered and visit.party.live_match and visit.snapshot.phase != "closed"
        if playing and not self._question:
            self._ask_to_leave(self.shell.quit)
        else:
            self.shell.quit()

    def handle(self, event: Input) -> None:
        if self.top is self._match and isinstance(event, KeyDown | Pad):
            self._played_at = self.shell.now
        deaf = isinstance(event, KeyDown) and self.shell.now < self._deaf_until
        if not deaf and (self._visit.entered or self._dialog):
            self.top.handle(event)

    def paint(self, canvas: Canvas) -> None:
        behind = self._base.draw if self._visit.entered else show_background
        if isinstance(top := self.top, Overlay):
            top.draw_over(canvas, behind, self._base)
        elif top is self._base:
            behind(canvas)
        else:
            top.draw(canvas)
        if self.desync and not self._watching:
            self.desync.draw(canvas, self.shell.now)

    def close(self) -> None:
        self._visit.post(Leave())
        self.shell.close_later(self._visit.runner.close)
