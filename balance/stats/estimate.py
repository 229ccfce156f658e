"""Estimates of shares and ratios, and of weighted sums of them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import NormalDist
from typing import Any

import numpy as np
from scipy.special import stdtrit

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """`value` is NaN where only bounds are known, and a bound that is not known is infinite."""

    value: float
    low: float
    high: float
    games: int
    replicates: Any = None  # the value with each block of games left out
    is_share: bool = False


def not_known(games: int = 0) -> Estimate:
    return Estimate(math.nan, -math.inf, math.inf, games)


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """Wilson (1927), without continuity correction."""
    centre = (successes + Z * Z / 2) / (trials + Z * Z)
    half = Z * math.sqrt(max(0, successes * (trials - successes)) / trials + Z * Z / 4) / (trials + Z * Z)
    return 0.0 if successes <= 0 else centre - half, 1.0 if successes >= trials else centre + half


def jackknife_margin(replicates: Any) -> float:
    """Half the interval's width. It is infinite where there are too few games to tell."""
    blocks = len(replicates)
    if blocks < 2 or not np.isfinite(replicates).all():
        return math.inf
    if np.ptp(replicates) < 1e-13 * max(1.0, float(np.abs(replicates).max())):
        return 0.0
    return float(stdtrit(blocks - 1, 0.975) * math.sqrt((blocks - 1) * np.var(replicates)))


def from_blocks(statistic: Callable[..., Any], blocks: Sequence[Any], games: int) -> Estimate:
    """A smooth function of totals, by the delete-a-block jackknife. Blocks lie along each array's first axis."""
    totals = [np.asarray(block, float).sum(axis=0) for block in blocks]
    with np.errstate(divide="ignore", invalid="ignore"):
        value = float(statistic(*totals))
        replicates = statistic(*(total - block for total, block in zip(totals, blocks, strict=True)))
    if not math.isfinite(value):
        return not_known(games)
    margin = jackknife_margin(replicates)
    return Estimate(value, value - margin, value + margin, games, replicates)


def ratio(totals: Any, counts: Any, games: int) -> Estimate:
    return from_blocks(np.divide, [totals, counts], games)


def within_0_and_1(estimate: Estimate) -> Estimate:
    return (
        estimate
        if math.isnan(estimate.value)
        else replace(estimate, low=max(0.0, estimate.low), high=min(1.0, estimate.high))
    )


def share(successes: Any, trials: Any) -> Estimate:
    """From each block's successes and trials."""
    games = int(trials.sum())
    if games == 0:
        return not_known()
    low, high = wilson(float(successes.sum()), games)
    return replace(ratio(successes, trials, games), low=low, high=high, is_share=True)


def weighted_sum(weights: Sequence[float], parts: Sequence[Estimate]) -> Estimate:
    """Estimates from the same deals correlate, so their blocks are jackknifed together.

    Quantiles, and shares whose blocks show no spread, combine their own intervals instead (Zou and Donner 2008).
    For a difference of two shares that is Newcombe's interval.
    """
    games = min(part.games for part in parts)
    terms = [(weight, part) for weight, part in zip(weights, parts, strict=True) if weight]
    value = math.fsum(weight * part.value for weight, part in terms)
    ends = [sorted((weight * part.low, weight * part.high)) for weight, part in terms]
    if math.isnan(value):
        return Estimate(value, sum(low for low, _ in ends), sum(high for _, high in ends), games)
    if terms and all(part.replicates is not None for _, part in terms):
        replicates = sum(weight * part.replicates for weight, part in terms)
        margin = jackknife_margin(replicates)
        if 0 < margin < math.inf or not all(part.is_share for _, part in terms):
            return Estimate(value, value - margin, value + margin, games, replicates)
    below = math.hypot(*(weight * part.value - low for (weight, part), (low, _) in zip(terms, ends, strict=True)))
    above = math.hypot(*(high - weight * part.value for (weight, part), (_, high) in zip(terms, ends, strict=True)))
    return Estimate(value, value - below, value + above, games)


def difference(estimate: Estimate, baseline: Estimate) -> Estimate:
    change = weighted_sum([1, -1], [estimate, baseline])
    return (
        replace(change, low=max(-1.0, change.low), high=min(1.0, change.high))
        if estimate.is_share and baseline.is_share
        else change
    )


def widest_gap(shares: Sequence[float], games: int) -> Estimate:
    """The highest share minus the lowest.

    Noise inflates it, so the lower bound allows for every pair (Bonferroni). Above 0, it shows that the shares differ.
    """
    if games == 0:
        return not_known()
    pairs = list(combinations(shares, 2))
    if not pairs:
        return Estimate(0, 0, 0, games)
    z_for_all = NormalDist().inv_cdf(1 - 0.025 / len(pairs))
    low = high = 0.0
    for one, other in pairs:
        # Half a win more for each keeps the interval honest with few games (Agresti and Min 2005).
        a, b = (one * games + 0.5) / (games + 2), (other * games + 0.5) / (games + 2)
        error = math.sqrt((a + b - (a - b) ** 2) / (games + 2))
        low = max(low, abs(a - b) - z_for_all * error)
        high = max(high, abs(one - other) + Z * error)
    return Estimate(max(shares) - min(shares), low, min(1.0, high), games)
