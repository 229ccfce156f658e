"""Quantiles of lengths of which some are censored."""

import math

import numpy as np
from scipy.special import bdtr, bdtrik

from balance.stats.estimate import TAIL, Estimate, Numbers, not_known


def _binomial_quantile(chance: float, trials: int, p: float) -> int:
    if bdtr(0, trials, p) >= chance:
        return 0
    return min(trials, math.ceil(bdtrik(chance, trials, p) - 1e-9))


def quantile(counts: Numbers, censored: int, bound: float, q: float, unit: float = 1, tail: float = TAIL) -> Estimate:
    """`counts[k]` games lasted k, and `censored` more are only known to last longer than `bound`.

    The interval is from order statistics. `unit` is how many of k make one of the result.
    """
    so_far = np.cumsum(counts)
    games = int(counts.sum()) + censored
    if games == 0:
        return not_known()

    def length_at(rank: int) -> float:
        if rank < 1:
            return 0.0
        length = int(np.searchsorted(so_far, rank))
        return math.inf if length == len(so_far) or (censored and length > bound) else length / unit

    value = length_at(math.ceil(round(q * games, 6)))
    low = length_at(_binomial_quantile(tail, games, q))
    high = length_at(_binomial_quantile(1 - tail, games, q) + 1)
    seen = np.flatnonzero(counts[round(low * unit) : round(high * unit) + 1]) if high < math.inf else ()
    jump = float(np.diff(seen).max(initial=0)) / unit
    return Estimate(
        value if value < math.inf else math.nan, low if low < math.inf else bound / unit, high, games, step=jump
    )
