"""Writes what every rule has: its limits, its condition and its time; and with those, the rules that set a value."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from balance.house_rules.assembly import UNUSED, Label, Table
from balance.house_rules.expressions import Expression, has_luck, number, of_kind, test
from balance.house_rules.rule import PER_GAME, PER_ROUND, PER_TURN, Rule
from balance.house_rules.running.instructions import Op
from balance.house_rules.running.watching import Note
from balance.house_rules.scope import Kind, Scope
from balance.kit.house import LARGEST, Point, Value
from balance.kit.state import MAX_PLAYERS


def for_rule(scope: Scope, rule: Rule, point: Point, if_idle: Label) -> Scope:
    blamed = scope.writing.rules.index(rule)
    own: dict[str, Any] = {
        "each": None,
        "reached": {},
        "pins_ranges": False,
        "own_numbers": {},
        "did": None,
        "must_ask": False,
    }
    return replace(scope, rule=rule, point=point, blamed=blamed, concerned=scope.me, no_rival=if_idle, **own)


def _used(scope: Scope, limit: str) -> tuple[Table, int | None]:
    """How often it has acted, in the row of the player if the limit is his. A new round or turn begins it again."""
    code, row = scope.code, scope.me if scope.has_me and limit in (PER_GAME, PER_ROUND, PER_TURN) else None
    rows = 1 if row is None else MAX_PLAYERS
    used = code.cells(("used", scope.rule, limit, rows), [0] * rows)
    if limit in (PER_ROUND, PER_TURN):
        when = code.cells(("used when", scope.rule, limit, rows), [-1] * rows)
        now = scope.fact("round") if limit == PER_ROUND else code.read("turns")
        with code.section() as is_current:
            code.jump_on(Op.JUMP_IF_EQUAL, code.load(when, row), now, is_current)
            code.store(when, now, row)
            code.store(used, code.constant(0), row)
    return used, row


def require(rule: Rule, scope: Scope) -> None:
    """Go on only within its limits, and where its condition holds."""
    code = scope.code
    if rule.probe and scope.is_real:
        with code.section() as aside:
            code.jump_unless(test(replace(scope, no_rival=aside), rule.probe), aside)
            code.store(Table(scope.blamed), code.plus(code.load(Table(scope.blamed)), 1))
    for limit, most in rule.limits.items():
        used = code.load(*_used(scope, limit))
        code.jump_unless(code.result(Op.LESS, used, code.whole(number(scope, most), 0, LARGEST)), scope.no_rival)
    if rule.condition:
        code.jump_unless(test(scope, rule.condition), scope.no_rival)


def milliseconds_of(rule: Rule, scope: Scope) -> int:
    """Worked out before the rule does anything, as it may ask for a rival in vain."""
    return scope.code.result(Op.MULTIPLY, number(scope, rule.seconds), scope.code.constant(1000)) if rule.seconds else 0


def charge(rule: Rule, scope: Scope, milliseconds: int) -> None:
    """Its limits and its time."""
    code = scope.code
    for limit in rule.limits:
        used, row = _used(scope, limit)
        code.store(used, code.plus(code.load(used, row), 1), row)
    if rule.seconds:
        scope.call("take_time", code.whole(milliseconds, 0, 1000 * LARGEST))


def _is_sure(scope: Scope, rule: Rule, value: Value) -> bool:
    formulas = filter(None, (rule.sets[value], rule.condition, *rule.limits.values()))
    return not any(has_luck(scope.game, each.formula.tree) for each in formulas)


def rules_on(scope: Scope, value: Value) -> Sequence[Rule]:
    """A policy that looks ahead cannot foresee luck."""
    rules = (rule for rule in scope.writing.rules if value in rule.sets and rule is not scope.rule)
    return [rule for rule in rules if scope.is_real or _is_sure(scope, rule, value)]


def _new_value(scope: Scope, rule: Rule, value: Value, kind: Kind) -> int:
    code, placed = scope.code, rule.sets[value]
    if value.yes_or_no:
        return Expression(scope).one_or_zero(test(scope, placed))
    if kind:
        return of_kind(scope, placed, kind)
    if not value.fractional:
        return code.whole(number(scope, placed), value.least, value.most)
    return code.result(
        Op.MAX, code.constant(value.least), code.result(Op.MIN, code.constant(value.most), number(scope, placed))
    )


def _tell(scope: Scope, value: Value, old: int, new: int, is_told_whole: bool) -> None:
    code, rule = scope.code, scope.code.constant(scope.blamed)
    with code.section() as told:
        if scope.is_steady and not value.impersonal:  # once a turn, however often it is asked
            last, turns = code.cells(("told", scope.rule), [-1] * MAX_PLAYERS), code.read("turns")
            code.jump_on(Op.JUMP_IF_EQUAL, turns, code.load(last, scope.me), told)
            code.store(last, turns, scope.me)
        point = code.constant(scope.writing.lexicon.points.index(value))
        rival = code.constant(-1) if scope.rival is None else scope.rival
        code.put(Op.NOTE, UNUSED, rule, scope.me, point, rival, scope.detail, old, new, number=Note.VALUE_SET)
        scope.call("note_act", rule, scope.me, *((old, new) if is_told_whole else (rule, rule)))


def with_rules(outer: Scope, value: Value, usual: int, kind: Kind = None, tested: Sequence[Rule] = ()) -> int:
    """The register of what the rules that are on make of it. The detail is the set of those `tested` that held."""
    code, current = outer.code, outer.code.copy(usual)
    kind = kind or Expression(outer).names(value.things)
    for rule in rules_on(outer, value):
        with code.section() as idle:
            scope = for_rule(outer, rule, value, idle)
            scope = replace(scope, usual=current, is_steady=value.steady, is_inner=outer.is_inner or value.inner)
            with code.section() as holds:
                if rule in tested:
                    code.jump_if(code.result(Op.HAS, scope.detail, code.constant(scope.blamed)), holds)
                require(rule, scope)
            new = _new_value(scope, rule, value, kind)
            if scope.is_real:
                code.jump_on(Op.JUMP_IF_EQUAL, new, current, idle)
                if rule.optional:  # in the midst of a move, where nobody can be asked
                    with code.when(scope.call("is_random", scope.me)):
                        code.jump_on(Op.JUMP_IF_LESS, scope.luck(), code.constant(0.5), idle)
                milliseconds = milliseconds_of(rule, scope)
                _tell(scope, value, current, new, not (kind or value.yes_or_no or value.fractional))
                charge(rule, scope, milliseconds)
            code.put(Op.MOVE, current, new)
    return current
