"""Writes the instructions that find whom a step is for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from balance.errors import InputError
from balance.house_rules.assembly import Label
from balance.house_rules.expressions import Expression, test
from balance.house_rules.rule import Placed
from balance.house_rules.running.instructions import Op
from balance.house_rules.running.layout import FIRST_ANSWER, Question
from balance.house_rules.scope import Scope
from balance.house_rules.values import with_rules
from balance.house_rules.vocabulary import SEVERAL, called
from balance.i18n import N_, _
from balance.kit.house import MAY_TARGET
from balance.kit.state import MAX_PLAYERS

GO_ON = "", ""  # where there is nothing to choose
CHOSEN = "chosen", N_("chooses player {rival}")


def offer(scope: Scope, kind: int, *details: int) -> None:
    code = scope.code
    scope.call("offer", code.constant(kind), *[*details, *[code.constant(0)] * 2][:2], code.constant(scope.blamed))


def ask(scope: Scope, seat: int, question: int) -> list[int]:
    """Give the registers of his answer."""
    if not scope.may_ask:
        raise InputError(_("Nobody can be asked to choose at {moment}.", moment=called(scope.point)))
    scope.call("ask", seat, scope.code.constant(question), scope.code.constant(scope.blamed))
    return scope.code.pause(scope.blamed)


def ask_among_offered(scope: Scope, seat: int, kind: int, if_none: Label) -> list[int]:
    """`kind` is any of theirs."""
    with scope.code.section() as has_some:
        scope.code.jump_if(scope.call("offered"), has_some)
        if scope.must_ask:
            wait_for_a_move(scope)
        scope.code.jump(if_none)
    return ask(scope, seat, Question.MOVE if kind < FIRST_ANSWER else Question.LISTED)


def wait_for_a_move(scope: Scope) -> None:
    """Every turn has one, so that it can be watched, and played by hand."""
    offer(scope, scope.writing.kind_of_answer(*GO_ON))
    ask(scope, scope.me, Question.LISTED)


def _kept(scope: Scope, seats: int, where: Placed | None, is_aimed: bool = False) -> int:
    """Those of this set for whom `where` holds, and who may be aimed at."""
    code, writing = scope.code, scope.writing
    is_aimed = is_aimed and scope.has_me and any(MAY_TARGET in rule.sets for rule in writing.rules)
    if not (where or is_aimed):
        return seats
    kept, bits = code.variable(0), code.column("bits", lambda: [1 << seat for seat in range(MAX_PLAYERS)])
    with scope.among(seats) as (seat, onward):
        if where:
            code.jump_unless(test(replace(scope, each=seat, no_rival=onward), where), onward)
        if is_aimed:
            code.jump_unless(with_rules(replace(scope, rival=seat), MAY_TARGET, code.constant(1)), onward)
        code.put(Op.ADD, kept, kept, code.look_up(bits, seat))
    return kept


def open_to_aim(scope: Scope, where: Placed | None) -> int:
    """The set of rivals; or, where no player is concerned, of all."""
    return _kept(scope, scope.call("rivals", scope.me) if scope.has_me else scope.call("everyone"), where, True)


def one_player(scope: Scope, who: str, where: Placed | None) -> int:
    """With nobody to be found, the code goes on at `no_rival`."""
    code = scope.code
    if who in ("leader", "last"):
        if scope.is_inner:
            raise InputError(_("{name} depends on this very rule, so it cannot be used here.", name=who))
        sign = code.constant(1 if who == "leader" else -1)
        seat = scope.call("outermost", _kept(scope, scope.call("everyone"), where), sign)
    elif who == "random":
        seat = scope.call("any_of", open_to_aim(scope, where))
    elif who == "chosen":
        Expression(scope).needs_me(who)
        kind = scope.writing.kind_of_answer(*CHOSEN)
        with scope.among(open_to_aim(scope, where)) as (rival, _onward):
            offer(scope, kind, rival)
        seat = ask_among_offered(replace(scope, must_ask=False), scope.me, kind, scope.no_rival)[1]
    else:
        return _named(scope, who, where)
    code.jump_on(Op.JUMP_IF_LESS, seat, code.constant(0), scope.no_rival)
    if who in ("random", "chosen") and scope.has_me:
        scope.call("note_target", seat)
    return seat


def _named(scope: Scope, who: str, where: Placed | None) -> int:
    if who == "me" and not scope.has_me:
        problem = _(
            "At {moment} no player is concerned. Say whom this is for, with a line such as {line}.",
            moment=called(scope.point),
            line=_('"who: everyone"'),
        )
        raise InputError(problem)
    seat = scope.me if who == "me" else Expression(scope).seat_of(who)
    if who == "rival":
        scope.code.jump_unless(scope.call("is_still_in", seat), scope.no_rival)
    if where:
        scope.code.jump_unless(test(replace(scope, each=seat), where), scope.no_rival)
    return seat


def settled(scope: Scope, who: str, where: Placed | None) -> int | None:
    """Of several players, the set that `where` keeps."""
    if who == "rivals":
        Expression(scope).needs_me(who)
    return where and _kept(scope, scope.call("rivals", scope.me) if who == "rivals" else scope.call("everyone"), where)


@contextmanager
def each_of(scope: Scope, who: str, seats: int | None) -> Iterator[tuple[int, Label]]:
    """In the order of play. `seats` is from `settled`."""
    with scope.in_turn(with_me=who == "everyone") as (seat, onward):
        if seats is not None:
            scope.code.jump_unless(scope.code.result(Op.HAS, seats, seat), onward)
        yield seat, onward


@contextmanager
def each_player(scope: Scope, who: str, where: Placed | None) -> Iterator[int]:
    if who in SEVERAL:
        with each_of(scope, who, settled(scope, who, where)) as (seat, _onward):
            scope.lap()
            yield seat
    else:
        with scope.code.section() as nobody:
            yield one_player(replace(scope, no_rival=nobody), who, where)
