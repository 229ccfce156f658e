"""Fits one factor on a model's game lengths to real ones, of which some were stopped before their end.

Real tables differ in pace, so the model's lengths are blurred by a log-normal spread of unknown size, which is
averaged out of the likelihood. The interval is where the likelihood ratio test at 5% does not reject.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp

from balance.stats.estimate import Estimate, Numbers, Z

_STEP = 0.002
_LOG_MINUTES = np.arange(-8, 12, _STEP)
_LOG_PACES = _STEP * np.arange(-1151, 1499)  # from QUICKEST to SLOWEST
QUICKEST, SLOWEST = 0.1, 20
_SPREADS = np.geomspace(0.01, 0.64, 7)
USUAL_SPREAD = 0.1  # one table may be this much off the pace without counting against the model
_LEAST_CHANCE = 1e-9  # so that one freak game cannot rule out every pace


class Pace(NamedTuple):
    """A factor on the model's minutes, to play at."""

    value: float = 1
    low: float = 1
    high: float = 1
    is_bound: bool = False  # `value` is then the end that is known, and the other is as far as a fit looks

    @classmethod
    def of(cls, fit: Estimate) -> "Pace":
        low, high = max(fit.low, QUICKEST), min(fit.high, SLOWEST)
        value = min(max(1, low), high) if math.isnan(fit.value) else fit.value
        return cls(round(value, 4), round(low, 4), round(high, 4), math.isnan(fit.value))


class Observed(NamedTuple):
    """Real games of one scenario, with the model's."""

    by_second: Numbers  # how many of the model's games ended by play after each number of seconds
    games: int  # with those that did not
    minutes: Numbers
    finished: NDArray[np.bool_]
    rounding: float  # a time may be so many minutes out


def _share_ended(observed: Observed, spread: float) -> Numbers:
    """At each of `_LOG_MINUTES`."""
    minutes = np.maximum(np.arange(len(observed.by_second)), 0.5) / 60
    places = np.searchsorted(_LOG_MINUTES, np.log(minutes))
    mass = np.bincount(places, observed.by_second / observed.games, len(_LOG_MINUTES))
    bell = np.exp(-0.5 * (np.arange(-(reach := round(5 * spread / _STEP)), reach + 1) * _STEP / spread) ** 2)
    return np.cumsum(np.convolve(mass, bell / bell.sum(), "same"))


def _ended_by(shares: Numbers, minutes: Numbers, log_pace: Numbers | float) -> Numbers:
    return np.interp(np.log(np.maximum(minutes, 1e-3)) - log_pace, _LOG_MINUTES, shares)


def _log_likelihood(observed: Observed, spread: float) -> Numbers:
    shares, total = _share_ended(observed, spread), np.zeros(len(_LOG_PACES))
    for minutes, finished in zip(observed.minutes, observed.finished, strict=True):
        by_the_end = _ended_by(shares, minutes + observed.rounding, _LOG_PACES) if finished else 1
        chance = by_the_end - _ended_by(shares, minutes - observed.rounding * finished, _LOG_PACES)
        total += np.log(np.maximum(chance, _LEAST_CHANCE))
    return total


def fit_pace(groups: Sequence[Observed]) -> Estimate:
    """If no game finished there is only a lower bound: the pace at which all would last so long 5 times in 100."""
    games, paces = sum(len(group.minutes) for group in groups), np.exp(_LOG_PACES)
    by_spread = np.array([sum(_log_likelihood(group, spread) for group in groups) for spread in _SPREADS])
    if not any(group.finished.any() for group in groups):
        first = int(np.searchsorted(by_spread[0], math.log(0.05)))
        return Estimate(math.nan, float(paces[min(first, len(paces) - 1)]) if first else -math.inf, math.inf, games)
    support = logsumexp(by_spread, axis=0)
    first, last = np.flatnonzero(support >= support.max() - Z * Z / 2)[[0, -1]]
    low, high = paces[first] if first else -math.inf, paces[last] if last < len(paces) - 1 else math.inf
    best = int(support.argmax())
    return Estimate(float(paces[best]) if 0 < best < len(paces) - 1 else math.nan, float(low), float(high), games)


def tail_chances(observed: Observed, pace: float = 1) -> Numbers:
    """For each real game, the model's chance at this pace of one as long, or if that is less, of one as short."""
    shares = _share_ended(observed, USUAL_SPREAD)
    as_long = 1 - _ended_by(shares, observed.minutes - observed.rounding, math.log(pace))
    as_short = _ended_by(shares, observed.minutes + observed.rounding, math.log(pace))
    return np.clip(np.where(observed.finished, np.minimum(as_long, as_short), as_long), 0, 1)
