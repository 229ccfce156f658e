"""What a user of the command waits for, and the memory that it takes. It needs Linux."""

import compileall
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from balance.disk import cache_folder
from balance.games import BUILT_IN
from balance.loading.registry import find_game
from benchmarks.peers import unit_seconds
from benchmarks.rates import REPEATS, config_of

ROOT = Path(__file__).parents[1]
_TRAINS = re.compile(r"\blearned\b|^exploit:", re.MULTILINE)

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


def _as_installed() -> None:
    """Installing compiles the bytecode, which a checkout lacks where Python is told to write none."""
    compileall.compile_dir(ROOT / "balance", quiet=2)


def waits(yardsticks: Path) -> None:
    _as_installed()
    unit = unit_seconds(yardsticks)
    print(f"balance --help, the best of {REPEATS}: {min(measured('--help').to_the_end for _ in range(REPEATS)):.2f} s")
    print("10,000 games of two variants, in units: to the table, to the report, and the first compilation's extra")
    for name in BUILT_IN:
        config = {"game": name, "games": 10_000, "variants": dict.fromkeys(list(find_game(name).presets)[:2])}
        with tempfile.TemporaryDirectory() as cache:
            cold, *warm = (run(config, NUMBA_CACHE_DIR=cache) for _ in range(1 + REPEATS))
        table, report = min(each.to_first_output for each in warm), min(each.to_the_end for each in warm)
        print(
            f"{name:10} {table / unit:6.2f} {report / unit:6.2f} {(cold.to_the_end - report) / unit:6.1f}"
            f"   report in {report:.2f} s, peak while compiling {cold.megabytes:.0f} MB"
        )


def first_run(yardsticks: Path) -> None:
    """The README's two commands, with nothing compiled."""
    _as_installed()
    unit = unit_seconds(yardsticks)
    with tempfile.TemporaryDirectory() as folder:
        mine, cache = Path(folder, "my-class"), Path(folder, "cache")
        steps = [
            measured(*arguments, NUMBA_CACHE_DIR=str(cache))
            for arguments in (("init", "china", mine), ("run", mine / "config.yaml", "--out", mine / "out", "--quiet"))
        ]
        seconds, builds = sum(step.to_the_end for step in steps), len(list(cache.rglob("*.nbc")))
    print(
        f"The README's first run: {seconds / unit:.1f} units, {seconds:.1f} s, {builds} compiled,"
        f" peak {steps[-1].megabytes:.0f} MB"
    )


def _warm_seconds(config: Path) -> float:
    """With an empty store. A run that had to compile is made again."""

    def once() -> float:
        with tempfile.TemporaryDirectory() as out:
            return measured("run", config, "--out", out, "--quiet").to_the_end

    compiled = set(cache_folder().rglob("*.nbc"))
    seconds = once()
    return once() if set(cache_folder().rglob("*.nbc")) - compiled else seconds


def configs(yardsticks: Path) -> None:
    _as_installed()
    unit = unit_seconds(yardsticks)
    print("Configs that train nobody, on all cores, already compiled: units and seconds to the whole report")
    for config in sorted((ROOT / "configs").glob("*.yaml")):
        if not _TRAINS.search(config.read_text("utf-8")):
            seconds = _warm_seconds(config)
            print(f"{config.stem:18} {seconds / unit:6.1f} {seconds:6.1f} s", flush=True)


def memory() -> None:
    print("\nMarrakech with random players, on all cores: seconds and peak memory")
    run(config_of("marrakech", "dice", "random"))
    for games in (1_000_000, 10_000_000, 100_000_000):
        found = run(config_of("marrakech", "dice", "random", games))
        print(f"{games:12,} games {found.to_the_end:7.1f} s {found.megabytes:6.0f} MB")
