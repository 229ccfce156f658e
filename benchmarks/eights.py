"""The example crazy_eights beside OpenSpiel's, with random players on one core."""

import time
from importlib.util import find_spec
from pathlib import Path

import balance
from balance import examples
from benchmarks.rates import REPEATS

PLAYERS = 4
OUR_GAMES, THEIR_GAMES = 500_000, 5000


def _ours(games: int) -> tuple[float, float]:
    """Games and decisions a second of a whole run. Each turn is one decision, forced or not."""
    game = str(Path(examples.__file__).with_name("crazy_eights.py"))
    config = {"game": game, "players": PLAYERS, "policy": "random", "games": games, "variants": {"standard": {}}}
    began = time.process_time()
    summary = balance.run(config, jobs=1, write=False).summary
    rate = games / (time.process_time() - began)
    return rate, rate * summary.set_index("metric").value["turns_played_mean"]


def _theirs(games: int) -> tuple[float, float]:
    """The deal, the bots and the loop all run in C++. Decisions are counted in a sample that is not timed."""
    import pyspiel

    game = pyspiel.load_game("crazy_eights", {"players": PLAYERS, "reshuffle": True})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(PLAYERS)]
    began = time.process_time()
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    rate = games / (time.process_time() - began)
    decisions, sample = 0, games // 10
    for seed in range(sample):
        pyspiel.evaluate_bots(state := game.new_initial_state(), bots, seed)
        decisions += sum(step.player >= 0 for step in state.full_history())
    return rate, rate * decisions / sample


def against_openspiel() -> None:
    print(f"\nCrazy Eights, {PLAYERS} random players on one core, the best of {REPEATS} taken in turn")
    _ours(10)
    has_peer = find_spec("pyspiel")
    runs = [(_ours(OUR_GAMES), _theirs(THEIR_GAMES) if has_peer else (0, 0)) for _ in range(REPEATS)]
    ours, theirs = map(max, zip(*runs, strict=True))
    print(f"{'':10} {'games/s':>10} {'decisions/s':>12}")
    print(f"{'balance':10} {ours[0]:10,.0f} {ours[1]:12,.0f}")
    if not has_peer:
        print('For the ratio to OpenSpiel, install it: pip install -e ".[bench]"')
        return
    print(f"{'OpenSpiel':10} {theirs[0]:10,.0f} {theirs[1]:12,.0f}")
    print(f"{'ratio':10} {ours[0] / theirs[0]:10.1f} {ours[1] / theirs[1]:12.1f}")
    print("The rules differ: OpenSpiel's players may draw by choice, and name a suit in a decision of its own.")
