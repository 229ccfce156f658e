"""Estimates of shares and ratios, and of weighted sums of them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, stdtrit

Z = NormalDist().inv_cdf(0.975)
Numbers = NDArray[np.integer | np.floating]
TAIL = 0.025  # of a 95% interval, on each side
_FEW_GAMES = 5  # with fewer, Newcombe's interval is too narrow
_WORST_TAIL = 0.035  # a share's interval misses on either side no more often than this


@dataclass(frozen=True)
class Estimate:
    """`value` is NaN where only bounds are known, and a bound that is not known is infinite."""

    value: float
    low: float
    high: float
    games: int
    replicates: Numbers | None = None  # the value with each block of games left out
    is_share: bool = False
    step: float = 0  # how far the value may jump, as when one game goes the other way
    limits: tuple[float, float] = (-math.inf, math.inf)  # of what it could possibly be

    @property
    def sign(self) -> int:
        """1 or -1 if the interval leaves out 0, or else 0."""
        return 1 if self.low > 0 else -1 if self.high < 0 else 0


def not_known(games: int = 0) -> Estimate:
    return Estimate(math.nan, -math.inf, math.inf, games)


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """Wilson (1927), without continuity correction."""
    centre = (successes + Z * Z / 2) / (trials + Z * Z)
    half = Z * math.sqrt(max(0, successes * (trials - successes)) / trials + Z * Z / 4) / (trials + Z * Z)
    return 0.0 if successes <= 0 else centre - half, 1.0 if successes >= trials else centre + half


def share_bounds(successes: float, trials: int) -> tuple[float, float]:
    """Wilson's interval, which with a handful of successes or failures covers as little as 84%, widened to exact tails."""
    low, high = wilson(successes, trials)
    if (failures := trials - successes) > 0:
        high = max(high, float(betaincinv(successes + 1, failures, 1 - _WORST_TAIL)))
    if successes > 0:
        low = min(low, float(betaincinv(successes, failures + 1, _WORST_TAIL)))
    return low, high


def _has_spread(replicates: Numbers) -> bool:
    return bool(np.ptp(replicates) > 1e-13 * np.abs(replicates).max())


def _jackknifed(value: float, replicates: Numbers, games: int, step: float) -> Estimate:
    """Student's interval, with room for the few games that a sample may happen to lack.

    Such a game moves the value by `step`, or by as much as the blocks' heavy tails show. The interval leans towards
    the longer tail, as a score interval does. Both allowances fade as games add up.
    """
    blocks = len(replicates)
    if blocks < 2 or not np.isfinite(replicates).all():
        return Estimate(value, -math.inf, math.inf, games, replicates, step=step)
    t, lean, variance, unseen = float(stdtrit(blocks - 1, 0.975)), 0.0, 0.0, Z * Z * step
    if _has_spread(replicates):
        pulls = replicates.mean() - replicates
        squares = pulls * pulls
        spread = float(squares.sum())
        variance, lean = spread * (blocks - 1) / blocks, Z * Z / 2 * float(squares @ pulls) / spread
        if_normal = 3 * spread / blocks * max(0, 1 - blocks / games)  # a block of one game cannot vouch for its tails
        unseen = max(unseen, t * t * math.sqrt(max(0, float(squares @ squares) / spread - if_normal)))
    margin = math.hypot(t * math.sqrt(variance), unseen)
    return Estimate(value, value + lean - margin, value + lean + margin, games, replicates, step=step)


def _left_out(statistic: Callable[..., Numbers], blocks: Sequence[Numbers]) -> tuple[float, Numbers]:
    """A function of totals, and the same with each block left out."""
    totals = [np.asarray(block, float).sum(axis=0) for block in blocks]
    with np.errstate(divide="ignore", invalid="ignore"):
        without = (total - block for total, block in zip(totals, blocks, strict=True))
        return float(statistic(*totals)), statistic(*without)


def ratio(totals: Numbers, counts: Numbers, games: int, scale: float = 1) -> Estimate:
    """From each block's totals of two whole numbers. What was never below 0 is taken to be unable to be."""
    value, replicates = _left_out(np.divide, [totals * float(scale), counts])
    if not math.isfinite(value):
        return not_known(games)
    count = abs(float(counts.sum(dtype=float)))
    # What was never seen may come in bunches, a whole game's worth at once.
    chances = count if np.isfinite(replicates).all() and _has_spread(replicates) else min(count, games)
    found = _jackknifed(value, replicates, games, abs(scale) / chances)
    return within(found, 0, math.inf) if min(totals.min(), counts.min(), scale) >= 0 else found


def signed_ratio(totals: Numbers, counts: Numbers) -> Estimate:
    """The mean of a change over the games counted, which may be below 0 even if it never was."""
    if not (games := int(counts.sum())):
        return not_known()
    return _jackknifed(*_left_out(np.divide, [totals, counts]), games, 1 / games)


def allowing_for(estimate: Estimate, compared: int) -> Estimate:
    """With its interval widened for so many comparisons (Bonferroni). Mere bounds stay as they are."""
    if math.isnan(estimate.value):
        return estimate
    blocks = estimate.games if estimate.replicates is None else min(len(estimate.replicates), estimate.games)
    if blocks < 2:
        return replace(estimate, low=-math.inf, high=math.inf)
    wider = float(stdtrit(blocks - 1, 1 - TAIL / max(1, compared)) / stdtrit(blocks - 1, 1 - TAIL))
    low, high = (estimate.value + wider * (end - estimate.value) for end in (estimate.low, estimate.high))
    return replace(estimate, low=low, high=high)


def sign_among(estimate: Estimate, compared: int) -> int:
    """Its sign, once the interval is widened for so many comparisons."""
    return allowing_for(estimate, compared).sign


def kappa(same: Numbers, at_most: Numbers, pairs: Numbers, first: Numbers, second: Numbers) -> Estimate:
    """Cohen's kappa, from 0 to 1, from each block's agreement, the most it could be, and its two counts of outcomes."""

    def beyond_chance(agreed: Numbers, pairs: Numbers, first: Numbers, second: Numbers) -> Numbers:
        by_chance: Numbers = (first * second).sum(axis=-1) / pairs
        return agreed - by_chance

    games = int(pairs.sum())
    if games == 0:
        return not_known()
    (found, found_without), (room, room_without) = (
        _left_out(beyond_chance, [agreed, pairs, first, second]) for agreed in (same, at_most)
    )
    rounding = 1e-12 * games
    if room < rounding:  # every outcome was the same, so there was nothing to agree on
        return Estimate(0, 0, 1, games)
    replicates = found_without / np.where(room_without < rounding, math.nan, room_without)
    estimate = _jackknifed(found / room, replicates, games, min(1, at_most.sum() / games) / room)
    value, low, high = (min(1.0, max(0.0, number)) for number in (estimate.value, estimate.low, estimate.high))
    return Estimate(value, low, high, games)


def within(estimate: Estimate, least: float, most: float) -> Estimate:
    if math.isnan(estimate.value):
        return estimate
    low, high = max(float(least), estimate.low), min(float(most), estimate.high)
    return replace(estimate, low=low, high=high, limits=(least, most))


def within_0_and_1(estimate: Estimate) -> Estimate:
    return within(estimate, 0, 1)


def share(successes: Numbers, trials: Numbers) -> Estimate:
    """From each block's successes and trials."""
    games = int(trials.sum())
    if games == 0:
        return not_known()
    value, replicates = _left_out(np.divide, [successes, trials])
    return Estimate(value, *share_bounds(float(successes.sum()), games), games, replicates, True, 1 / games, (0, 1))


def weighted_sum(weights: Sequence[float], parts: Sequence[Estimate]) -> Estimate:
    """Its interval keeps to what the parts' limits allow."""
    terms = [(weight, part) for weight, part in zip(weights, parts, strict=True) if weight]
    ends = [sorted(weight * limit for limit in part.limits) for weight, part in terms]
    found = _summed(terms, min(part.games for part in parts))
    return within(found, math.fsum(least for least, _ in ends), math.fsum(most for _, most in ends))


def _summed(terms: Sequence[tuple[float, Estimate]], games: int) -> Estimate:
    """Estimates from the same deals correlate, so their blocks are jackknifed together."""
    value = math.fsum(weight * part.value for weight, part in terms)
    if math.isnan(value):
        ends = [sorted((weight * part.low, weight * part.high)) for weight, part in terms]
        return Estimate(value, sum(low for low, _ in ends), sum(high for _, high in ends), games)
    blocked = [(weight, part.replicates - part.value) for weight, part in terms if part.replicates is not None]
    if terms and len(blocked) == len(terms):
        steps = [weight * part.step for weight, part in terms]
        step = (sum(map(abs, steps)) + abs(sum(steps))) / 2  # the greater of all that add, and all that take away
        replicates = np.full(max(len(moves) for _, moves in blocked), value)
        for weight, moves in blocked:  # a part from fewer games may have fewer blocks, and the others leave it as it is
            replicates[: len(moves)] += weight * moves
        found = _jackknifed(value, replicates, games, step)
        if math.isfinite(found.high) or not all(part.is_share for _, part in terms):
            return found
    return _combined(value, terms, games)


def _combined(value: float, terms: Sequence[tuple[float, Estimate]], games: int) -> Estimate:
    """From the parts' own intervals (Zou and Donner 2008). For a difference of two shares that is Newcombe's interval.

    Parts of one sign may be the very same games, so their errors add up and do not average out. The longer step is
    added, since two quantiles may jump apart at once, and a gap has a bias.
    """
    below, above, jump = np.zeros((3, 2))  # of the parts that add, and of those that take away
    for weight, part in terms:
        ends = wilson(part.value * part.games, part.games) if part.is_share else (part.low, part.high)
        low, high = sorted(weight * (end - part.value) for end in ends)
        side = int(weight < 0)
        below[side] -= low
        above[side] += high
        jump[side] += 0 if part.is_share and part.games >= _FEW_GAMES else abs(weight) * part.step
    down, up = (float(min(errors.sum(), math.hypot(*errors) + jump.max())) for errors in (below, above))
    return Estimate(value, value - down, value + up, games)


def mean_of(parts: Sequence[Estimate]) -> Estimate:
    return weighted_sum([1 / len(parts)] * len(parts), parts)


def difference(estimate: Estimate, baseline: Estimate) -> Estimate:
    return weighted_sum([1, -1], [estimate, baseline])


def widest_gap(shares: Sequence[float], games: int, tail: float = TAIL) -> Estimate:
    """The highest share minus the lowest.

    Noise inflates it, so the lower bound allows for every pair (Bonferroni). Above 0, it shows that the shares differ.
    """
    pairs = list(combinations(shares, 2))
    if games == 0 or not pairs:
        return not_known()
    z, z_for_all = (NormalDist().inv_cdf(1 - tail / among) for among in (1, len(pairs)))
    low = high = 0.0
    for one, other in pairs:
        # A win more for each keeps the interval honest with few games (Bonett and Price 2012).
        a, b = (one * games + 1) / (games + 2), (other * games + 1) / (games + 2)
        error = math.sqrt((a + b - (a - b) ** 2) / (games + 2))
        low = max(low, abs(a - b) - z_for_all * error - 0.5 / games)
        high = max(high, abs(one - other) + z * error)
    gap = max(shares) - min(shares)
    return Estimate(gap, low, min(1.0, high), games, step=gap - low, limits=(0, 1))
