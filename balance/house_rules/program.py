"""Turns the rules that are on into one program: plain numbers, which need no compiling and travel to any worker."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from balance.errors import InputError, quoted
from balance.house_rules.assembly import Assembly, Label
from balance.house_rules.expressions import Scope, has_luck
from balance.house_rules.formula import reads_each
from balance.house_rules.rule import MisWritten, Placed, Rule, Step
from balance.house_rules.running.common import ON_THE_ORDER_OF_PLAY, PLAY_AGAIN, effects_of, facts_of, points_of
from balance.house_rules.running.layout import (
    ANSWER,
    INNER_FRAME,
    MOMENT_FRAME,
    MOST_CELLS,
    MOST_INSTRUCTIONS,
    MOST_RULES,
    NUMBER,
    RIVAL,
    VALUE_FRAME,
    Op,
    Program,
)
from balance.house_rules.sides import nobody_to_receive
from balance.house_rules.vocabulary import ANY_WORD, SEVERAL, names_of, spelt_like
from balance.i18n import _
from balance.kit.game import Game
from balance.kit.house import LARGEST, Detail, Effect, Offer, Point, Value
from balance.kit.options import Options
from balance.kit.state import MAX_PLAYERS

MOST_REPEATS = 100


@contextmanager
def _at(placed: Placed) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise (error if isinstance(error, MisWritten) else MisWritten(error.problem, placed.keys)) from None


def _number(scope: Scope, placed: Placed) -> int:
    with _at(placed):
        return scope.number(placed.formula.tree)


def _test(scope: Scope, placed: Placed) -> int:
    with _at(placed):
        return scope.test(placed.formula.tree)


class _Writer:
    def __init__(self, game: Game, rules: Sequence[Rule], counters: Mapping[str, int], options: Options) -> None:
        self.game, self.rules, self.counters, self.options = game, rules, counters, options
        self.code = Assembly()
        self.offers: list[int] = []
        self.acted = self.code.cell()

    def scope(self, rule: Rule, point: Point, frame: int) -> Scope:
        numbers = {name: self.options[f"{rule.name}.{name}"] for name in rule.numbers}
        is_steady = frame != MOMENT_FRAME and getattr(point, "steady", True)
        given = (self.code, self.game, self.options, self.rules.index(rule), numbers, self.counters, point, frame)
        return Scope(*given, Label(), frame == INNER_FRAME, is_steady)

    def entries(self, point: Point) -> tuple[int, int]:
        frame = INNER_FRAME if getattr(point, "inner", False) else VALUE_FRAME
        if isinstance(point, Value):
            rules = [rule for rule in self.rules if point in rule.sets]
            sure = [rule for rule in rules if not self.has_luck(rule, point)]
            return self.value(point, rules, frame, True), self.value(point, sure, frame, False)
        rules = [rule for rule in self.rules if rule.when is point]
        if isinstance(point, Offer):
            first = len(self.offers)
            for rule in rules:
                self.offers += [self.allowed(rule, point, frame), self.moment(point, [rule], is_chosen=True)]
            return first, len(rules)
        return self.moment(point, rules), 0

    def has_luck(self, rule: Rule, value: Value) -> bool:
        formulas = filter(None, (rule.sets[value], rule.condition, rule.limit))
        return any(has_luck(self.game, each.formula.tree) for each in formulas)

    def used(self, scope: Scope) -> int:
        return self.code.table([0] * MAX_PLAYERS, ("used", scope.rule))

    def require(self, rule: Rule, scope: Scope, is_real: bool = True) -> None:
        """Go on only within its limit, and where its condition holds."""
        code = self.code
        if rule.probe and is_real:
            aside = replace(scope, no_rival=Label())
            code.jump_unless(_test(aside, rule.probe), aside.no_rival)
            code.add_one(scope.rule)
            code.mark(aside.no_rival)
        if rule.limit:
            used = code.result(Op.LOAD, self.used(scope), scope.frame)
            code.jump_unless(
                code.result(Op.LESS, used, code.whole(_number(scope, rule.limit), 0, LARGEST)), scope.no_rival
            )
        if rule.condition:
            code.jump_unless(_test(scope, rule.condition), scope.no_rival)

    def seconds(self, rule: Rule, scope: Scope) -> int:
        """Worked out before the rule does anything, as it may ask for a rival in vain."""
        return (
            self.code.result(Op.MULTIPLY, _number(scope, rule.seconds), self.code.constant(1000)) if rule.seconds else 0
        )

    def tell(self, scope: Scope, before: int, after: int) -> None:
        code, told = self.code, Label()
        if scope.is_steady and not getattr(scope.point, "impersonal", False):  # once a turn, however often it is asked
            last, turns = code.table([-1] * MAX_PLAYERS, ("told", scope.rule)), scope.common(" turns", scope.frame)
            code.put(Op.JUMP_IF_EQUAL, told, turns, code.result(Op.LOAD, last, scope.frame))
            code.put(Op.STORE, last, turns, scope.frame)
        code.put(Op.ACT, scope.rule, scope.frame, before, after)
        code.mark(told)

    def charge(self, rule: Rule, scope: Scope, milliseconds: int) -> None:
        """Its limit and its time."""
        code = self.code
        if rule.limit:
            code.add_one(used := code.result(Op.LOAD, self.used(scope), scope.frame))
            code.put(Op.STORE, self.used(scope), used, scope.frame)
        if rule.seconds:
            scope.common(" take time", scope.frame, cell=code.whole(milliseconds, 0, 1000 * LARGEST))

    def grant(self, scope: Scope) -> None:
        """A moment's rule acts with the first of its effects that is granted."""
        code, has_acted = self.code, Label()
        code.jump_if(self.acted, has_acted)
        code.put(Op.MOVE, self.acted, code.constant(1))
        self.tell(scope, code.constant(0), code.constant(0))
        code.mark(has_acted)

    def value(self, value: Value, rules: Sequence[Rule], frame: int, is_real: bool) -> int:
        code, entry, current = self.code, self.code.place, frame + NUMBER
        for rule in rules:
            scope, placed = self.scope(rule, value, frame), rule.sets[value]
            self.require(rule, scope, is_real)
            if value.yes_or_no:
                new = scope.one_or_zero(_test(scope, placed))
            elif value.things:
                with _at(placed):
                    new = scope.of_kind(placed.formula.tree, scope.names(value.things))
            else:
                new = code.whole(_number(scope, placed), value.least, value.most)
            if is_real:
                code.put(Op.JUMP_IF_EQUAL, scope.no_rival, new, current)
                if rule.optional:  # in the midst of a move, where nobody can be asked
                    code.jump_unless(scope.common(" is random", frame), accepts := Label())
                    code.put(Op.JUMP_IF_LESS, scope.no_rival, scope.luck(), code.constant(0.5))
                    code.mark(accepts)
                is_number = not (value.things or value.yes_or_no)  # only then is the change told
                milliseconds = self.seconds(rule, scope)
                self.tell(scope, current, new if is_number else current)
                self.charge(rule, scope, milliseconds)
            code.put(Op.MOVE, current, new)
            code.mark(scope.no_rival)
        return self.ended(entry)

    def ended(self, entry: int) -> int:
        if entry == self.code.place:
            return 0
        self.code.put(Op.END)
        return entry

    def allowed(self, rule: Rule, offer: Offer, frame: int) -> int:
        entry, scope = self.code.place, self.scope(rule, offer, frame)
        self.require(rule, scope)
        self.code.put(Op.MOVE, frame + NUMBER, self.code.constant(1))
        self.code.mark(scope.no_rival)
        return self.ended(entry)

    def moment(self, point: Point, rules: Sequence[Rule], is_chosen: bool = False) -> int:
        """Each rule is its head, its condition and its effects. A label that is never marked is the end."""
        code, entry = self.code, self.code.place
        for rule in rules:
            scope, following, body = self.scope(rule, point, MOMENT_FRAME), Label(), Label()
            code.put(Op.RULE, following, body)
            if not is_chosen:
                self.require(rule, scope)
            code.put(Op.HOLDS)
            code.mark(body)
            self.effects(rule, scope, is_chosen)
            if rule is not rules[-1]:
                code.mark(following)
        return entry if rules else 0

    def effects(self, rule: Rule, scope: Scope, is_chosen: bool) -> None:
        code, done = self.code, Label()
        if rule.optional and (not is_chosen or rule.cards is not None):
            code.put(Op.ASK, 0, MOMENT_FRAME, 1)
            code.jump_unless(ANSWER, scope.no_rival)
        milliseconds = self.seconds(rule, scope)
        code.put(Op.MOVE, self.acted, code.constant(0))
        if is_chosen or not rule.steps:
            self.grant(scope)
        for step in rule.steps:
            self.step(step, replace(scope, no_rival=(after := Label())))
            code.mark(after)
            if isinstance(step.effect, Effect) and step.effect.name == "win":
                code.jump_if(scope.common(" won", MOMENT_FRAME), done)
        code.mark(done)
        code.jump_unless(self.acted, scope.no_rival)
        self.charge(rule, scope, milliseconds)
        code.put(Op.AFTER_RULE)

    def step(self, step: Step, scope: Scope) -> None:
        """The players are picked, and every amount is worked out, before the first is hit."""
        code = self.code
        seats = {who: self.target(who, step, scope) for who in step.sides if who not in SEVERAL}
        if step.each in seats:
            scope = replace(scope, each=seats[step.each])
            self.hit(step, scope, seats, self.amount(step, scope))
            return
        with_me, amounts = step.each == "everyone", code.table([0] * MAX_PLAYERS)
        for_all = None if reads_each(step.amount.formula.tree) else self.amount(step, scope)
        with scope.each_seat(with_me) as seat:
            code.put(Op.STORE, amounts, for_all or self.amount(step, replace(scope, each=seat)), seat)
        with scope.each_seat(with_me) as seat:
            self.hit(step, replace(scope, each=seat), seats | {step.each: seat}, code.result(Op.LOAD, amounts, seat))

    def target(self, who: str, step: Step, scope: Scope) -> int:
        code, me = self.code, scope.frame
        if who == "me":
            return me
        if who in ("leader", "last"):
            return scope.common(" outermost", me, 1 if who == "leader" else -1)
        if who == "next":
            seat = scope.common(" plays next", me)
            code.put(Op.JUMP_IF_EQUAL, scope.no_rival, seat, me)
            return seat
        with _at(step.amount):
            if step.to == "rival" and not scope.point.rival:
                raise nobody_to_receive(step, scope.point)
            seat = scope.seat_of("rival")
        code.jump_unless(scope.common(" is in", seat), scope.no_rival)
        return seat

    def amount(self, step: Step, scope: Scope) -> int:
        effect = step.effect
        if isinstance(effect, str):
            return self.code.whole(_number(scope, step.amount), -LARGEST, LARGEST)
        if _is_his_choice(step):
            return self.code.constant(1)
        if effect.things:
            with _at(step.amount):
                return self.code.result(Op.MOVE, _thing(step, scope, effect))
        if effect.is_switch:
            return self.code.result(Op.MOVE, _test(scope, step.amount))
        return self.code.whole(_number(scope, step.amount), effect.least, LARGEST)

    def hit(self, step: Step, scope: Scope, seats: Mapping[str, int], amount: int) -> None:
        code, done = self.code, Label()
        if not step.until:
            self.once(step, scope, seats, amount, done)
        else:
            times, top = code.result(Op.MOVE, code.constant(0)), code.mark()
            code.jump_if(_test(scope, step.until), done)
            self.once(step, scope, seats, amount, done)
            code.add_one(times)
            code.put(Op.JUMP_IF_LESS, top, times, code.constant(MOST_REPEATS))
        code.mark(done)

    def once(self, step: Step, scope: Scope, seats: Mapping[str, int], amount: int, done: Label) -> None:
        code, effect, seat = self.code, step.effect, seats[step.who]
        if isinstance(effect, str):
            self.grant(scope)
            code.put(Op.STORE, scope.counter(effect), amount, seat)
            return
        number, rival = effects_of(self.game).index(effect), scope.frame + RIVAL
        if step.to:
            rival = seats[step.to]
            code.put(Op.JUMP_IF_EQUAL, done, seat, rival)
            for side in (seat, rival):  # an earlier effect may have put him out
                code.jump_unless(scope.common(" is in", side), done)
        if effect.is_switch:
            code.jump_unless(amount, done)
        if effect is PLAY_AGAIN:
            code.jump_unless(scope.common(" may play again", seat), done)
        if not effect.choices or (effect.things and not _is_his_choice(step)):
            self.grant(scope)
            code.put(Op.EFFECT, number, seat, rival, amount)
            return
        times, top, enough = code.result(Op.MOVE, code.constant(0)), code.mark(), Label()
        code.jump_unless(code.result(Op.LESS, times, amount), enough)
        if effect.most:
            code.jump_unless(scope.common(f" most {effect.name}", seat), enough)
        self.grant(scope)
        code.put(Op.ASK, number, seat)
        code.put(Op.EFFECT, number, seat, rival, ANSWER)
        code.add_one(times)
        code.jump(top)
        code.mark(enough)


def _thing(step: Step, scope: Scope, effect: Effect) -> int:
    """Where he could be left to choose it, a mistake may be a try at saying so."""
    tree, kind = step.amount.formula.tree, scope.names(effect.things)
    if not effect.choices:
        return scope.of_kind(tree, kind)
    word = spelt_like(tree, ANY_WORD, "any")
    alike = (fact for fact in facts_of(scope.game) if fact.things is effect.things and not isinstance(fact, Detail))
    own = names_of([fact for fact in alike if not fact.argument])
    if step.who == "me" and own.get(str(tree)):
        problem = _(
            "{name} is the one that he has already. To let him choose, write {word}.", name=quoted(tree), word=word
        )
        raise InputError(problem)
    try:
        return scope.of_kind(tree, kind)
    except InputError as error:
        raise InputError(_("To let him choose, write {word}. {problem}", word=word, problem=error.problem)) from None


def _is_his_choice(step: Step) -> bool:
    takes_things = isinstance(step.effect, Effect) and step.effect.things and step.effect.choices
    return bool(takes_things and ANY_WORD.get(str(step.amount.formula.tree)))


def program_of(game: Game, rules: Sequence[Rule], counters: Mapping[str, int], options: Options) -> Program:
    """It holds no rule's name or text, so renaming one plays nothing afresh."""
    writer = _Writer(game, rules, counters, options)
    entries = [entry for point in points_of(game) for entry in writer.entries(point)]
    code = writer.code
    if len(rules) > MOST_RULES or len(code.lines) > MOST_INSTRUCTIONS or len(code.memory) > MOST_CELLS:
        problem = _(
            "Too much is on at once: the limits are {rules} rules, with about {steps} steps in their formulas.",
            rules=MOST_RULES,
            steps=f"{MOST_CELLS // 2:,}",
        )
        raise MisWritten(problem, rules[-1].keys)
    return Program(
        rules=len(rules),
        instructions=code.instructions(),
        entries=entries,
        offers=writer.offers,
        memory=code.memory,
        changes_order=any(step.effect in ON_THE_ORDER_OF_PLAY for rule in rules for step in rule.steps),
        reads_the_clock="minutes" in code.facts_read,
        counters=[(name, first) for name in counters if (first := code.first_cell(("counter", name)))],
    )
