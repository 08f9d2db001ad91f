"""Each event of Arsenal in words."""

from p2p_arena.games.arsenal.view import CrateKind
from p2p_arena.games.artillery import sentences as classic
from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.artillery.view import ArtilleryEvent
from p2p_arena.games.sentences import Sentence

SENTENCES: dict[int, Sentence] = {
    **classic.SENTENCES,
    ArtilleryEvent.SUDDEN_DEATH: Sentence("sudden death began"),
    ArtilleryEvent.BOUNCE: Sentence("{seat}'s {value} bounced", "a {value} bounced", values=Weapon),
    ArtilleryEvent.SPLASH: Sentence("{seat} drowned", "something fell into the water"),
    ArtilleryEvent.LAND: Sentence("{seat} landed, with {value} damage from the fall"),
    ArtilleryEvent.CRATE: Sentence("a {value} crate began to fall", values=CrateKind),
    ArtilleryEvent.PICKUP: Sentence("{seat} got a {value} crate", values=CrateKind),
    ArtilleryEvent.WARP: Sentence("{seat} teleported"),
    ArtilleryEvent.ABSORB: Sentence("{seat}'s shield took {value} damage"),
}
