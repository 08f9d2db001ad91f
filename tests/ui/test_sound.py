from itertools import pairwise

import pyglet
import pytest

from p2p_arena.ui import sound
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.sound import INTERFACE_SOUNDS, SAMPLE_RATE, Tone, synthesise
from tools.harness.processes import wait_for


def test_a_tone_has_its_pitch_and_length():
    samples = synthesise((Tone("sine", 440, 0.5),))
    rises = sum(before < 0 <= after for before, after in pairwise(samples))
    assert len(samples) == pytest.approx(SAMPLE_RATE / 2, abs=2)
    assert rises == pytest.approx(220, abs=3)


def test_every_sound_is_audible_and_ends_without_a_click():
    for each in {*INTERFACE_SOUNDS, *(s for look in PRESENTATIONS.values() for s in look.sounds)}:
        samples = synthesise(each)
        assert max(samples) > 1000 and abs(samples[0]) + abs(samples[-1]) < 100


@pytest.mark.parametrize("fault", ["a call fails", "feeding fails"])
def test_an_audio_error_costs_a_moment(fault, monkeypatch):
    monkeypatch.delenv(sound.MUTE_VARIABLE, raising=False)
    monkeypatch.setattr(pyglet.options, "audio", ("silent",))
    from p2p_arena.ui.system import audio

    audio.reopen()
    clock, device, speaker = [0.0], [""], sound.Speaker()
    monkeypatch.setattr(sound, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(audio, "driver_name", lambda: device[0])

    def plays(seconds_later):
        clock[0] += seconds_later
        speaker.play(sound.GO)
        return any(began == clock[0] and voice.playing for voice, _, began in speaker._voices)

    assert plays(0)
    driver = pyglet.media.get_audio_driver()
    if fault == "a call fails":
        driver.create_audio_player = None
    else:
        voice = speaker._voices[0][0]
        voice._audio_player._get_and_compensate_audio_data = (
            voice._audio_player._update_play_cursor
        ) = None
        wait_for(lambda: voice.failed, "the error")
    speaker.play(sound.PRESS)
    assert not plays(0.1) and not plays(sound.RETRY_SECONDS)
    device[0] = "Speakers"
    assert plays(3 * sound.RETRY_SECONDS) and pyglet.media.get_audio_driver() is not driver
    speaker.close()
