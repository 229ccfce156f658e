"""From the results of single games to named integer arrays that add up the same in any order.

Arrays named `sum.*`, `carry.*` and `won.*`, and `wins` and `finished_by_minute`, are kept in blocks, game i in block
i mod 100.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.errors import InputError
from balance.i18n import _
from balance.kit.bits import set_of
from balance.kit.metrics import COLUMNS, Histogram
from balance.kit.state import FINISHED, NEVER, TIME_LIMIT, UNFINISHED, WHOLE_WIN
from balance.loading.registry import file_of
from balance.play.scenario import Scenario

Counts = NDArray[np.int64]
Arrays = dict[str, Counts]
Rows = Arrays  # with an element for each game

BLOCKS = 100
MAX_MINUTES = 1440
MAX_COUNTED = 100_000  # in a histogram
CARRY = 1 << 32  # a measure's multiples of this are summed apart, so that no block of 2**31 games overflows
_MAX_SECONDS = 1 << 22
_INDEX_BITS = 36
_SHARE_OF_WIN = np.array([WHOLE_WIN // max(1, winners) for winners in range(13)])


def in_blocks(values: Counts | NDArray[np.bool_], first: int) -> Counts:
    whole = len(values) // BLOCKS * BLOCKS
    sums: Counts = values[:whole].reshape(-1, BLOCKS).sum(axis=0, dtype=np.int64)
    sums[: len(values) - whole] += values[whole:]
    return sums if first % BLOCKS == 0 else np.roll(sums, first)


def in_seconds(clock: Counts, scenario: Scenario) -> Counts:
    """At the scenario's pace, rounded up."""
    milliseconds = clock if scenario.pace_scale == 1 else np.rint(clock * scenario.pace_scale).astype(np.int64)
    return np.minimum((milliseconds + 999) // 1000, _MAX_SECONDS)


def _sums(rows: Rows, first: int) -> Arrays:
    ending = rows["ending"]
    counted = {
        "games": ending > 0,
        "unfinished": ending == UNFINISHED,
        "time_limit": ending == TIME_LIMIT,
        "with_winner": rows["winners"] != 0,
        "turns": rows["turns"],
    }
    sums = {f"sum.{name}": in_blocks(values, first) for name, values in counted.items()}
    for name, values in rows.items():
        if name not in COLUMNS:
            is_small = values.min() > -CARRY and values.max() < CARRY
            rest = values if is_small else np.fmod(values, CARRY)
            sums[f"sum.{name}"] = in_blocks(rest, first)
            if not is_small:
                sums[f"carry.{name}"] = in_blocks((values - rest) // CARRY, first)
    return sums


def _kinds_of_win(rows: Rows, players: int, first: int) -> Arrays:
    winners, ended = np.bitwise_count(rows["winners"]), rows["ending"] != UNFINISHED
    kinds = {"by_nobody": ended & (winners == 0), "by_several": ended & (winners > 1), "by_all": winners == players}
    return {f"won.{name}": in_blocks(games, first) for name, games in kinds.items()}


def _wins(winners: Counts, players: int, first: int) -> Counts:
    share = _SHARE_OF_WIN[np.bitwise_count(winners)]
    return np.stack([in_blocks(share * (winners >> seat & 1), first) for seat in range(players)], axis=1)


def focal_results(rows: Rows, scenario: Scenario, first: int) -> Counts:
    """In each game, the payoff of the seat that `state.focal_seat` names; or the share of the win that its side took."""
    players, numbers = len(scenario.seats), np.arange(first, first + len(rows["ending"]))
    seats = (numbers + numbers // BLOCKS) % players
    if scenario.game.payoff:
        return np.choose(seats, [rows[f"payoff.{seat + 1}"] for seat in range(players)])
    sides = np.array([set_of(*scenario.side_of(seat)) for seat in range(players)])
    results: Counts = _SHARE_OF_WIN[np.bitwise_count(rows["winners"])] * np.bitwise_count(
        rows["winners"] & sides[seats]
    )
    return results


def as_his_result(worths: Counts, scenario: Scenario) -> Counts:
    """A playout gives his share of a win. Where all win together, the whole is his, as in `focal_results`."""
    return worths * len(scenario.seats) if scenario.game.table_wins and not scenario.game.payoff else worths


def tally_of_games(rows: Rows, scenario: Scenario, first: int) -> Arrays:
    tally = _sums(rows, first) | _kinds_of_win(rows, len(scenario.seats), first)
    finished, seconds = rows["ending"] == FINISHED, in_seconds(rows["clock"], scenario)
    numbers, finished_seconds = np.flatnonzero(finished) + first, seconds[finished]
    blocks = numbers - numbers // BLOCKS * BLOCKS  # NumPy's % is several times slower
    minutes = np.minimum((finished_seconds + 59) // 60, MAX_MINUTES + 1)
    width = int(minutes.max(initial=0)) + 1
    by_minute = np.bincount(blocks * width + minutes, minlength=BLOCKS * width)
    someone_out = np.flatnonzero(rows["first_out_clock"] != NEVER)
    waits = in_seconds((rows["clock"] - rows["first_out_clock"])[someone_out], scenario)
    was_cut = rows["ending"][someone_out] == UNFINISHED
    longest, shortest = int(seconds.argmax()), int(seconds.argmin())
    tally |= {
        "wins": _wins(rows["winners"], len(scenario.seats), first),
        "finished_by_minute": by_minute.reshape(BLOCKS, width),
        "finished_seconds": np.bincount(finished_seconds),
        "finished_turns": np.bincount(rows["turns"][finished]),
        "cut_turns": np.bincount(rows["turns"][~finished]),
        "wait_seconds": np.bincount(waits[~was_cut]),
        "cut_wait_seconds": np.bincount(waits[was_cut]),
        "max.longest": _ranked(seconds[longest], rows, longest, first),
        "max.shortest": _ranked(_MAX_SECONDS - seconds[shortest], rows, shortest, first),
    }
    for figure in scenario.game.figures:
        if isinstance(figure, Histogram):
            values = rows[figure.measure][rows[figure.where] != 0] if figure.where else rows[figure.measure]
            if len(values) and not 0 <= values.min() <= values.max() <= MAX_COUNTED:
                problem = _(
                    "The histogram {name} needs a measure from 0 to {most}.", name=figure.name, most=f"{MAX_COUNTED:,}"
                )
                raise InputError(problem, file=file_of(scenario.game))
            tally[f"histogram.{figure.name}"] = np.bincount(values)
    return tally


def _ranked(merit: int, rows: Rows, column: int, first: int) -> Counts:
    """One number for a game. The greatest of these is the earliest game of the greatest merit."""
    return np.array([((int(merit) + 1 << _INDEX_BITS) - 1 - first - column) << 2 | rows["ending"][column]])


class Example(NamedTuple):
    number: int  # from 1
    seconds: int
    ending: int


def examples(tally: Arrays, traced: Arrays) -> dict[str, Example]:
    def unranked(ranked: Counts) -> Example:
        merit, rest = divmod(int(ranked[0]) >> 2, 1 << _INDEX_BITS)
        return Example((1 << _INDEX_BITS) - rest, merit, int(ranked[0]) & 3)

    shortest = unranked(tally["max.shortest"])
    return {
        "typical": unranked(traced["typical"]),
        "shortest": shortest._replace(seconds=_MAX_SECONDS - shortest.seconds),
        "longest": unranked(tally["max.longest"]),
    }


def tally_of_traced(rows: Rows, scenario: Scenario) -> Arrays:
    seconds = in_seconds(rows["clock"], scenario)
    typical = int(np.abs(seconds - np.sort(seconds)[(len(seconds) - 1) // 2]).argmin())
    waits = {"longest_wait": in_seconds(rows["longest_wait"], scenario)}
    return _sums(rows | waits, 0) | {"typical": _ranked(seconds[typical], rows, typical, 0)}


def tally_of_rematches(rows: Rows, again: Rows, scenario: Scenario, first: int) -> Arrays:
    """For deals that gave a winner both times: who won, and how much of the win was the same seat's."""
    both = (rows["winners"] != 0) & (again["winners"] != 0)
    one, other = rows["winners"] * both, again["winners"] * both
    same = np.bitwise_count(one & other) * _SHARE_OF_WIN[np.bitwise_count(one)] * _SHARE_OF_WIN[np.bitwise_count(other)]
    with_itself = _SHARE_OF_WIN[np.bitwise_count(one)] + _SHARE_OF_WIN[np.bitwise_count(other)]
    players = len(scenario.seats)
    return {
        "sum.games": in_blocks(rows["ending"] > 0, first),
        "sum.with_winner": in_blocks(both, first),
        "sum.same_winner": in_blocks(same // WHOLE_WIN, first),
        "sum.same_at_most": in_blocks(both * with_itself // 2, first),  # less than a whole win where it was shared
        "won.first": in_blocks(rows["winners"] != 0, first),
        "won.again": in_blocks(again["winners"] != 0, first),
        "wins": _wins(one, players, first),
        "wins_again": _wins(other, players, first),
    }
