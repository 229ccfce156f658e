"""The games played of one scenario, and every metric's estimate from them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from balance.engine.tally import Tally
from balance.kit.game import Game
from balance.kit.metrics import GAMES, PLAYERS, SHARE, Metric, family_of
from balance.kit.state import WHOLE_WIN
from balance.play.scenario import Scenario
from balance.play.tallies import BLOCKS, CARRY
from balance.results.rows import Columns
from balance.stats.estimate import TAIL, Estimate, Numbers, not_known, ratio, share, widest_gap, within_0_and_1
from balance.stats.quantiles import quantile
from balance.stats.sequential import widened

_OF_WINNERS = {"win_share_seat_N", "seat_gap", "no_winner_share", "shared_win_share", "table_win_share"}
_WITH_OWN_BOUNDS = {"turns_median", "minutes_median", "minutes_p90", "seat_gap"}
_OF_THE_LEAD = {"lead_changes", "won_from_behind", "led_at_half"}


@dataclass
class Sample:
    scenario: Scenario
    tally: Tally
    tail: float = TAIL  # how often each bound of `estimate` may fail

    @cached_property
    def games(self) -> int:
        return int(self.tally["sum.games"].sum())

    def blocks(self, name: str) -> Numbers:
        """Without the blocks that a short run leaves empty."""
        values = self.tally[name]
        if name.startswith("sum.") and (carried := self.tally.get(f"carry.{name[4:]}")) is not None:
            return (values + carried * float(CARRY))[: self.games]
        return values[: min(self.games, BLOCKS)]

    def total(self, measure: str) -> int:
        rest, carried = (sum(map(int, self.tally.get(f"{part}.{measure}", ()))) for part in ("sum", "carry"))
        return rest + carried * CARRY

    def noted(self, name: str, item: int, per: str = "traced.games") -> Estimate:
        """In the traced games, how often something happened to one card or kind of move."""
        games = self.tally["traced.games"][:, 0]
        counts = games if per == "traced.games" else self.tally[per][:, item]
        return ratio(self.tally[name][games > 0, item], counts[games > 0], self.games)

    @property
    def names_winners(self) -> bool:
        game = self.scenario.game
        return game.names_winners if len(self.scenario.seats) > 1 else game.names_winner_alone

    @property
    def is_contested(self) -> bool:
        """Whether some game was won by one seat and not by another."""
        return self.total("with_winner") > int(self.tally["won.by_all"].sum())

    @property
    def censored(self) -> int:
        return self.total("unfinished") + self.total("time_limit")

    @property
    def censored_at(self) -> float:
        """Minutes: all that is known of a game that did not end by play is that it would take longer."""
        return min(self.scenario.horizon, self.scenario.time_limit or math.inf)

    def estimate(self, name: str) -> Estimate:
        found = self._estimate(name)
        if self.tail == TAIL or name in _WITH_OWN_BOUNDS:
            return found
        wide = widened(found, self.tail)
        return within_0_and_1(wide) if self.scenario.game.all_metrics[family_of(name)[0]].unit == SHARE else wide

    def _estimate(self, name: str) -> Estimate:
        family, number = family_of(name)
        metric = self.scenario.game.all_metrics[family]
        lacks_leader = self.scenario.game.standing is Game.standing and {metric.total, metric.per} & _OF_THE_LEAD
        if lacks_leader or (not self.names_winners and _needs_winners(metric)):
            return not_known(self.games if metric.watched else 0)
        if metric.team or metric.seat > len(self.scenario.seats):
            return self._win_share([[seat - 1 for seat in team] for team in self.scenario.teams], metric.team)
        if metric.total:
            return self._declared(metric)
        match family:
            case "turns_median":
                earliest_cut = np.flatnonzero(self.tally["cut_turns"])[0] if self.censored else math.inf
                return quantile(self.tally["finished_turns"], self.censored, earliest_cut, 0.5, tail=self.tail)
            case "minutes_median":
                return self.minutes_quantile(0.5)
            case "minutes_p90":
                return self.minutes_quantile(0.9)
            case "finished_within_M":
                return self.finished_within(number or 0)
            case "over_within_M":
                return self.over_within(number or 0)
            case "win_share_seat_N":
                return self._win_share([[seat] for seat in range(len(self.scenario.seats))], number or 0)
            case "seat_gap":
                wins = np.array([self.tally["wins"][:, side].sum() for side in self.scenario.sides])
                shares = [] if is_cooperative([self]) else (wins / max(1, wins.sum())).tolist()
                return widest_gap(shares, self.total("with_winner"), self.tail)
            case "no_winner_share" | "shared_win_share":
                games = self.blocks("won.by_nobody" if family == "no_winner_share" else "won.by_several")
                return share(games, self.blocks("sum.games") - self.blocks("sum.unfinished"))
        return share(self.blocks("won.by_all"), self.blocks("sum.games"))

    def minutes_quantile(self, q: float) -> Estimate:
        return quantile(
            self.tally["finished_seconds"], self.censored, 60 * self.censored_at, q, unit=60, tail=self.tail
        )

    def finished_within(self, minutes: int) -> Estimate:
        finished, games = self.blocks("finished_by_minute")[:, : minutes + 1].sum(axis=1), self.blocks("sum.games")
        known = share(finished, games)
        if minutes <= self.scenario.horizon or self.total("unfinished") == 0:
            return known
        return Estimate(math.nan, known.low, share(finished + self.blocks("sum.unfinished"), games).high, self.games)

    def over_within(self, minutes: int) -> Estimate:
        """A time limit counts as ending the game on the minute, though the last turn may be played out."""
        if (self.scenario.time_limit or math.inf) > minutes:
            return self.finished_within(minutes)
        return share(self.blocks("sum.games"), self.blocks("sum.games"))

    def wins(self, side: Sequence[int]) -> Numbers:
        """Of these seats together, in each block."""
        wins: Numbers = self.blocks("wins")[:, side].sum(axis=1)
        return wins

    def _win_share(self, sides: Sequence[Sequence[int]], number: int) -> Estimate:
        """Of one of the sides, counted from 1."""
        if not (0 < number <= len(sides) and self.names_winners):
            return not_known()
        return share(self.wins(sides[number - 1]) / WHOLE_WIN, self.blocks("sum.with_winner"))

    def _declared(self, metric: Metric) -> Estimate:
        totals = self.blocks(f"sum.{metric.total}")
        if metric.per == PLAYERS:
            counts = self.blocks(f"sum.{GAMES}") * len(self.scenario.seats)
        else:
            counts = self.blocks(f"sum.{metric.per}")
        if metric.yes_or_no:
            return share(totals, counts)
        estimate = ratio(totals, counts, self.games, metric.scale)
        return within_0_and_1(estimate) if metric.unit == SHARE else estimate


def _needs_winners(metric: Metric) -> bool:
    if metric.total:
        return bool({metric.total, metric.per} & {"with_winner", "lead_changes"})
    return metric.name in _OF_WINNERS


def is_cooperative(samples: Sequence[Sample]) -> bool:
    """Whether all win or lose together. Where no game is ever lost, they may merely tie."""
    won, lost = (any(sample.tally[name].any() for sample in samples) for name in ("won.by_all", "won.by_nobody"))
    return won and lost and not any(sample.is_contested for sample in samples)


def columns_of(estimate: Estimate, value: str = "value") -> dict[str, float]:
    """As a table has it: a bound that is not known is empty."""
    low, high = (end if math.isfinite(end) else math.nan for end in (estimate.low, estimate.high))
    return {value: estimate.value, "low": low, "high": high, "games": estimate.games}


def metric_rows(where: Columns, estimates: Mapping[str, Estimate], **more: object) -> list[Columns]:
    """A row for each metric, with the columns of `where` before its figures, and `more` after them."""
    return [{**where, "metric": metric, **columns_of(estimate), **more} for metric, estimate in estimates.items()]
