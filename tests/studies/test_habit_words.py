"""The words for a habit, from decisions whose gains are known."""

import numpy as np
import pytest

from balance.games.marrakech.legal import RUG
from balance.house_rules.running.layout import Question
from balance.play.departures import FIRST_READING, Column, Part, readings_of
from balance.play.lessons import UNIT
from balance.studies.exploit.habits import _Decisions
from balance.studies.exploit.info import in_general
from tests.house_rules.support import scenario_in


@pytest.mark.parametrize(
    ("words", "said", "told"),
    [
        ("steps back ({amount})", {}, "steps back"),
        ("steps back ({amount})", {"amount": "2"}, "steps back (2)"),
        ("gives {card} to {rival} ({amount})", {"rival": "player 2"}, "gives a card to player 2"),
        ("robs player {rival}", {}, "makes the move “go on”"),
        ("climbs columns {one} and {other}", {"other": "7"}, "makes the move “go on” (7)"),
    ],
)
def test_a_detail_that_is_left_out_leaves_real_words(words, said, told):
    assert in_general("go_on", words, **said) == told


def test_a_move_made_in_another_way_is_told_by_the_change_that_pays_and_by_when():
    scenario = scenario_in("game: marrakech\nvariants: {ours: dice}")
    names, random = [each.name for each in readings_of(scenario.game)], np.random.default_rng(1)
    games, rounds = 400, 12
    rows = np.zeros((games * rounds, FIRST_READING + 2 * len(names)), np.int64)
    game, turn = np.divmod(np.arange(len(rows)), rounds)
    rows[:, Column.GAME], rows[:, Column.TURN], rows[:, Column.QUESTION] = game + 1, 4 * turn, Question.MOVE
    rows[:, Column.OWN : FIRST_READING] = -1
    for move, side in enumerate((Column.OWN, Column.USUAL)):
        rows[:, side], rows[:, side + Part.KIND] = move, RUG
    in_middle = np.arange(len(rows)) // (2 * rounds) % 2
    rows[:, FIRST_READING + len(names) + names.index("in_middle")] = UNIT * in_middle
    rows[:, FIRST_READING + len(names) + names.index("coins")] = UNIT * random.choice([-1, 2], len(rows))
    rows[:, Column.GAIN] = UNIT * (0.1 * in_middle * (turn < 5) + random.normal(0, 0.05, len(rows)))
    (habit,) = _Decisions(scenario, rows, np.zeros(len(rows), np.int64), games).habits()
    assert (habit.does, habit.usual, habit.pays) == ("lays a rug", "lays a rug", "up to round 6")
    assert habit.leaves == "the number of his cells among the middle nine 0.5 higher"
    assert rows[(habit.game - 1) * rounds + habit.turn // 4, Column.GAIN] > 0.1 * UNIT
