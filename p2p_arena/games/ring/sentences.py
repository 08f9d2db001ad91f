"""Each event of the ring in words."""

from p2p_arena.games.ring.view import Power, RingEvent
from p2p_arena.games.sentences import Sentence

SENTENCES: dict[int, Sentence] = {
    RingEvent.SERVE: Sentence("a ball was served"),
    RingEvent.WALL: Sentence("a ball bounced off {seat}'s closed arc"),
    RingEvent.RETURN: Sentence("{seat} returned a ball, as hit {value} of its rally"),
    RingEvent.BUMP: Sentence("a ball bounced off {seat}'s bumper"),
    RingEvent.POWER: Sentence("{seat} got the power {value}", values=Power),
    RingEvent.GOAL: Sentence("{seat} scored against {other}", "{other} let a ball in"),
    RingEvent.OUT: Sentence("{other} put {seat} out", "{seat} lost their last life"),
    RingEvent.NEW_BALL: Sentence("a new ball came, which makes {value}"),
}
