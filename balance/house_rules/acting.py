"""Writes what a rule does at its moment: whether it may, the card that is played or turned for it, and its steps."""

from dataclasses import replace

from balance.house_rules.assembly import UNUSED, Table
from balance.house_rules.blocks import with_nothing_drawn, write_steps
from balance.house_rules.effects import grant
from balance.house_rules.players import ask
from balance.house_rules.rule import Rule
from balance.house_rules.running.common import END_TURN, INSTEAD_OF_TURN
from balance.house_rules.running.events import Told
from balance.house_rules.running.instructions import HAIR, Op
from balance.house_rules.running.layout import Question
from balance.house_rules.running.watching import Note
from balance.house_rules.scope import Scope
from balance.house_rules.values import charge, milliseconds_of, require
from balance.kit.house import Offer
from balance.kit.sheets import word_code


def _is_held(rule: Rule) -> bool:
    """A new card that the game does not itself offer as a move."""
    return rule.cards is not None and not isinstance(rule.when, Offer)


def _may_come_too_late(rule: Rule) -> bool:
    """An earlier rule may have taken the turn, or cancelled what the moment stands for."""
    return rule.when is INSTEAD_OF_TURN or getattr(rule.when, "can_be_cancelled", False)


def has_condition(rule: Rule) -> bool:
    return bool(rule.condition or rule.limits or rule.probe or _is_held(rule) or _may_come_too_late(rule))


def write_condition(scope: Scope, rule: Rule) -> None:
    if _may_come_too_late(rule):
        is_late = scope.call("is_given_up" if rule.when is INSTEAD_OF_TURN else "stands_cancelled")
        scope.code.jump_if(is_late, scope.no_rival)
    if _is_held(rule):
        scope.code.jump_unless(scope.writing.holds_new_card(scope, rule), scope.no_rival)
    require(rule, scope)


def write_body(outer: Scope, rule: Rule) -> None:
    code, is_chosen = outer.code, isinstance(rule.when, Offer)
    is_a_turn = rule.when is INSTEAD_OF_TURN
    if is_a_turn or _is_held(rule) or (rule.optional and (not is_chosen or rule.cards is not None)):
        question = Question.OPEN if is_a_turn and rule.cards is None else Question.OPTIONAL
        code.jump_unless(ask(outer, outer.me, question)[0], outer.no_rival)
    if _is_held(rule):  # another who has this moment too may have taken it from him
        code.jump_unless(outer.writing.holds_new_card(outer, rule), outer.no_rival)
    milliseconds, acted = milliseconds_of(rule, outer), code.variable(0)
    with code.section() as done:
        scope = with_nothing_drawn(replace(outer, acted=acted, stop=done))
        if is_chosen or is_a_turn or _is_held(rule) or rule.events or not rule.steps:
            grant(scope)
        if _is_held(rule):
            scope.writing.spend_new_card(scope, rule)
        if rule.events:
            _turn_an_event(scope, rule)
        write_steps(scope, rule.steps)
    if is_a_turn:
        scope.call(END_TURN, *[scope.me] * 3)
    code.jump_unless(acted, outer.no_rival)
    charge(rule, scope, milliseconds)
    code.put(Op.NOTE, UNUSED, code.constant(scope.blamed), number=Note.RULE_ENDS)


def _turn_an_event(scope: Scope, rule: Rule) -> None:
    """One of those that are left is drawn by lot, which is the same as to shuffle them, and leaves no order to be seen."""
    code, writing, kinds = scope.code, scope.writing, len(rule.events)
    left, in_all = code.cells(("events left", rule), [0] * kinds), code.cells(("events in all", rule), [0])
    counts = code.column(
        ("events", rule), lambda: [writing.options[f"{rule.name}.{each.name}"] for each in rule.events]
    )
    with code.when(code.is_zero(code.load(in_all))), code.counting(code.constant(kinds)) as (kind, _onward):
        code.store(left, count := code.look_up(counts, kind), kind)
        code.store(in_all, code.result(Op.ADD, code.load(in_all), count))
    code.jump_unless(total := code.load(in_all), scope.stop)
    code.store(in_all, code.plus(total, -1))
    place = code.result(Op.MULTIPLY, scope.luck(), total)
    with code.section() as turned:
        for number, event in enumerate(rule.events):
            own = Table(left.first + number)
            code.put(Op.SUBTRACT, place, place, copies := code.load(own))
            with code.section() as later:
                code.jump_unless(code.result(Op.LESS, place, code.constant(2 * HAIR)), later)
                code.jump_unless(copies, later)
                code.store(own, code.plus(copies, -1))
                code.store(writing.last_event(rule.name), code.constant(word_code(event.name)))
                scope.call("note_told", code.constant(Told.TURNED), code.constant(writing.name(event.name)))
                code.put(Op.NOTE, UNUSED, code.constant(scope.blamed), code.constant(number), number=Note.EVENT_TURNED)
                write_steps(scope, event.steps)
                code.jump(turned)
