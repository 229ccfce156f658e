"""What a user of the command waits for, and the memory that it takes. It needs Linux."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from balance.games import BUILT_IN
from balance.simulation.registry import find_game
from benchmarks.rates import REPEATS, config_of

# The peak that getrusage gives for a child starts from the size of its parent.
_REPORTING_ITS_PEAK = """
import atexit, balance.cli
atexit.register(lambda: print(open("/proc/self/status").read()))
balance.cli.main()
"""


class Measured(NamedTuple):
    to_first_output: float
    to_the_end: float
    megabytes: float


def measured(*arguments: object, **environment: str) -> Measured:
    command = [sys.executable, "-c", _REPORTING_ITS_PEAK, *map(str, arguments)]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as process:
        process.stdout.readline()
        first = time.perf_counter() - began
        kilobytes = re.search(r"VmHWM:\s*(\d+)", process.stdout.read())[1]
    if process.returncode:
        raise SystemExit(f"balance {arguments} failed")
    return Measured(first, time.perf_counter() - began, int(kilobytes) / 1000)


def run(config: dict[str, object], **environment: str) -> Measured:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "c.yaml")).write_text(json.dumps(config))
        return measured("run", path, "--out", Path(folder, "out"), "--quiet", **environment)


def waits() -> None:
    print(
        f"\nbalance --help, the best of {REPEATS}: {min(measured('--help').to_the_end for _ in range(REPEATS)):.2f} s"
    )
    print("10,000 games of two variants: seconds to the table and to the report, and the first compilation's extra")
    for name in BUILT_IN:
        config = {"game": name, "games": 10_000, "variants": dict.fromkeys(list(find_game(name).presets)[:2])}
        with tempfile.TemporaryDirectory() as cache:
            cold, *warm = (run(config, NUMBA_CACHE_DIR=cache) for _ in range(1 + REPEATS))
        table, report = min(each.to_first_output for each in warm), min(each.to_the_end for each in warm)
        print(
            f"{name:10} {table:6.2f} {report:6.2f} {cold.to_the_end - report:6.1f}   peak while compiling {cold.megabytes:.0f} MB"
        )


def memory() -> None:
    print("\nMarrakech with random players, on all cores: seconds and peak memory")
    run(config_of("marrakech", "dice", "random"))
    for games in (1_000_000, 10_000_000, 100_000_000):
        found = run(config_of("marrakech", "dice", "random", games))
        print(f"{games:12,} games {found.to_the_end:7.1f} s {found.megabytes:6.0f} MB")
