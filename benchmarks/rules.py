"""What house rules cost: the wait for a changed formula, and the time of a game."""

import time

from balance.analysis.comparison import main_scenarios
from balance.config.document import read_document
from balance.config.reading import load
from balance.play.batches import play_batch
from benchmarks.command import run
from benchmarks.rates import REPEATS

PRESETS = {"china": "house", "marrakech": "dice"}
RULES = {
    "china": {
        "tail wind": {"if": "rivals_behind = 0", "set": {"steps": "steps + 1"}},
        "knowledge pays": {"when": "answered", "do": {"discard": 1}},
        "typhoon": {"card": {"count": 6}, "do": {"draw": 1, "who": "rivals"}},
        "no cheap exit": {"if": 'PLAYED("any") = cards', "set": {"may_play": 'PLAYED("function") = 0'}},
    },
    "marrakech": {
        "toll cap": {"set": {"toll": "MIN(toll, 5)"}},
        "home market": {"when": "landed", "if": "on_own", "do": {"gain": 2}},
        "poorest pays half": {"if": "coins <= MIN(rivals.coins)", "set": {"toll": "ROUNDUP(toll / 2, 0)"}},
        "mercy": {"if": "rival.rivals_behind = 0", "set": {"may_cover": False}},
    },
}
CHANGING = {"china": ("steps", "MIN(steps + 1, {})"), "marrakech": ("toll", "MIN(toll, {})")}
GAMES = 10_000


def _config(game: str, rules: dict[str, object], policy: str = "greedy") -> dict[str, object]:
    variant = {"preset": PRESETS[game], **dict.fromkeys(rules, True)}
    config = {"game": game, "games": GAMES, "policy": policy, "variants": {"it": variant}}
    return config | ({"house_rules": rules} if rules else {})


def _changed_formula(game: str) -> tuple[float, float]:
    """Seconds of the whole command, plain and with a formula not seen before. The first round warms the cache."""
    value, formula = CHANGING[game]
    rounds = [
        [run(_config(game, rules)).to_the_end for rules in ({}, {"new": {"set": {value: formula.format(3 + number)}}})]
        for number in range(1 + REPEATS)
    ]
    plain, changed = map(min, zip(*rounds[1:], strict=True))
    return plain, changed


def batch(config: dict[str, object]) -> tuple[float, int]:
    """Processor seconds, and turns."""
    (scenario,) = main_scenarios(load(read_document(config)))
    play_batch(scenario.payload, 0, 1)
    began = time.process_time()
    turns = sum(int(play_batch(scenario.payload, GAMES * at, GAMES)["sum.turns"].sum()) for at in range(3))
    return time.process_time() - began, turns


def costs() -> None:
    print(f"\nA changed formula, {GAMES:,} games: seconds of the whole command, the best of {REPEATS}")
    for game in RULES:
        plain, changed = _changed_formula(game)
        print(f"{game:10} plain {plain:5.2f}  changed {changed:5.2f} {changed / plain:6.2f} times")
    print(f"\nWith rules against without, on one core, the best of {REPEATS}: time of a game, and of a turn")
    for game, rules in RULES.items():
        cases = [{name: rule} for name, rule in rules.items()] + [dict(list(rules.items())[:2])]
        for policy in ("greedy", "random"):
            configs = [_config(game, case, policy) for case in ({}, *cases)]
            rounds = [list(map(batch, configs)) for _ in range(REPEATS)]
            (plain, plain_turns), *ruled = map(min, zip(*rounds, strict=True))
            for case, (seconds, turns) in zip(cases, ruled, strict=True):
                ratio = seconds / plain
                print(f"{game:10} {policy:7} {' + '.join(case):28} {ratio:5.2f} {ratio * plain_turns / turns:5.2f}")
