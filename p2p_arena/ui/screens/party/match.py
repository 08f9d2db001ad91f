"""The match: a game's presentation, this computer's input words, and the notices over them."""

import math
from collections.abc import Callable

from p2p_arena.party.match.types import Result
from p2p_arena.peer.api.commands import Hold
from p2p_arena.peer.api.snapshot import Frame
from p2p_arena.sim.core import TICK_SECONDS, Seconds
from p2p_arena.store.preferences import AIMING_PREFERENCES
from p2p_arena.ui import sound
from p2p_arena.ui.controllers.controller import Action
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import (
    FocusLost,
    Input,
    Pointer,
    is_press,
)
from p2p_arena.ui.games.controls_help import Lines, lines_for
from p2p_arena.ui.geometry import Rect, ease_out
from p2p_arena.ui.parts import notices
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.screens.party.live_stage import LiveStage
from p2p_arena.ui.screens.party.local_players import LocalPlayers
from p2p_arena.ui.screens.party.result.ballot import stage_of
from p2p_arena.ui.screens.party.spectating import Spectating
from p2p_arena.ui.screens.party.turns import Turns, draw_turns
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import WIDTH
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.wording import listed

_PAUSE_BUTTON = Rect(8, 8, 40, 40)
_ABOVE_THE_COUNT = Rect(0, 0, WIDTH, 148)
_WAITING_AFTER_SECONDS = 0.25
_BRIEFING_SECONDS = 7


class MatchScreen(Screen):
    title = "Match"
    reads_buttons = needs_every_frame = True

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
        self.stage = LiveStage(shell, frame, frame.match.seats_played_by(client.me))
        self._client, self._frame, self._pause = client, frame, pause
        self.spectating = Spectating(shell, client, local)
        self._slots, self._turns = local.controllers, Turns(client, local.controllers)
        self._take_controls()
        self.form.show_focus = False
        self._words: dict[int, int] = {}
        self._details = False
        self._count = 0
        self._began_at = -math.inf
        self._flowing_at = shell.now

    def _take_controls(self) -> None:
        self._keys, self._controls = self.shell.keys, self._slots.in_match(self.stage.own_slots)
        self.stage.take_controls(self._controls)

    @property
    def _only_watching(self) -> bool:
        """Of whoever is at the keys. A screen that only serves phones has nobody there."""
        me = self._client.me
        unattended = self.playing and not (me and me.at_keys)
        return not (self.stage.mappers or unattended or self.result or self._client.local)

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
        if self.playing:
            # The reactions' keys still work, and their buttons would cover the room's match.
            watching = [each for each in watching if each.id == "take seat"]
        return [] if self.result else [pause, *watching]

    def intercept(self, event: Input) -> bool:
        return self._only_watching and self.spectating.intercept(event)

    def handle(self, event: Input) -> None:
        mappers, controllers = self.stage.mappers, self.shell.controllers
        if controllers.asking_for(event, Action.PAUSE) and not self.result:
            self._pause()
        elif controllers.asking_for(event, Action.SHOW_DETAILS):
            self._details = not self._details
        elif isinstance(event, Pointer):
            if not self.form.handle(event) and mappers:
                mappers[0].point(event, self.stage.scene)
        elif isinstance(event, FocusLost):
            self.form.handle(event)
            for mapper in mappers:
                mapper.release_all()
        else:
            self._play(event)
        self._send_words()
        self._keep_aiming()
        if is_press(event):
            self.shell.games_tried.add(self._frame.match.game)

    def _play(self, event: Input) -> None:
        for slot, mapper in zip(self.stage.own_slots, self.stage.mappers, strict=True):
            if (press := self._controls[slot].press(event)) and not press.repeat:
                (mapper.press if press.down else mapper.release)(press.button, self.stage.scene)

    def _keep_aiming(self) -> None:
        """A scheme that is picked in a match is the player's from then on."""
        for number, aiming in filter(None, (each.aiming for each in self.stage.mappers)):
            if aiming != self._keys.aiming[number]:
                self.shell.prefer(**{AIMING_PREFERENCES[number]: aiming})
                self._keys = self._keys._replace(aiming=self.shell.keys.aiming)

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
        frame, slots = self._frame, self.stage.own_slots
        own = frame.match.seats_played_by(self._client.me)
        on_phones = (seat for seat in own if frame.match.seats[seat].on_phone)
        self.stage.own_seats = tuple(sorted({*self.stage.scene.seats_at_keys, *on_phones}))
        self.stage.follow(frame)
        # New mappers hold no keys, so another keyboard layout waits for the next match.
        keys = self.shell.keys._replace(printed=self._keys.printed)
        controls = self._slots.in_match(self.stage.own_slots)
        if (keys, controls, self.stage.own_slots) != (self._keys, self._controls, slots):
            self._take_controls()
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
        if self.stage.mappers and frame.match.game not in self.shell.games_tried:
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
                    own = [frame.match.seats[seat] for seat in self.stage.scene.seats_at_keys]
                    draw_turns(canvas, self._turns.whose(own), _ABOVE_THE_COUNT)
            notices.draw_notice(canvas, *self._notice(), self.message_area, now)
        self.spectating.paint(canvas)
        if self._details:
            notices.draw_details(canvas, snapshot, frame, self.shell.frame_seconds)
