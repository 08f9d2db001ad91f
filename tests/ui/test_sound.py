from itertools import pairwise

import pytest

from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.sound import INTERFACE_SOUNDS, SAMPLE_RATE, Tone, synthesise


def test_a_tone_has_its_pitch_and_length():
    samples = synthesise((Tone("sine", 440, 0.5),))
    rises = sum(before < 0 <= after for before, after in pairwise(samples))
    assert len(samples) == pytest.approx(SAMPLE_RATE / 2, abs=2)
    assert rises == pytest.approx(220, abs=3)


def test_every_sound_is_audible_and_ends_without_a_click():
    for sound in (*INTERFACE_SOUNDS, *(s for look in PRESENTATIONS.values() for s in look.sounds)):
        samples = synthesise(sound)
        assert max(samples) > 1000 and abs(samples[0]) + abs(samples[-1]) < 100
