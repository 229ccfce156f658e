"""How often each stronger policy wins, by the skill study, on a seed that no policy was tuned on."""

from pathlib import Path

import balance

SEED = 20_261_225
# For search, each budget with its games in each seat. 400 is the default budget.
CASES = {("china", "house"): {25: 1000, 400: 400}, ("marrakech", "dice"): {25: 1000, 400: 150}}
PIG = Path(__file__).parents[1] / "tests" / "faults" / "search-below-script" / "game.py"
PIG_BUDGETS = (1, 4, 25, 100, 400)


def _against(game: str, preset: str, weaker: str, stronger: object, games: int, players: int = 4) -> None:
    config = {"game": game, "seed": SEED, "games": 10, "players": players, "variants": {preset: preset}}
    (row,) = balance.run(
        config | {"skill": {"policies": [weaker, stronger], "games": games}}, write=False
    ).skill.itertuples()
    print(
        f"{preset:8} {row.policy:20} against {weaker:8} {row.value:6.1%} ({row.low:.1%} to {row.high:.1%}) of {row.games:,} games"
    )


def ladders() -> None:
    for (game, preset), budgets in CASES.items():
        print(f"\n{game}: one player against three, seats rotated; a fair share is 25%")
        _against(game, preset, "greedy", "planner", 100_000)
        for budget, games in budgets.items():
            _against(game, preset, "planner", {"name": "search", "budget": budget}, games)
    print("\nPig: one player against one; a fair share is 50%")
    for budget in PIG_BUDGETS:
        _against(str(PIG), "standard", "greedy", {"name": "search", "budget": budget}, 1000, players=2)
