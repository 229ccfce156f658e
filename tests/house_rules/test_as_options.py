"""A rule in a config: its key, its replays, its faults, and what search makes of it."""

from pathlib import Path

import pytest

import balance
from balance.errors import BalanceError
from balance.games.china.map import SHIPPED_MAP
from balance.play.scenario import Seat
from balance.play.simulator import Simulator
from balance.replays.story import Replay
from tests.games.china_table import Dealt
from tests.games.table import rows_of, scenario_of
from tests.house_rules.support import named, probe, scenario_in

CONFIG = """
game: china
house_rules:
  tail wind:
    text: Move {bonus} further.
    with: {bonus: 1}
    set: {steps: steps + bonus + HOLDS("wall")}
  typhoon: {card: {count: 6}, do: {skip: 1, who: rival}}
  wall: {card: 2, counters: {stamps: 0}, do: {stamps: 1}}
variants:
  plain: house
  ours: {preset: house, tail wind: true, typhoon: true}
"""


def test_a_rule_that_is_off_changes_no_key():
    assert scenario_in(CONFIG, "plain").key == scenario_in("game: china", "house").key
    assert scenario_in(CONFIG).key == scenario_in(CONFIG.replace("  wall:", "  # wall:")).key


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("tail wind", "順風", True),
        ("typhoon", "storm", True),
        ("bonus", "extra", True),
        ("further", "more", True),
        ("bonus: 1", "bonus: 2", False),
        ("typhoon: true", "typhoon: true, typhoon.count: 5", False),
        ("typhoon: true", "typhoon: true, tail wind.bonus: 50%", False),
        ("who: rival", "who: next", False),
    ],
)
def test_a_key_digests_what_rules_do_and_not_their_words(old, new, is_same):
    assert (scenario_in(CONFIG).key == scenario_in(CONFIG.replace(old, new)).key) == is_same


@pytest.mark.parametrize(("name", "preset"), [("china", "house"), ("marrakech", "dice"), ("marrakech", "grey")])
def test_rules_that_change_nothing_leave_the_same_games(name, preset):
    rules = named([probe("turn_start", "CHANCE(50%)"), probe("turn_end"), "set: {steps: steps}"])
    plain, ruled = (scenario_of(name, preset, policy="greedy", house_rules=each) for each in (None, rules))
    assert rows_of(plain, 3).tolist() == rows_of(ruled, 3).tolist()


def test_a_replay_tells_each_act_in_the_words_of_the_rule():
    rules = {"tip": {"text": "Take {n} coins.", "with": {"n": 2}, "when": "laid", "limit": 1, "do": {"gain": "n"}}}
    scenario = scenario_of("marrakech", rugs=2, house_rules=rules | {"far": {"set": {"steps": "steps + 1"}}})
    lines, simulator = list(Replay(scenario, 1, "ours").lines()), Simulator(scenario, compiled=False)
    simulator.play(0, 1)
    told = [sum(words in line for line in lines) for words in ("Take 2 coins.", "far")]
    assert told == simulator.acts()["acts.times"].sum(axis=0).tolist() == [4, 8]


@pytest.mark.parametrize("formula", ["1 / (3 - round)", "MOD(1, 3 - round)", "CHOOSE(round, 1, 2)", "DIE(3 - round)"])
def test_a_formula_that_fails_names_its_rule_and_the_game_to_replay(formula, tmp_path):
    text = (
        f"game: marrakech\nhouse_rules: {{oops: {{set: {{steps: '{formula}'}}}}}}\nvariants: {{ours: {{oops: true}}}}"
    )
    (path := tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(BalanceError, match=r'(?s)"oops".*balance replay.*--game 7'):
        balance.replay(path, game=7)


def test_formulas_read_columns_that_a_user_adds_to_the_map(tmp_path):
    titles = ["province", "rail", "port", "land_neighbours", "sea_neighbours"]
    added = {
        "tibet": "yes,3.5,West",
        "hunan": "yes,1,West",
        "hainan": "no,9,West",
        "jilin": "是,4,",
        "anhui": "yes,4,East",
    }
    rows = [
        ",".join([*(row.cells[title] for title in titles), added.get(row.cells["province"], ",,")])
        for row in SHIPPED_MAP.rows
    ]
    (tmp_path / "map.csv").write_text("\n".join([",".join([*titles, "Airport,海拔,region"]), *rows]), encoding="utf-8")
    text = """
game: china
house_rules:
  airports:
    set:
      may_ride: AND(destination.airport, 目的地.海拔 > 2, OR(destination.region = "west", destination.region = ""))
variants: {ours: {airports: true, map_file: map.csv}}
"""
    table = Dealt(scenario_in(text, path=Path(tmp_path, "mine.yaml")))
    reach = table.state.rules.provinces[table.provinces.index("hong_kong")].reach[2]
    assert {name for at, name in enumerate(table.provinces) if reach >> at & 1} == {"tibet", "jilin"}


@pytest.mark.slow
def test_search_declines_a_harmful_rule_and_takes_a_helpful_one():
    rules = named(f"when: laid, if: seat = 1, optional: true, do: {{gain: {coins}}}" for coins in (-25, 3))
    seats = [Seat("search", budget=24), Seat("greedy")]
    simulator = Simulator(scenario_of("marrakech", policy=seats, rugs=1, coins=[30, 33], house_rules=rules), False)
    simulator.play(0, 4)
    harmful, helpful = simulator.acts()["acts.times"].sum(axis=0)
    assert harmful == 0 and helpful >= 3


def test_a_replay_puts_each_act_and_each_lost_turn_in_its_own_turn():
    rules = named([probe("turn_start"), "when: laid, if: seat = 1, limit: 1, do: {skip: 1, who: next}"])
    records = list(Replay(scenario_of("marrakech", rugs=1, house_rules=rules), 1, "ours").records())
    ends = [(each["turn"], each["seat"]) for each in records if each["event"] == "turn_end"]
    assert ends == [(1, 1), (2, 2), (3, 3), (4, 4), (5, 2)]
    assert [(each["turn"], each["seat"]) for each in records if each.get("rule") == "r0"] == [ends[0], *ends[2:]]
