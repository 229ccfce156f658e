"""What `search` believes of each move from the imagined games so far, and which moves deserve more of them.

Each challenger has a row of a table, which adds up its differences from the scripted move in the same determinizations:
in the result, in that with the final margin added (the *gain*), and in the lead that was held on the way.
Row 0 is the scripted move's, whose differences are 0.

The lead has less luck in it than the result, and so gives a *hint* of the move's worth, at the rate at which leads
turned into wins in these games. A hint may be wrong by half its size, so the results overrule it as they grow surer.
"""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from balance.kit.jit import subroutine

Table = NDArray[np.float64]

GAMES, WINS, WIN_SQUARES, GAIN, GAIN_SQUARES, LEAD, LEAD_SQUARES, PRODUCTS, STAKE = range(9)
HINT, REST, NOISE, MEAN, ERROR, OUT, COLUMNS = range(9, 16)
TINY = 1e-9

HINT_ERROR = 0.5
OPENING_GAMES = 16  # of each move, before any is dropped
# In standard errors. A move is dropped so far behind the best, and taken at once so far ahead of the scripted one.
HOPELESS, CERTAIN = 1.0, 3.0
MOST_FROM_MARGINS = 2.0  # so far, and no further, a move is believed to be better than its wins show
# To be chosen in the end, a move must be ahead by FEW_GAMES over its games: with few, a false alarm costs more.
FEW_GAMES, LEAST_PROOF, MOST_PROOF = 8, 0.5, 2.5


@subroutine
def note(table: Table, row: int, won: float, gain: float, lead: float) -> None:
    table[row, GAMES] += 1
    table[row, WINS] += won
    table[row, WIN_SQUARES] += won * won
    table[row, GAIN] += gain
    table[row, GAIN_SQUARES] += gain * gain
    table[row, LEAD] += lead
    table[row, LEAD_SQUARES] += lead * lead
    table[row, PRODUCTS] += gain * lead
    table[0, STAKE] = max(table[0, STAKE], abs(gain))


@subroutine
def _worth_of_a_lead(table: Table) -> float:
    together, alone = 0.0, TINY
    for row in range(1, len(table)):
        together += table[row, PRODUCTS] - table[row, GAIN] * table[row, LEAD] / table[row, GAMES]
        alone += max(0.0, table[row, LEAD_SQUARES] - table[row, LEAD] * table[row, LEAD] / table[row, GAMES])
    return max(0.0, together / alone)


@subroutine
def _estimate(table: Table) -> None:
    """Each error counts one more game, in which all that is at stake is lost."""
    rate, stake, hints, surprises = _worth_of_a_lead(table), table[0, STAKE] + TINY, 0.0, 0.0
    for row in range(1, len(table)):
        games, hint = table[row, GAMES], rate * table[row, LEAD] / table[row, GAMES]
        rest = table[row, GAIN] / games - hint
        squares = table[row, GAIN_SQUARES] - 2 * rate * table[row, PRODUCTS] + rate * rate * table[row, LEAD_SQUARES]
        noise = (max(0.0, squares - games * rest * rest) + stake * stake) / (games * games)
        table[row, HINT], table[row, REST], table[row, NOISE] = hint, rest, noise
        hints, surprises = hints + hint * hint, surprises + rest * rest - noise
    doubt = max(HINT_ERROR * HINT_ERROR * hints, surprises) / (len(table) - 1)
    for row in range(1, len(table)):
        games, hint, noise = table[row, GAMES], table[row, HINT], table[row, NOISE]
        believed = doubt / (doubt + noise) if rate > 0 else 1.0
        noise_of_hint = max(0.0, rate * rate * table[row, LEAD_SQUARES] / games - hint * hint) / games
        most = (table[row, WINS] + MOST_FROM_MARGINS * sqrt(table[row, WIN_SQUARES])) / games
        table[row, MEAN] = min(most, hint + believed * table[row, REST])
        table[row, ERROR] = sqrt(noise_of_hint + believed * noise)


@subroutine
def weigh(table: Table, caution: float) -> tuple[int, int]:
    """Give the row to choose as things stand, and the number of challengers to play on with."""
    _estimate(table)
    best, top, racing = 0, 0.0, 0
    for row in range(1, len(table)):
        proof = min(MOST_PROOF, max(LEAST_PROOF, caution * FEW_GAMES / table[row, GAMES]))
        proof += 1 if len(table) == 2 else 0  # a lone challenger has beaten nobody yet
        if table[row, OUT] == 0 and table[row, MEAN] - proof * table[row, ERROR] > top:
            best, top = row, table[row, MEAN] - proof * table[row, ERROR]
    for row in range(1, len(table)):
        if row != best and table[row, MEAN] + HOPELESS * table[row, ERROR] < table[best, MEAN] + 2 * TINY:
            table[row, OUT] = 1.0
        racing += table[row, OUT] == 0
    return best, (0 if racing == 1 and table[best, MEAN] > CERTAIN * table[best, ERROR] else racing)
