from p2p_arena.store.bundles import save_bundle
from p2p_arena.store.replays import replay_folder
from p2p_arena.ui.drawing.offscreen import render
from tools.harness.recordings import crowded, crowded_replay
from tools.screenshots.replays import posed_case


def listing(player, files):
    replay_folder().mkdir(parents=True)
    for name, data in files.items():
        (replay_folder() / f"{name}.replay").write_bytes(data)
    player.click("Replays")
    screen = player.top
    player.until(lambda: not screen.unread)
    return screen


def test_whole_cut_and_damaged_files_and_bundles_each_say_what_they_are(players):
    whole = crowded("tanks")
    save_bundle(posed_case("pong", 300, ""))
    screen = listing(players("Ada"), {"c": whole, "b": whole[:-200], "a": whole[:30] + whole[31:]})
    won, cut, damaged, bundle = screen.listings.values()
    assert won.outcome == f"{crowded_replay('tanks').result.winners[0]} won"
    assert (cut.outcome, bundle.outcome) == ("Cut short before the end", "Desync at tick 300: Sam")
    assert damaged.startswith("Cannot read a.replay: it is damaged")
    render(screen.draw, (320, 180))


def test_of_hundreds_only_those_in_sight_are_read_and_the_place_is_kept(players):
    ada = players("Ada")
    screen = listing(ada, {f"{number:03}": crowded("pong") for number in range(500)})
    assert 0 < len(screen.listings) < 10
    ada.press(*["DOWN"] * 20, "ENTER")
    ada.reach("Replay")
    ada.press("ESCAPE")
    assert ada.top.form.focus == "479.replay"
    ada.press("END")
    assert "000.replay" in ada.controls
