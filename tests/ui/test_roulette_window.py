"""The roulette in a real window, driven with real keys and a real mouse."""

import pytest
from PIL import Image

from p2p_arena.games.lineup import Entrant
from p2p_arena.store.lineup import LineupFile
from p2p_arena.ui.games.roulette.layout import AREA
from tools.harness.processes import wait_for
from tools.harness.recordings import written_so_far

NAMES_TAB, SETTINGS_TAB = (976, 56), (1152, 56)
SECOND_REMOVE, FIRST_HEALTH_UP = (1224, 234), (1196, 198)
CHOOSE_LOGO, VARIANCE_UP, HEALTH_DOWN = (1140, 148), (1224, 324), (1120, 444)
START_OR_PAUSE, RESET = (1004, 656), (1184, 656)
WORD_FIELD_EDGE, RECEIPT = (1060, 256), (970, 548)
GREEN = (0, 200, 80)


def kept(window):
    return LineupFile(window.home).kept


def shows_logo(window):
    return window.screenshot().convert("RGB").getpixel(tuple(map(int, AREA.centre))) == GREEN


@pytest.mark.slow
def test_names_settings_logo_and_every_control_work_in_a_real_window(windows, tmp_path):
    Image.new("RGB", (300, 200), GREEN).save(tmp_path / "logo.png")
    window = windows("ada", "play", "roulette")
    window.reach("Roulette")
    for name in ("Ada Lovelace", "Oops", "Grace", "Alan"):
        window.type(name)
        window.press("Return")
    window.click(*SECOND_REMOVE)
    wait_for(lambda: [e.name for e in kept(window).entrants] == ["Ada Lovelace", "Grace", "Alan"])

    for spot in (SETTINGS_TAB, VARIANCE_UP, HEALTH_DOWN, HEALTH_DOWN, CHOOSE_LOGO):
        window.click(*spot)
    window.reach("Choose a logo")
    window.type(str(tmp_path / "logo.png"))
    window.press("Return")
    wait_for(lambda: shows_logo(window), "the logo")
    for spot in (NAMES_TAB, FIRST_HEALTH_UP):
        window.click(*spot)

    for spot, screen in [
        (START_OR_PAUSE, "Raffle"),
        (START_OR_PAUSE, "Raffle paused"),
        (START_OR_PAUSE, "Raffle"),
        (RESET, "Roulette"),
    ]:
        window.click(*spot)
        window.reach(screen)
    wait_for(lambda: shows_logo(window), "the logo at the centre again")
    window.click(*START_OR_PAUSE)
    window.reach("Making the seed")
    wait_for(lambda: window.screenshot().convert("RGB").getpixel(WORD_FIELD_EDGE) == (255, 180, 49))
    window.type("plum")
    window.press("Return")
    window.reach("Winner")
    window.click(*RECEIPT)
    window.reach("Receipt")

    def finished():
        replays = written_so_far(window.home / "replays")
        return [replay for replay in replays if replay.result and replay.result.winners]

    (replay,) = wait_for(finished, "the replay")
    assert replay.match.settings == {"variance": 11, "health": 1}
    assert (replay.match.proof.word, replay.match.proof.earlier[0].outcome) == ("plum", "reset")
    entrants = replay.match.lineup.entrants
    assert entrants == (
        Entrant("Ada Lovelace", 2, 0),
        Entrant("Grace", None, 2),
        Entrant("Alan", None, 3),
    )
    assert replay.match.lineup.picture.pixels()[:3] == bytes(GREEN)


@pytest.mark.slow
def test_two_windows_on_one_home_folder_lose_nobodys_names(windows):
    one, other = (windows("shared", "play", "roulette") for _ in range(2))
    for window in (one, other):
        window.reach("Roulette")
    for window, name in [(one, "Ann"), (other, "Cy")]:
        window.type(name)
        window.press("Return")
        wait_for(lambda name=name: kept(one).entrants == (Entrant(name),), "the saved name")
    (rescued,) = (one.home / "lists").iterdir()
    assert rescued.read_text("utf-8-sig").split() == ['"Name"', '"Ann"']
