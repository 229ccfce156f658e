"""A real Dask scheduler and workers, on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from distributed import Client

import balance
from balance.engine import cluster as engine
from balance.engine import runner
from balance.progress import Listener
from tests.support import COMMAND, ROOT, TOY, csv_files, written

CONFIG = {"game": "marrakech", "games": 30_000, "variants": {"a": "dice", "b": "grey"}}
pytestmark = pytest.mark.usefixtures("undrawn")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, stack, folder):
        self.stack, self.folder, port = stack, folder, free_port()
        self.address = f"tcp://127.0.0.1:{port}"
        self.scheduler = self.start("scheduler", "--port", str(port), "--dashboard-address", "127.0.0.1:0")
        self.client = stack.enter_context(Client(self.address, timeout=60, set_as_default=False))

    def start(self, *words, **environment):
        arguments = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        process = self.stack.enter_context(
            subprocess.Popen(arguments, cwd=self.folder, env=os.environ | environment, stderr=subprocess.DEVNULL)
        )
        self.stack.callback(process.kill)
        return process

    def add_workers(self, count, **environment):
        wanted = len(self.client.nthreads()) + count
        words = ["worker", self.address, "--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0"]
        workers = [self.start(*words, **environment) for _ in range(count)]
        self.client.wait_for_workers(wanted, timeout=60)
        return workers


class Killer(Listener):
    def __init__(self, process, after):
        self.process, self.left = process, after

    def played(self, games):
        self.left -= games
        if self.left <= 0:
            self.process.kill()


@pytest.fixture
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path_factory.mktemp("elsewhere"))


def test_the_bytes_are_a_local_runs_as_workers_are_lost(cluster, tmp_path, monkeypatch):
    balance.run(CONFIG, out=tmp_path / "local")
    monkeypatch.setattr(runner, "LARGEST_BATCH", 2000)
    first, last = cluster.add_workers(2)
    balance.run(CONFIG, out=tmp_path / "two", scheduler=cluster.address, listener=Killer(first, after=20_000))
    assert first.wait(5) != 0
    assert csv_files(tmp_path / "two") == csv_files(tmp_path / "local")

    # One worker plays the games itself, even those of a file that it cannot see.
    with monkeypatch.context() as patch:
        patch.setattr("balance.simulation.batches.Simulator", None)
        assert (
            balance.run({"game": TOY, "games": 50}, write=False, scheduler=cluster.address).lengths.games.sum() == 100
        )

    monkeypatch.setattr(engine, "PATIENCE", 2)
    with pytest.raises(balance.BalanceError, match="has no workers"):
        balance.run(CONFIG, out=tmp_path / "none", scheduler=cluster.address, listener=Killer(last, after=35_000))
    balance.run(CONFIG, out=tmp_path / "none")
    assert json.loads((tmp_path / "none" / "manifest.json").read_bytes())["games_reused"] >= 30_000
    assert csv_files(tmp_path / "none") == csv_files(tmp_path / "local")


def test_a_worker_with_another_version_is_refused(cluster, tmp_path):
    version = shutil.copytree(ROOT / "balance", tmp_path / "balance") / "version.py"
    version.write_text(version.read_text().replace(balance.__version__, "0.0.1"))
    cluster.add_workers(1, PYTHONPATH=str(tmp_path))
    with pytest.raises(balance.BalanceError, match=r"has balance 0\.0\.1"):
        balance.run(CONFIG, write=False, scheduler=cluster.address)


def test_one_that_joins_late_refuses_its_batch():
    with pytest.raises(balance.BalanceError, match="same version"):
        runner._timed(None, "0.0.1", b"", 0, 1)


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(engine, "PATIENCE", 1)
    with pytest.raises(balance.BalanceError, match=r"No Dask scheduler answers at tcp://127\.0\.0\.1"):
        balance.run(CONFIG, write=False, scheduler=f"tcp://127.0.0.1:{free_port()}")


def test_a_lost_scheduler_gets_one_line(cluster, tmp_path):
    cluster.add_workers(1)
    config = written(tmp_path / "c.yaml", f"game: {TOY}\ngames: 1e9")
    arguments = [*COMMAND, "run", config, "--scheduler", cluster.address, "--quiet"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        while not list(tmp_path.rglob("*.tally")):
            time.sleep(0.05)
        cluster.client.close()
        cluster.scheduler.kill()
        errors = process.communicate(timeout=60)[1]
    assert errors == f"Error: The scheduler at {cluster.address} was lost. The games played so far are kept.\n"


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:abc", "foo://127.0.0.1:1", "tcp://127.0.0.1:99999"])
def test_a_malformed_address_is_bad_input(address):
    with pytest.raises(balance.InputError, match="must be an address"):
        balance.run(CONFIG, write=False, scheduler=address)
