"""How a piece moves and lands."""

from collections.abc import Sequence
from dataclasses import replace

from balance.errors import InputError
from balance.house_rules.assembly import Label
from balance.house_rules.effects import Hit, WrittenEffect, grant
from balance.house_rules.expressions import Expression
from balance.house_rules.formula import Call, Name
from balance.house_rules.players import ask_among_offered, offer
from balance.house_rules.rule import Step
from balance.house_rules.running.instructions import Op
from balance.house_rules.scope import Scope
from balance.house_rules.values import with_rules
from balance.i18n import N_, _
from balance.kit.board import Square
from balance.kit.house import LARGEST
from balance.kit.square_tables import place_of
from balance.yaml_games.choices import FORK
from balance.yaml_games.outline import BOUNCE, DO, ROUND, STAY, BoardSpec
from balance.yaml_games.points import STEPS
from balance.yaml_games.script import Script
from balance.yaml_games.squares import cell_of_piece, look_up, square_of


def _script(scope: Scope) -> tuple[Script, BoardSpec]:
    script = scope.writing
    assert isinstance(script, Script) and script.outline.board
    return script, script.outline.board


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
    target, last = code.result(Op.ADD, square_of(scope), steps), code.constant(board.last)
    if board.past_the_end == ROUND:
        length, target = code.constant(board.last - board.first + 1), code.plus(target, -board.first)
        laps = code.whole(code.result(Op.DIVIDE, target, length), 0, LARGEST)
        scope.call(
            "set_number", cell_of_piece(scope), target := code.plus(code.result(Op.MOD, target, length), board.first)
        )
        if script.written.each_lap:
            with code.counting(laps):
                _lap(scope)
        return target
    if board.past_the_end == STAY:
        code.jump_on(Op.JUMP_IF_LESS, last, target, nowhere)
    elif board.past_the_end == BOUNCE:
        target = code.result(Op.MIN, target, code.result(Op.SUBTRACT, code.constant(2 * board.last), target))
    scope.call("set_number", cell_of_piece(scope), target := code.whole(target, board.first, board.last))
    return target


def _one_step(scope: Scope, name: str, links: Sequence[Sequence[int]], square: int, dead_end: Label) -> None:
    """`square` is changed. At a fork, he chooses."""
    code, (script, board) = scope.code, _script(scope)
    ways = code.column((name, "ways"), lambda: [board.first + link for each in links for link in each])
    first = look_up(scope, (name, "first"), [sum(map(len, links[:at])) for at in range(len(links))], square)
    code.jump_unless(count := look_up(scope, (name, "count"), [*map(len, links)], square), dead_end)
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
    square, start, has_moved = code.copy(square_of(scope)), code.copy(square_of(scope)), code.variable(0)

    def step(name: str, links: Sequence[Sequence[int]], dead_end: Label) -> None:
        scope.lap()
        _one_step(scope, name, links, square, dead_end)
        scope.call("set_number", cell_of_piece(scope), square)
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
            scope.call("set_number", cell_of_piece(scope), start)
            code.jump(nowhere)
    code.jump_unless(has_moved, nowhere)
    return square


def _land(scope: Scope, square: int, done: Label) -> None:
    """The square acts only while he is still on it."""
    code, (script, board) = scope.code, _script(scope)
    squares, rows = script.board

    def while_there(otherwise: Label) -> None:
        code.jump_on(Op.JUMP_UNLESS_EQUAL, square_of(scope), square, otherwise)

    while_there(done)
    if any(each.name for each in squares):
        with code.when(look_up(scope, "is named", [bool(each.name) for each in squares], square)):
            scope.call("tell_landing", scope.me, square)
    script.before(scope, "landed", done)
    entries = [script.subroutine(row and row.cells.get(DO), script.cells.of_row(row)) for row in rows]
    while_there(done)
    if any(entries):
        script.enter(scope, look_up(scope, "do", entries, square))
        while_there(done)
    if any(each.leads_to is not None for each in squares):
        ends = [each.number if each.leads_to is None else board.first + each.leads_to for each in squares]
        with code.section() as stays:
            code.jump_on(Op.JUMP_IF_EQUAL, end := look_up(scope, "leads to", ends, square), square, stays)
            scope.call("set_number", cell_of_piece(scope), end)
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


def _square_named(scope: Scope, step: Step) -> int | None:
    """A square's name comes before a counter's. Any other formula is left to be worked out."""
    script, tree = _script(scope)[0], step.amount.formula.tree
    word = f"{tree:g}" if isinstance(tree, float) else str(tree)
    if isinstance(tree, Call) or (isinstance(tree, Name) and tree.parts[1:]):
        return None
    if Expression(scope).known(own=True).get(word) and script.named_number(word) is None:
        return None
    return scope.code.constant(script.board.squares[place_of(script.board.squares, word)].number)


def _move_to(outer: Scope, hit: Hit) -> None:
    scope = _mover(outer, hit)
    code, board = scope.code, _script(scope)[1]
    start, target = square_of(scope), code.whole(hit.amount, board.first, board.last)
    code.jump_on(Op.JUMP_IF_EQUAL, start, target, hit.done)
    grant(scope)
    scope.call("set_number", cell_of_piece(scope), target)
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
    WrittenEffect(
        "move_to",
        N_("He goes to this square, and lands there."),
        chinese="前往 移到",
        write=_move_to,
        amount=_square_named,
    ),
)
