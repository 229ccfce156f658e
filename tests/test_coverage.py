"""Every kind of interval holds the truth at least 93 times in 100, with rare events and with few games."""

import math
from functools import partial

import numpy as np
import pytest
from scipy.stats import binom

from balance.simulation.tallies import in_blocks
from balance.stats.estimate import difference, kappa, ratio, share, share_bounds, weighted_sum, widest_gap
from balance.stats.quantiles import quantile
from balance.stats.shapley import shapley_weights

LEAST = 0.93


def blocks(values):
    return in_blocks(values, 0)[: len(values)]


def share_of(happened):
    return share(blocks(happened), blocks(np.ones(len(happened), int)))


def mean_of(values):
    return ratio(blocks(values), blocks(np.ones(len(values), int)), len(values))


def quantile_of(lengths, q):
    return quantile(np.bincount(lengths), 0, math.inf, q)


def paired_shares(one, other, random, games):
    deal = random.random(games)
    return difference(share_of(deal < one), share_of(deal < other)), one - other


def unpaired_shares(one, other, random, games):
    return difference(share_of(random.random(games) < one), share_of(random.random(games) < other)), one - other


def skewed_mean(random, games):
    return mean_of(random.geometric(0.01, games)), 100


def signed_mean(random, games):
    return mean_of(random.integers(-20, 19, games)), -1


def jackpots(size, chance, random, games):
    return mean_of(size * (random.random(games) < chance)), size * chance


def ratio_of_counts(chance, random, games):
    counts = random.integers(1, 9, games)
    return ratio(blocks(random.binomial(counts, chance)), blocks(counts), games), chance


def paired_means(chance, random, games):
    lengths = random.geometric(0.01, games)
    return difference(mean_of(lengths + random.poisson(chance, games)), mean_of(lengths)), chance


def unpaired_means(random, games):
    return difference(mean_of(random.geometric(0.01, games)), mean_of(random.geometric(0.1, games))), 90


def a_quantile(q, random, games):
    return quantile_of(random.geometric(0.01, games), q), math.ceil(math.log(1 - q, 0.99))


def two_quantiles(q, random, games):
    one, other = (quantile_of(random.geometric(chance, games), q) for chance in (0.01, 0.02))
    return difference(one, other), math.ceil(math.log(1 - q, 0.99)) - math.ceil(math.log(1 - q, 0.98))


def two_medians_on_an_edge(random, games):
    one, other = (quantile_of(40 + 4 * (random.random(games) < chance), 0.5) for chance in (0.501, 0.499))
    return difference(one, other), 4


def gap(chances, random, games):
    return widest_gap((random.multinomial(games, chances) / games).tolist(), games), max(chances) - min(chances)


def two_gaps(random, games):
    (one, first), (other, second) = gap([0.35, 0.25, 0.25, 0.15], random, games), gap([0.25] * 4, random, games)
    return difference(one, other), first - second


def shapley_effect(chances, random, games):
    deal, weights = random.random(games), shapley_weights(2, 0)
    return weighted_sum(weights, [share_of(deal < chance) for chance in chances]), np.dot(weights, chances)


def agreement(decided, chances, random, games):
    first, other = random.choice(len(chances), (2, games), p=chances)
    second, ones = np.where(random.random(games) < decided, first, other), blocks(np.ones(games, int))
    wins = (np.column_stack([blocks(won == seat) for seat in range(len(chances))]) for won in (first, second))
    return kappa(blocks(first == second), ones, ones, *wins), decided


FEW_AND_MANY = (5, 20, 1000)
KINDS = {
    "paired shares": (partial(paired_shares, 0.35, 0.3), FEW_AND_MANY),
    "paired rare shares": (partial(paired_shares, 0.003, 0), (1000, 2000)),
    "unpaired shares": (partial(unpaired_shares, 0.6, 0.3), (1, 2, *FEW_AND_MANY)),
    "unpaired rare shares": (partial(unpaired_shares, 0.004, 0.001), (1000,)),
    "skewed mean": (skewed_mean, (2, *FEW_AND_MANY)),
    "signed mean": (signed_mean, (10, 20)),
    "rare count": (partial(jackpots, 1, 0.002), (100, 1000, 3000)),
    "rare jackpot": (partial(jackpots, 50, 0.004), (1000, 3000)),
    "ratio": (partial(ratio_of_counts, 0.2), FEW_AND_MANY),
    "rare ratio": (partial(ratio_of_counts, 0.001), (20, 1000)),
    "paired means": (partial(paired_means, 0.004), (20, 1000)),
    "unpaired means": (unpaired_means, FEW_AND_MANY),
    "median": (partial(a_quantile, 0.5), FEW_AND_MANY),
    "last of five tables": (partial(a_quantile, 0.5 ** (1 / 5)), FEW_AND_MANY),
    "two medians": (partial(two_quantiles, 0.5), (20, 1000)),
    "two ninth deciles": (partial(two_quantiles, 0.9), (50, 1000)),
    "two medians on an edge": (two_medians_on_an_edge, (1000,)),
    "no gap": (partial(gap, [0.25] * 4), FEW_AND_MANY),
    "no gap of two": (partial(gap, [0.5] * 2), (4, *FEW_AND_MANY)),
    "gap": (partial(gap, [0.35, 0.25, 0.25, 0.15]), FEW_AND_MANY),
    "nearly the whole gap": (partial(gap, [0.997, 0.003]), FEW_AND_MANY),
    "two gaps": (two_gaps, FEW_AND_MANY),
    "Shapley effect": (partial(shapley_effect, [0.2, 0.3, 0.25, 0.6]), (20, 1000)),
    "rare Shapley effect": (partial(shapley_effect, [0, 0.002, 0, 0.005]), (1000,)),
    "kappa": (partial(agreement, 0.3, [0.25] * 4), FEW_AND_MANY),
    "kappa near 1": (partial(agreement, 0.995, [0.5] * 2), (20, 1000)),
    "kappa of a rare winner": (partial(agreement, 0.5, [0.995, 0.005]), (1000,)),
}


def coverage(kind, games, trials):
    random = np.random.default_rng(1)
    found = (KINDS[kind][0](random, games) for _ in range(trials))
    return np.mean([estimate.low - 1e-12 <= truth <= estimate.high + 1e-12 for estimate, truth in found])


@pytest.mark.parametrize("kind", KINDS)
def test_coverage(kind):
    """A short simulation that leaves doubt gives way to a long one."""
    for games in KINDS[kind][1]:
        assert coverage(kind, games, 200) >= 0.96 or coverage(kind, games, 1500) >= LEAST, games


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
