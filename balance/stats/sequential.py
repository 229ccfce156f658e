"""Bounds that hold although the games are looked at several times, and stopped by what is seen."""

import math
from dataclasses import replace

from scipy.special import betaincinv, stdtrit

from balance.stats.estimate import Estimate, not_known


def looks(games: int, fewest: int) -> list[int]:
    """Fixed before any game is played, so that the error can be split among them. None, if the games are few."""
    early = [games // part for part in (64, 32, 16, 8, 4, 2) if games // part >= fewest]
    return [*early, games] if early else []


def widened(estimate: Estimate, tail: float) -> Estimate:
    """A share or a mean, with bounds that each fail with the chance `tail`. A share's are Clopper and Pearson's."""
    value, games = estimate.value, estimate.games
    if math.isnan(value) or estimate.replicates is None or len(estimate.replicates) < 2:
        return not_known(games)
    if estimate.is_share:
        yes, no = value * games, (1 - value) * games
        low = float(betaincinv(yes, no + 1, tail)) if yes > 0 else 0.0
        return replace(estimate, low=low, high=float(betaincinv(yes + 1, no, 1 - tail)) if no > 0 else 1.0)
    freedom = len(estimate.replicates) - 1
    wider = float(stdtrit(freedom, 1 - tail) / stdtrit(freedom, 0.975))
    low, high = (value + wider * (end - value) for end in (estimate.low, estimate.high))
    # An interval that ends at 0 was cut there, as one of something that cannot be less.
    return replace(estimate, low=0.0 if estimate.low == 0 else low, high=high)
