"""Other builds at the same time, virus scanners, and slow name lookups."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from quadrille.site import cli
from quadrille.site.commands import publish
from quadrille.site.output.server import Server
from quadrille.site.output.writing import write_folder
from quadrille.site.toolchain import disk, node


def test_two_builds_of_one_folder_take_turns(tmp_path, monkeypatch):
    both_inside, overlaps = threading.Barrier(2), []

    def take_a_while(_project, **_options):
        try:
            both_inside.wait(0.3)
            overlaps.append(True)
        except threading.BrokenBarrierError:
            overlaps.append(False)

    monkeypatch.setattr(publish, "publish_dist", take_a_while)
    monkeypatch.chdir(tmp_path)
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(cli.main, [[], []])) == [0, 0]
    assert overlaps == [False, False]


@pytest.fixture
def scanner(monkeypatch):
    """Refuses each rename for as many tries as its one item says."""
    refusals, tries, replace = [3], {}, Path.replace

    def refuse_at_first(source, target):
        tries[source] = tries.get(source, 0) + 1
        if tries[source] <= refusals[0]:
            raise PermissionError(13, "Access is denied", str(source))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse_at_first)
    monkeypatch.setattr(Path, "rename", refuse_at_first)
    monkeypatch.setattr(disk.time, "sleep", lambda _: None)
    return refusals


def test_a_rename_that_is_briefly_refused_loses_nothing(tmp_path, monkeypatch, scanner):
    monkeypatch.delenv("QUADRILLE_CACHE")
    monkeypatch.setattr(node, "command", lambda name: [name])
    monkeypatch.setattr(node, "run", lambda *_, cwd: (cwd / "node_modules").mkdir())
    assert node.node_modules(tmp_path).is_dir()
    for text in (b"old", b"new"):
        write_folder({"licences.txt": text}, tmp_path / "dist")
    assert (tmp_path / "dist/licences.txt").read_bytes() == b"new"

    scanner[0] = 99
    with pytest.raises(PermissionError, match="Access is denied"):
        node.node_modules(tmp_path / "other")


def test_the_server_looks_up_no_name(monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", lambda *_: pytest.fail("this can stall macOS"))
    with Server(lambda _: None) as server:
        assert server.url == f"http://127.0.0.1:{server.socket.getsockname()[1]}/"
