import math

import numpy as np
import pytest
from scipy.stats import binom

from balance.stats.estimate import difference, ratio, share, wilson
from balance.stats.quantiles import quantile
from tests.support import shared_cases


def one_block(successes, trials):
    return share(np.array([successes]), np.array([trials]))


def test_published_wilson_and_newcombe_intervals():
    cases = shared_cases("wilson-intervals.json")
    for case in cases["single"]:
        assert wilson(case["successes"], case["n"]) == pytest.approx((case["low"], case["high"]), abs=5e-5)
    for case in cases["difference"]:
        found = difference(one_block(*case["a"]), one_block(*case["b"]))
        assert (found.low, found.high) == pytest.approx((case["low"], case["high"]), abs=5e-5)


def test_shares_that_never_differed_still_may():
    every = share(np.full(100, 10), np.full(100, 10))
    change = difference(every, every)
    assert (change.value, -change.low, change.high) == pytest.approx((0, 0.00384, 0.00384), abs=1e-5)


def test_a_mean_that_was_never_negative_has_no_negative_bound():
    games, once = np.full(100, 10), np.array([50] + [0] * 99)
    assert ratio(once, games, 1000).low == 0
    assert ratio(once - np.roll(once, 1), games, 1000).low < 0
    never = ratio(0 * once, games, 1000)
    assert (never.value, never.low, never.high) == pytest.approx((0, 0, 0.00384), abs=1e-5)


def test_samples_of_different_sizes_can_be_compared():
    change = difference(*(ratio(np.arange(games), np.ones(games), games) for games in (20, 17)))
    assert change.value == 1.5
    assert -math.inf < change.low < 1.5 < change.high < math.inf


def test_quantile_interval_is_from_order_statistics():
    found = quantile(np.array([0] + [1] * 100), 0, math.inf, 0.5)
    assert (found.value, found.low, found.high) == (50, binom.ppf(0.025, 100, 0.5), binom.ppf(0.975, 100, 0.5) + 1)


def test_a_quantile_among_censored_games_is_a_bound():
    found = quantile(np.array([0, 0, 0, 200]), 800, 180, 0.5)
    assert math.isnan(found.value)
    assert (found.low, found.high, found.games) == (180, math.inf, 1000)


def test_a_length_past_the_earliest_cut_is_not_trusted():
    counts = np.zeros(51, int)
    counts[50] = 900
    assert math.isnan(quantile(counts, 100, 40, 0.5).value)
    assert quantile(counts, 100, 60, 0.5).value == 50


def test_a_difference_from_a_bound_is_a_bound():
    change = difference(quantile(np.array([0, 0, 1000]), 0, 180, 0.5), quantile(np.array([0]), 1000, 180, 0.5))
    assert math.isnan(change.value)
    assert (change.low, change.high) == (-math.inf, -178)


def test_shared_deals_narrow_a_difference():
    deals = np.random.default_rng(2).random((10, 100))
    change = difference(*(share((deals < chance).sum(axis=0), np.full(100, 10)) for chance in (0.35, 0.3)))
    independent = difference(one_block(350, 1000), one_block(300, 1000))
    assert change.high - change.low < 0.5 * (independent.high - independent.low)
