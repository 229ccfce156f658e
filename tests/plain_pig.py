"""Pig on a plain State, with no components, for tests to edit as a user would."""

from typing import Annotated

from balance.kit import (
    ASSUMED,
    MAX_PLAYERS,
    Between,
    Event,
    Game,
    Ints,
    Number,
    Option,
    Policy,
    Rulebook,
    State,
    Whole,
    emit,
    end_turn,
    pass_time,
    roll_die,
)

ROLL, BANK = range(2)  # a move is a whole number
ROLLED, BANKED = range(2)  # an event is its place in `events`, below


class Table(State):
    """`players` and `seat`, whose turn it is, come with State. Each option is filled in under its own name."""

    target: int
    move_seconds: float
    score: Annotated[Ints, MAX_PLAYERS]  # a list of whole numbers, and its length
    unbanked: int


def set_up(table: Table) -> None:
    """Every game starts with all its numbers at 0. Deal cards or place pieces here."""


def moves(table: Table) -> list[int]:
    return [ROLL, BANK] if table.unbanked else [ROLL]


def apply(table: Table, move: int) -> None:
    seat = table.seat
    pass_time(table, table.move_seconds)
    if move == ROLL:
        face = roll_die(table, 6)
        emit(table, ROLLED, seat, face)
        if face > 1:
            table.unbanked += face
            return  # the same player moves again
    else:
        table.score[seat] += table.unbanked
        emit(table, BANKED, seat, table.unbanked, table.score[seat])
    table.unbanked = 0
    end_turn(table, game_over=table.score[seat] >= table.target)
    table.seat = (seat + 1) % table.players


def standing(table: Table, seat: int) -> int:
    """How well a seat is doing. When the game is over, the highest wins."""
    return table.score[seat]


def bank_at_twenty(table: Table) -> int:
    enough = table.unbanked >= 20 or table.score[table.seat] + table.unbanked >= table.target
    return BANK if enough else ROLL


RULEBOOK = Rulebook(
    equipment="A die, and paper for the scores.",
    set_up="Everyone starts with no points. Choose who starts.",
    turn=[
        "Roll the die. A 2 to 6 adds to your points at stake; then roll again, or bank them and end your turn.",
        "A 1 loses the points at stake, and ends your turn.",
    ],
    end="The first to bank {target} points wins.",
)

GAME = Game(
    name="mine",
    players=range(2, 7),
    state=Table,
    set_up=set_up,
    moves=moves,
    apply=apply,
    rulebook=RULEBOOK,
    standing=standing,
    policies=[Policy("greedy", bank_at_twenty, "Banks at twenty points, or when that wins.")],
    options=[
        Option("target", Whole(10, 1000), 100, "The score that ends the game."),
        Option("move_seconds", Number(1, 600), 4, "Seconds for a move.", status=ASSUMED, plausible=Between(2, 8)),
    ],
    presets={"standard": {}, "short": {"target": 50}},
    events=[
        Event("rolled", "Player {seat} rolls {face}.", ("face",)),
        Event("banked", "Player {seat} banks {points}, and has {score}.", ("points", "score")),
    ],
    compiled=False,  # True compiles this same file with Numba
)
