"""Each event of Tanked!'s party modes in words."""

from p2p_arena.games.brawl.view import BrawlEvent
from p2p_arena.games.brawl.weapons import Weapon
from p2p_arena.games.sentences import Sentence

SENTENCES: dict[int, Sentence] = {
    BrawlEvent.SHOT: Sentence("{seat} fired the {value}", values=Weapon),
    BrawlEvent.IMPACT: Sentence("{seat}'s shot was stopped"),
    BrawlEvent.BOUNCE: Sentence("{seat}'s shot bounced"),
    BrawlEvent.DEFLECT: Sentence("{seat} hit {other}, and did no harm"),
    BrawlEvent.BLAST: Sentence("{seat}'s {value} blew up", values=Weapon),
    BrawlEvent.BEAM: Sentence("{seat}'s laser went off"),
    BrawlEvent.TRIP: Sentence("{seat}'s mine was tripped"),
    BrawlEvent.BREAK: Sentence("{seat} broke a brick"),
    BrawlEvent.HURT: Sentence(
        "{seat} hurt {other} with the {value}", "the closing field hurt {other}", values=Weapon
    ),
    BrawlEvent.KILL: Sentence(
        "{seat} killed {other} with the {value}", "the closing field killed {other}", values=Weapon
    ),
    BrawlEvent.ARRIVE: Sentence("{seat} came into play"),
    BrawlEvent.RELOADED: Sentence("{seat} reloaded"),
    BrawlEvent.CRATE: Sentence("a crate with the {value} appeared", values=Weapon),
    BrawlEvent.PICKUP: Sentence("{seat} picked up the {value}", values=Weapon),
    BrawlEvent.POINT: Sentence("{seat} scored {value}"),
    BrawlEvent.LAST_KILL: Sentence("{seat} was the last to die"),
    BrawlEvent.DRAW: Sentence("nobody won the round"),
    BrawlEvent.CLOSING: Sentence("the field began to close in"),
    BrawlEvent.DOUBLE: Sentence("kills count double from now on"),
    BrawlEvent.NEXT_HILL: Sentence("the next hill was marked"),
    BrawlEvent.NEW_HILL: Sentence("the hill moved"),
    BrawlEvent.OVERTIME: Sentence("the time ran out on a tie"),
}
