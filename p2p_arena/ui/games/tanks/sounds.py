"""The sound of each event."""

from p2p_arena.games.tanks.view import TanksEvent
from p2p_arena.ui.sound import Sound, Tone, melody

SOUNDS: dict[int, Sound] = {
    TanksEvent.SHOT: (
        Tone("noise", 2600, 0.14, glide_to=300, volume=0.3),
        Tone("sine", 190, 0.14, glide_to=55, volume=0.45),
    ),
    TanksEvent.IMPACT: (Tone("noise", 900, 0.08, glide_to=300, volume=0.18),),
    TanksEvent.BOUNCE: (Tone("sine", 2200, 0.16, glide_to=900, volume=0.16),),
    TanksEvent.CANCEL: (
        Tone("triangle", 1568, 0.14, volume=0.25),
        Tone("noise", 5000, 0.05, volume=0.2),
    ),
    TanksEvent.DEFLECT: (Tone("sine", 520, 0.12, glide_to=1040, volume=0.22),),
    TanksEvent.ABSORB: (
        Tone("saw", 1200, 0.3, glide_to=200, volume=0.35),
        Tone("noise", 6000, 0.2, volume=0.2),
    ),
    TanksEvent.KILL: (
        Tone("noise", 1600, 0.7, glide_to=70, volume=0.7),
        Tone("sine", 110, 0.5, glide_to=32, volume=0.7),
    ),
    TanksEvent.RESPAWN: (Tone("triangle", 220, 0.28, glide_to=880, volume=0.22),),
    TanksEvent.RELOADED: (
        Tone("square", 330, 0.03, volume=0.25),
        Tone("square", 494, 0.05, volume=0.25, delay=0.06),
    ),
    TanksEvent.ITEM: melody(1319, 1760, beat=0.07, volume=0.12),
    TanksEvent.PICKUP: melody(659, 880, 1319, beat=0.055, volume=0.3),
    TanksEvent.OVERTIME: tuple(
        Tone("saw", 440, 0.28, glide_to=660, volume=0.4, delay=0.3 * beat) for beat in range(3)
    ),
}
