"""What only macOS can show, against fakes."""

import signal
from types import SimpleNamespace

import pyglet
import pytest
from pyglet.window import key

from p2p_arena.ui.events import KeyDown, KeyUp
from p2p_arena.ui.keyboard import Keyboard
from p2p_arena.ui.system.window import kept_signal_handlers
from tests.rigs.mac import Mac, from_source, screen

# The fakes read pyglet's source, which a download leaves out.
pytestmark = pytest.mark.linux

W, V, ISO_KEY, COMMAND = 0x0D, 0x09, 0x0A, 0x37
RETINA = screen(0, 0, 1728, 1117)
PROJECTOR = screen(1728, 0, 1920, 1080, scale=1, rate=144, cocoa_y=37)


@pytest.fixture
def mac(monkeypatch):
    return Mac(monkeypatch, RETINA, PROJECTOR)


@pytest.fixture
def window(mac):
    return mac.Window(width=1280, height=720)


@pytest.fixture
def heard(window):
    events = []
    window.keyboard = Keyboard(events.append)
    window.push_handlers(on_key_down=window.keyboard.press, on_key_up=window.keyboard.release)
    return events


def run(window, monkeypatch, meanwhile):
    """As on an M1, whose loop pyglet starts with no interval."""

    def loop(interval):
        pyglet.app.platform_event_loop.nsapp_start(interval or 0)
        meanwhile()

    monkeypatch.setattr(pyglet.app, "run", loop)
    monkeypatch.setattr(pyglet.app.event_loop, "is_running", True)
    window.run()


@pytest.mark.parametrize(
    ("points", "size"), [((1728, 1117), (1280, 720)), ((1280, 800), (1088, 612))]
)
def test_a_retina_screen_gets_a_window_of_the_usual_size_in_points(points, size, monkeypatch):
    assert Mac(monkeypatch, screen(0, 0, *points)).Window.opening_size(1280, 720) == size


def test_keys_go_by_their_places_and_one_with_no_name_is_dropped(mac, window, heard):
    mac.layout = {W: "ц", ISO_KEY: "ё"}
    for code in (W, ISO_KEY):
        mac.key(window, code)
        mac.key(window, code, down=False)
    assert heard == [KeyDown("W"), KeyUp("W")] and window.printed_keys()["W"] == "ц"


def test_a_key_let_go_under_cmd_comes_up_and_a_shortcut_works_twice(mac, window, heard):
    for code in (W, COMMAND, V, V):
        mac.key(window, code, modifiers=key.MOD_ACCEL * (code != W))
    mac.key(window, COMMAND, down=False)
    assert heard.count(KeyDown("V", command=True)) == heard.count(KeyUp("V")) == 2
    assert KeyUp("W") in heard


def test_the_wheel_goes_up_when_it_is_turned_up(mac, window):
    turns = []
    window.push_handlers(on_mouse_scroll=lambda x, y, across, up: turns.append(up))
    mac.scroll(window, up=2)
    assert turns == [2]


def test_full_screen_stays_on_the_screen_that_the_window_is_on(mac, window):
    mac.on = PROJECTOR
    window.fill_screen(True)
    assert (window.get_size(), mac.origin) == ((1920, 1080), (1728, 37))


def test_frames_follow_the_rate_of_the_screen_that_the_window_is_on(mac, window, monkeypatch):
    intervals = []
    monkeypatch.setattr(pyglet.clock, "schedule_interval", lambda _, every: intervals.append(every))
    for mac.on in (RETINA, RETINA, PROJECTOR):
        window.follow_rate()
    assert intervals == [1 / 60, 1 / 144]


def test_cmd_q_ends_it_before_cocoa_exits_and_an_m1_gets_a_short_timer(mac, window, monkeypatch):
    ends = []
    window.push_handlers(on_ending=lambda: ends.append(True))
    run(window, monkeypatch, mac.terminate)
    assert ends == [True] and 0 < mac.timer < 1 / 240


def test_ctrl_c_is_still_ours_and_waits_until_cocoa_has_returned(mac, monkeypatch):
    returned = []
    with kept_signal_handlers():
        signal.signal(signal.SIGINT, signal.default_int_handler)
        window = mac.Window(width=1280, height=720)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
        with pytest.raises(KeyboardInterrupt):
            run(window, monkeypatch, lambda: returned.append(signal.raise_signal(signal.SIGINT)))
    assert returned


def test_an_error_in_a_frame_is_raised_once_cocoa_has_returned(window, monkeypatch):
    window.push_handlers(on_draw=lambda: 1 / 0)
    returned = []
    with pytest.raises(ZeroDivisionError):
        run(window, monkeypatch, lambda: returned.append(window.dispatch_event("on_draw")))
    assert returned


def test_pyglets_own_search_finds_a_gamepad_that_it_has_no_mapping_for():
    from p2p_arena.ui.system.controllers import admit_unmapped, is_mapped

    create = from_source(
        "input/macos/darwin_hid.py",
        "_create_controller",
        Controller=lambda device, mapping: SimpleNamespace(guid="054c", _mapping=mapping),
        PygletDevice=lambda *_, **__: None,
    )
    module = SimpleNamespace(get_mapping=lambda guid: None)
    admit_unmapped(module)
    create.__globals__.update(vars(module))
    dual_sense = SimpleNamespace(transport="USB", is_joystick=lambda: True, get_guid=lambda: "054c")
    assert not is_mapped(create(dual_sense, None))
