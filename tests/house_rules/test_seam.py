"""What holds where house rules meet a game's turns, in every example and every shape of game."""

from pathlib import Path

import numpy as np
import pytest

import balance.examples
from balance.kit.bits import count, has
from balance.kit.state import FINISHED
from balance.play.simulator import Simulator
from balance.replays.story import Replay
from tests.house_rules.shapes import SHAPES, game_of, play, scenario_of

TEAMS = {"teams": [[1, 3], [2, 4]]}
GAMES = [*SHAPES, "teams", *balance.examples.EXAMPLES]


def scenarios(folder, name, rule):
    """Without the rule, and with it."""
    if example := balance.examples.EXAMPLES.get(name):
        game, more = str(Path(balance.examples.__file__).with_name(f"{name}.py")), {"players": example.players}
    else:
        game, more = game_of(folder, name if name in SHAPES else "usual"), {} if name in SHAPES else TEAMS
    return scenario_of(game, **more), scenario_of(game, rule, **more)


def rows(scenario, games, compiled=False):
    return {name: column.tolist() for name, column in Simulator(scenario, compiled=compiled).play(0, games).items()}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    "rule",
    [
        {"when": "turn_start", "if": "round > 9999", "do": {"win": True}},
        {"when": "turn_end", "do": {"win": "CHANCE(0%)"}},
        {"when": "turn_end", "optional": True, "seconds": 0},
    ],
    ids=["never holds", "never granted", "asks, and does nothing"],
)
@pytest.mark.slow
def test_a_rule_that_does_nothing_changes_no_game(tmp_path, name, rule):
    plain, ruled = scenarios(tmp_path, name, rule)
    if ruled.seats[0].policy == "random":  # whose toss of a coin would use up some of its luck
        ruled = scenarios(tmp_path, name, rule | {"optional": False})[1]
    games = 12 if name in SHAPES else 2
    assert rows(ruled, games) == rows(plain, games)


@pytest.mark.parametrize(
    "name", [name for name, holes in SHAPES.items() if "simultaneous" not in holes.get("more", "")]
)
def test_nor_does_one_that_would_change_the_order(tmp_path, name):
    rule = {"when": "turn_end", "if": "round > 9999", "do": [{"skip": 1, "who": "next"}, {"reverse": True}]}
    plain, ruled = scenarios(tmp_path, name, rule)
    assert rows(ruled, 12) == rows(plain, 12)


@pytest.mark.parametrize("name", GAMES)
def test_nothing_acts_once_the_game_is_over(tmp_path, name):
    _plain, ruled = scenarios(tmp_path, name, {"when": "turn_end", "seconds": 0})
    replay = Replay(ruled, 1, "a")
    *turns, last = replay.turns(pictured=False)
    acts = [sum(each.event.name == "house_rule" for each in turn.happenings) for turn in (*turns, last)]
    assert sum(acts[:-1]) > 0
    assert acts[-1] == 0 or replay.state.ending != FINISHED


@pytest.mark.parametrize("shape", ["usual", "to the right", "sealed"])
def test_nor_does_a_moment_of_the_winning_move(tmp_path, shape):
    rule = {"when": "scored", "if": "points >= 20", "do": {"gain": -20}}
    plain, ruled = scenarios(tmp_path, shape, rule)
    assert rows(ruled, 12) == rows(plain, 12)


@pytest.mark.parametrize(
    "rule",
    [
        {"when": "turn_start", "if": "points >= 6", "do": {"win": True}},
        {"when": "scored", "if": "points >= 6", "do": {"win": True}},
        {"when": "turn_end", "if": "round = 2", "do": {"gain": "points"}},
        {"when": "turn_end", "if": "round = 4", "do": {"gain": "MAX(rivals.points)"}},
        {"when": "turn_start", "if": "rivals_ahead = 0", "do": {"pay": 3, "to": "last"}},
    ],
)
def test_a_symmetric_game_stays_so_under_a_symmetric_rule(tmp_path, rule):
    winners = rows(scenario_of(game_of(tmp_path, "sealed"), rule, players=3), 300)["winners"]
    shares = np.array([[has(each, seat) / count(each) for seat in range(3)] for each in winners])
    assert np.all(abs(shares.mean(axis=0) - 1 / 3) < 3.5 * shares.std(axis=0) / np.sqrt(len(winners)))


@pytest.mark.parametrize("shape", ["usual", "to the right", "given order", "co-operative", "begin_turn"])
@pytest.mark.parametrize(
    ("effect", "condition", "turns"),
    [
        ({"play_again": True}, "seat = 1", [1, 6]),
        ({"play_again": "round > 1"}, "seat = 1", [5, 10]),
        ({"gain": 0, "until": "round < 3"}, "AND(seat = 1, round < 4)", [9]),
        ({"pay": 1, "to": "leader"}, "AND(seat = 1, round = 1)", []),
    ],
)
def test_an_effect_that_is_not_granted_uses_no_limit_and_is_no_act(tmp_path, shape, effect, condition, turns):
    records = play(game_of(tmp_path, shape), {"when": "turn_end", "if": condition, "limit": 2, "do": effect})
    assert [each["turn"] for each in records if each["event"] == "house_rule"] == turns


@pytest.mark.slow
def test_compiling_changes_nothing(tmp_path):
    game = game_of(tmp_path, "given order", more="begin_turn=draw", compiled=True)
    steps = [{"play_again": "CHANCE(20%)"}, {"skip": "DIE(2) - 1", "who": "next"}, {"reverse": "CHANCE(30%)"}]
    for optional in (False, True):
        scenario = scenario_of(game, {"when": "turn_end", "optional": optional, "do": steps})
        assert rows(scenario, 20, compiled=True) == rows(scenario, 20)
