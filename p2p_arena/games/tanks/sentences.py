"""Each event of Tanked!'s classic mode in words."""

from p2p_arena.games.sentences import Sentence
from p2p_arena.games.tanks.view import Power, TanksEvent

SENTENCES: dict[int, Sentence] = {
    TanksEvent.SHOT: Sentence("{seat} fired"),
    TanksEvent.IMPACT: Sentence("a wall stopped {seat}'s bullet"),
    TanksEvent.BOUNCE: Sentence("{seat}'s bullet bounced"),
    TanksEvent.CANCEL: Sentence("{seat}'s bullet met another"),
    TanksEvent.DEFLECT: Sentence("{seat} hit {other}, and did no harm"),
    TanksEvent.ABSORB: Sentence("{seat} was hit, and lost a power-up in place of a life"),
    TanksEvent.KILL: Sentence("{seat} killed {other}, whose lives are down to {value}"),
    TanksEvent.RESPAWN: Sentence("{seat} came back"),
    TanksEvent.RELOADED: Sentence("{seat} reloaded"),
    TanksEvent.ITEM: Sentence("the power-up {value} appeared", values=Power),
    TanksEvent.PICKUP: Sentence("{seat} picked up {value}", values=Power),
    TanksEvent.OVERTIME: Sentence("the time ran out on a tie"),
}
