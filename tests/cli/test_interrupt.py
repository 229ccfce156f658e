import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.hasty import HASTY_COMMAND, wait_for_games
from tests.support import COMMAND, TOY, play, written

pytestmark = pytest.mark.slow


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("compiling", [True, False])
def test_ctrl_c_leaves_quietly(tmp_path, compiling):
    if not compiling:
        play("marrakech", variants={"a": "dice"})
    config = written(tmp_path / "c.yaml", "game: marrakech\ngames: 1e9\nvariants: {a: {hand: 3}}")
    environment = os.environ | ({"NUMBA_CACHE_DIR": str(tmp_path)} if compiling else {})
    arguments = [*(COMMAND if compiling else HASTY_COMMAND), "run", config, "--jobs", "1"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, env=environment, cwd=tmp_path) as process:
        assert "no effect" in process.stderr.readline()
        if compiling:
            assert "Compiling" in process.stderr.readline()
            time.sleep(0.5)
        else:
            wait_for_games(process, tmp_path / "reports" / "c")
        process.send_signal(signal.SIGINT)
        errors = process.stderr.read()
    assert process.returncode == 130
    assert "Compiling" not in errors
    assert "Interrupted" in errors
    assert "Traceback" not in errors
    assert not (tmp_path / "reports" / "c" / "report.md").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("victim", "how", "lang", "said"),
    [
        ("run", "SIGINT", "zh-Hant", "已中斷"),
        ("run", "SIGKILL", "en", "The option"),
        ("worker", "SIGKILL", "en", "Error: A worker"),
    ],
)
def test_a_run_on_processes_ends_whole_and_with_one_line(tmp_path, victim, how, lang, said):
    config = written(tmp_path / "c.yaml", f"game: {TOY}\ngames: 1e9\nlanguage: {lang}")
    with subprocess.Popen(
        [*HASTY_COMMAND, "run", config, "--jobs", "2"], stderr=subprocess.PIPE, text=True, cwd=tmp_path
    ) as process:
        wait_for_games(process, tmp_path / "reports" / "c")
        workers = [
            child for child in psutil.Process(process.pid).children() if "engine.processes" in " ".join(child.cmdline())
        ]
        (process if victim == "run" else workers[0]).send_signal(getattr(signal, how))
        errors = process.communicate(timeout=60)[1]  # which waits for every process that has the pipe
    assert errors.splitlines()[-1].startswith(said)
