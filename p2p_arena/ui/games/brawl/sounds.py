"""The sound of each event, and of each weapon's shot and blast."""

from p2p_arena.games.brawl.view import BrawlEvent
from p2p_arena.games.brawl.weapons import Weapon
from p2p_arena.games.tanks.view import TanksEvent
from p2p_arena.ui.games.tanks.sounds import SOUNDS as CLASSIC
from p2p_arena.ui.sound import Sound, Tone, boom, melody

SHOTS: dict[int, Sound] = {
    Weapon.SHELL: CLASSIC[TanksEvent.SHOT],
    Weapon.SPREAD: tuple(
        Tone("noise", 4200, 0.12, glide_to=500, volume=0.3, delay=0.025 * n) for n in range(3)
    ),
    Weapon.MISSILE: (Tone("noise", 500, 0.55, glide_to=3500, volume=0.35),),
    Weapon.MINE: (Tone("square", 140, 0.05, volume=0.35), Tone("sine", 1760, 0.06, delay=0.1)),
    Weapon.LASER: (Tone("saw", 220, 0.6, glide_to=2200, volume=0.3),),
    Weapon.MORTAR: (
        Tone("sine", 110, 0.12, glide_to=260, volume=0.6),
        Tone("sine", 1900, 0.8, glide_to=800, volume=0.12, delay=0.1),
    ),
    Weapon.BOMB: (Tone("triangle", 150, 0.2, glide_to=75), Tone("noise", 7000, 0.5, volume=0.1)),
    Weapon.GHOST: (Tone("sine", 620, 0.7, glide_to=310, volume=0.2),),
}

BLAST = boom(1500, 100, 0.5, 0.55)
BLASTS: dict[int, Sound] = {
    Weapon.BARREL: boom(1100, 70, 0.8, 0.75),
    Weapon.BOMB: (*boom(5000, 180, 0.25, 0.5), Tone("triangle", 2600, 0.3, 1300, volume=0.15)),
}

_ALIKE = ("IMPACT", "BOUNCE", "DEFLECT", "KILL", "RELOADED", "PICKUP", "OVERTIME")
EVENTS: dict[int, Sound] = {
    **{BrawlEvent[name]: CLASSIC[TanksEvent[name]] for name in _ALIKE},
    BrawlEvent.ARRIVE: CLASSIC[TanksEvent.RESPAWN],
    BrawlEvent.CRATE: CLASSIC[TanksEvent.ITEM],
    BrawlEvent.BEAM: (Tone("saw", 2400, 0.3, 300, volume=0.4), Tone("square", 90, 0.3, volume=0.3)),
    BrawlEvent.TRIP: tuple(Tone("square", 1976, 0.05, volume=0.3, delay=n / 9) for n in range(3)),
    BrawlEvent.BREAK: (Tone("noise", 1400, 0.18, glide_to=200, volume=0.3),),
    BrawlEvent.HURT: (Tone("square", 660, 0.1, 440, volume=0.3), Tone("noise", 3000, 0.08)),
    BrawlEvent.POINT: melody(988, 1319, beat=0.04, volume=0.16),
    BrawlEvent.LAST_KILL: (Tone("sine", 70, 1.1, glide_to=28, volume=0.7),),
    BrawlEvent.DRAW: melody(330, 311, 294, beat=0.13, volume=0.3),
    BrawlEvent.CLOSING: melody(233, 220, 233, 220, beat=0.14, volume=0.45),
    BrawlEvent.DOUBLE: melody(523, 784, 1047, 1568, beat=0.07),
    BrawlEvent.NEXT_HILL: melody(784, 784, 784, beat=0.2, volume=0.25),
    BrawlEvent.NEW_HILL: melody(784, 1175, beat=0.09, volume=0.35),
}
ROUND_WON = melody(523, 659, 784, 1047, beat=0.07)

ALL = (*SHOTS.values(), BLAST, *BLASTS.values(), *EVENTS.values(), ROUND_WON)
