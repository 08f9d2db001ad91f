import json

from p2p_arena.store.profile import Profile


def test_restart_gets_the_same_id_name_and_last_lobby(home):
    first = Profile(home)
    first.remember_name("Sam")
    first.remember_lobby("K7M-2QX", "127.0.0.1:28700")
    first.close()
    again = Profile(home)
    assert (again.peer, again.secret, again.name) == (first.peer, first.secret, "Sam")
    assert (again.last_lobby, again.warnings) == (("K7M-2QX", "127.0.0.1:28700"), [])
    assert json.loads((home / "profile.json").read_text())["version"] == 1


def test_second_copy_has_an_id_of_its_own_and_neither_undoes_the_others_change(home):
    first, second = Profile(home), Profile(home)
    assert first.peer != second.peer and first.secret != second.secret
    first.remember_name("Sam")
    second.remember_lobby("K7M-2QX", "")
    third = Profile(home)
    assert (third.name, third.last_lobby[0]) == ("Sam", "K7M-2QX")


def test_damaged_profile_is_set_aside(home):
    home.mkdir()
    (home / "profile.json").write_text('{"version": 1, "sec')
    (warning,) = Profile(home).warnings
    assert "profile.json.damaged-1" in warning
    assert (home / "profile.json.damaged-1").read_text() == '{"version": 1, "sec'


def test_profile_from_a_newer_version_is_left_alone(home):
    home.mkdir()
    (home / "profile.json").write_text('{"version": 2}')
    profile = Profile(home)
    profile.remember_name("Sam")
    assert "newer version" in profile.warnings[0] and profile.name == "Sam"
    assert (home / "profile.json").read_text() == '{"version": 2}'


def test_folder_that_cannot_be_made_still_gives_an_identity(tmp_path):
    (tmp_path / "file").touch()
    first, second = (Profile(tmp_path / "file" / "home") for _ in range(2))
    assert "will not be remembered" in first.warnings[0]
    assert first.peer != second.peer
