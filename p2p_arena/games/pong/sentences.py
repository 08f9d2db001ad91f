"""Each event of Pong in words."""

from p2p_arena.games.pong.view import PongEvent
from p2p_arena.games.sentences import Sentence

SENTENCES: dict[int, Sentence] = {
    PongEvent.SERVE: Sentence("the ball was served to {seat}"),
    PongEvent.WALL: Sentence("the ball met a wall"),
    PongEvent.RETURN: Sentence("{seat} returned the ball, as hit {value} of the rally"),
    PongEvent.POINT: Sentence("{seat} scored against {other}, and has {value}"),
}
