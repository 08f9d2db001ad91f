"""The ring's sounds."""

from p2p_arena.games.ring.view import Power
from p2p_arena.ui.sound import Sound, Tone, melody

SERVE: Sound = (Tone("sine", 330, 0.12, glide_to=660, volume=0.3),)
WALL: Sound = (Tone("square", 180, 0.06, volume=0.3),)
BUMP: Sound = (Tone("sine", 520, 0.16, glide_to=190), Tone("square", 1040, 0.03, volume=0.2))
RETURNS: tuple[Sound, ...] = tuple(
    (
        Tone("square", 392 * 2 ** (step / 12), 0.08, volume=0.4),
        Tone("noise", 3000, 0.02, volume=0.2),
    )
    for step in (0, 2, 4, 5, 7, 9, 11, 12)
)
"""A note of one scale for each seat."""
POWERS: dict[Power, Sound] = {
    Power.WIDE: (Tone("triangle", 220, 0.35, glide_to=440), Tone("triangle", 330, 0.35, 660, 0.3)),
    Power.CURVE: (
        Tone("sine", 500, 0.15, glide_to=1100),
        Tone("sine", 1100, 0.25, glide_to=600, delay=0.12),
    ),
    Power.SPLIT: melody(880, 1109, 1319, beat=0.04),
}
NEW_BALL: Sound = melody(440, 440, 660, beat=0.1, volume=0.3)
GOAL: Sound = (Tone("noise", 900, 0.35, glide_to=120, volume=0.45), Tone("saw", 196, 0.25, 98, 0.4))
OUT: Sound = (*melody(392, 311, 233, beat=0.12), Tone("noise", 500, 0.8, glide_to=60))

ALL = (SERVE, WALL, BUMP, *RETURNS, *POWERS.values(), NEW_BALL, GOAL, OUT)
