"""Fits one factor on a model's game lengths to real ones, of which some were stopped before their end.

Real tables differ in pace, so the model's lengths are blurred by a log-normal spread of unknown size, which is
averaged out of the likelihood. The interval is where the likelihood ratio test at 5% does not reject.
"""

import math
from collections.abc import Callable, Sequence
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
_AS_ASSUMED = int(np.abs(_LOG_PACES).argmin())
_GRIDS = (256, 128, 64, 32, 16, 8)  # in steps: where games are played at each pace, the paces close in on the fit
_LEAST_CHANCE = 1e-9  # so that one freak game cannot rule out every pace


class Pace(NamedTuple):
    """A factor on the model's minutes, to play at."""

    value: float = 1
    low: float = 1
    high: float = 1
    is_bound: bool = False  # `value` is then the end that is known, and the other is as far as a fit looks

    @property
    def may_be_slower(self) -> bool:
        """Than `high`, which is then only as far as a fit looks."""
        return self.high >= SLOWEST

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
    played_at: "Callable[[float], Observed] | None" = None  # another pace, if that gives other games, not longer ones


def _share_ended(observed: Observed, spread: float) -> Numbers:
    """At each of `_LOG_MINUTES`."""
    minutes = np.maximum(np.arange(len(observed.by_second)), 0.5) / 60
    places = np.searchsorted(_LOG_MINUTES, np.log(minutes))
    mass = np.bincount(places, observed.by_second / observed.games, len(_LOG_MINUTES))
    bell = np.exp(-0.5 * (np.arange(-(reach := round(5 * spread / _STEP)), reach + 1) * _STEP / spread) ** 2)
    return np.cumsum(np.convolve(mass, bell / bell.sum(), "same"))


def _ended_by(shares: Numbers, minutes: Numbers, log_pace: Numbers | float) -> Numbers:
    return np.interp(np.log(np.maximum(minutes, 1e-3)) - log_pace, _LOG_MINUTES, shares)


def _log_likelihood(observed: Observed, log_paces: Numbers) -> Numbers:
    """For each spread, with the games stretched to each pace."""
    totals = np.zeros((len(_SPREADS), len(log_paces)))
    for total, spread in zip(totals, _SPREADS, strict=True):
        shares = _share_ended(observed, spread)
        for minutes, finished in zip(observed.minutes, observed.finished, strict=True):
            by_the_end = _ended_by(shares, minutes + observed.rounding, log_paces) if finished else 1
            chance = by_the_end - _ended_by(shares, minutes - observed.rounding * finished, log_paces)
            total += np.log(np.maximum(chance, _LEAST_CHANCE))
    return totals


def fit_pace(groups: Sequence[Observed]) -> Estimate:
    stretched = np.zeros((len(_SPREADS), len(_LOG_PACES)))
    stretched += sum(_log_likelihood(group, _LOG_PACES) for group in groups if not group.played_at)
    if not (players := [group.played_at for group in groups if group.played_at]):
        return _best(groups, stretched)
    known: dict[int, Numbers] = {}  # by place in `_LOG_PACES`
    wanted = range(_AS_ASSUMED % _GRIDS[0], len(_LOG_PACES), _GRIDS[0])
    places = {0, *wanted, len(_LOG_PACES) - 1}
    for grid in (*_GRIDS[1:], 1):
        for place in places - known.keys():
            at_pace = [play(math.exp(_LOG_PACES[place])) for play in players]
            known[place] = np.hstack([_log_likelihood(each, np.zeros(1)) for each in at_pace]).sum(axis=1)
        played = sorted(known)
        by_spread = np.transpose([known[place] for place in played])
        fit = _best(groups, stretched + [np.interp(_LOG_PACES, _LOG_PACES[played], each) for each in by_spread])
        near = [math.log(pace) / _STEP / grid for pace in (fit.value, fit.low, fit.high) if 0 < pace < math.inf]
        around = {_AS_ASSUMED + grid * (round(each) + side) for each in near for side in (-1, 0, 1)}
        places = {place for place in around if 0 <= place < len(_LOG_PACES)}
    return fit


def _best(groups: Sequence[Observed], by_spread: Numbers) -> Estimate:
    """If no game finished there is only a lower bound: the pace at which all would last so long 5 times in 100."""
    games, paces = sum(len(group.minutes) for group in groups), np.exp(_LOG_PACES)
    if not any(group.finished.any() for group in groups):
        first = min(np.flatnonzero(by_spread[0] >= math.log(0.05)), default=len(paces) - 1)
        return Estimate(math.nan, float(paces[first]) if first else -math.inf, math.inf, games)
    support = logsumexp(by_spread, axis=0)
    first, last = np.flatnonzero(support >= support.max() - Z * Z / 2)[[0, -1]]
    low, high = paces[first] if first else -math.inf, paces[last] if last < len(paces) - 1 else math.inf
    best = int(support.argmax())
    has_peak = 0 < best < len(paces) - 1 and (math.isfinite(low) or math.isfinite(high))
    return Estimate(float(paces[best]) if has_peak else math.nan, float(low), float(high), games)


def tail_chances(observed: Observed, pace: float = 1) -> Numbers:
    """For each real game, the model's chance at this pace of one as long, or if that is less, of one as short."""
    if observed.played_at and pace != 1:
        return tail_chances(observed.played_at(pace))
    shares = _share_ended(observed, USUAL_SPREAD)
    as_long = 1 - _ended_by(shares, observed.minutes - observed.rounding, math.log(pace))
    as_short = _ended_by(shares, observed.minutes + observed.rounding, math.log(pace))
    return np.clip(np.where(observed.finished, np.minimum(as_long, as_short), as_long), 0, 1)
