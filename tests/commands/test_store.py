"""Nothing is lost, nothing stale is reused, and a stored run always opens."""

import errno
import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pandas as pd
import pytest

import balance
from balance.commands.locking import open_folder
from balance.engine import runner, store
from tests.hasty import HASTY_COMMAND, wait_for_games
from tests.support import csv_files, invoke, written

CONFIG = {"game": "marrakech", "games": 100, "variants": {"a": "dice", "b": "grey"}}
pytestmark = pytest.mark.usefixtures("undrawn")


def games_played(out, fresh=False, **changes):
    balance.run(CONFIG | changes, out=out, fresh=fresh)
    return json.loads((out / "manifest.json").read_bytes())["games_played"]


def pieces(out):
    return sorted(out.glob("store/tallies/*/*.tally"))


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_only_what_is_new_is_played(tmp_path):
    assert games_played(tmp_path) == 200
    assert games_played(tmp_path, variants={"renamed": "dice"}, title="Other") == 0
    assert games_played(tmp_path, variants={"a": "dice", "c": "yellow"}) == 100
    assert games_played(tmp_path, games=177) == 2 * 77
    grown = csv_files(tmp_path)
    assert games_played(tmp_path, games=177, fresh=True) == 2 * 177
    assert csv_files(tmp_path) == grown


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 2},
        {"policy": "random"},
        {"horizon": 20},
        {"players": 3},
        {"variants": {"a": {"coins": 9}, "b": "yellow"}},
    ],
)
@pytest.mark.slow
def test_a_change_never_reuses_old_games(tmp_path, change):
    games_played(tmp_path)
    assert games_played(tmp_path, **change) == 200


def test_nor_does_an_edit_to_a_table_or_to_the_source(tmp_path, monkeypatch):
    variants = {"a": {"preset": "grey", "cards_file": str(tmp_path / "cards.csv")}}
    for steps in (1, 2):
        written(tmp_path / "cards.csv", f"grey,yellow\n{steps},any")
        assert games_played(tmp_path / "out", variants=variants) == 100
    monkeypatch.setattr(store, "source_digest", lambda: "other")
    assert games_played(tmp_path / "out", variants=variants) == 100


@pytest.mark.parametrize(
    "damage",
    [lambda ours, other: b"", lambda ours, other: ours[:-1] + bytes([ours[-1] ^ 1]), lambda ours, other: other],
)
@pytest.mark.slow
def test_a_damaged_piece_is_played_again(tmp_path, damage):
    games_played(tmp_path)
    whole, contents = csv_files(tmp_path), [path.read_bytes() for path in pieces(tmp_path)]
    for at, path in enumerate(pieces(tmp_path)):
        path.write_bytes(damage(contents[at], contents[at - 1]))
    assert games_played(tmp_path) == 200
    assert csv_files(tmp_path) == whole


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    games_played(tmp_path / "unbroken", games=300)
    out, write_bytes = tmp_path / "out", Path.write_bytes

    def fills_up(path, content):
        if len(pieces(out)) >= 3:
            write_bytes(path, content[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    with monkeypatch.context() as patch, pytest.raises(balance.BalanceError, match="No space left"):
        patch.setattr(runner, "LARGEST_BATCH", 50)
        patch.setattr(runner, "PIECE_SECONDS", -1)
        patch.setattr(Path, "write_bytes", fills_up)
        games_played(out, games=300)
    assert 0 < games_played(out, games=300) < 600
    assert csv_files(out) == csv_files(tmp_path / "unbroken")


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.slow
def test_a_run_killed_at_random_moments_ends_with_the_same_bytes(tmp_path):
    variants = {f"v{coins}": {"coins": coins} for coins in range(20, 26)}
    config = written(tmp_path / "c.yaml", json.dumps(CONFIG | {"games": 2000, "variants": variants}))
    balance.run(config, out=tmp_path / "unbroken")
    out, random = tmp_path / "out", Random(1)
    for how in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL):
        kept = len(pieces(out))
        arguments = [*HASTY_COMMAND, "run", config, "--out", out, "--jobs", "1", "--quiet"]
        with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as process:
            wait_for_games(process, out, kept)
            time.sleep(random.uniform(0, 0.03))
            process.send_signal(how)
        assert process.returncode in (-signal.SIGKILL, 130)
    balance.run(config, out=out)
    assert json.loads((out / "manifest.json").read_bytes())["games_reused"] > 0
    assert csv_files(out) == csv_files(tmp_path / "unbroken")


def test_a_second_run_on_the_folder_is_refused(tmp_path):
    with open_folder(tmp_path), pytest.raises(balance.InputError, match="Another run is using"):
        games_played(tmp_path)
    assert games_played(tmp_path) == 200


@pytest.mark.parametrize("file", ["store/format.json", "store/results.json", "manifest.json"])
@pytest.mark.slow
def test_a_newer_store_is_refused_and_left_alone(tmp_path, file):
    games_played(tmp_path)
    written(tmp_path / file, '{"format_version": 3}')
    before = everything(tmp_path)
    for attempt in (games_played, balance.redraw, lambda out: games_played(out, fresh=True)):
        with pytest.raises(balance.InputError, match="A newer balance"):
            attempt(tmp_path)
    assert everything(tmp_path) == before


@pytest.mark.slow
def test_a_report_is_drawn_again_the_same_with_no_config_and_no_tallies(tmp_path):
    results = balance.run(
        CONFIG | {"goals": {"seat_gap": {"max": 0.1}}, "skill": {"policies": ["random", "greedy"]}},
        out=tmp_path,
        keep_games="csv",
    )
    shutil.rmtree(tmp_path / "store" / "tallies")
    before = everything(tmp_path)
    (tmp_path / "report.html").unlink()
    for name, table in balance.redraw(tmp_path).tables.items():
        pd.testing.assert_frame_equal(table, results[name])
    assert everything(tmp_path) == before


def test_damaged_or_missing_results_say_what_to_do(tmp_path):
    assert "No finished run" in invoke("report", tmp_path).stderr
    games_played(tmp_path)
    path = tmp_path / "store" / "results.json"
    path.write_bytes(path.read_bytes().replace(b"100", b"101"))
    assert "Run the config again" in invoke("report", tmp_path).stderr
