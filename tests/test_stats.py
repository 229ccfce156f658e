import math

import numpy as np
import pytest
from scipy.stats import binom

from balance.stats.estimate import difference, ratio, share, widest_gap, wilson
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


def test_shares_with_no_spread_take_newcombes_interval():
    every = share(np.full(100, 10), np.full(100, 10))
    change = difference(every, every)
    assert (change.value, change.high) == (0, pytest.approx(1 - wilson(1000, 1000)[0]))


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


def in_blocks(values):
    return values.reshape(-1, 100).sum(axis=0)


def experiments(random):
    """Each estimator once, on 1,000 games, with the truth that it aims at."""
    games, deal = np.full(100, 10), random.random(1000)
    lengths = random.geometric(0.001, 1000)
    cut = lengths > 1000
    counts = random.integers(1, 9, 1000)
    paired = share(in_blocks(deal < 0.35), games), share(in_blocks(deal < 0.3), games)
    return {
        "share": (paired[1], 0.3),
        "paired difference": (difference(*paired), 0.05),
        "mean": (ratio(in_blocks(lengths), games, 1000), 1000),
        "ratio": (ratio(in_blocks(random.binomial(counts, 0.2)), in_blocks(counts), 1000), 0.2),
        "censored median": (quantile(np.bincount(lengths[~cut]), int(cut.sum()), 1000, 0.5), 693),
        "gap": (widest_gap((random.multinomial(1000, [0.35, 0.25, 0.25, 0.15]) / 1000).tolist(), 1000), 0.2),
        "no gap": (widest_gap((random.multinomial(1000, [0.25] * 4) / 1000).tolist(), 1000), 0),
    }


def test_intervals_cover_the_truth_about_95_times_in_100():
    random = np.random.default_rng(1)
    trials = [experiments(random) for _ in range(1500)]
    for name in trials[0]:
        covered = np.mean([trial[name][0].low <= trial[name][1] <= trial[name][0].high for trial in trials])
        assert 0.935 <= covered <= (0.985 if "gap" in name else 0.968), name


def test_shared_deals_narrow_a_difference():
    change, _ = experiments(np.random.default_rng(2))["paired difference"]
    independent = difference(one_block(350, 1000), one_block(300, 1000))
    assert change.high - change.low < 0.5 * (independent.high - independent.low)
