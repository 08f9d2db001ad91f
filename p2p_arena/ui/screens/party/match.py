"""The match: a game's presentation, this keyboard's mappers, and the notices over them."""

import math
from collections.abc import Callable

from p2p_arena.party.model import Result
from p2p_arena.peer.api.commands import Hold
from p2p_arena.peer.api.snapshot import Frame
from p2p_arena.peer.match.bots import seats_played_by
from p2p_arena.sim.core import TICK_SECONDS, Seconds
from p2p_arena.store.preferences import AIMING_PREFERENCES
from p2p_arena.ui import sound
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import FocusLost, Input, KeyDown, KeyUp, Pad, Pointer
from p2p_arena.ui.games.controls_help import Lines, lines_for
from p2p_arena.ui.games.keys import Keys, pad_key
from p2p_arena.ui.geometry import Rect, ease_out
from p2p_arena.ui.parts import notices
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.screens.party.live_stage import LiveStage
from p2p_arena.ui.screens.party.local_players import LocalPlayers
from p2p_arena.ui.screens.party.result.ballot import stage_of
from p2p_arena.ui.screens.party.spectating import Spectating
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.wording import listed

_PAUSE_BUTTON = Rect(8, 8, 40, 40)
_WAITING_AFTER_SECONDS = 0.25
_BRIEFING_SECONDS = 7
_PAD_COMMANDS = {"START": "ESCAPE", "BACK": "F3"}


class MatchScreen(Screen):
    title = "Match"
    reads_pads = needs_every_frame = True

    def __init__(
        self,
        shell: Shell,
        client: PartyClient,
        local: LocalPlayers,
        frame: Frame,
        pause: Callable[[], None],
    ) -> None:
        super().__init__(shell)
        self.id = frame.match.id
        self.seconds_over: Seconds = 0
        self.stage = LiveStage(shell, frame, seats_played_by(frame.match, client.me))
        self._client, self._frame, self._pause = client, frame, pause
        self.spectating = Spectating(shell, client, local)
        self._keys = self._keys_now
        self.stage.take_controls(self._keys)
        self.form.show_focus = False
        self._words: dict[int, int] = {}
        self._details = False
        self._count = 0
        self._began_at = -math.inf
        self._updated_at = self._flowing_at = shell.now

    @property
    def _keys_now(self) -> Keys:
        return self.shell.keys._replace(devices=self._client.devices)

    @property
    def _only_watching(self) -> bool:
        return not (self.playing or self.result or self._client.local)

    @property
    def playing(self) -> bool:
        return bool(self.stage.own_seats)

    @property
    def result(self) -> Result | None:
        result = self._client.party.result
        return result if result and result.match_id == self.id else None

    @property
    def message_area(self) -> Rect:
        return self.stage.presentation.message_area

    @property
    def help_lines(self) -> Lines:
        return lines_for(
            {
                self.stage.scene.player_in(each.seat).slot: each.schemes
                for each in self.stage.mappers
            }
        )

    def controls(self) -> list[Control]:
        pause = Button("pause", _PAUSE_BUTTON, "", self._pause, style="quiet", icon="pause")
        watching = self.spectating.controls() if self._only_watching else []
        return [] if self.result else [pause, *watching]

    def intercept(self, event: Input) -> bool:
        return self._only_watching and self.spectating.intercept(event)

    def handle(self, event: Input) -> None:
        mappers, scene = self.stage.mappers, self.stage.scene
        match self._as_key(event) if isinstance(event, Pad) else event:
            case KeyDown("ESCAPE") if not self.result:
                self._pause()
            case KeyDown("F3"):
                self._details = not self._details
            case KeyDown(key, repeat=False):
                for mapper in mappers:
                    mapper.press(key, scene)
            case KeyUp(key):
                for mapper in mappers:
                    mapper.release(key, scene)
            case Pointer() as pointer:
                if not self.form.handle(pointer) and mappers:
                    mappers[0].point(pointer, scene)
            case FocusLost():
                self.form.handle(event)
                for mapper in mappers:
                    mapper.release_all()
        self._send_words()
        self._keep_aiming()
        clicked = isinstance(event, Pointer) and event.change == "press"
        if clicked or isinstance(event, KeyDown | Pad):
            self.shell.games_tried.add(self._frame.match.game)

    def _keep_aiming(self) -> None:
        """A scheme that is picked in a match is the player's from then on."""
        for number, aiming in filter(None, (each.aiming for each in self.stage.mappers)):
            if aiming != self._keys.aiming[number]:
                self.shell.prefer(**{AIMING_PREFERENCES[number]: aiming})
                self._keys = self._keys._replace(aiming=self.shell.keys.aiming)

    def _as_key(self, pad: Pad) -> Input:
        """Alone at a keyboard, any gamepad works."""
        player = pad.number if len(self.stage.mappers) > 1 else 0
        key = _PAD_COMMANDS.get(pad.button) or pad_key(player, pad.button)
        return KeyDown(key, repeat=pad.repeat) if pad.down else KeyUp(key)

    def _send_words(self) -> None:
        for mapper in self.stage.mappers:
            slot = self._frame.match.seats[mapper.seat].slot
            word = int(mapper.word(self.stage.scene))
            if self._words.get(slot) != word:
                self._words[slot] = word
                self._client.post(Hold(slot, word))

    def update(self) -> None:
        snapshot, now = self._client.snapshot, self.shell.now
        if snapshot.frame and snapshot.frame.match.id == self.id:
            self._frame = snapshot.frame
        # New mappers hold no keys, so another keyboard layout waits for the next match.
        if self._keys != self._keys_now._replace(printed=self._keys.printed):
            self._keys = self._keys_now
            self.stage.take_controls(self._keys)
        frame = self._frame
        passed, self._updated_at = now - self._updated_at, now
        self.seconds_over = self.seconds_over + passed if self.result else 0
        self.stage.follow(frame)
        self.spectating.update()
        self._send_words()
        if not snapshot.awaited:
            self._flowing_at = now
        count = math.ceil(self._seconds_to_go())
        if count != self._count and frame.match.paused_by is None:
            self.shell.speaker.play(sound.COUNT if count else sound.GO)
            self._began_at = now
        self._count = count

    def _seconds_to_go(self) -> Seconds:
        frame = self._frame
        if self.result or frame.catching_up or frame.match.paused_by is not None:
            return 0
        resuming = frame.resumes_at - self.shell.now
        return resuming if resuming > 0 else frame.current.countdown_ticks * TICK_SECONDS

    @property
    def _briefing_seconds(self) -> Seconds:
        """How long the controls help has left. It waits for a player who is new to the game."""
        frame = self._frame
        if frame.catching_up:
            return 0
        if self.playing and frame.match.game not in self.shell.games_tried:
            left = _BRIEFING_SECONDS - frame.current.tick * TICK_SECONDS
            if left > 0:
                return left
        taking_over = frame.match.taken_over_at == frame.sealed.tick and self._count
        # It clears early, as it may hide where a player starts.
        return self._seconds_to_go() - 0.4 if frame.current.countdown_ticks or taking_over else 0

    def _notice(self) -> tuple[str, bool]:
        """What to say, and whether it is something to wait for."""
        snapshot, match = self._client.snapshot, self._frame.match
        if self._frame.catching_up:
            return "Catching up with the match", True
        if snapshot.awaited and self.shell.now - self._flowing_at > _WAITING_AFTER_SECONDS:
            return f"Waiting for {listed(snapshot.awaited)}", True
        notice = "" if self.playing or not match.seats else "You are watching"
        if absent := [match.seats[seat].name for seat in match.stand_ins]:
            notice = f"A bot is playing for {listed(absent)}"
        lobby = "" if self.stage.presentation.lobby_id_area else self._lobby_line
        return "  ·  ".join(filter(None, (lobby, notice))), False

    @property
    def _lobby_line(self) -> str:
        lobby_id = self._client.snapshot.lobby_id
        return lobby_id and f"Lobby {lobby_id}"

    def paint(self, canvas: Canvas) -> None:
        now, frame, snapshot = self.shell.now, self._frame, self._client.snapshot
        self.stage.draw(canvas)
        if not self._client.local:
            notices.draw_connection(canvas, snapshot)
        if area := self.stage.presentation.lobby_id_area:
            notices.draw_notice(canvas, self._lobby_line, False, area, now)
        if frame.match.paused_by is None and not self.result:
            notices.draw_count(canvas, self._count, now - self._began_at)
            if (left := self._briefing_seconds) > 0:
                with canvas.faded(ease_out(left)):
                    look = self.stage.presentation
                    cup = self._client.party.live_cup
                    goal = f"{stage_of(cup)}  ·  {look.tagline}" if cup else look.tagline
                    notices.draw_briefing(canvas, goal, self.help_lines, look.briefing_clearance)
            notices.draw_notice(canvas, *self._notice(), self.message_area, now)
        self.spectating.paint(canvas)
        if self._details:
            notices.draw_details(canvas, snapshot, frame, self.shell.frame_seconds)
