"""One seat plays otherwise than the rest."""

import math
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

from balance.analysis.one_seat import against_fair_share, compared, in_each_seat, paired_gain, verdict_on
from balance.analysis.sample import Sample
from balance.kit.metrics import PAYOFF_UNIT
from balance.kit.state import WHOLE_WIN
from balance.play.scenario import Seat
from balance.stats.estimate import share

GAMES = np.full(100, 10)  # in each block


def sample(payoff=False, names_winners=True, **blocks):
    scenario = SimpleNamespace(game=SimpleNamespace(payoff=payoff))
    blocks |= {"sum.with_winner": GAMES}
    made = SimpleNamespace(scenario=scenario, names_winners=names_winners, games=1000, blocks=blocks.get)
    made.wins = partial(Sample.wins, made)
    return made


def test_he_takes_each_seat_in_turn_or_each_whole_team():
    def tables(*more):
        return ["".join(seat.policy for seat in each.seats) for each in in_each_seat(Seat("X"), Seat("o"), *more)]

    assert tables(3) == ["Xoo", "oXo", "ooX"]
    assert tables(4, [[0, 2], [1, 3]]) == ["XoXo", "oXoX"]


@pytest.mark.parametrize(("first", "second", "step"), [(9, 5, "up"), (8, 2, "unclear"), (6, 1, "down")])
def test_a_seat_that_favours_anyone_is_no_gain(first, second, step):
    in_first, in_second = (
        sample(wins=WHOLE_WIN * np.tile(wins, (100, 1))) for wins in ([first, 10 - first], [10 - second, second])
    )
    found = against_fair_share([in_first, in_second], [[0], [1]])
    assert (found.usual.value, found.step) == (0.5, step)
    assert found.gain.value == pytest.approx((first + second) / 20 - 0.5)


def test_a_gain_is_the_result_less_the_usual_one():
    found = compared(share(GAMES * 0.7, GAMES), share(GAMES * 0.4, GAMES))
    assert (found.gain.value, found.step) == (pytest.approx(0.3), "up")


def test_a_paired_gain_is_in_wins_or_in_payoff_and_needs_one_of_them():
    assert paired_gain(sample(), GAMES * WHOLE_WIN / 5, GAMES).value == pytest.approx(0.2)
    assert paired_gain(sample(payoff=True), GAMES * PAYOFF_UNIT * -3, GAMES).value == pytest.approx(-3)
    unknown = paired_gain(sample(names_winners=False), GAMES, GAMES)
    assert math.isnan(unknown.value) and verdict_on(unknown, 1, "helps", "hurts") == "not_measured"


def test_a_verdict_allows_for_the_number_of_gains_compared():
    gain = paired_gain(sample(), WHOLE_WIN * np.tile([5, -3], 50), GAMES)
    assert [verdict_on(gain, among, "helps", "hurts") for among in (1, 100)] == ["helps", "unclear"]
