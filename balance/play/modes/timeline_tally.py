"""Gathers the timeline of a scenario's traced games, slice by slice, into arrays named `course.*`."""

from collections import defaultdict
from functools import cache, partial
from typing import Any

import numpy as np

from balance.kit.state import FINISHED, MAX_CARD_KINDS
from balance.kit.tabletop.storage import Storage
from balance.play.simulator import Simulator
from balance.play.tallies import BLOCKS, Arrays, Counts, Rows
from balance.play.timeline import HANDS_EVERY, STOPS

GAUGE_UNIT = 1000  # gauges are tallied in thousandths
_LARGEST_TOTAL = 1e15
_LEAST_ROUNDS = 8 * HANDS_EVERY  # or the last quarter of a game may hold no two looks at its hands


def _in_blocks(values: Counts) -> Counts:
    """Row i in block i mod 100."""
    padded = np.concatenate([values, np.zeros((-len(values) % BLOCKS, *values.shape[1:]), values.dtype)])
    sums: Counts = padded.reshape(len(padded) // BLOCKS, BLOCKS, *values.shape[1:]).sum(axis=0)
    return sums


def taken(counts: Any, length: int) -> Counts:
    """The first so many, which then start again from 0."""
    found = np.array(counts[:length])
    counts[:length] = 0 if isinstance(counts, np.ndarray) else [0] * length
    return found


class TimelineTally:
    def __init__(self, simulator: Simulator) -> None:
        scenario, self.state, self.timeline = simulator.scenario, simulator.states[0], simulator.traces[0].timeline
        self.game, self.players = scenario.game, len(scenario.seats)
        self.cards = self.game.cards(scenario.settings)[:MAX_CARD_KINDS] if self.game.cards and self.game.hand else []
        self.timeline.is_kept = bool(self.game.all_gauges or self.game.payments)
        self.timeline.kinds = len(self.cards)
        self.parts: dict[str, list[Counts]] = defaultdict(list)
        self._noted = cache(partial(getattr, self.timeline))  # a record is slow to find its field

    def collect(self, games: int) -> None:
        """After each slice."""
        seats = games * self.players * bool(self.game.payments)
        lengths = {"games_at": STOPS, "total_at": STOPS * len(self.game.all_gauges), "paid_at": STOPS}
        lengths |= {"last_change": games, "held": games * len(self.cards)}
        lengths |= {"paid": seats * self.players, "final_standing": seats}
        for name, length in lengths.items() if self.timeline.is_kept else ():
            self.parts[name].append(taken(self._noted(name), length))
        self.timeline.game = 0

    def tally(self, rows: Rows) -> Arrays:
        if not self.timeline.is_kept:
            return {}
        tally = self._by_round() | self._standstills(rows)
        tally |= self._hands(rows) if self.cards else {}
        tally |= self._payments(rows) if self.game.payments else {}
        return {f"course.{name}": values.astype(np.int64) for name, values in tally.items()}

    def _by_round(self) -> Arrays:
        """A gauge that is too large to add up is left out."""
        games, paid, totals = (_in_blocks(np.stack(self.parts[name])) for name in ("games_at", "paid_at", "total_at"))
        stops = np.count_nonzero(games.any(axis=0))
        tally = {"games_at": games[:, :stops], "paid_at": paid[:, :stops]}
        for number, gauge in enumerate(self.game.all_gauges):
            if np.abs(total := totals[:, number * STOPS :][:, :stops]).sum(axis=0).max() < _LARGEST_TOTAL:
                tally[f"gauge.{gauge.name}"] = np.rint(GAUGE_UNIT * total)
        return tally

    def _standstills(self, rows: Rows) -> Arrays:
        """Of the games that were cut off, those in whose last quarter nothing that is followed changed."""
        cut = (rows["ending"] != FINISHED) & (rows["turns"] >= _LEAST_ROUNDS * self.players)
        still = cut & (4 * np.concatenate(self.parts["last_change"]) <= 3 * rows["turns"])
        return {"standstills": np.array([still.sum(), cut.sum()])}

    def _hands(self, rows: Rows) -> Arrays:
        """In the games that were cut off, if they are one in twenty; or else in the slowest tenth."""
        held, slow = np.concatenate(self.parts["held"]).reshape(-1, len(self.cards)), rows["ending"] != FINISHED
        if not (is_cut := slow.mean() >= 0.05):
            slow = rows["clock"] >= np.quantile(rows["clock"], 0.9, method="higher")
        return {"held": _in_blocks(held[slow]), "slow": np.array([slow.sum(), is_cut]), "deck": self._deck(held)}

    def _deck(self, held: Counts) -> Counts:
        """Of a game with several tables of cards, only those whose cards reach a hand."""
        if not issubclass(self.game.state, Storage):
            return np.array([card.copies for card in self.cards])
        copies = np.bincount(np.array(self.state.kit_first_card[: self.state.kit_room], int), minlength=len(self.cards))
        tables = np.array(self.state.kit_table_of[: len(self.cards)])
        return copies * np.isin(tables, tables[held.any(axis=0)])

    def _payments(self, rows: Rows) -> Arrays:
        """Places go to the winners, and then by standing. Ties go round the table from game to game."""
        seats, games = np.arange(self.players), np.arange(len(rows["winners"]))[:, None]
        paid = np.concatenate(self.parts["paid"]).reshape(-1, self.players, self.players)
        standings = np.concatenate(self.parts["final_standing"]).reshape(-1, self.players)
        order = np.lexsort(((seats + games) % self.players, -standings, -(rows["winners"][:, None] >> seats & 1)))
        by_place = paid[games[:, :, None], order[:, :, None], order[:, None, :]]
        return {"paid_by_seat": _in_blocks(paid), "paid_by_place": _in_blocks(by_place)}
