"""Whole runs on one core, beside tuned C programs and OpenSpiel."""

import json
import re
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import balance
from balance.analysis.comparison import main_scenarios
from balance.config.document import read_document
from balance.config.reading import load
from balance.play.simulator import Simulator
from benchmarks.rates import REPEATS, config_of, timed_run

DATA = Path(balance.__file__).parent / "games" / "china" / "data"
UNIT_GAMES = 700_000

# Each with the C program, its arguments before the number of games, and a number that takes some seconds.
AGAINST_C = {
    ("china", "house", "greedy"): ("china_limit", [DATA, "house", "gggg"], 4_000_000),
    ("china", "original", "greedy"): ("china_limit", [DATA, "original", "gggg"], 200_000),
    ("marrakech", "dice", "random"): ("marrakech_limit", ["random"], 5_000_000),
    ("marrakech", "dice", "greedy"): ("marrakech_limit", ["greedy"], 2_000_000),
}


def _built(yardsticks: Path, program: str, folder: str) -> Path:
    binary = Path(folder, program)
    subprocess.run(["cc", "-O3", "-march=native", "-o", binary, yardsticks / f"{program}.c"], check=True)
    return binary


def _games_a_second(binary: Path, arguments: list[object], games: int) -> float:
    output = subprocess.run([binary, *arguments, str(games)], check=True, capture_output=True)
    return json.loads(output.stdout)["games_per_second"]


def unit_seconds(yardsticks: Path) -> float:
    """What waits are measured in, so that they compare between machines."""
    program, arguments, _games = AGAINST_C["china", "house", "greedy"]
    with tempfile.TemporaryDirectory() as scratch:
        binary = _built(yardsticks, program, scratch)
        seconds = UNIT_GAMES / max(_games_a_second(binary, arguments, UNIT_GAMES) for _ in range(REPEATS))
    print(f"\nA unit is C's time for {UNIT_GAMES:,} house games, the best of {REPEATS}: {seconds:.2f} s")
    return seconds


def against_c(yardsticks: Path) -> None:
    print(f"\nA whole run on one core against C, the best of {REPEATS} taken in turn")
    print(f"{'game':10} {'preset':10} {'policy':8} {'games':>10} {'games/s':>10} {'C games/s':>10} {'time / C':>9}")
    with tempfile.TemporaryDirectory() as scratch:
        for case, (program, arguments, games) in AGAINST_C.items():
            binary = _built(yardsticks, program, scratch)
            timed_run(*case, 10)
            ours, theirs = [], []
            for _ in range(REPEATS):
                ours.append(games / timed_run(*case, games)[0])
                theirs.append(_games_a_second(binary, arguments, games // 2))
            name, preset, policy = case
            print(
                f"{name:10} {preset:10} {policy:8} {games:10,} {max(ours):10,.0f} {max(theirs):10,.0f} {max(theirs) / max(ours):9.2f}"
            )


def _moves_a_game(policy: str, games: int = 5000) -> float:
    """A decision is a move, forced or not, as OpenSpiel's are counted. They come from a sample that is not timed."""
    (scenario,) = main_scenarios(load(read_document(config_of("china", "house", policy))))
    simulator, moves = Simulator(scenario, compiled=True, turns_to_trace=10**9), 0
    for index in range(games):
        simulator.play(index, 1)
        moves += len(simulator.moves)
    return moves / games


def against_openspiel(yardsticks: Path) -> None:
    if not find_spec("pyspiel"):
        print('\nFor the ratio to OpenSpiel, install it: pip install -e ".[bench]"')
        return
    printed = subprocess.run(
        [sys.executable, yardsticks / "openspiel_rate.py", "0.5"], check=True, capture_output=True, text=True
    ).stdout
    theirs = max(int(rate.replace(",", "")) for rate in re.findall(r"evaluate_bots.* ([\d,]+) decisions/s", printed))
    print(f"\nAgainst the fastest setting of OpenSpiel's crazy_eights with C++ bots: {theirs:,} decisions/s")
    for policy in ("random", "greedy"):
        timed_run("china", "house", policy, 10)
        seconds, _results = timed_run("china", "house", policy, games := 2_000_000)
        ours = games * _moves_a_game(policy) / seconds
        print(f"china house {policy:8} {ours:12,.0f} decisions/s {ours / theirs:6.1f} times")
