"""Every kind of interval holds the truth at least 93 times in 100, with rare events and with few games."""

import math

import numpy as np
import pytest
from scipy.stats import binom

from balance.stats.estimate import share_bounds
from benchmarks.coverage import KINDS, SLOW, coverage
from benchmarks.known_games import exploit_gain, exploit_result, paired_shares

LEAST = 0.93
CASES = {name: case for kind, cases in KINDS.items() if kind not in SLOW for name, case in cases.items()}


@pytest.mark.parametrize("name", CASES)
@pytest.mark.slow
def test_coverage(name):
    """A short simulation that leaves doubt gives way to a long one."""
    case, sizes = CASES[name]
    for games in sizes:
        assert any(
            coverage(case, games, trials) >= least for trials, least in ((50, 0.98), (250, 0.95), (2000, LEAST))
        ), games


def test_a_share_of_wins_over_all_seats_keeps_to_what_is_possible():
    (result, _truth), (gain, _truth) = (
        case(1, np.random.default_rng(1), 20) for case in (exploit_result, exploit_gain)
    )
    assert 0 <= result.low < result.high == 1
    assert -1 <= gain.low < gain.high <= 1


@pytest.mark.parametrize("games", [1, 2, 5, 20, 100, 1000])
@pytest.mark.parametrize("tables", [1, 5])
def test_exact_coverage_of_a_share_and_of_all_tables_finishing(games, tables):
    counts, chances = np.arange(games + 1), np.geomspace(1e-5, 0.5, 100)
    chances = np.concatenate([chances, 1 - chances])[:, None]
    low, high = np.array([share_bounds(count, games) for count in counts]).T ** tables
    holds = (low <= chances**tables) & (chances**tables <= high)
    assert (binom.pmf(counts, games, chances) * holds).sum(axis=1).min() >= LEAST


def test_many_games_pay_little_for_the_allowances():
    change, _truth = paired_shares(0.35, 0.3, np.random.default_rng(1), 100_000)
    assert change.high - change.low == pytest.approx(2 * 1.96 * math.sqrt(0.05 * 0.95 / 100_000), rel=0.15)
