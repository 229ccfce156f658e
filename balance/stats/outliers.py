"""Whether one estimate stands far above its like."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from balance.stats.estimate import Estimate, allowing_for, difference, mean_of


class Priced(NamedTuple):
    worth: Estimate
    price: float = 0


def lead_if_far_above(one: Priced, others: Sequence[Priced], least: float, among: int) -> Estimate | None:
    """Over the middle one of the others, if it is an outlier among them and clearly more than `least`.

    Things may be meant to differ, as ranks do. So it must pass Tukey's fence, which is widened where they are few.
    Dearer things may be worth more, so the others are first moved to its price, along Theil and Sen's line.
    That slope is uncertain, so the lead must hold at either quartile of the slopes too.
    """
    others = [each for each in others if math.isfinite(each.worth.value)]
    if len(others) < 2 or math.isnan(one.worth.value):
        return None
    pairs = (pair for pair in combinations(others, 2) if pair[0].price != pair[1].price)
    slopes = [(a.worth.value - b.worth.value) / (a.price - b.price) for a, b in pairs]
    flat, slope, steep = np.maximum(0, np.quantile(slopes or [0], (0.25, 0.5, 0.75))).tolist()
    moved = _at_price(one.price, others, slope)
    lower, upper = np.quantile([each.value for each in moved], (0.25, 0.75))
    if one.worth.value <= upper + max(1.5, 6 / len(moved)) * (upper - lower):
        return None
    leads = [difference(one.worth, _middle(_at_price(one.price, others, each))) for each in (slope, flat, steep)]
    return leads[0] if all(allowing_for(lead, among).low > least for lead in leads) else None


def _at_price(price: float, others: Sequence[Priced], slope: float) -> list[Estimate]:
    return sorted((_plus(each.worth, slope * (price - each.price)) for each in others), key=lambda each: each.value)


def _middle(ordered: list[Estimate]) -> Estimate:
    return mean_of(ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1])


def _plus(each: Estimate, shift: float) -> Estimate:
    replicates = None if each.replicates is None else each.replicates + shift
    return Estimate(each.value + shift, each.low + shift, each.high + shift, each.games, replicates, step=each.step)
