"""Each event of the roulette in words."""

from p2p_arena.games.roulette.view import RouletteEvent
from p2p_arena.games.sentences import Sentence

SENTENCES: dict[int, Sentence] = {
    RouletteEvent.LAUNCH: Sentence("the logo left the centre"),
    RouletteEvent.HIT: Sentence("the logo hit {seat}, whose health is down to {value}"),
    RouletteEvent.OUT: Sentence("the logo put {seat} out, which leaves {value}"),
    RouletteEvent.WIN: Sentence("{seat} won"),
}
