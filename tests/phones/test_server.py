"""The phones' side of the real web server, with real clients on loopback."""

import re
import socket
import struct
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import websocket

from p2p_arena.games.tanks.view import TanksKey
from p2p_arena.lan.web import phone_transports
from p2p_arena.store.replays import load_replay
from p2p_arena.ui.phone_page.files import page_files
from tools.harness.phones import Page, SocketPhone
from tools.harness.posed_phones import LOBBY_ID, PosedSite
from tools.harness.posing import posed_party
from tools.harness.processes import PATIENCE, agreed_ending, wait_for


@pytest.fixture
def served():
    with closing(PosedSite("127.0.0.1", posed_party("pong", ["Ada"]))) as site:
        yield site


def ask(site, path, body=None, **headers):
    with closing(HTTPConnection(urlsplit(site.url).netloc, timeout=PATIENCE)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()


def test_page_is_under_100_kb_without_its_typeface_and_loads_nothing_from_elsewhere(served):
    files = {name: data for name, (_, data) in page_files().items() if not name.endswith(".ttf")}
    assert all(ask(served, f"/{name}") == (200, data) for name, data in files.items())
    assert sum(map(len, files.values())) < 100_000
    assert set(re.findall(rb"https?://[\w.]+", b"".join(files.values()))) == {b"http://www.w3.org"}
    assert LOBBY_ID.encode() not in b"".join(files.values())
    assert {ask(served, path)[0] for path in ("/../files.py", "/get", "/files.py")} == {404}


@pytest.mark.parametrize("path", ["/", "/socket", "/post"])
def test_only_this_machines_names_and_its_own_page_are_answered(served, path):
    port, body = served.website.port, bytes(16) if path == "/post" else None
    for foreign in ({"Host": f"evil.example:{port}"}, {"Origin": "http://evil.example"}):
        assert ask(served, path, body, **foreign)[0] == 403
    for name in ("localhost", socket.gethostname().upper(), f"{socket.gethostname()}.local"):
        own = {"Host": f"{name}:{port}", "Origin": f"http://{name}:{port}"}
        assert ask(served, path, body, **own)[0] == (400 if path == "/socket" else 200)


def test_websocket_from_another_origin_is_refused_and_an_oversized_message_closes_one(served):
    url = f"ws://{urlsplit(served.url).netloc}/socket"
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        websocket.create_connection(url, PATIENCE, origin="http://127.0.0.1:1")
    with closing(SocketPhone(served.url)) as phone:
        phone.send_frame(bytes(70_000))
        assert phone.closed.wait(PATIENCE)


class PostingPage(Page):
    def __init__(self, site):
        super().__init__(self.post)
        self.site, self.key = site, bytes(16)
        self.post(self.greeting.encode())

    def post(self, frame):
        self.status, body = ask(
            self.site, "/post", self.key + struct.pack(">I", len(frame)) + frame
        )
        self.key, rest = body[:16], body[16:] * (self.status == 200)
        while rest:
            end = 4 + int.from_bytes(rest[:4])
            self.take(rest[4:end])
            rest = rest[end:]


def test_posts_carry_the_same_frames_and_end_on_a_bad_one(served):
    page = PostingPage(served)
    page.say("hello", lobby_id=LOBBY_ID)
    page.say("join", token=page.token, name="Zoë")
    assert wait_for(lambda: page.beat() or page.screen.get("me"))["name"] == "Zoë"
    page.post(b"noise")
    assert page.problems == ["malformed"]
    page.beat()
    assert page.status == 410


def test_posts_are_capped_in_number(served, monkeypatch):
    monkeypatch.setattr(phone_transports, "MAILBOXES_PER_ADDRESS", 2)
    assert [PostingPage(served).status for _ in range(3)] == [200, 200, 503]


def test_phones_are_told_when_the_computer_leaves(served):
    with closing(SocketPhone(served.url)) as phone:
        phone.join("Zoë")
        served.close()
        assert phone.closed.wait(PATIENCE) and phone.problems == ["computer_left"]


@pytest.mark.slow
def test_phones_at_headless_peers_start_a_match_and_play_through_the_hosts_death(party):
    host = party.host("tanks", "--phones", "--players=5", "--ticks=600", "--set=lives=99")
    guests = [party.join("Guest", "--phones"), party.join("Third")]
    events = [each.wait("phones") for each in (host, guests[0])]
    for event in events:
        assert re.fullmatch(rf"http://127\.0\.0\.1:\d+/#{party.id}", event["url"])
        assert event["urls"] == [event["url"]]
    with (
        closing(SocketPhone(events[0]["url"])) as sam,
        closing(SocketPhone(events[1]["url"])) as zoe,
    ):
        sam.join("Sam")
        zoe.join("<b>Zoë</b>")
        zoe.hold(held=["fire"])
        started = guests[0].wait("started")
        guests[0].wait_for_tick(240)
        host.kill()
        replay = load_replay(Path(agreed_ending(guests)["replay"]))
        assert sam.closed.wait(PATIENCE)
        wait_for(lambda: zoe.closed.is_set(), "the end of the party")
    seat = started["names"].index("<b>Zoë</b>")
    assert started["people"][seat] == zoe.last("inside")["me"]["id"]
    assert replay.tape.row(590)[seat] == TanksKey.FIRE and zoe.last("inside")["outcome"]
    assert "Sam" in started["names"]
