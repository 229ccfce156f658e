"""Games a second, for each policy and on more cores."""

import tempfile
import time

import balance
from balance.analysis.comparison import main_scenarios
from balance.config.document import read_document
from balance.config.reading import load
from balance.engine.runner import LARGEST_BATCH
from balance.loading.registry import find_game
from balance.play.batches import play_batch
from balance.progress import Listener

REPEATS = 3


def config_of(game: str, preset: str, policy: str, games: int = 1) -> dict[str, object]:
    return {"game": game, "policy": policy, "games": games, "variants": {preset: {"preset": preset}}}


def timed_run(game: str, preset: str, policy: str, games: int) -> tuple[float, balance.Results]:
    """Processor seconds of a whole run on one core, with every metric but without the report's files."""
    began = time.process_time()
    results = balance.run(config_of(game, preset, policy, games), jobs=1, write=False)
    return time.process_time() - began, results


def batch_rates(game: str, preset: str, policy: str, seconds: float = 1.0) -> tuple[float, float]:
    """Games and turns a second of the batches alone, with their tallies."""
    (scenario,) = main_scenarios(load(read_document(config_of(game, preset, policy))))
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
        rates = {policy: batch_rates(name, preset, policy) for policy in find_game(name).all_policies}
        for policy, (games, turns) in rates.items():
            print(f"{name:10} {preset:10} {policy:8} {games:11,.1f} {turns:12,.0f} {rates['greedy'][1] / turns:21,.2f}")


class _Stopwatch(Listener):
    began = ended = 0.0

    def planned(self, games: int) -> None:
        self.began = self.began or time.perf_counter()

    def first_results(self, results: balance.Results) -> None:
        self.ended = time.perf_counter()


def _seconds_to_table(config: dict[str, object], jobs: int) -> float:
    with tempfile.TemporaryDirectory() as out:
        balance.run(config, jobs=jobs, out=out, listener=(watch := _Stopwatch()))
    return watch.ended - watch.began


def two_cores() -> None:
    print(f"\nTwo cores against one, from the first game to the main table with the store on, the best of {REPEATS}")
    for case in (("china", "house", "greedy", 3_000_000), ("marrakech", "dice", "greedy", 1_500_000)):
        timed_run(*case[:3], 10)
        one, two = map(
            min,
            zip(*([_seconds_to_table(config_of(*case), jobs) for jobs in (1, 2)] for _ in range(REPEATS)), strict=True),
        )
        print(f"{case[0]:10} {case[1]:10} {one:6.2f} s {two:6.2f} s {one / two:6.2f} times")
