"""What `search` believes of each move from the imagined games so far, and which moves deserve more of them.

Each challenger has a row of a table, which adds up its differences from the scripted move in the same determinizations.
Row 0 is the scripted move's, and adds up all the others.
Beliefs are normal distributions, mostly in units of *luck*: the root mean square of a difference in one whole game.
`haste` is 1 at the default budget, and halves at four times as much.
"""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from balance.kit.jit import subroutine

Table = NDArray[np.float64]

GAMES, WINS, WIN_SQUARES = range(3)
GAIN, GAIN_SQUARES, STAKE = range(3, 6)  # a gain is of wins and margins; the stake is its largest square
FINAL_SQUARES, AGREEMENT = range(6, 8)  # of the lead at the end, and its products with the gain
SHORT_ROLLOUTS, LEAD, LEAD_SQUARES = range(8, 11)
HINT, MEAN, ERROR = range(11, 14)
SEEN_ENOUGH, OUT = range(14, 16)  # it gets no more short rollouts; no more whole games
COLUMNS = 16
TINY = 1e-9

# These were fitted together, on recorded playouts from positions of Marrakech, 《桌遊識中國》 and Pig.
SHORT_ROLLOUT_DOUBT = 0.25  # added to the error of a single short rollout, so that a few equal ones prove nothing
SHORT_ROLLOUT_ERRORS = 2.5  # a move so far behind the best gets no more short rollouts
FINE_ENOUGH, FINE_IN_SPREADS = 0.02, 0.4  # nor does one whose error is below the sum of these
HINT_WEIGHT, HINT_ERRORS = 15, 0.4  # the hint is so many times the early lead, less so many of its errors
HINT_FADING, LENGTH_FADING = 300, 2  # for each unit of variance between the moves' early leads
PRIOR_GAMES = 5.7  # what the hint is worth in whole games, times the square of the length
HANDICAP = 2.5  # each challenger starts so far behind
MARGIN_ERRORS = 0.5  # how much of its advantage may come from margins, and not from wins
HOPE_ERRORS, SLIGHT = 2.0, 0.15  # it is out when so many errors more would put it only slightly ahead
CHOSEN_ERRORS, SETTLED_ERRORS = 1.0, 1.4  # the advantage with which it is chosen, and which ends the race


@subroutine
def note(table: Table, row: int, is_whole: bool, won: float, gain: float, lead: float, final_lead: float) -> None:
    for at in range(0, row + 1, row):
        table[at, SHORT_ROLLOUTS] += 1
        table[at, LEAD] += lead
        table[at, LEAD_SQUARES] += lead * lead
        if is_whole:
            table[at, GAMES] += 1
            table[at, WINS] += won
            table[at, WIN_SQUARES] += won * won
            table[at, GAIN] += gain
            table[at, GAIN_SQUARES] += gain * gain
            table[at, STAKE] = max(table[at, STAKE], gain * gain)
            table[at, FINAL_SQUARES] += final_lead * final_lead
            table[at, AGREEMENT] += gain * final_lead


@subroutine
def weigh_short_rollouts(table: Table, haste: float) -> tuple[int, float]:
    """Set the hints. Give the number of challengers to roll out again, and how far short rollouts can be relied on, from 0 to 1.

    Moves that differ much after two rounds may well differ as much again later, as when a good card is spent early.
    Whole games can tell such moves apart, so the hints fade as the early leads spread.
    """
    if table[0, FINAL_SQUARES] == 0 or table[0, LEAD_SQUARES] == 0 or table[0, AGREEMENT] < 0:
        return 0, 0.0
    luck, top, spread, unsettled = sqrt(table[0, FINAL_SQUARES] / table[0, GAMES]), 0.0, 0.0, 0
    for row in range(1, len(table)):
        short_rollouts = table[row, SHORT_ROLLOUTS]
        mean = table[row, LEAD] / short_rollouts / luck
        variance = max(0.0, table[row, LEAD_SQUARES] / short_rollouts / (luck * luck) - mean * mean)
        variance = (variance + SHORT_ROLLOUT_DOUBT * SHORT_ROLLOUT_DOUBT / short_rollouts) / short_rollouts
        table[row, MEAN], table[row, ERROR] = mean, sqrt(variance)
        top, spread = max(top, mean), spread + max(0.0, mean * mean - variance) / (len(table) - 1)
    for row in range(1, len(table)):
        mean, error = table[row, MEAN], table[row, ERROR]
        table[row, HINT] = HINT_WEIGHT * (mean - HINT_ERRORS * max(1.0, haste) * error) / (1 + HINT_FADING * spread)
        if mean + SHORT_ROLLOUT_ERRORS * error < top or error < FINE_ENOUGH * haste + FINE_IN_SPREADS * sqrt(spread):
            table[row, SEEN_ENOUGH] = 1.0
        unsettled += table[row, SEEN_ENOUGH] == 0
    return unsettled, 1 / (1 + LENGTH_FADING * spread)


@subroutine
def weigh_games(table: Table, length: float, haste: float) -> tuple[int, int]:
    """Give the row to choose as things stand, and the number of challengers to play on with.

    The greater the `length` of the games, the less one move is expected to matter, and the more another game costs.
    """
    stake, pooled = table[0, STAKE] + TINY, table[0, GAIN_SQUARES] / table[0, GAMES]
    caution = sqrt(max(1.0, haste, 1 / length))  # a small budget invites false alarms, and short games are cheap proof
    best, top, top_error, racing, handicap = 0, 0.0, 0.0, 0, HANDICAP * caution
    for row in range(1, len(table)):
        games, gain, squares = table[row, GAMES], table[row, GAIN], table[row, GAIN_SQUARES] + stake
        luck = sqrt((squares + pooled) / (games + 1))
        prior = PRIOR_GAMES * length * length / max(1.0, gain * gain / squares)  # it gives way to a surprise
        errors_in_wins = table[row, WINS] / sqrt(table[row, WIN_SQUARES] + TINY)
        gain = min(gain, (errors_in_wins + MARGIN_ERRORS) * luck * sqrt(games))
        mean, error = (
            (gain + (table[row, HINT] * prior - handicap) * luck) / (prior + games),
            luck / sqrt(prior + games),
        )
        table[row, MEAN], table[row, ERROR] = mean, error
        if mean > top and table[row, OUT] == 0:
            best, top, top_error = row, mean, error
    slight = SLIGHT * haste * sqrt(length * (pooled + stake / table[0, GAMES]))
    for row in range(1, len(table)):
        if row != best and table[row, MEAN] + HOPE_ERRORS * table[row, ERROR] < top + slight:
            table[row, OUT] = 1.0
        racing += table[row, OUT] == 0
    is_settled = racing == 1 and top > SETTLED_ERRORS * caution * top_error
    return (best if top > CHOSEN_ERRORS * top_error else 0), (0 if is_settled else racing)
