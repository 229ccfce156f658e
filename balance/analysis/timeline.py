"""The timeline of a scenario's traced games, as rows of the table of breakdowns."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from balance.analysis.card_names import card_names
from balance.analysis.sample import Sample
from balance.play.modes.timeline_tally import GAUGE_UNIT
from balance.play.timeline import stop_after
from balance.results.timeline import BY_ROUND, CARDS_HELD, DECK, PAYMENTS, SLOWEST, STANDSTILL, UNFINISHED
from balance.stats.estimate import Estimate, ratio, share, within_0_and_1

Row = tuple[object, ...]  # figure, series, item, value, low, high, count, games


def timeline_rows(sample: Sample, names: dict[str, object]) -> Iterator[Row]:
    """What each kind of card is called goes into `names`."""
    if "course.games_at" not in sample.tally:
        return
    yield from _by_round(sample)
    still, cut = map(int, sample.tally["course.standstills"])
    if cut:
        yield _row(sample, STANDSTILL, UNFINISHED, "", share(np.array([still]), np.array([cut])), cut)
    if "course.held" in sample.tally:
        yield from _cards_held(sample, names)
    if sample.scenario.game.payments:
        yield from _payments(sample)


def _row(sample: Sample, figure: str, series: str, item: object, found: Estimate, count: int) -> Row:
    return figure, series, str(item), found.value, found.low, found.high, int(count), sample.games


def _by_round(sample: Sample) -> Iterator[Row]:
    """A gauge is a mean over the seats of the games still going. What is paid so far is a mean over all games."""
    tally, players = sample.tally, len(sample.scenario.seats)
    games = tally["course.games_at"]
    used, rounds = games[:, 0] > 0, [0]
    for _stop in range(games.shape[1]):
        rounds.append(stop_after(rounds[-1]))
    for gauge in sample.scenario.game.all_gauges:
        totals = tally.get(f"course.gauge.{gauge.name}")
        for stop in range(games.shape[1]) if totals is not None else ():
            seats = games[used, stop] * players
            found = ratio(tally[f"course.gauge.{gauge.name}"][used, stop], seats, sample.games, 1 / GAUGE_UNIT)
            yield _row(sample, gauge.name + BY_ROUND, gauge.name, rounds[stop], found, seats.sum())
    so_far = tally["course.paid_at"][used].cumsum(axis=1)
    for stop in range(games.shape[1]) if sample.scenario.game.payments else ():
        found = ratio(so_far[:, stop], games[used, 0], sample.games)
        yield _row(sample, PAYMENTS, "by_round", rounds[stop + 1], found, games[:, stop].sum())


def _cards_held(sample: Sample, names: dict[str, object]) -> Iterator[Row]:
    game, deck, (games, is_cut) = sample.scenario.game, sample.tally["course.deck"], sample.tally["course.slow"]
    held = sample.tally["course.held"][:games]
    if not (game.cards and held.any() and deck.any()):
        return
    for kind, (item, name) in enumerate(card_names(game.cards(sample.scenario.settings)[: len(deck)])):
        if deck[kind] or held[:, kind].any():
            names[f"{CARDS_HELD} {item}"] = name
            found = within_0_and_1(ratio(held[:, kind], held.sum(axis=1), int(games)))
            yield _row(sample, CARDS_HELD, UNFINISHED if is_cut else SLOWEST, item, found, games)
            of_deck = float(deck[kind] / deck.sum())
            yield CARDS_HELD, DECK, item, of_deck, of_deck, of_deck, int(deck.sum()), sample.games


def _payments(sample: Sample) -> Iterator[Row]:
    """An item is the payer and the payee, from 1."""
    games = sample.blocks("sum.games")
    for series in ("by_seat", "by_place") if sample.names_winners else ("by_seat",):
        paid = sample.blocks(f"course.paid_{series}")
        for payer, payee in permutations(range(len(sample.scenario.seats)), 2):
            found = ratio(paid[:, payer, payee], games, sample.games)
            yield _row(sample, PAYMENTS, series, f"{payer + 1}>{payee + 1}", found, sample.games)
