"""Writes steps in their order: under a condition, for several players, again and again, or as a player chooses."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from string import Formatter

from balance.house_rules.assembly import Label
from balance.house_rules.effects import MOST_REPEATS, grant, stop_if_halted, write_effect
from balance.house_rules.expressions import HUGE, Expression, number, test
from balance.house_rules.players import ask_among_offered, each_player, offer, open_to_aim
from balance.house_rules.rule import Block, Choice, Step, Steps, at
from balance.house_rules.running.instructions import Op
from balance.house_rules.running.layout import MOST_LAPS
from balance.house_rules.scope import Held, Scope
from balance.house_rules.table_effects import pile_at
from balance.house_rules.table_facts import HAND, card_at
from balance.house_rules.types import truth
from balance.house_rules.whose import check_says_whose
from balance.kit.house import LARGEST

SAYS_PLAYER = re.compile(r"(player|seat|玩家|座位) *\{rival\}", re.IGNORECASE)


def details_in(words: str) -> list[str]:
    return [name for _text, name, *_format in Formatter().parse(words) if name]


def with_nothing_drawn(scope: Scope) -> Scope:
    return replace(scope, drawn=Held(scope.code.variable(-1), scope.code.variable(0)))


def write_steps(scope: Scope, steps: Steps) -> None:
    for step in steps:
        if not scope.rule:
            scope = replace(
                scope, blamed=scope.writing.blame(step.keys if isinstance(step, Block) else step.amount.keys)
            )
        if isinstance(step, Step):
            write_effect(scope, step)
        else:
            with at(step.keys):
                _block(scope, step)
        scope = replace(scope, must_ask=False)


def _block(outer: Scope, block: Block) -> None:
    code = outer.code
    did = code.variable(0) if block.otherwise else outer.did
    with code.section() as fails, ExitStack() as stack:
        scope = replace(outer, no_rival=fails, did=did)
        if block.condition:
            code.jump_unless(test(scope, block.condition), fails)
            if block.otherwise:
                code.set(did or 0, 1)
        if not block.rival:
            check_says_whose(scope, block.where, block.who)
        if block.who != "me" or (block.where and not block.rival):
            seat = stack.enter_context(each_player(scope, block.who, None if block.rival else block.where))
            scope = replace(scope, me=seat, has_me=True)
        if block.rival:
            scope = replace(scope, rival=stack.enter_context(each_player(scope, block.rival, block.where)))
        if block.who != "me" or block.rival:  # all who win by the same step share the win
            scope = replace(scope, stop=stack.enter_context(code.section()))
        scope = replace(scope, no_rival=stack.enter_context(code.section()))
        stack.enter_context(_repeating(scope, block))
        write_steps(scope, block.steps)
        if block.choices:
            _choose(scope, block)
    if block.who != "me" or block.rival:
        stop_if_halted(outer)
    if block.otherwise:
        with code.when(code.is_zero(did or 0)):
            write_steps(replace(outer, must_ask=False), block.otherwise)


@contextmanager
def _repeating(scope: Scope, block: Block) -> Iterator[None]:
    code = scope.code
    if not (block.repeat or block.until):
        yield
        return
    if not block.repeat:
        times = code.constant(MOST_REPEATS)
    elif truth(block.repeat.formula.tree):
        times = code.constant(MOST_LAPS)
    else:
        times = code.whole(number(scope, block.repeat), 0, HUGE)
    with code.section() as enough, code.counting(times):
        if block.until:
            code.jump_if(test(scope, block.until), enough)
        scope.lap()
        yield


def _pile_of(scope: Scope, choice: Choice) -> int:
    place = choice.card
    assert place is not None
    seat = Expression(scope).seat_of(place.player) if place.player not in ("", "me") else scope.me
    return pile_at(scope, place, HAND, seat, "card")[1]


def _offer(outer: Scope, choice: Choice, kind: int) -> None:
    code = outer.code
    with at(choice.keys), ExitStack() as stack:
        onward = stack.enter_context(code.section())
        scope, details = replace(outer, no_rival=onward), dict[str, int]()
        if choice.rival:
            details["rival"], onward = stack.enter_context(scope.among(open_to_aim(scope, None)))
            scope = replace(scope, rival=details["rival"], no_rival=onward)
        if choice.card:
            outer.writing.note_pile(scope, kind, pile := _pile_of(scope, choice))
            place, onward = stack.enter_context(code.counting(code.read("kit_size", pile)))
            details["card"] = card_at(Expression(scope), pile, place)
            scope = replace(scope, card=Held(details["card"], pile), no_rival=onward)
        if choice.amount:
            least, most = (code.whole(number(scope, each), -LARGEST, LARGEST) for each in choice.amount)
            above, onward = stack.enter_context(code.counting(code.plus(code.result(Op.SUBTRACT, most, least), 1)))
            scope.lap()
            details["amount"] = code.result(Op.ADD, least, above)
            scope = replace(scope, amount=details["amount"], no_rival=onward)
        usual = test(scope, choice.condition) if choice.condition else code.constant(1)
        code.jump_unless(outer.writing.allows(scope, choice.name, usual), onward)
        offer(scope, kind, *(details[name] for name in details_in(choice.words)))


def _as_chosen(outer: Scope, choice: Choice, answer: list[int], if_gone: Label) -> Scope:
    details = dict(zip(details_in(choice.words), answer, strict=False))
    scope = replace(outer, must_ask=False, no_rival=if_gone, amount=details.get("amount", outer.amount))
    if choice.rival:
        scope = replace(scope, rival=details["rival"])
        scope.call("note_target", details["rival"])
    return (
        replace(scope, card=Held(details["card"], scope.code.copy(_pile_of(scope, choice)))) if choice.card else scope
    )


def _choose(outer: Scope, block: Block) -> None:
    code, writing = outer.code, outer.writing
    Expression(outer).needs_me("choose")
    kinds = [writing.kind_of_answer(choice.name, choice.words) for choice in block.choices]
    for choice, kind in zip(block.choices, kinds, strict=True):
        _offer(outer, choice, kind)
    chosen, *answer = ask_among_offered(outer, outer.me, max(kinds), outer.no_rival)
    for choice, kind in zip(block.choices, kinds, strict=True):
        with code.section() as other:
            code.jump_on(Op.JUMP_UNLESS_EQUAL, chosen, code.constant(kind), other)
            scope = _as_chosen(outer, choice, answer, other)
            grant(scope)
            write_steps(scope, choice.steps)
            writing.after(scope, choice.name)
