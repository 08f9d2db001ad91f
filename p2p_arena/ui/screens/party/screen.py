"""One party from joining to leaving. It shows the lobby, a match or its result, and a dialog."""

from functools import partial
from pathlib import Path

from p2p_arena.party.entries import SetReady, Start
from p2p_arena.party.model import Party
from p2p_arena.party.playable import PLAYABLE
from p2p_arena.party.text import isolated, with_isolated
from p2p_arena.peer.api.commands import Leave, SetPreview
from p2p_arena.peer.api.events import Desynced, HostChanged, Notice
from p2p_arena.peer.match.bots import seats_played_by
from p2p_arena.runtime.runner import Runner
from p2p_arena.ui import sound
from p2p_arena.ui.drawing.backgrounds import show_background
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import FocusLost, Input, KeyDown
from p2p_arena.ui.handout.dialog import Handout
from p2p_arena.ui.parts.dialog import Overlay
from p2p_arena.ui.replays.watching import WatchScreen
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.screens.party.desync_notice import DesyncNotice
from p2p_arena.ui.screens.party.dialogs import PartyDialogs
from p2p_arena.ui.screens.party.lobby.screen import LobbyCallbacks, LobbyScreen
from p2p_arena.ui.screens.party.local_players import LocalPlayers
from p2p_arena.ui.screens.party.match import MatchScreen
from p2p_arena.ui.screens.party.registry import OWN_SCREENS
from p2p_arena.ui.screens.party.result.podium import PodiumScreen
from p2p_arena.ui.screens.party.result.post_match import PostMatchCallbacks, PostMatchScreen
from p2p_arena.ui.screens.party.result.screen import ResultScreen
from p2p_arena.ui.shell import Shell

_RESULT_AFTER_SECONDS = 1.2


def _choice(party: Party) -> object:
    return party.game, party.settings, party.bots, party.teams


class PartyScreen(Screen):
    def __init__(self, shell: Shell, runner: Runner, *, eager: bool = False) -> None:
        """With `eager`, a local party skips its lobby."""
        super().__init__(shell)
        self._client = PartyClient(runner)
        self._eager = eager
        self._preview = True
        self._local = local = LocalPlayers(shell, self._client)
        self._dialogs = dialogs = PartyDialogs(shell, self._client, lambda: self._match, local)
        self._handout = Handout(shell, dialogs.ask, self._in_a_match)
        leave, edit = dialogs.ask_to_leave, dialogs.edit_player
        callbacks = LobbyCallbacks(
            leave, dialogs.ask_to_kick, edit, self._open_own, dialogs.show_settings
        )
        self._lobby = LobbyScreen(shell, self._client, local, callbacks, self._handout)
        self._callbacks = PostMatchCallbacks(
            self._to_lobby,
            leave,
            self.watch,
            self._to_podium,
            partial(dialogs.open_cup_menu, self._look_in_on_lobby),
        )
        self._match: MatchScreen | None = None
        self._after: PostMatchScreen | None = None
        """The result or the podium."""
        self._after_choice: object = None
        """The party's `_choice` when that opened."""
        self._arriving = True
        self._own: tuple[str, Screen] | None = None
        """The screen of a game that brings its own, with that game."""
        self._skipped_lobby: bool | None = None
        self._watching: Screen | None = None
        """A replay, in place of everything else until a match starts."""
        self.desync: DesyncNotice | None = None
        self._unseated_from = ""

    @property
    def top(self) -> Screen:
        """What takes the input."""
        return self._watching or self._dialogs.top or self._base

    @property
    def _base(self) -> Screen:
        after = None if self._lobby.way_back else self._after
        return self._own[1] if self._own else self._match or after or self._lobby

    def update(self) -> None:
        client = self._client
        client.refresh()
        self._announce()
        if self._preview != self.shell.preferences.preview:
            self._preview = self.shell.preferences.preview
            client.post(SetPreview(self._preview))
        if client.entered:
            self._notice_unseating()
            self._follow_party()
        self._dialogs.update()
        self._handout.update(self._dialogs.question)
        if self._match and self.top is not self._match:
            self._match.handle(FocusLost())
        if self._watching:
            self._watching.update()
            if client.party.playing or client.snapshot.phase == "closed":
                self._watching = None
        self.title = self.top.title if client.entered or self._dialogs.top else "Starting"

    def watch(self, path: Path) -> None:
        shell, client = self.shell, self._client
        if not client.entered or client.snapshot.phase == "closed":
            super().watch(path)
        elif client.party.playing:
            shell.toast("A replay can be watched once this match is over")
        else:
            enter = (lambda runner: shell.go(PartyScreen(shell, runner))) if client.local else None
            self._watching = WatchScreen(shell, path, self._stop_watching, enter)

    def _in_a_match(self) -> bool:
        return self._client.party.live_match is not None

    def _stop_watching(self) -> None:
        self._watching = None

    def _announce(self) -> None:
        for event in self._client.runner.take_events():
            match event:
                case Notice(text):
                    members = self._client.party.members if self._client.entered else ()
                    self.shell.toast(with_isolated(text, (each.name for each in members)))
                case HostChanged(name):
                    hosting = self._client.snapshot.hosting
                    self.shell.toast(
                        "You are the host now" if hosting else f"{isolated(name)} is the host now"
                    )
                case Desynced(case):
                    bundle = self._client.runner.bundle_of(case)
                    self.desync = DesyncNotice(case, bundle, self.shell.now)
                    self.shell.speaker.play(sound.NOTICE)

    def _notice_unseating(self) -> None:
        match, me = self._client.party.match, self._client.snapshot.me
        if match and me in match.unseated and self._unseated_from != match.id:
            self._unseated_from, self._match, self._own = match.id, None, None
            self._dialogs.tell_unseated()

    def _follow_party(self) -> None:
        client = self._client
        party, frame = client.party, client.snapshot.frame
        if self._follow_own_screen():
            return
        if self._eager and client.local and not party.match:
            client.post(SetReady(True))
            if not party.plan.start_with:
                client.post(Start(force=True))
        self._eager, arriving, self._arriving = False, self._arriving, False
        if not party.live_match:
            self._follow_result(arriving=arriving)
        elif frame and frame.match.id == party.live_match.id:
            seats = tuple(seats_played_by(frame.match, client.me))
            shown = self._match and (self._match.id, self._match.stage.own_seats)
            if shown != (frame.match.id, seats):
                self._match = MatchScreen(
                    self.shell, client, self._local, frame, self._dialogs.open_pause
                )
                self._after = self._lobby.way_back = None
                self._dialogs.dismiss()
        elif self._match or self._after:
            self._to_lobby()
        self._base.update()

    def _follow_result(self, *, arriving: bool) -> None:
        """From a match to its result, and from there to the lobby if the host has moved on."""
        client, party, match = self._client, self._client.party, self._match
        if match and party.match and party.match.reset and not party.cup:
            self.shell.toast("The host ended the match")
            self._to_lobby()
        elif match and not match.result:
            self._to_lobby()
        elif (
            match.seconds_over >= _RESULT_AFTER_SECONDS
            if match
            else party.live_cup and not self._shows(party)
        ):
            frame, surprising = client.snapshot.frame, self._dialogs.mid_play
            self._after = ResultScreen(
                self.shell,
                client,
                self._callbacks,
                self._local.controllers,
                frame,
                surprising=surprising,
            )
            self._match, self._after_choice = None, _choice(party)
        elif arriving and party.cup and any(p.key in party.cup.scores for p in client.own_players):
            self._after_choice = _choice(party)
            self._to_podium()
        elif self._after and self._after_choice != _choice(party) and not self._after.is_unmissable:
            self.shell.toast(f"The host has set up {PLAYABLE[party.game].title}")
            self._to_lobby()
        elif self._after and party.match and party.match.cup and not party.cup:
            self.shell.toast("The host ended the cup")
            self._dialogs.dismiss()
            self._to_lobby()

    def _shows(self, party: Party) -> bool:
        """Its latest result."""
        after = self._after
        return isinstance(after, ResultScreen) and bool(
            party.match and party.match.id == after.match.id
        )

    def _look_in_on_lobby(self) -> None:
        """Between two matches of a cup, to join, chat or kick."""

        def back() -> None:
            self._lobby.way_back = None

        self._dialogs.dismiss()
        self._local.controllers.enter_lobby()
        self._lobby.way_back, self._lobby.form.focus = back, ""

    def _to_podium(self) -> None:
        if cup := self._client.party.cup:
            self._after = PodiumScreen(self.shell, self._client, self._callbacks, cup)

    def _follow_own_screen(self) -> bool:
        """Whether a game's own screen is showing. It opens by itself when its match starts."""
        party = self._client.party
        if self._own and self._own[0] != party.game:
            self._own = None
            self._dialogs.dismiss()
        if self._skipped_lobby is None:
            self._skipped_lobby = self._client.local and party.game in OWN_SCREENS
        if (
            not self._own
            and party.game in OWN_SCREENS
            and (party.playing or self._skipped_lobby)
            and not (party.live_match and party.live_match.id == self._unseated_from)
        ):
            self._open_own()
        if self._own:
            self._own[1].update()
        return self._own is not None

    def _open_own(self) -> None:
        game, self._match, self._after = self._client.party.game, None, None
        self._dialogs.dismiss()
        self._own = (
            game,
            OWN_SCREENS[game](self.shell, self._client, self._dialogs.ask, self._leave_own),
        )

    def _leave_own(self) -> None:
        if self._skipped_lobby or self._client.party.playing:
            self._dialogs.ask_to_leave()
        else:
            self._own = None

    def _to_lobby(self) -> None:
        self._match = self._after = self._lobby.way_back = None
        self._local.controllers.enter_lobby()
        self._lobby.form.focus = ""

    def ask_to_quit(self) -> None:
        client = self._client
        playing = (
            client.entered
            and (client.party.playing or client.party.live_cup)
            and client.snapshot.phase != "closed"
        )
        if playing and not self._dialogs.question:
            self._dialogs.ask_to_leave(self.shell.quit)
        else:
            self.shell.quit()

    def handle(self, event: Input) -> None:
        if self.top is self._match and self.shell.controllers.is_play(event):
            self._dialogs.note_play()
        deaf = isinstance(event, KeyDown) and self._dialogs.swallows(event)
        if not deaf and (self._client.entered or self._dialogs.top):
            self.top.handle(event)

    def paint(self, canvas: Canvas) -> None:
        behind = self._base.draw if self._client.entered else show_background
        if isinstance(top := self.top, Overlay):
            top.draw_over(canvas, behind, self._base)
        elif top is self._base:
            behind(canvas)
        else:
            top.draw(canvas)
        if self.desync and not self._watching:
            self.desync.draw(canvas, self.shell.now)

    def close(self) -> None:
        self._handout.stop()
        self._client.post(Leave())
        self.shell.close_later(self._client.runner.close)
