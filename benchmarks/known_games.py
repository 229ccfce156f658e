"""Games whose answers are known, drawn with NumPy and passed through the product's estimators.

Each function takes a generator and a number of games, and gives an estimate and the truth.
"""

import math
from itertools import product
from types import SimpleNamespace

import numpy as np

from balance.analysis.one_seat import against_fair_share
from balance.kit.state import WHOLE_WIN
from balance.play.tallies import in_blocks
from balance.play.timeline import GAMES_AT_ONCE
from balance.stats.estimate import (
    Estimate,
    difference,
    kappa,
    ratio,
    share,
    signed_ratio,
    weighted_sum,
    widest_gap,
    within,
)
from balance.stats.pace import Observed, fit_pace
from balance.stats.quantiles import quantile
from balance.stats.shapley import shapley_weights
from balance.studies.chances import measured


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


def a_share(chance, random, games):
    return share_of(random.random(games) < chance), chance


def count_in_slices(random, games):
    """Figures by card and by kind of move have a block for each slice of traced games."""
    slices = np.arange(games) // GAMES_AT_ONCE
    return ratio(np.bincount(slices, random.poisson(0.7, games)), np.bincount(slices), games), 0.7


def censored_median(random, games):
    """The horizon comes just after the median."""
    lengths = random.geometric(0.01, games)
    ended = lengths[lengths <= 75]
    return quantile(np.bincount(ended), games - len(ended), 75, 0.5), 69


def _first_of_five(measure, truth):
    """The first option changes the luck as well as the figure. The others change nothing, as many do."""
    without, with_it = measure(False), measure(True)
    worth = [with_it if coalition & 1 else without for coalition in range(32)]
    return weighted_sum(shapley_weights(5, 0), worth), truth


def shapley_of_a_median(random, games):
    return _first_of_five(lambda is_on: quantile_of(random.geometric(0.02 if is_on else 0.01, games), 0.5), 35 - 69)


def shapley_of_a_mean(random, games):
    return _first_of_five(lambda is_on: mean_of(random.geometric(0.02 if is_on else 0.01, games)), 50 - 100)


def shapley_of_a_gap(random, games):
    return _first_of_five(lambda is_on: gap([0.55, 0.45] if is_on else [0.7, 0.3], random, games)[0], 0.1 - 0.4)


def _wins_in_each_seat(skill, random, games, players=4):
    """Some deals go to the better player wherever he sits, and the rest to a seat by lot."""
    by_skill, lucky = random.random(games) < skill, random.integers(players, size=games)
    return [by_skill | (lucky == seat) for seat in range(players)], skill + (1 - skill) / players


def exploit_result(skill, random, games):
    wins, truth = _wins_in_each_seat(skill, random, games)
    return weighted_sum([1 / len(wins)] * len(wins), [share_of(won) for won in wins]), truth


def exploit_gain(skill, random, games):
    (result, truth), (usual, fair) = (exploit_result(each, random, games) for each in (skill, 0))
    return difference(result, usual), truth - fair


def exploit_gain_over_baseline(random, games):
    (gain, truth), (usual, base) = (exploit_gain(skill, random, games) for skill in (0.5, 0.1))
    return difference(gain, usual), truth - base


def skill_step(skill, random, games):
    wins, truth = _wins_in_each_seat(skill, random, games)
    with_winner = {"sum.with_winner": blocks(np.ones(games, int))}
    samples = [
        SimpleNamespace(
            wins=lambda side, won=won: WHOLE_WIN * blocks(won), blocks=with_winner.get, names_winners=True, games=games
        )
        for won in wins
    ]
    return against_fair_share(samples, [[seat] for seat in range(len(wins))]).result, truth


def change_in_wins(counted, gains, loses, random, games):
    """A card's worth, in the games in which it could be lent, or a restriction's cost."""
    lent, change = random.random(games) < counted, random.choice([1, -1, 0], games, p=[gains, loses, 1 - gains - loses])
    return within(signed_ratio(blocks(lent * change), blocks(lent)), -1, 1), gains - loses


def all_five_tables(random, games):
    one, chance = a_share(0.9, random, games)
    return Estimate(one.value**5, one.low**5, one.high**5, games), chance**5


def _race(steps):
    """Nine steps, each a point to one of two players, and a last that is worth two."""
    lead = np.cumsum(steps[:, :9], axis=1)
    first_wins = lead[:, -1] + 2 * steps[:, 9] > 0
    return lead, first_wins


def chances(metric, tenth, random, games):
    lead, first_wins = _race(random.choice([-1, 1], (games, 10)))
    found = measured(np.stack([lead, 0 * lead], axis=2), np.column_stack([first_wins, ~first_wins]), 0 * lead)
    return found[metric, tenth], _TRUE_CHANCES[metric]


def _exact_chances():
    lead, first_wins = _race(np.array(list(product([-1, 1], repeat=10))))
    chance = np.array([[first_wins[at == each].mean() for each in at] for at in lead.T]).T
    decided = sum(
        np.logical_and.accumulate(sure[:, ::-1], axis=1).sum(axis=1) for sure in (chance > 0.95, chance < 0.05)
    )
    return {"leader_loses": np.mean((lead[:, 4] > 0) != first_wins), "decided_at": 1 - decided.mean() / 10}


_TRUE_CHANCES = _exact_chances()


def fitted_pace(random, games):
    """Real tables take half as long again as the model, and differ among themselves by a fifth."""
    model = np.bincount(np.ceil(60 * random.gamma(9, 2, 20_000)).astype(int))
    minutes = 1.5 * random.gamma(9, 2, games) * random.lognormal(0, 0.2, games)
    return fit_pace([Observed(model, 20_000, np.minimum(minutes.round(), 40), minutes < 40, 0.5)]), 1.5
