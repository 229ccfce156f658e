"""The chance that every table of a class is over in time. Tables are independent, so their chances multiply."""

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from balance.stats.estimate import TAIL, Estimate
from balance.stats.sequential import widened

Mix = Mapping[int, int]  # the number of tables of each size


def all_over(one: Mapping[int, float], mixes: Sequence[Mix]) -> float:
    """From the chance for one table of each size. Of several mixes that the class may have, the worst counts."""
    return float(np.min([math.prod(one[size] ** count for size, count in mix.items()) for mix in mixes]))


def class_estimate(one: Mapping[int, Estimate], mixes: Sequence[Mix], tail: float = TAIL) -> Estimate:
    """The sizes share their deals, so the risk of each bound is split among them (Bonferroni)."""
    risk = tail / len(one)
    wide = {size: each if risk == TAIL or math.isnan(each.value) else widened(each, risk) for size, each in one.items()}
    value, low, high = (
        all_over({size: float(np.clip(getattr(each, end), 0, 1)) for size, each in wide.items()}, mixes)
        for end in ("value", "low", "high")
    )
    games = min(each.games for each in one.values())
    found = Estimate(value, low, high, games, limits=(0, 1))
    blocks = {size: each.replicates for size, each in one.items() if each.replicates is not None}
    if len(blocks) < len(one):
        return found
    left_out = [all_over(dict(zip(blocks, each, strict=True)), mixes) for each in zip(*blocks.values(), strict=True)]
    return replace(found, replicates=np.array(left_out), step=min(1, sum(mixes[0].values()) / games))


def first_to_reach(chance: float, by: Callable[[float], float], last: float, step: float) -> float:
    """The first multiple of `step` at which `by`, which never falls, has reached the chance. Past `last`, infinite."""
    count = int(last / step) + 1
    at = bisect_left(range(count), chance, key=lambda at: by(at * step))
    return at * step if at < count else math.inf
