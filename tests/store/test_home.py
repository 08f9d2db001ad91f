import os
import stat

import pytest

from p2p_arena.store.home import atomic_writer, write_whole


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "file").write_bytes(b"old")
    return path


def test_whole_file_is_synced_before_it_replaces_the_old_one(path, monkeypatch):
    seen = []
    monkeypatch.setattr(
        os, "fsync", lambda fd: seen.append((os.fstat(fd).st_size, path.read_bytes()))
    )
    write_whole(path, b"newer")
    assert (seen, path.read_bytes()) == ([(5, b"old")], b"newer")


def test_failure_leaves_the_old_file_and_no_draft(path):
    with pytest.raises(KeyboardInterrupt), atomic_writer(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], b"old")


@pytest.mark.linux
def test_link_stays_a_link_and_its_file_keeps_its_permissions(path):
    path.chmod(0o640)
    (link := path.with_name("link")).symlink_to(path)
    with atomic_writer(link) as file:
        file.write(b"new")
    assert link.is_symlink() and path.read_bytes() == b"new"
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    write_whole(link, b"secret")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.linux
def test_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with atomic_writer(pipe) as file:
            file.write(b"through")
        assert reader.read() == b"through" and pipe.is_fifo()
