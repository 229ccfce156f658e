"""One seat plays otherwise than the rest: what it gets, and what it gains over playing as they do.

Its result is its payoff, or else its side's share of the wins. It takes every seat, so that none favours it: in a
scenario for each seat (`in_each_seat`), or game by game within one scenario (`play/modes/one_seat.py`).
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from balance.analysis.sample import Sample
from balance.config.experiment import Seating
from balance.kit.metrics import PAYOFF_UNIT
from balance.kit.state import WHOLE_WIN
from balance.play.scenario import Seat
from balance.results import UNCLEAR
from balance.stats.estimate import (
    Estimate,
    Numbers,
    difference,
    mean_of,
    not_known,
    ratio,
    share,
    sign_among,
    signed_ratio,
    within,
    within_0_and_1,
)

NOT_MEASURED = "not_measured"

Side = Sequence[int]  # one seat, or a team's


class Comparison(NamedTuple):
    result: Estimate  # of the one that plays otherwise
    usual: Estimate  # if it played as the rest do
    gain: Estimate

    @property
    def step(self) -> str:
        return {1: "up", -1: "down", 0: UNCLEAR}[self.gain.sign]


def compared(result: Estimate, usual: Estimate) -> Comparison:
    return Comparison(result, usual, difference(result, usual))


def in_each_seat(one: Seat, others: Seat, players: int, sides: Sequence[Side] = ()) -> list[Seating]:
    """The first table has `one` in the first seat, the second in the second, and so on; or else on each of `sides`."""
    seats = range(players)
    return [
        Seating(tuple(one if seat in side else others for seat in seats))
        for side in sides or [[seat] for seat in seats]
    ]


def result_over_seats(samples: Iterable[Sample]) -> Estimate:
    """In all games, at the tables of `in_each_seat`."""
    return mean_of([_result(sample, seat) for seat, sample in enumerate(samples)])


def against_fair_share(samples: Sequence[Sample], sides: Sequence[Side]) -> Comparison:
    """In the games that had a winner. Equal sides would share those evenly, so the usual result needs no games."""
    won = np.sum([sample.wins(side) for side, sample in zip(sides, samples, strict=True)], axis=0) / WHOLE_WIN
    with_winner, fair = np.sum([sample.blocks("sum.with_winner") for sample in samples], axis=0), 1 / len(samples)
    wins = share(won, with_winner) if samples[0].names_winners else not_known()
    if wins.games:  # each deal is played in every seat, and one that rewards skill does so in them all
        by_deal = within_0_and_1(ratio(won, with_winner, samples[0].games))
        wins = replace(wins, low=min(wins.low, by_deal.low), high=max(wins.high, by_deal.high))
    replicates = None if wins.replicates is None else wins.replicates - fair
    gain = Estimate(wins.value - fair, wins.low - fair, wins.high - fair, wins.games, replicates, step=wins.step)
    return Comparison(wins, Estimate(fair, fair, fair, wins.games), within(gain, -fair, 1 - fair))


def paired_gain(sample: Sample, gained: Numbers, games: Numbers) -> Estimate:
    """Where each deal was played both ways: from each block's sum of the differences, and its number of games."""
    if sample.scenario.game.payoff:
        return signed_ratio(gained / PAYOFF_UNIT, games)
    return within(signed_ratio(gained / WHOLE_WIN, games), -1, 1) if sample.names_winners else not_known()


def verdict_on(gain: Estimate, among: int, above: str, below: str) -> str:
    """`above` or `below` if it is clearly so, allowing for the number of gains that it is `among`."""
    return NOT_MEASURED if math.isnan(gain.value) else {1: above, -1: below, 0: UNCLEAR}[sign_among(gain, among)]


def _result(sample: Sample, seat: int) -> Estimate:
    games = sample.blocks("sum.games")
    if sample.scenario.game.payoff:
        return signed_ratio(sample.blocks(f"sum.payoff.{seat + 1}") / PAYOFF_UNIT, games)
    return share(sample.wins(sample.scenario.side_of(seat)) / WHOLE_WIN, games)
