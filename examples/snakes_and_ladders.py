"""Snakes and ladders, on Milton Bradley's Chutes and Ladders board: a whole game for balance in one file."""

from collections.abc import Iterator
from typing import Annotated

from balance.kit import (
    ASSUMED,
    MAX_PLAYERS,
    Between,
    Event,
    Game,
    Grid,
    Histogram,
    Ints,
    Link,
    Metric,
    Number,
    Option,
    Panel,
    State,
    Switch,
    Token,
    Whole,
    emit,
    end_turn,
    pass_time,
    roll,
)

GOAL = 100
LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
SNAKES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
LEADS_TO = tuple((LADDERS | SNAKES).get(square, square) for square in range(GOAL + 1))

MOVED, STAYED, CLIMBED, SLID = range(4)
EVENTS = [
    Event("moved", "Player {seat} rolls {face} and moves to {square}.", ("face", "square")),
    Event("stayed", "Player {seat} rolls {face}, which is too many, and stays.", ("face",)),
    Event("climbed", "A ladder takes player {seat} up to {square}.", ("square",)),
    Event("slid", "A snake takes player {seat} down to {square}.", ("square",)),
]


class Board(State):
    # The options, which balance fills in.
    die_sides: int
    exact_finish: bool
    turn_seconds: float
    # The game as it stands.
    square: Annotated[Ints, MAX_PLAYERS]
    slides: int


def set_up(board: Board) -> None:
    board.slides = 0
    for seat in range(board.players):
        board.square[seat] = 0


def moves(board: Board) -> list[int]:
    return [0]  # roll: nobody ever has a choice


def apply(board: Board, move: int) -> None:
    seat, face = board.seat, 1 + roll(board, board.die_sides)
    if board.square[seat] + face > GOAL and board.exact_finish:
        emit(board, STAYED, seat, face)
    else:
        landing = min(board.square[seat] + face, GOAL)
        board.square[seat] = LEADS_TO[landing]
        emit(board, MOVED, seat, face, landing)
        if board.square[seat] != landing:
            board.slides += board.square[seat] < landing
            emit(board, SLID if board.square[seat] < landing else CLIMBED, seat, board.square[seat])
    pass_time(board, board.turn_seconds)
    end_turn(board, game_over=board.square[seat] == GOAL)
    board.seat = (seat + 1) % board.players


def standing(board: Board, seat: int) -> int:
    return board.square[seat]  # when the game is over, the highest standing wins


def cell_of(square: int) -> tuple[int, int]:
    """The path winds up from the bottom left, and the start is below it."""
    row, along = divmod(square - 1, 10)
    return (9 - along if row % 2 else along), 9 - row


def backdrop(settings: object) -> list[Grid | Link]:
    squares = sorted(range(1, GOAL + 1), key=lambda square: cell_of(square)[::-1])
    jumps = (LADDERS | SNAKES).items()
    links = [Link(cell_of(start), cell_of(end), dashed=end < start, arrow=True) for start, end in jumps]
    return [Grid(10, 10, labels=squares), *links]


def scene(board: Board) -> Iterator[Token | Panel]:
    for seat in range(board.players):
        yield Token(cell_of(board.square[seat]), seat)
        yield Panel("Square", [board.square[seat]], seat, span=(0, GOAL))


GAME = Game(
    name="snakes_and_ladders",
    title="Snakes and ladders",
    players=range(1, 7),
    state=Board,
    set_up=set_up,
    moves=moves,
    apply=apply,
    standing=standing,
    options=[
        Option("die_sides", Whole(1, 20), 6, "The sides of the die."),
        Option("exact_finish", Switch(), True, "The last square needs an exact roll."),
        Option("turn_seconds", Number(1, 600), 10, "Seconds for a turn.", status=ASSUMED, plausible=Between(5, 20)),
    ],
    presets={"classic": {}, "any_finish": {"exact_finish": False}},
    measures=["slides"],
    measure=lambda board: (board.slides,),
    metrics=[Metric("slides_mean", "Snakes met", "Slides down a snake in a game.", total="slides")],
    figures=[Histogram("slides", "How many snakes are met", "Slides in a game", measure="slides")],
    events=EVENTS,
    backdrop=backdrop,  # these two draw it for `balance replay --html`
    scene=scene,
    compiled=False,  # True compiles this same file with Numba
)
