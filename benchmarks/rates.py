"""Games a second on one core, through `balance.run`, beside the C yardsticks."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

import balance
from balance.config.experiment import load, read_document
from balance.engine.runner import LARGEST_BATCH
from balance.games.batches import play_batch
from balance.games.registry import find_game
from balance.studies.comparison import main_scenarios

DATA = Path(balance.__file__).parent / "games" / "china" / "data"
REPEATS = 3

# Each with the C program, its arguments before the number of games, and a number that takes some seconds.
AGAINST_C = {
    ("china", "house", "greedy"): ("china_limit", [DATA, "house", "gggg"], 4_000_000),
    ("china", "original", "greedy"): ("china_limit", [DATA, "original", "gggg"], 200_000),
    ("marrakech", "dice", "random"): ("marrakech_limit", ["random"], 5_000_000),
    ("marrakech", "dice", "greedy"): ("marrakech_limit", ["greedy"], 2_000_000),
}


def timed_run(game: str, preset: str, policy: str, games: int, jobs: int = 1) -> tuple[float, balance.Results]:
    """Processor seconds on one core, and wall seconds on more."""
    config = {"game": game, "policy": policy, "games": games, "variants": {preset: {"preset": preset}}}
    clock = time.process_time if jobs == 1 else time.perf_counter
    began = clock()
    results = balance.run(config, jobs=jobs, write=False)
    return clock() - began, results


def batch_rates(game: str, preset: str, policy: str, seconds: float = 1.0) -> tuple[float, float]:
    """Games and turns a second of the batches alone, with their tallies."""
    config = {"game": game, "policy": policy, "variants": {preset: {"preset": preset}}}
    (scenario,) = main_scenarios(load(read_document(config)))
    play_batch(scenario.payload, 0, 1)
    games = turns = 0
    began = time.process_time()
    while (spent := time.process_time() - began) < seconds:
        count = min(games + 1, LARGEST_BATCH // 5)
        turns += int(play_batch(scenario.payload, games, count)["sum.turns"].sum())
        games += count
    return games / spent, turns / spent


def every_policy() -> None:
    print("\nBatches on one core, four players")
    print(f"{'game':10} {'preset':10} {'policy':8} {'games/s':>11} {'turns/s':>12} {'time a turn / greedy':>21}")
    for name, preset in (("china", "house"), ("china", "original"), ("marrakech", "dice"), ("marrakech", "grey")):
        rates = {policy: batch_rates(name, preset, policy) for policy in find_game(name).scripted}
        for policy, (games, turns) in rates.items():
            print(f"{name:10} {preset:10} {policy:8} {games:11,.1f} {turns:12,.0f} {rates['greedy'][1] / turns:21,.2f}")


def against_c(yardsticks: Path) -> None:
    print(f"\nA whole run on one core against C, the best of {REPEATS} taken in turn")
    print(f"{'game':10} {'preset':10} {'policy':8} {'games':>10} {'games/s':>10} {'C games/s':>10} {'time / C':>9}")
    with tempfile.TemporaryDirectory() as scratch:
        for case, (program, arguments, games) in AGAINST_C.items():
            binary = Path(scratch, program)
            subprocess.run(["cc", "-O3", "-march=native", "-o", binary, yardsticks / f"{program}.c"], check=True)
            timed_run(*case, 10)
            ours, theirs = [], []
            for _ in range(REPEATS):
                ours.append(games / timed_run(*case, games)[0])
                output = subprocess.run([binary, *arguments, str(games // 2)], check=True, capture_output=True)
                theirs.append(json.loads(output.stdout)["games_per_second"])
            name, preset, policy = case
            print(
                f"{name:10} {preset:10} {policy:8} {games:10,} {max(ours):10,.0f} {max(theirs):10,.0f} {max(theirs) / max(ours):9.2f}"
            )
