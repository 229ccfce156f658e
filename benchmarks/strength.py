"""How often each stronger policy wins, by the skill study, on a seed that no policy was tuned on; and what search costs."""

import time
from pathlib import Path

import balance
from balance.analysis.comparison import main_scenarios
from balance.config.document import read_document
from balance.config.reading import load
from balance.play.batches import play_batch

SEED = 20_261_225
# For search, each budget with its games in each seat. 400 is the default budget.
CASES = {
    ("china", "house"): {100: 1000, 400: 1500, 1600: 500},
    ("marrakech", "dice"): {100: 500, 400: 800, 1600: 200},
}
PIG = Path(__file__).parents[1] / "tests" / "faults" / "search-below-script" / "game.py"
PIG_BUDGETS = (1, 4, 25, 100, 400)
TIMED_SEARCH_GAMES, TIMED_PLANNER_GAMES = 40, 10_000  # in each seat


def _against(game: str, preset: str, weaker: str, stronger: object, games: int, players: int = 4) -> None:
    config = {"game": game, "seed": SEED, "games": 10, "players": players, "variants": {preset: preset}}
    (row,) = balance.run(
        config | {"skill": {"policies": [weaker, stronger], "games": games}}, write=False
    ).skill.itertuples()
    print(
        f"{preset:8} {row.policy:20} against {weaker:8} {row.value:6.1%} ({row.low:.1%} to {row.high:.1%}) of {row.games:,} games"
    )


def _seconds_a_game(game: str, preset: str, policy: object, games: int) -> float:
    """Of the processor, for one such player among three planners, in each seat in turn."""
    spent = 0.0
    for seat in range(4):
        seats = [policy if at == seat else "planner" for at in range(4)]
        config = {"game": game, "seed": SEED, "seats": seats, "variants": {preset: preset}}
        (scenario,) = main_scenarios(load(read_document(config)))
        play_batch(scenario.payload, 0, 1)
        began = time.process_time()
        play_batch(scenario.payload, seat * games, games)
        spent += time.process_time() - began
    return spent / (4 * games)


def ladders() -> None:
    for (game, preset), budgets in CASES.items():
        print(f"\n{game}: one player against three, seats rotated; a fair share is 25%")
        _against(game, preset, "greedy", "planner", 100_000)
        for budget, games in budgets.items():
            search = {"name": "search", "budget": budget}
            _against(game, preset, "planner", search, games)
            seconds = _seconds_a_game(game, preset, search, TIMED_SEARCH_GAMES)
            usual = _seconds_a_game(game, preset, "planner", TIMED_PLANNER_GAMES)
            print(f"{'':8} {1000 * seconds:.1f} ms a game, or {seconds / usual:,.0f} times a game of four planners")
    print("\nPig: one player against one; a fair share is 50%")
    for budget in PIG_BUDGETS:
        _against(str(PIG), "standard", "greedy", {"name": "search", "budget": budget}, 3000, players=2)
