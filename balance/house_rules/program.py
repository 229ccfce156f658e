"""Turns the rules that are on into one program."""

from collections.abc import Sequence
from dataclasses import replace

from balance.house_rules.acting import has_condition, write_body, write_condition
from balance.house_rules.assembly import Label, Table
from balance.house_rules.finishing import finished
from balance.house_rules.rule import MisWritten, Rule, at
from balance.house_rules.running.common import END_GAME, END_TURN, ON_THE_ORDER_OF_PLAY, all_points
from balance.house_rules.running.instructions import Op, Program
from balance.house_rules.running.layout import HALTED, MOST_RULES
from balance.house_rules.scope import Scope, Writing
from balance.house_rules.values import for_rule, require, rules_on, with_rules
from balance.i18n import _
from balance.kit.house import Offer, Point, Value


def begin(writing: Writing, point: Point, entry: int = 0) -> tuple[int, Scope, int]:
    """An entry at which the game calls on the program. Give it, its scope and the usual value; then call `end`."""
    code, of_table = writing.code, getattr(point, "of_table", False)
    entry, (seat, rival, detail, usual) = code.begin(entry)
    me, idle = code.read("seat") if of_table else seat, Label()
    scope = Scope(
        writing, point, me, idle, idle, has_me=not of_table, rival=rival if point.rival else None, detail=detail
    )
    return entry, scope, usual


def end(scope: Scope, giving: int | None = None) -> None:
    scope.code.stop(giving)
    scope.code.mark(scope.no_rival)
    scope.code.stop()


class _Entries:
    def __init__(self, writing: Writing) -> None:
        self.writing, self.code = writing, writing.code
        self.heads, self.offers = [0, 0, 0], list[int]()

    def of(self, point: Point) -> tuple[int, int, int]:
        if isinstance(point, Value):
            in_force, tested = self.in_force(point) if point.weighed else (0, [])
            return self.value(point, is_real=True), self.value(point, is_real=False, tested=tested), in_force
        rules = [rule for rule in self.writing.rules if rule.when is point]
        if not isinstance(point, Offer):
            return self.moment(point, rules), 0, 0
        first = len(self.offers)
        for rule in rules:
            self.offers += [self.condition(rule, point), self.moment(point, [rule])]
        return first, len(rules), 0

    def value(self, value: Value, is_real: bool, tested: Sequence[Rule] = ()) -> int:
        if own := self.writing.own_entry(value, is_real):
            return own
        if not rules_on(Scope(self.writing, value, 0, Label(), Label(), is_real=is_real), value):
            return 0
        entry, scope, usual = begin(self.writing, value)
        end(scope, with_rules(replace(scope, is_real=is_real), value, usual, tested=tested))
        return entry

    def in_force(self, value: Value) -> tuple[int, list[Rule]]:
        """It tests each condition that reads nothing of what is weighed. Give the entry, and the rules that it tests."""
        code, (entry, outer, usual) = self.code, begin(self.writing, value)
        outer, found, tested = replace(outer, is_real=False), code.variable(0), []
        for rule in rules_on(outer, value):
            with code.section() as idle:
                scope, first = for_rule(outer, rule, value, idle), len(code.lines)
                require(rule, replace(scope, usual=usual, is_steady=value.steady, is_inner=value.inner))
                if code.kept_unless_it_reads(first, usual, scope.detail, scope.rival):
                    tested.append(rule)
                code.put(Op.ADD, found, found, code.constant(1 << scope.blamed))
        end(outer, found)
        return entry, tested

    def condition(self, rule: Rule, point: Point) -> int:
        entry, scope, _usual = begin(self.writing, point)
        is_offer = isinstance(point, Offer)
        scope = for_rule(scope, rule, point, scope.no_rival)
        with at(rule.keys):
            write_condition(replace(scope, is_steady=is_offer, is_inner=getattr(point, "inner", False)), rule)
        end(scope, self.code.constant(1))
        return entry

    def moment(self, point: Point, rules: Sequence[Rule]) -> int:
        first = len(self.heads) // 3
        if own := self.writing.own_entry(point):
            self.heads += [0, own, first + 1 if rules else 0]
        for number, rule in enumerate(rules, start=len(self.heads) // 3):
            condition = self.condition(rule, point) if has_condition(rule) and not isinstance(point, Offer) else 0
            body, scope, _usual = begin(self.writing, point)
            scope = for_rule(scope, rule, point, scope.no_rival)
            self.code.store(Table(HALTED), self.code.constant(0))
            with at(rule.keys), self.writing.acting(scope), self.code.section() as idle:
                write_body(replace(scope, no_rival=idle), rule)
                scope.call("end_rule")
            end(scope)
            self.heads += [condition, body, 0 if rule is rules[-1] else number + 1]
        return first if rules or own else 0


def program_of(writing: Writing) -> Program:
    """What is played holds no rule's name or text, so renaming one plays nothing afresh."""
    rules, code, written = writing.rules, writing.code, _Entries(writing)
    if len(rules) > MOST_RULES:
        raise MisWritten(_("At most {most} rules can be on at once.", most=MOST_RULES), rules[-1].keys)
    with at(rules[-1].keys if rules else ("game",)):
        entries = [entry for point in all_points(writing.game) if point.is_called for entry in written.of(point)]
        writing.finish()
        instructions = finished(code, writing.functions["fail"])
    effects, hooks = [step.effect for rule in rules for step in rule.effects], writing.game.hooks
    counters = [
        (name, code.made_cells(("counter", name)), not each.of_table) for name, each in writing.counters.items()
    ]
    return Program(
        instructions,
        code.memory,
        code.data,
        len(rules),
        entries,
        written.heads,
        written.offers,
        changes_order=not hooks.has_turns and any(effect in (*ON_THE_ORDER_OF_PLAY, END_TURN) for effect in effects),
        reads_the_clock="minutes" in writing.facts_read,
        has_rounds=bool(hooks.functions)
        or END_GAME in effects
        or any(getattr(rule.when, "of_table", False) for rule in rules),
        counters=[(name, table.first, is_personal) for name, table, is_personal in counters if table],
        names=list(writing.names),
        answers=list(writing.answers),
    )
