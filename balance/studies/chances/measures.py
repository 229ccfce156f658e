"""From the standings at each tenth of each game to chances of winning, and what follows from them."""

import math

import numpy as np
from numpy.typing import NDArray

from balance.play.tallies import BLOCKS
from balance.play.tracing import TENTHS
from balance.stats.estimate import Estimate, Numbers, not_known, ratio, share, share_bounds, within_0_and_1
from balance.studies.chances.info import BEATEN, BEATEN_BUT_WON, BEATEN_MINUTES, DECIDED_AT, DECIDED_BY, LEADER_LOSES

HOPELESS = 0.05
Flags = NDArray[np.bool]
Found = dict[tuple[str, int], Estimate]  # by metric and tenth
KEYS = [
    *((metric, tenth) for metric in (LEADER_LOSES, DECIDED_BY) for tenth in range(1, TENTHS)),
    *((metric, 0) for metric in (DECIDED_AT, BEATEN, BEATEN_MINUTES, BEATEN_BUT_WON)),
]


def measured(standings: Numbers, won: Flags, minutes_left: Numbers) -> Found:
    """The axes are game, tenth (1 to 9) and side; `won` lacks the tenth, and `minutes_left` the side."""
    ordered = np.sort(standings, axis=2)
    best, second = ordered[:, :, -1:], ordered[:, :, -2:-1]
    leads = standings - np.where(standings == best, second, best)
    found: Found = {}
    chances = np.empty((3, *leads.shape))
    for at in range(TENTHS - 1):
        is_leader = leads[:, at] > 0
        found[LEADER_LOSES, at + 1] = share(_blocks(is_leader & ~won), _blocks(is_leader))
        for half in (0, 1):
            other = slice(1 - half, None, 2)
            chances[:, half::2, at] = _chances(leads[other, at].ravel(), won[other].ravel(), leads[half::2, at])
    likeliest, *at_bounds = (_judged(each, won, minutes_left) for each in chances)
    for key, estimate in likeliest.items():
        spanned = [estimate, *(each[key] for each in at_bounds if not math.isnan(each[key].value))]
        low, high = min(each.low for each in spanned), max(each.high for each in spanned)
        found[key] = not_known() if math.isnan(estimate.value) else Estimate(estimate.value, low, high, len(won))
    return found


def _chances(leads: Numbers, won: Flags, asked: Numbers) -> Numbers:
    """For each lead asked about: its chance, which never falls as the lead grows, and that chance's two bounds."""
    from scipy.optimize import isotonic_regression  # slow to import, and few runs need it

    seen, which, counts = np.unique(leads, return_inverse=True, return_counts=True)
    fitted = isotonic_regression(np.bincount(which, won) / counts, weights=counts).x
    levels, level = np.unique(fitted, return_inverse=True)
    trials = np.bincount(level, counts)
    low, high = np.array([share_bounds(round(p * n), int(n)) for p, n in zip(levels, trials, strict=True)]).T
    low, high = np.maximum.accumulate(low), np.minimum.accumulate(high[::-1])[::-1]
    return np.array([np.interp(asked, seen, each[level]) for each in (levels, low, high)])


def _judged(chances: Numbers, won: Flags, minutes_left: Numbers) -> Found:
    games = len(won)
    every, decided = _blocks(np.ones(games)), _from_then_on(chances > 1 - HOPELESS).sum(axis=2) > 0
    hopeless = _from_then_on(chances < HOPELESS)
    beaten = hopeless[:, -1]
    minutes = (hopeless * minutes_left[:, :, None]).max(axis=1)
    return {(DECIDED_BY, at + 1): share(_blocks(decided[:, at]), every) for at in range(TENTHS - 1)} | {
        (DECIDED_AT, 0): within_0_and_1(ratio(_blocks(TENTHS - decided.sum(axis=1)), TENTHS * every, games)),
        (BEATEN, 0): within_0_and_1(ratio(_blocks(beaten), every * won.shape[1], games)),
        (BEATEN_MINUTES, 0): ratio(_blocks(minutes), _blocks(beaten), games),
        (BEATEN_BUT_WON, 0): within_0_and_1(ratio(_blocks(beaten & won), _blocks(beaten), games)),
    }


def _from_then_on(holds: Flags) -> Flags:
    return np.logical_and.accumulate(holds[:, ::-1], axis=1)[:, ::-1]


def _blocks(values: Numbers | Flags) -> Numbers:
    """The sides of a game stay in one block, since their fates are linked."""
    return np.bincount(np.arange(len(values)) % BLOCKS, values.reshape(len(values), -1).sum(axis=1))
