"""What house rules cost: the wait for a changed formula, and the time of a game."""

import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from ruamel.yaml import YAML

from balance.analysis.comparison import main_scenarios
from balance.config.document import read_document
from balance.config.reading import load
from balance.play.batches import play_batch
from benchmarks.command import ROOT, run
from benchmarks.peers import DATA
from benchmarks.rates import REPEATS

PRESETS = {"china": "house", "marrakech": "dice"}
POLICIES = ("greedy", "random")
GOES_WITH = {"jackpot": "tolls into a pot"}
CHANGING = {"china": ("steps", "MIN(steps + 1, {})"), "marrakech": ("toll", "MIN(toll, {})")}
GAMES = 10_000
ROUNDS = 7


def _config(game: str, rules: dict[str, object], policy: str = "greedy", **options: object) -> dict[str, object]:
    variant = {"preset": PRESETS[game], **dict.fromkeys(rules, True), **options}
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


def _own_map(folder: str) -> str:
    """With the columns that the cookbook asks for: an airport in every fourth province, and regions of five."""
    header, *rows = (DATA / "china-map.csv").read_text("utf-8").splitlines()
    rows = [f"{row},{'no' if at % 4 else 'yes'},region {at // 5}" for at, row in enumerate(rows)]
    (path := Path(folder, "map.csv")).write_text("\n".join([f"{header},airport,region", *rows]), "utf-8")
    return str(path)


def _cookbook(folder: str) -> Iterator[tuple[str, str, dict[str, object], dict[str, object]]]:
    """Each rule's game and name, the rules to turn on for it, and the options that it needs."""
    with_map: dict[str, object] = {"map_file": _own_map(folder)}
    needs = {"teamwork": {"teams": [[1, 3], [2, 4]]}, "airports": with_map, "grand tour": with_map}
    blocks = re.findall(
        r"^```yaml.*\n((?:.*\n)*?)```", (ROOT / "docs" / "cookbook.md").read_text("utf-8"), re.MULTILINE
    )
    for block in map(YAML(typ="safe").load, blocks):
        for name in (rules := block["house_rules"]):
            on = {each: rules[each] for each in (GOES_WITH.get(name, name), name)}
            yield block["game"], name, on, needs.get(name, {})


def _turn_against_plain(game: str, rules: dict[str, object], policy: str, options: dict[str, object]) -> float:
    """The two take turns, a batch each."""
    configs = [_config(game, each, policy, **options) for each in ({}, rules)]
    payloads = [main_scenarios(load(read_document(config)))[0].payload for config in configs]

    def seconds_a_turn(payload: bytes) -> float:
        began = time.process_time()
        turns = int(play_batch(payload, 0, GAMES)["sum.turns"].sum())
        return (time.process_time() - began) / turns

    plain, ruled = map(min, zip(*([*map(seconds_a_turn, payloads)] for _ in range(ROUNDS)), strict=True))
    return ruled / plain


def turns() -> None:
    print(f"\nA turn with each rule of the cookbook over a plain one, on one core, the best of {ROUNDS}")
    print(f"{'game':10} {POLICIES[0]:>6} {POLICIES[1]:>6}")
    found = []
    with tempfile.TemporaryDirectory() as folder:
        for game, name, rules, options in _cookbook(folder):
            found.append(ratios := [_turn_against_plain(game, rules, policy, options) for policy in POLICIES])
            print(f"{game:10} {ratios[0]:6.2f} {ratios[1]:6.2f}  {name}", flush=True)
    for policy, column in zip(POLICIES, zip(*found, strict=True), strict=True):
        within = [sum(round(ratio, 2) <= aim for ratio in column) for aim in (1.5, 2)]
        print(
            f"{policy}: median {statistics.median(column):.2f}, most {max(column):.2f};"
            f" of {len(column)} rules, {within[0]} are within 1.5 and {within[1]} within 2"
        )


def changed_formula() -> None:
    print(f"\nA changed formula, {GAMES:,} games: seconds of the whole command, the best of {REPEATS}")
    for game in PRESETS:
        plain, changed = _changed_formula(game)
        print(f"{game:10} plain {plain:5.2f}  changed {changed:5.2f} {changed / plain:6.2f} times")
