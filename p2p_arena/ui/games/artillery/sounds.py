"""The sound of each event, and of each weapon's shot and blast."""

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.artillery.view import ArtilleryEvent
from p2p_arena.ui.sound import Sound, Tone, boom, melody

SHOTS: dict[Weapon, Sound] = {
    Weapon.SHOT: boom(2200, 170, 0.22, 0.4),
    Weapon.NUKE: (*boom(1200, 110, 0.3, 0.5), Tone("saw", 330, 0.6, glide_to=880, volume=0.25)),
    Weapon.FLOWER: (Tone("sine", 260, 0.18, glide_to=780, volume=0.4),),
    Weapon.BULLET: (
        *boom(6000, 300, 0.08, 0.3),
        Tone("saw", 1800, 0.16, glide_to=400, volume=0.2),
    ),
    Weapon.ROLLER: (Tone("square", 90, 0.3, glide_to=140, volume=0.35),),
    Weapon.DIGGER: (Tone("saw", 160, 0.35, glide_to=520, volume=0.3),),
    Weapon.DIRT: (Tone("noise", 400, 0.2, glide_to=150, volume=0.4),),
    Weapon.CLUSTER: tuple(Tone("triangle", 240, 0.06, 120, delay=n / 20) for n in range(3)),
    Weapon.FIRE: (Tone("noise", 700, 0.45, glide_to=3000, volume=0.3),),
    Weapon.GRENADE: (Tone("sine", 2400, 0.05, volume=0.2), Tone("sine", 200, 0.15, 90, delay=0.06)),
    Weapon.AIR_STRIKE: melody(1568, 1568, beat=0.07, volume=0.2),
    Weapon.TELEPORT: (Tone("sine", 300, 0.35, glide_to=2400, volume=0.25),),
    Weapon.METEOR: (Tone("noise", 3500, 0.7, glide_to=400, volume=0.15),),
}

BLASTS: dict[Weapon, Sound] = {
    Weapon.SHOT: boom(1400, 120, 0.45, 0.55),
    Weapon.NUKE: boom(1800, 80, 1.5, 0.95),
    Weapon.FLOWER: (Tone("sine", 880, 0.1, glide_to=330, volume=0.3),),
    Weapon.BULLET: boom(3600, 220, 0.22, 0.4),
    Weapon.DIGGER: boom(500, 70, 0.6, 0.6),
    Weapon.DIRT: (Tone("noise", 350, 0.5, glide_to=90, volume=0.5),),
    Weapon.FIRE: (Tone("noise", 1200, 1.2, glide_to=2600, volume=0.25),),
    Weapon.GRENADE: boom(2000, 100, 0.6, 0.7),
    Weapon.AIR_STRIKE: (Tone("saw", 660, 0.9, glide_to=220, volume=0.25),),
    Weapon.TELEPORT: (Tone("sine", 2400, 0.3, glide_to=300, volume=0.25),),
}
BLASTS |= {
    Weapon.PETAL: BLASTS[Weapon.FLOWER],
    **dict.fromkeys((Weapon.ROLLER, Weapon.BOMB), BLASTS[Weapon.SHOT]),
    **dict.fromkeys((Weapon.CLUSTER, Weapon.BOMBLET, Weapon.METEOR), BLASTS[Weapon.BULLET]),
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
    ArtilleryEvent.KILL: (*boom(2000, 100, 0.8, 0.7), Tone("saw", 440, 0.5, 55, volume=0.25)),
    ArtilleryEvent.SUDDEN_DEATH: melody(233, 220, 233, 220, beat=0.14, volume=0.45),
    ArtilleryEvent.TARGET_HIT: melody(784, 988, 1175, 1568, beat=0.06),
    ArtilleryEvent.BOUNCE: (Tone("triangle", 330, 0.07, glide_to=180, volume=0.3),),
    ArtilleryEvent.SPLASH: (Tone("noise", 2400, 0.35, glide_to=600, volume=0.25),),
    ArtilleryEvent.LAND: (Tone("sine", 90, 0.15, glide_to=45, volume=0.5),),
    ArtilleryEvent.CRATE: melody(1319, 1760, beat=0.07, volume=0.12),
    ArtilleryEvent.PICKUP: melody(659, 880, 1319, beat=0.055, volume=0.3),
    ArtilleryEvent.WARP: melody(1760, 2093, beat=0.04, volume=0.15),
    ArtilleryEvent.ABSORB: (Tone("saw", 1200, 0.2, glide_to=300, volume=0.25),),
}

YOUR_TURN = melody(587, 880, beat=0.09, volume=0.35)
HURRY: Sound = (Tone("square", 988, 0.05, volume=0.25),)
STEP: Sound = (Tone("square", 1400, 0.02, volume=0.13),)

ALL = (*SHOTS.values(), *BLASTS.values(), *EVENTS.values(), YOUR_TURN, HURRY, STEP)
