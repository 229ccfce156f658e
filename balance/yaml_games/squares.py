"""What rules can read of a board's squares, and the counters that lie on them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from balance.chinese import SPELLINGS
from balance.errors import InputError, unknown
from balance.house_rules.effects import write_effect
from balance.house_rules.expressions import test
from balance.house_rules.formula import Name, Node, names_in, parse
from balance.house_rules.names import Asked, Naming, WrittenFact, wrong_count
from balance.house_rules.rule import Placed, Step
from balance.house_rules.scope import Scope, Worked
from balance.house_rules.table_facts import PartFact, number_part, parts_of_game, read_number
from balance.i18n import N_, _
from balance.kit.board import Square
from balance.kit.game import Game
from balance.kit.house import Things
from balance.kit.options import Options
from balance.kit.sheets import Names, fold
from balance.kit.square_tables import place_of
from balance.yaml_games.choices import weighed
from balance.yaml_games.outline import SQUARE, SQUARES, BoardSpec, as_name

UNREACHABLE = 999
_SQUARES = Names({SQUARES: ["所有格子"]})
_OWN_COLUMNS = Names({"name": SPELLINGS["part_words"]["name"], "number": ["編號"]})
_AT_HAND = " square"  # among a scope's own numbers


def cell_of_piece(scope: Scope) -> int:
    return scope.code.plus(scope.me, number_part(scope.game, SQUARE).first)


def square_of(scope: Scope) -> int:
    return scope.code.read("kit_number", cell_of_piece(scope))


def _first(scope: Scope) -> int:
    return number_part(scope.game, SQUARE).low


def _count(scope: Scope) -> int:
    return scope.code.constant(number_part(scope.game, SQUARE).high - _first(scope) + 1)


def look_up(scope: Scope, name: object, values: Sequence[float], square: int) -> int:
    """`values` has one for each square, which is given by its number."""
    return scope.code.look_up(
        scope.code.column((SQUARES, name), lambda: values), scope.code.plus(square, -_first(scope))
    )


def square_columns(board: BoardSpec, options: Options) -> dict[str, list[str]]:
    squares, rows = board.read(options)
    titles = dict.fromkeys(title for row in rows if row for title in row.others)
    own = {as_name(title): [row.others.get(title, "") if row else "" for row in rows] for title in titles}
    return own | {"name": [square.name for square in squares], "number": [str(square.number) for square in squares]}


def _counters(game: Game) -> Names:
    return Names({name: () for name, part in parts_of_game(game).items() if getattr(part, "is_of_squares", False)})


def _about(things: Things, naming: Naming, square: int, rest: Sequence[str]) -> Worked:
    """Its number, a column of its row, or a counter on it."""
    if rest[1:]:
        raise InputError(_("{name} has no columns.", name=rest[0]))
    if not rest:
        return Worked(square)
    if counter := _counters(naming.scope.game).get(rest[0]):
        there = naming.within(own_numbers={_AT_HAND: square})
        return read_number(number_part(naming.scope.game, counter), there, Asked((), [Name((_AT_HAND,))], None, None))
    return naming.column(things, rest[0], naming.code.plus(square, -_first(naming.scope)))


def _read_square(things: Things, naming: Naming, asked: Asked) -> Worked:
    if len(asked.arguments) > len(asked.rest):
        raise wrong_count(SQUARE, len(asked.arguments))
    square = naming.number(asked.arguments[0]) if asked.arguments else square_of(naming.scope)
    return _about(things, naming, square, asked.rest)


def _read_squares(things: Things, naming: Naming, asked: Asked) -> Worked:
    if asked.arguments:
        raise wrong_count(SQUARES, len(asked.arguments))
    if asked.reached is None or not asked.rest:
        return Worked(_count(naming.scope))
    return _about(things, naming, naming.code.plus(asked.reached, _first(naming.scope)), asked.rest)


def _read_choice(things: Things, naming: Naming, asked: Asked) -> Worked:
    choice = weighed(naming.scope)
    if asked.rest and (choice.kind or SQUARE not in parts_of_game(naming.scope.game)):
        raise InputError(_("{name} has no columns.", name="choice"))
    return _about(things, naming, choice.cell, asked.rest) if asked.rest else choice


def _places_named(board: BoardSpec, options: Options, node: Node) -> set[int]:
    """By a square's number or name, or by a word in any column."""
    if isinstance(node, float):
        return {place_of(board.read(options).squares, f"{node:g}")}
    if not isinstance(node, str | Name):
        raise InputError(_("Here belongs the number of a square, or a name in quotes."))
    words = [(at, cell) for cells in square_columns(board, options).values() for at, cell in enumerate(cells) if cell]
    if not (places := {at for at, cell in words if fold(cell) == fold(str(node))}):
        raise InputError(unknown(node, dict.fromkeys(cell for _at, cell in words if not cell.isdecimal())))
    return places


def _nearest(squares: Sequence[Square], start: int, goals: set[int]) -> tuple[int, int]:
    """The steps to it, at least one, and its place. With none ahead, it is the start."""
    seen, ring, steps = set[int](), set(squares[start].links), 1
    while ring and not ring & goals:
        seen |= ring
        ring, steps = {link for at in ring for link in squares[at].links} - seen, steps + 1
    return (steps, min(ring & goals)) if ring else (UNREACHABLE, start)


def _read_ahead(board: BoardSpec, name: str, naming: Naming, asked: Asked) -> Worked:
    if len(asked.arguments) not in (1, 2) or asked.rest:
        raise wrong_count(name, len(asked.arguments))
    writing = naming.writing
    squares = writing.once(SQUARES, lambda: board.read(writing.options).squares)
    goals = writing.once((SQUARES, to := asked.arguments[-1]), lambda: _places_named(board, writing.options, to))
    nearest = writing.once(("nearest", *goals), lambda: [_nearest(squares, at, goals) for at in range(len(squares))])
    values = [
        board.first + place if name == "NEXT" else steps * (at not in goals)
        for at, (steps, place) in enumerate(nearest)
    ]
    start = naming.number(asked.arguments[0]) if asked.arguments[1:] else square_of(naming.scope)
    return Worked(look_up(naming.scope, (name, *goals), values, start))


def board_facts(game: Game, board: BoardSpec | None) -> Iterator[WrittenFact]:
    things = Things(
        lambda options: Names({}), lambda options: square_columns(board, options) if board else {}, _OWN_COLUMNS
    )
    meaning = N_("In a policy, the square at a fork or the word that is being weighed")
    yield WrittenFact("choice", meaning, chinese="選項", of_table=True, write=partial(_read_choice, things))
    if not board:
        return
    part, write = number_part(game, SQUARE), partial(_read_square, things)
    yield PartFact(SQUARE, N_("The number of his square"), chinese=game.chinese[SQUARE], part=part, write=write)
    yield WrittenFact(
        SQUARES,
        N_("All the squares, to count among or add up"),
        chinese=_SQUARES.in_chinese(SQUARES),
        of_table=True,
        write=partial(_read_squares, things),
        spans=bool,
        size=lambda naming: _count(naming.scope),
    )
    meaning = N_("The number of the next square ahead of him that has this name or word")
    yield WrittenFact("NEXT", meaning, chinese="下一個", write=partial(_read_ahead, board, "NEXT"))
    meaning = N_("The steps from his square to the nearest that has this number, name or word")
    yield WrittenFact("DISTANCE", meaning, chinese="距離", write=partial(_read_ahead, board, "DISTANCE"))


def is_for_several_squares(scope: Scope, step: Step) -> bool:
    """As is `owner: 0` with `of: squares.owner = seat`."""
    if not (step.of and isinstance(step.effect, str) and _counters(scope.game).get(step.effect)):
        return False
    is_at_hand = ("", SQUARES) in scope.reached
    return not is_at_hand and any(_SQUARES.get(name.parts[0]) for name in names_in(step.of.formula.tree))


def set_on_squares(outer: Scope, step: Step) -> None:
    assert step.of
    with outer.code.counting(_count(outer)) as (place, onward):
        scope = replace(outer, reached={("", SQUARES): place}, pins_ranges=True, no_rival=onward)
        outer.code.jump_unless(test(scope, step.of), onward)
        write_effect(scope, step._replace(of=Placed(parse(f"{SQUARES}.number"), step.of.keys)))
