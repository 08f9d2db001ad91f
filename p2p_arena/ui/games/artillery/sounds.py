"""The sound of each event, and of each weapon's shot and blast."""

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.artillery.view import ArtilleryEvent
from p2p_arena.ui.sound import Sound, Tone, melody


def _boom(brightness: float, pitch: float, seconds: float, volume: float) -> Sound:
    return (
        Tone("noise", brightness, seconds, glide_to=brightness / 16, volume=volume),
        Tone("sine", pitch, 0.7 * seconds, glide_to=pitch / 3, volume=volume),
    )


SHOTS: dict[Weapon, Sound] = {
    Weapon.SHOT: _boom(2200, 170, 0.22, 0.4),
    Weapon.NUKE: (*_boom(1200, 110, 0.3, 0.5), Tone("saw", 330, 0.6, glide_to=880, volume=0.25)),
    Weapon.FLOWER: (Tone("sine", 260, 0.18, glide_to=780, volume=0.4),),
    Weapon.BULLET: (
        *_boom(6000, 300, 0.08, 0.3),
        Tone("saw", 1800, 0.16, glide_to=400, volume=0.2),
    ),
}

BLASTS: dict[Weapon, Sound] = {
    Weapon.SHOT: _boom(1400, 120, 0.45, 0.55),
    Weapon.NUKE: _boom(1800, 80, 1.5, 0.95),
    Weapon.FLOWER: (Tone("sine", 880, 0.1, glide_to=330, volume=0.3),),
    Weapon.BULLET: _boom(3600, 220, 0.22, 0.4),
}

EVENTS: dict[int, Sound] = {
    ArtilleryEvent.TURN: (Tone("triangle", 392, 0.12, volume=0.2),),
    ArtilleryEvent.LOCK: (
        Tone("square", 247, 0.04, volume=0.25),
        Tone("square", 370, 0.06, volume=0.25, delay=0.05),
    ),
    ArtilleryEvent.PASS: melody(294, 220, beat=0.1, volume=0.25),
    ArtilleryEvent.VOLLEY: (Tone("sine", 70, 0.3, glide_to=40, volume=0.35),),
    ArtilleryEvent.BLOOM: melody(1047, 1319, 1568, 2093, beat=0.04, volume=0.2),
    ArtilleryEvent.HURT: (Tone("square", 185, 0.12, glide_to=120, volume=0.3),),
    ArtilleryEvent.KILL: (*_boom(2000, 100, 0.8, 0.7), Tone("saw", 440, 0.5, 55, volume=0.25)),
    ArtilleryEvent.SUDDEN_DEATH: melody(233, 220, 233, 220, beat=0.14, volume=0.45),
    ArtilleryEvent.TARGET_HIT: melody(784, 988, 1175, 1568, beat=0.06),
}

YOUR_TURN = melody(587, 880, beat=0.09, volume=0.35)
HURRY: Sound = (Tone("square", 988, 0.05, volume=0.25),)
STEP: Sound = (Tone("square", 1400, 0.02, volume=0.13),)

ALL = (*SHOTS.values(), *BLASTS.values(), *EVENTS.values(), YOUR_TURN, HURRY, STEP)
