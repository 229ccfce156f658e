"""How often each stronger policy wins, by the skill study, on a seed that no policy was tuned on."""

import balance

SEED = 20_261_225
CASES = {("china", "house"): 1000, ("marrakech", "dice"): 150}  # with the games in each seat for search
BUDGETS = (25, 400, 1600)  # 400 is the default


def _against(game: str, preset: str, weaker: str, stronger: object, games: int) -> None:
    config = {"game": game, "seed": SEED, "games": 10, "variants": {preset: preset}}
    (row,) = balance.run(
        config | {"skill": {"policies": [weaker, stronger], "games": games}}, write=False
    ).skill.itertuples()
    print(
        f"{game:10} {preset:6} {row.policy:20} against {weaker:8} {row.value:6.1%} ({row.low:.1%} to {row.high:.1%}) of {row.games:,} games"
    )


def ladders() -> None:
    print("\nOne player against three, seats rotated; a fair share is 25%")
    for (game, preset), search_games in CASES.items():
        _against(game, preset, "greedy", "planner", 100_000)
        for budget in BUDGETS:
            _against(game, preset, "planner", {"name": "search", "budget": budget}, search_games)
