"""Each event of Artillery and target practice in words."""

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.artillery.view import ArtilleryEvent
from p2p_arena.games.sentences import Sentence

SENTENCES: dict[int, Sentence] = {
    ArtilleryEvent.TURN: Sentence("a turn of round {value} began"),
    ArtilleryEvent.LOCK: Sentence("{seat} locked in"),
    ArtilleryEvent.PASS: Sentence("{seat} let the time run out"),
    ArtilleryEvent.VOLLEY: Sentence("a volley of {value} was fired"),
    ArtilleryEvent.SHOT: Sentence("{seat} fired the {value}", values=Weapon),
    ArtilleryEvent.BLOOM: Sentence("{seat}'s shell burst into pieces"),
    ArtilleryEvent.BLAST: Sentence(
        "{seat}'s {value} hit {other} full on",
        "{seat}'s {value} blew up",
        "a {value} hit {other} full on",
        "a {value} blew up",
        values=Weapon,
    ),
    ArtilleryEvent.HURT: Sentence(
        "{other} hurt {seat}, who lost {value} health", "{seat} lost {value} health"
    ),
    ArtilleryEvent.KILL: Sentence("{seat} killed {other}", "{other} died"),
    ArtilleryEvent.SUDDEN_DEATH: Sentence("sudden death took {value} health from everybody"),
    ArtilleryEvent.TARGET_HIT: Sentence("{seat} hit the target, which makes {value}"),
}
