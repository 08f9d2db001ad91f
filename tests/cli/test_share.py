"""The `share` command and its web server, with real HTTP clients on loopback."""

import json
import socket
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection, IncompleteRead
from random import Random

import msgspec
import pytest
from zeroconf import AddressResolver, IPVersion, Zeroconf

from p2p_arena.lan.addresses import choose_interfaces
from p2p_arena.lan.web import base
from p2p_arena.lan.web import server as web_server
from p2p_arena.runtime import handout
from p2p_arena.runtime.handout import HandoutError, HandoutServer
from p2p_arena.runtime.website import Website
from p2p_arena.store.downloads import MANIFEST, Manifest, Member, download_name
from p2p_arena.store.profile import Profile
from tools.harness.processes import COMMAND, PATIENCE, events_of, run

LINUX, WINDOWS = download_name("linux-x64"), download_name("windows-x64")
CONTENT = Random(1).randbytes(700_000)


@pytest.fixture
def folder(home):
    (downloads := home / "downloads").mkdir(parents=True)
    (downloads / LINUX).write_bytes(CONTENT)
    return downloads


@pytest.fixture
def hand_out():
    """Starts handing a folder out, and gives the `HandoutServer`."""
    with ExitStack() as stack:
        website = stack.enter_context(closing(Website(choose_interfaces(None))))
        yield lambda folder: stack.enter_context(
            closing(HandoutServer(folder, website, lambda *_: "the page"))
        )


def fetch(address, path, method="GET"):
    with closing(HTTPConnection(address, timeout=PATIENCE)) as connection:
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.read()


def connect(address):
    host, port = address.split(":")
    return socket.create_connection((host, int(port)), PATIENCE)


def test_command_serves_the_page_and_the_zips_and_never_the_lobby_id(folder, home):
    with closing(Profile(home)) as profile:
        profile.remember_name("<b>Zoë</b> $logo")
        profile.remember_lobby("K7M-2QX", "127.0.0.1:28700")
    with subprocess.Popen([*COMMAND, "share", "--json"], stdout=subprocess.PIPE) as server:
        try:
            event = json.loads(server.stdout.readline())
            address = event["url"].split("/")[2]
            (status, page), file = fetch(address, "/"), fetch(address, f"/{LINUX}")
        finally:
            server.terminate()
    assert (event["event"], event["files"]) == ("sharing", [LINUX])
    assert event["url"].startswith("http://127.0.0.1:")
    assert (status, file) == (200, (200, CONTENT))
    assert "&lt;b&gt;Zoë&lt;/b&gt; $logo" in page.decode() and b"K7M-2QX" not in page
    assert len(page) < 40_000
    assert server.returncode == 130 or sys.platform == "win32"


@pytest.mark.parametrize(
    "path",
    [
        *("/notes.txt", "/profile.json", "/../profile.json", "/%2e%2e/profile.json", "/index.html"),
        *(f"/old/{WINDOWS}", "/old/", "/old", f"/old/../{LINUX}", f"/{LINUX}/", f"/{LINUX}%00"),
        *("/p2p-arena-0.2.0-amiga.zip", f"/{download_name('macos-x64')}", "/..%5cprofile.json"),
    ],
)
def test_nothing_else_in_or_near_the_folder_is_served(path, folder, hand_out):
    (folder / "old").mkdir()
    (folder / download_name("macos-x64")).mkdir()
    for name in ("notes.txt", "../profile.json", f"old/{WINDOWS}", "p2p-arena-0.2.0-amiga.zip"):
        (folder / name).write_text("private")
    assert fetch(hand_out(folder).addresses[0], path) == (404, b"")


@pytest.mark.linux
def test_link_is_followed_only_inside_the_folder(folder, hand_out):
    (folder.parent / "profile.json").write_text("private")
    (folder / WINDOWS).symlink_to("../profile.json")
    (folder / download_name("macos-x64")).symlink_to(LINUX)
    (address,) = hand_out(folder).addresses
    assert fetch(address, f"/{WINDOWS}") == (404, b"")
    assert fetch(address, f"/{download_name('macos-x64')}") == (200, CONTENT)


def test_only_reading_is_allowed_and_it_ends_when_it_is_closed(folder, hand_out):
    server = hand_out(folder)
    (address,) = server.addresses
    assert [fetch(address, f"/{LINUX}", how) for how in ("HEAD", "PUT")] == [(200, b""), (405, b"")]
    with ThreadPoolExecutor(7) as friends:
        assert set(friends.map(fetch, [address] * 7, [f"/{LINUX}"] * 7)) == {(200, CONTENT)}
    server.close()
    assert fetch(address, f"/{LINUX}") == (404, b"")
    server.website.close()
    with pytest.raises(ConnectionRefusedError):
        fetch(address, "/")


@pytest.mark.parametrize("limit", ["MAX_CONNECTIONS", "CONNECTIONS_PER_ADDRESS"])
def test_connections_are_capped_and_idle_ones_closed(folder, hand_out, monkeypatch, limit):
    monkeypatch.setattr(web_server, limit, 2)
    monkeypatch.setattr(base, "IDLE_SECONDS", 1)
    (address,) = hand_out(folder).addresses
    with ExitStack() as stack:
        idle = [stack.enter_context(connect(address)) for _ in range(5)]
        assert [each.recv(12) for each in idle] == [b""] * 2 + [b"HTTP/1.1 503"] * 3
    assert fetch(address, "/") == (200, b"the page")


def test_download_that_is_under_way_ends_when_the_handout_does(folder, hand_out, monkeypatch):
    monkeypatch.setattr(handout, "BYTES_A_SECOND", 100_000)
    server = hand_out(folder)
    with closing(HTTPConnection(server.addresses[0], timeout=PATIENCE)) as connection:
        connection.request("GET", f"/{LINUX}")
        response = connection.getresponse()
        assert response.read(100) == CONTENT[:100]
        server.close()
        with pytest.raises(IncompleteRead):
            response.read()


def test_local_name_resolves_to_this_machine(folder, hand_out):
    server = hand_out(folder)
    name, port = server.named_address.split(":")
    assert (name, f"127.0.0.1:{port}") == ("arena-1.local", server.addresses[0])
    resolver = AddressResolver(f"{name}.")
    with Zeroconf(["127.0.0.1"], ip_version=IPVersion.V4Only) as zeroconf:
        assert resolver.request(zeroconf, 20_000)
    assert resolver.parsed_addresses() == ["127.0.0.1"]


def test_copy_that_was_a_download_offers_itself_and_nothing_beside_it(
    tmp_path, hand_out, monkeypatch
):
    for name in ("game", "diary.txt"):
        (tmp_path / name).write_text(name)
    members = [Member("top/game", "game", 0o100755), Member("top/link", "game", 0o120777)]
    (tmp_path / MANIFEST).write_bytes(msgspec.json.encode(Manifest(1, WINDOWS, members)))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    server = hand_out(tmp_path / "no such folder")
    (download,) = server.downloads()
    with zipfile.ZipFile(download.path) as archive:
        modes = {info.filename: info.external_attr >> 16 for info in archive.infolist()}
    assert (download.name, modes) == (WINDOWS, {"top/game": 0o100755, "top/link": 0o120777})
    server.close()
    assert not download.path.exists()
    (tmp_path / "game").unlink()
    with pytest.raises(HandoutError, match=r"Cannot zip this copy.*game"):
        hand_out(tmp_path)


@pytest.mark.slow
def test_nothing_to_share_or_a_taken_port_is_a_clear_error(folder):
    def error(*arguments):
        done = run("share", *arguments, "--json")
        assert done.returncode == 2
        return events_of(done)[0]["message"]

    assert "tools/make_downloads.py" in error(folder.parent)
    assert "no folder" in error(folder / "missing")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another with --port" in error("--port", taken.getsockname()[1])
