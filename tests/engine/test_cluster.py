"""A real Dask scheduler and workers, on loopback."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client

import balance
from balance.engine import cluster as engine
from balance.engine import runner
from balance.progress import Listener
from tests.commands.test_two_languages import error_from
from tests.dask_cluster import in_this_process
from tests.hasty import HASTY_COMMAND, wait_for_games
from tests.support import TOY, csv_files, written

CONFIG = {"game": "marrakech", "games": 1000, "variants": {"a": "dice", "b": "grey"}}
pytestmark = pytest.mark.usefixtures("undrawn")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def start(tmp_path_factory):
    """Starts a Dask process, in a folder that has none of the run's files."""
    with ExitStack() as stack:

        def start(*words):
            arguments = [
                sys.executable,
                "-m",
                "dask",
                *words,
                "--host",
                "127.0.0.1",
                "--no-dashboard",
                "--dashboard-address",
                "127.0.0.1:0",
            ]
            process = subprocess.Popen(arguments, cwd=tmp_path_factory.mktemp("elsewhere"), stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def start_workers(start, address, count):
    workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(count)]
    with Client(address, timeout=60, set_as_default=False) as client:
        client.wait_for_workers(count, timeout=60)
    return workers


class Killer(Listener):
    def __init__(self, process, after):
        self.process, self.left = process, after

    def played(self, games):
        self.left -= games
        if self.left <= 0:
            self.process.kill()


@pytest.fixture
def address():
    with in_this_process(workers=0) as cluster:
        yield cluster.scheduler_address


@pytest.mark.slow
def test_the_bytes_are_a_local_runs_as_workers_are_lost(start, address, tmp_path, monkeypatch):
    balance.run(CONFIG, out=tmp_path / "local")
    monkeypatch.setattr(runner, "LARGEST_BATCH", 100)
    first, last = start_workers(start, address, 2)
    balance.run(CONFIG, out=tmp_path / "two", scheduler=address, listener=Killer(first, after=700))
    assert first.wait(5) != 0
    assert csv_files(tmp_path / "two") == csv_files(tmp_path / "local")

    # One worker plays the games itself, even those of a file that it cannot see.
    with monkeypatch.context() as patch:
        patch.setattr("balance.play.batches.Simulator", None)
        assert balance.run({"game": TOY, "games": 50}, write=False, scheduler=address).lengths.games.sum() == 100
        rule = {"house_rules": {"chat": {"when": "turn_start", "seconds": 60}}, "variants": {"a": {"chat": True}}}
        ruled = balance.run({"game": TOY, "games": 50} | rule, write=False, scheduler=address)
        assert ruled.house_rules.value.tolist() == [1, 1]
    with engine.Cluster(address) as workers:
        message, language = error_from(workers, "zh-Hant")
    assert (message.isascii(), language) == (False, "zh-Hant")

    monkeypatch.setattr(engine, "PATIENCE", 1)
    with pytest.raises(balance.BalanceError, match="has no workers"):
        balance.run(CONFIG, out=tmp_path / "none", scheduler=address, listener=Killer(last, after=1100))
    balance.run(CONFIG, out=tmp_path / "none")
    assert json.loads((tmp_path / "none" / "manifest.json").read_bytes())["games_reused"] >= 1000
    assert csv_files(tmp_path / "none") == csv_files(tmp_path / "local")


def test_a_worker_with_another_version_is_refused(monkeypatch):
    monkeypatch.setattr("balance.version.release", lambda: "0.0.1")  # which is what a worker is asked for
    with in_this_process(workers=1) as cluster, pytest.raises(balance.BalanceError, match=r"has balance 0\.0\.1"):
        balance.run(CONFIG, write=False, scheduler=cluster.scheduler_address)


def test_one_that_joins_late_refuses_its_batch():
    with pytest.raises(balance.BalanceError, match="same version"):
        runner._timed(None, "0.0.1", b"", 0, 1)


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(engine, "PATIENCE", 0.2)
    with pytest.raises(balance.BalanceError, match=r"No Dask scheduler answers at tcp://127\.0\.0\.1"):
        balance.run(CONFIG, write=False, scheduler=f"tcp://127.0.0.1:{free_port()}")


@pytest.mark.slow
def test_a_lost_scheduler_gets_one_line(start, tmp_path):
    address = f"tcp://127.0.0.1:{(port := free_port())}"
    scheduler = start("scheduler", "--port", str(port))
    start_workers(start, address, 1)
    config = written(tmp_path / "c.yaml", f"game: {TOY}\ngames: 1e9")
    arguments = [*HASTY_COMMAND, "run", config, "--scheduler", address, "--quiet"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        wait_for_games(process, tmp_path / "reports" / "c")
        scheduler.kill()
        errors = process.communicate(timeout=60)[1]
    assert errors == f"Error: The scheduler at {address} was lost. The games played so far are kept.\n"


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:abc", "foo://127.0.0.1:1", "tcp://127.0.0.1:99999"])
def test_a_malformed_address_is_bad_input(address):
    with pytest.raises(balance.InputError, match="must be an address"):
        balance.run(CONFIG, write=False, scheduler=address)
