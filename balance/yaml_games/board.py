"""What rules can read of a board, and how a piece moves and lands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from balance.chinese import SPELLINGS
from balance.errors import InputError, unknown
from balance.house_rules.assembly import Label
from balance.house_rules.effects import Hit, WrittenEffect, grant
from balance.house_rules.formula import Name, Node
from balance.house_rules.names import Asked, Naming, WrittenFact, wrong_count
from balance.house_rules.players import ask_among_offered, offer
from balance.house_rules.running.instructions import Op
from balance.house_rules.scope import Scope, Worked
from balance.house_rules.table_facts import PartFact, number_part, read_number
from balance.house_rules.values import with_rules
from balance.i18n import N_, _
from balance.kit.board import Square
from balance.kit.game import Game
from balance.kit.house import LARGEST, Things
from balance.kit.options import Options
from balance.kit.sheets import Names, fold
from balance.kit.square_tables import place_of
from balance.yaml_games.outline import BOUNCE, DO, ROUND, SQUARE, STAY, BoardSpec, as_name
from balance.yaml_games.points import STEPS
from balance.yaml_games.script import Script

FORK = "go", N_("goes to {target}")
UNREACHABLE = 999


def _script(scope: Scope) -> tuple[Script, BoardSpec]:
    script = scope.writing
    assert isinstance(script, Script) and script.outline.board
    return script, script.outline.board


def _cell(scope: Scope) -> int:
    return scope.code.plus(scope.me, number_part(scope.game, SQUARE).first)


def _square(scope: Scope) -> int:
    return scope.code.read("kit_number", _cell(scope))


def _look_up(scope: Scope, name: object, values: Sequence[float], square: int) -> int:
    """`values` has one for each square, which is given by its number."""
    return scope.code.look_up(
        scope.code.column(("squares", name), lambda: values), scope.code.plus(square, -_script(scope)[1].first)
    )


# Facts


def _columns(board: BoardSpec, options: Options) -> dict[str, list[str]]:
    squares, rows = board.read(options)
    titles = dict.fromkeys(title for row in rows if row for title in row.others)
    own = {as_name(title): [row.others.get(title, "") if row else "" for row in rows] for title in titles}
    return own | {"name": [square.name for square in squares]}


def _read_square(things: Things, naming: Naming, asked: Asked) -> Worked:
    if not asked.rest:
        return read_number(number_part(naming.scope.game, SQUARE), naming, asked)
    if asked.rest[1:]:
        raise InputError(_("{name} has no columns.", name=asked.rest[0]))
    square = naming.number(asked.arguments[0]) if asked.arguments else _square(naming.scope)
    return naming.column(things, asked.rest[0], naming.code.plus(square, -_script(naming.scope)[1].first))


def _places_named(script: Script, board: BoardSpec, node: Node) -> set[int]:
    """By a square's number or name, or by a word in any column."""
    if isinstance(node, float):
        return {place_of(script.board.squares, f"{node:g}")}
    if not isinstance(node, str | Name):
        raise InputError(_("Here belongs the number of a square, or a name in quotes."))
    columns = _columns(board, script.options).values()
    if not (
        places := {at for cells in columns for at, cell in enumerate(cells) if cell and fold(cell) == fold(str(node))}
    ):
        raise InputError(
            unknown(node, dict.fromkeys(cell for cells in columns for cell in cells if cell and not cell.isdecimal()))
        )
    return places


def _nearest(squares: Sequence[Square], start: int, goals: set[int]) -> tuple[int, int]:
    """The steps to it, at least one, and its place. With none ahead, it is the start."""
    seen, ring, steps = set[int](), set(squares[start].links), 1
    while ring and not ring & goals:
        seen |= ring
        ring, steps = {link for at in ring for link in squares[at].links} - seen, steps + 1
    return (steps, min(ring & goals)) if ring else (UNREACHABLE, start)


def _read_ahead(name: str, naming: Naming, asked: Asked) -> Worked:
    if len(asked.arguments) not in (1, 2) or asked.rest:
        raise wrong_count(name, len(asked.arguments))
    script, board = _script(naming.scope)
    squares, goals = script.board.squares, _places_named(script, board, asked.arguments[-1])
    nearest = script.once(("nearest", *goals), lambda: [_nearest(squares, at, goals) for at in range(len(squares))])
    values = [
        board.first + place if name == "NEXT" else steps * (at not in goals)
        for at, (steps, place) in enumerate(nearest)
    ]
    start = naming.number(asked.arguments[0]) if asked.arguments[1:] else _square(naming.scope)
    return Worked(_look_up(naming.scope, (name, *goals), values, start))


def board_facts(game: Game, board: BoardSpec) -> Iterator[WrittenFact]:
    things = Things(
        lambda options: Names({}), partial(_columns, board), Names({"name": SPELLINGS["part_words"]["name"]})
    )
    meaning = N_("The number of his square")
    part, write = number_part(game, SQUARE), partial(_read_square, things)
    yield PartFact(SQUARE, meaning, chinese=game.chinese[SQUARE], part=part, write=write)
    meaning = N_("The number of the next square ahead of him that has this name or word")
    yield WrittenFact("NEXT", meaning, chinese="下一個", write=partial(_read_ahead, "NEXT"))
    meaning = N_("The steps from his square to the nearest that has this number, name or word")
    yield WrittenFact("DISTANCE", meaning, chinese="距離", write=partial(_read_ahead, "DISTANCE"))


# Moving


def is_a_track(squares: Sequence[Square], board: BoardSpec) -> bool:
    """Each square leads just to the next."""
    following = [*((at,) for at in range(1, len(squares))), (0,) if board.past_the_end == ROUND else ()]
    return [square.links for square in squares] == following


def _lap(scope: Scope) -> None:
    script = _script(scope)[0]
    if entry := script.subroutine("each lap", script.written.each_lap):
        scope.lap()
        script.enter(scope, scope.code.constant(entry))


def _along_the_track(scope: Scope, steps: int, nowhere: Label) -> int:
    code, (script, board) = scope.code, _script(scope)
    target, last = code.result(Op.ADD, _square(scope), steps), code.constant(board.last)
    if board.past_the_end == ROUND:
        length, target = code.constant(board.last - board.first + 1), code.plus(target, -board.first)
        laps = code.whole(code.result(Op.DIVIDE, target, length), 0, LARGEST)
        scope.call("set_number", _cell(scope), target := code.plus(code.result(Op.MOD, target, length), board.first))
        if script.written.each_lap:
            with code.counting(laps):
                _lap(scope)
        return target
    if board.past_the_end == STAY:
        code.jump_on(Op.JUMP_IF_LESS, last, target, nowhere)
    elif board.past_the_end == BOUNCE:
        target = code.result(Op.MIN, target, code.result(Op.SUBTRACT, code.constant(2 * board.last), target))
    scope.call("set_number", _cell(scope), target := code.whole(target, board.first, board.last))
    return target


def _one_step(scope: Scope, name: str, links: Sequence[Sequence[int]], square: int, dead_end: Label) -> None:
    """`square` is changed. At a fork, he chooses."""
    code, (script, board) = scope.code, _script(scope)
    ways = code.column((name, "ways"), lambda: [board.first + link for each in links for link in each])
    first = _look_up(scope, (name, "first"), [sum(map(len, links[:at])) for at in range(len(links))], square)
    code.jump_unless(count := _look_up(scope, (name, "count"), [*map(len, links)], square), dead_end)
    code.put(Op.MOVE, square, code.look_up(ways, first))
    with code.when(code.plus(count, -1)):
        kind = script.kind_of_answer(*FORK)
        with code.counting(count) as (way, _onward):
            offer(scope, kind, code.look_up(ways, code.result(Op.ADD, first, way)))
        code.put(Op.MOVE, square, ask_among_offered(scope, scope.me, kind, dead_end)[1])


def _along_the_links(scope: Scope, steps: int, nowhere: Label) -> int:
    code, (script, board) = scope.code, _script(scope)
    if board.past_the_end == BOUNCE:
        raise InputError(_("A piece can bounce back only on a track with no forks."))
    forward = [square.links for square in script.board.squares]
    backward = [[at for at, links in enumerate(forward) if place in links] for place in range(len(forward))]
    square, start, has_moved = code.copy(_square(scope)), code.copy(_square(scope)), code.variable(0)

    def step(name: str, links: Sequence[Sequence[int]], dead_end: Label) -> None:
        scope.lap()
        _one_step(scope, name, links, square, dead_end)
        scope.call("set_number", _cell(scope), square)
        code.set(has_moved, 1)

    with code.section() as arrived:
        with code.section() as dead_end:
            with code.counting(steps):
                step("forward", forward, dead_end)
                with code.when(code.result(Op.EQUAL, square, code.constant(board.first))):
                    _lap(scope)
            with code.counting(code.result(Op.SUBTRACT, code.constant(0), steps)):
                step("backward", backward, arrived)
            code.jump(arrived)
        if board.past_the_end == STAY:
            scope.call("set_number", _cell(scope), start)
            code.jump(nowhere)
    code.jump_unless(has_moved, nowhere)
    return square


def _land(scope: Scope, square: int, done: Label) -> None:
    """The square acts only while he is still on it."""
    code, (script, board) = scope.code, _script(scope)
    squares, rows = script.board

    def while_there(otherwise: Label) -> None:
        code.jump_on(Op.JUMP_UNLESS_EQUAL, _square(scope), square, otherwise)

    while_there(done)
    if any(each.name for each in squares):
        with code.when(_look_up(scope, "is named", [bool(each.name) for each in squares], square)):
            scope.call("tell_landing", scope.me, square)
    script.before(scope, "landed", done)
    entries = [script.subroutine(row and row.cells.get(DO), script.cells.of_row(row)) for row in rows]
    while_there(done)
    if any(entries):
        script.enter(scope, _look_up(scope, "do", entries, square))
        while_there(done)
    if any(each.leads_to is not None for each in squares):
        ends = [each.number if each.leads_to is None else board.first + each.leads_to for each in squares]
        scope.call("set_number", _cell(scope), _look_up(scope, "leads to", ends, square))
    if entry := script.subroutine("each landing", script.written.each_landing):
        script.enter(scope, code.constant(entry))


def _mover(scope: Scope, hit: Hit) -> Scope:
    return replace(scope, me=hit.seat, has_me=True, must_ask=False, stop=hit.done, no_rival=hit.done)


def _move(outer: Scope, hit: Hit) -> None:
    scope = _mover(outer, hit)
    script, board = _script(scope)
    steps = hit.amount if scope.rule else with_rules(scope, STEPS, hit.amount)
    scope.code.jump_unless(steps, hit.done)
    grant(scope)
    along = _along_the_track if is_a_track(script.board.squares, board) else _along_the_links
    _land(scope, along(scope, steps, hit.done), hit.done)


def _move_to(outer: Scope, hit: Hit) -> None:
    scope = _mover(outer, hit)
    code, board = scope.code, _script(scope)[1]
    if isinstance(tree := hit.step.amount.formula.tree, float):
        place_of(_script(scope)[0].board.squares, f"{tree:g}")
    start, target = _square(scope), code.whole(hit.amount, board.first, board.last)
    code.jump_on(Op.JUMP_IF_EQUAL, start, target, hit.done)
    grant(scope)
    scope.call("set_number", _cell(scope), target)
    with code.when(code.result(Op.LESS, target, start)):
        _lap(scope)
    _land(scope, target, hit.done)


MOVES = (
    WrittenEffect(
        "move",
        N_("He moves so many squares, and lands there."),
        chinese="前進 移動",
        least=-LARGEST,
        write=_move,
    ),
    WrittenEffect("move_to", N_("He goes to this square, and lands there."), chinese="前往 移到", write=_move_to),
)
