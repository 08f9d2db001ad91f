import pytest

from p2p_arena.games.lineup import Entrant, Picture
from p2p_arena.store.lineup import LineupFile
from tests.rigs.roulette import picture

ENTRANTS = (Entrant("Zoë"), Entrant("Ada", 5))


def test_names_and_logo_survive_a_restart(home):
    LineupFile(home).keep(entrants=ENTRANTS, picture=picture(3, 2))
    again = LineupFile(home)
    assert (again.kept.entrants, again.kept.picture, again.warnings) == (
        ENTRANTS,
        picture(3, 2),
        [],
    )


@pytest.mark.parametrize("damage", ["cut", "picture"])
def test_damaged_file_is_set_aside_with_a_warning(home, damage):
    LineupFile(home).keep(entrants=ENTRANTS, picture=Picture(2, 2, b"junk"))
    path = home / "lineup.json"
    data = path.read_bytes()[: 40 if damage == "cut" else None]
    path.write_bytes(data)
    again = LineupFile(home)
    assert again.kept.entrants == () and "damaged" in again.warnings[0]
    assert (home / "lineup.json.damaged-1").read_bytes() == data


def test_file_of_a_newer_version_is_left_alone(home):
    home.mkdir()
    (home / "lineup.json").write_text('{"version": 3}')
    file = LineupFile(home)
    file.keep(entrants=ENTRANTS)
    assert file.kept.entrants == ENTRANTS and "newer version" in file.warnings[0]
    assert (home / "lineup.json").read_text() == '{"version": 3}'


def test_file_of_version_1_becomes_version_2_and_then_keeps_colours(home):
    home.mkdir()
    (home / "lineup.json").write_text(
        '{"version": 1, "party_entrants": [["Ann", null], ["Bo", 2]]}'
    )
    LineupFile(home).keep(entrants=(Entrant("Cy", None, 7),))
    kept = LineupFile(home).kept
    assert (kept.version, kept.entrants[0].colour) == (2, 7)
    assert kept.party_entrants == (Entrant("Ann"), Entrant("Bo", 2))
