import pytest

from tools.harness.processes import events_of, run


def checks_of(done):
    return {event["check"]: event for event in events_of(done) if event["event"] == "check"}


@pytest.mark.linux
def test_with_no_display_it_passes_and_says_what_to_do_about_each_warning(home):
    home.mkdir()
    (home / "preferences.ini").write_text("volume = loud\n")
    done = run("doctor", "--json", DISPLAY="", P2P_ARENA_MUTE="1")
    checks = checks_of(done)
    assert done.returncode == 0
    assert {name: check["status"] for name, check in checks.items()} == {
        **dict.fromkeys(("core", "home", "scores", "opengl", "sound", "discovery"), "ok"),
        **dict.fromkeys(("preferences", "display", "interfaces"), "warning"),
    }
    assert "'loud'" in checks["preferences"]["advice"]
    assert "--headless" in checks["display"]["advice"]


@pytest.mark.slow
@pytest.mark.linux
def test_every_check_runs_though_some_fail(home):
    home.write_text("a file, where the folder should be")
    done = run("doctor", "--json", "--interface", "nonsense", DISPLAY="nonsense")
    checks = checks_of(done)
    assert done.returncode == 1 and "sound" in checks
    failed = {
        name: check["advice"] for name, check in checks.items() if check["status"] == "failed"
    }
    assert failed.keys() == {"home", "opengl", "interfaces"} and all(failed.values())
