import os
import signal
import subprocess
import sys
import time

import pytest

from tests.support import COMMAND, play, written


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("compiling", [True, False])
def test_ctrl_c_leaves_quietly(tmp_path, compiling):
    play("marrakech", variants={"a": "dice"})
    config = written(tmp_path / "c.yaml", "game: marrakech\ngames: 1e9\nvariants: {a: {hand: 3}}")
    environment = os.environ | ({"NUMBA_CACHE_DIR": str(tmp_path)} if compiling else {})
    arguments = [*COMMAND, "run", config, "--jobs", "1"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, env=environment, cwd=tmp_path) as process:
        assert "no effect" in process.stderr.readline()
        time.sleep(1.5)
        process.send_signal(signal.SIGINT)
        errors = process.stderr.read()
    assert process.returncode == 130
    assert ("Compiling" in errors) == compiling
    assert "Interrupted" in errors
    assert "Traceback" not in errors
    assert not (tmp_path / "reports" / "c" / "report.md").exists()
