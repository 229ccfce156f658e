"""Can't Stop. Pair four dice and climb the columns of the two sums, with at most three markers a turn.

Stop to keep the climb, or roll again: a roll that moves no marker loses it. Whoever stops at the top of a column
closes it, and three such columns win.
"""

from balance.kit.tabletop import *

COLUMNS = range(2, 13)
MARKERS = 3
ROLL, STOP, CLIMB, CLIMB_BOTH = MOVES = Moves(
    roll="rolls the dice", stop="stops", climb="climbs column {column}", climb_both="climbs columns {one} and {other}"
)


class Table(Tabletop):
    dice, height, climbed = Dice(4), Tracks(13), Counters(13)  # by column; `climbed` is in this turn
    has_rolled = False
    columns_to_win: int  # an option fills the field of its name


def top(column: int) -> int:
    return 13 - 2 * abs(7 - column)


def steps_left(t: Table, column: int) -> int:
    is_closed = any(t.height[seat][column] == top(column) for seat in range(t.players))
    return 0 if is_closed else top(column) - t.height[t.seat][column] - t.climbed[column]


def free_markers(t: Table) -> int:
    return MARKERS - sum(t.climbed[column] > 0 for column in COLUMNS)


def markers_for(t: Table, one: int, other: int) -> int:
    """How many new ones these columns need. 0 is no column."""
    return int(t.climbed[one] == 0) + int(other not in (0, one) and t.climbed[other] == 0)


def climbs(t: Table) -> Iterator[int]:
    """Both sums of a pairing must be used if they can be."""
    free = free_markers(t)
    for partner in (1, 2, 3):
        one = t.dice[0] + t.dice[partner]
        other = sum(t.dice) - one
        has_room = steps_left(t, one) > 0 and steps_left(t, other) > int(one == other)
        if has_room and markers_for(t, one, other) <= free:
            yield CLIMB_BOTH(min(one, other), max(one, other))
        else:
            yield from (CLIMB(each) for each in (one, other) if steps_left(t, each) and markers_for(t, each, 0) <= free)


def moves(t: Table) -> list[int]:
    if t.has_rolled:
        return list(climbs(t))
    return [ROLL, STOP] if any(t.climbed) else [ROLL]


def columns_won(t: Table, seat: int) -> int:
    return sum(t.height[seat][column] == top(column) for column in COLUMNS)


def apply(t: Table, move: int) -> None:
    kind, one, other = unpack(move)
    if kind == ROLL:
        t.dice.roll()
        t.has_rolled = len(list(climbs(t))) > 0
        if not t.has_rolled:
            t.climbed.fill(0)
            next_turn(t)
    elif kind == STOP:
        for column in COLUMNS:
            t.height[t.seat][column] += t.climbed[column]
        t.climbed.fill(0)
        end_game(t) if columns_won(t, t.seat) >= t.columns_to_win else next_turn(t)
    else:
        t.has_rolled = False
        t.climbed[one] += 1
        if kind == CLIMB_BOTH:
            t.climbed[other] += 1


def worth(t: Table, move: int) -> int:
    """A step counts 1 in the outer columns and 6 in the middle. A new marker costs 6."""
    _kind, one, other = unpack(move)
    return sum(6 - abs(7 - column) for column in (one, other) if column) - 6 * markers_for(t, one, other)


def risk(t: Table) -> int:
    """A step or a marker counts 6 in the outer columns and 1 in the middle. Some sets of columns are harder."""
    marked = [column for column in COLUMNS if t.climbed[column]]
    odd = sum(column % 2 for column in marked)
    hardness = 2 * (odd == MARKERS) - 2 * (odd == 0) + 4 * (max(marked) < 8 or min(marked) > 6)
    return hardness + sum((t.climbed[column] + 1) * (1 + abs(7 - column)) for column in marked)


def rule_of_28(t: Table, at: int = 28) -> int:
    """As Glenn and Aloi give it, in "A Generalized Heuristic for Can't Stop" (2009)."""
    if t.has_rolled:
        return max(moves(t), key=lambda move: worth(t, move))
    topped = sum(t.climbed[column] > 0 and steps_left(t, column) == 0 for column in COLUMNS)
    would_win = columns_won(t, t.seat) + topped >= t.columns_to_win
    return STOP if would_win or (free_markers(t) == 0 and risk(t) >= at) else ROLL


RULEBOOK = Rulebook(
    equipment="Four dice, three markers, eleven pieces each, and columns 2 to 12 of 3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3 steps.",
    set_up="All pieces start below the columns. Choose who starts.",
    turn=[
        "Roll, and split the dice into two pairs. Move a marker a step up each sum's column: both, if you can.",
        "A marker starts from your piece, and stays in its column for the turn. It cannot pass the top.",
        "Roll again, or stop and move your pieces to the markers. A roll that moves none loses the turn's climb.",
        "Stopping at the top of a column closes it to everyone.",
    ],
    end="The first to close this many columns wins: {columns_to_win}.",
)

GAME = Game(
    name="cant_stop",
    players=range(1, 5),
    state=Table,
    moves=moves,
    apply=apply,
    rulebook=RULEBOOK,
    move_kinds=MOVES,
    standing=columns_won,
    policies=[
        Policy("rule_of_28", rule_of_28, "Prefers the middle columns, and stops when its count of risk is high.")
    ],
    options=[Option("columns_to_win", Whole(1, 3), 3, "The columns that a player must close to win.")],
)
