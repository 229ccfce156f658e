"""Writes one effect, on each player whom it is for."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from balance.errors import InputError, quoted
from balance.house_rules.assembly import UNUSED, Label, Table
from balance.house_rules.expressions import Expression, number, of_kind, test
from balance.house_rules.finishing import STACK_HEIGHT, THE_STACK, raise_stack
from balance.house_rules.formula import as_a_name, reads_each
from balance.house_rules.players import ask, each_of, one_player, settled
from balance.house_rules.rule import Step, at
from balance.house_rules.running.common import (
    AFTER_ROUND,
    CANCEL,
    END_GAME,
    END_TURN,
    INSTEAD_OF_TURN,
    PLAY_AGAIN,
    TURN_START,
)
from balance.house_rules.running.events import Told
from balance.house_rules.running.instructions import Op
from balance.house_rules.running.layout import HALTED
from balance.house_rules.running.questions import asking_effects
from balance.house_rules.running.watching import Note
from balance.house_rules.scope import Scope
from balance.house_rules.sides import for_the_table, nobody_to_receive
from balance.house_rules.table_facts import number_part, numbers_kind, set_number
from balance.house_rules.types import truth
from balance.house_rules.vocabulary import AMOUNT_WORDS, ANY_WORD, SEVERAL, called, names_of, spelt_like
from balance.house_rules.whose import check_says_whose
from balance.i18n import _
from balance.kit.house import LARGEST, Detail, Effect
from balance.kit.state import MAX_PLAYERS

MOST_REPEATS = 100


class Hit(NamedTuple):
    """One effect, as it falls on one player."""

    step: Step
    seats: Mapping[str, int]  # of each of its sides
    amount: int
    done: Label  # where to go if it comes to nothing

    @property
    def seat(self) -> int:
        return self.seats[self.step.who]


def _unacted(state: object, seat: int, rival: int, amount: int) -> None:
    raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True)
class WrittenEffect(Effect):
    """One that the program carries out itself."""

    act: Callable[..., None] = _unacted
    write: Callable[[Scope, Hit], None]
    amount: Callable[[Scope, Step], int | None] = lambda scope, step: None  # if it is not a plain number
    keys: tuple[str, ...] = ()  # that it takes beside who, where and until

    is_called: ClassVar[bool] = False


def grant(scope: Scope) -> None:
    """A step does something. A rule acts with the first of its steps that does."""
    code = scope.code
    if scope.did is not None:
        code.set(scope.did, 1)
    if scope.acted is None:
        return
    with code.section() as has_acted:
        code.jump_if(scope.acted, has_acted)
        code.set(scope.acted, 1)
        rule, nothing = code.constant(scope.blamed), code.constant(0)
        is_for_all = getattr(scope.point, "of_table", False)
        seat = code.constant(-1) if is_for_all else scope.concerned
        code.put(Op.NOTE, UNUSED, rule, seat, number=Note.RULE_BEGINS)
        if is_for_all:
            scope.call("note_told", code.constant(Told.ACTED_FOR_ALL), rule)
        else:
            scope.call("note_act", rule, seat, nothing, nothing)


def stop_if_halted(scope: Scope) -> None:
    scope.code.jump_if(scope.code.load(Table(HALTED)), scope.stop)


def write_effect(outer: Scope, step: Step) -> None:
    """The players are picked, and every amount is worked out, before the first is hit."""
    if outer.writing.writes_itself(outer, step):
        return
    if isinstance(step.effect, str) and step.who != "me" and _is_for_the_table(outer, step):
        raise for_the_table(step.effect, step.amount.keys)
    if "dice" not in getattr(step.effect, "keys", ()):
        check_says_whose(outer, step.where, step.each)
    if step.each == step.who:
        check_says_whose(outer, step.until, step.who)
    with at(step.amount.keys), outer.code.section() as after:
        scope = replace(outer, no_rival=after, stop=after)
        seats = {who: _side(scope, step, who) for who in step.sides if who not in SEVERAL}
        if step.each in SEVERAL:
            _for_several(scope, step, seats)
        else:
            scope = replace(scope, each=seats[step.each] if outer.has_me or step.each != "me" else None)
            _repeated(scope, step, seats, _amount(scope, step))
    if not isinstance(step.effect, str):
        stop_if_halted(outer)


def _check_whose_amount(scope: Scope, step: Step) -> None:
    """To send others to where they already are means nothing, so that has only one reading."""
    if step.each == step.who and not (scope.has_me and _is_what_he_has(scope, step)):
        check_says_whose(scope, step.amount, step.who)


def _is_what_he_has(scope: Scope, step: Step) -> bool:
    """As in `move_to: province`."""
    things = getattr(step.effect, "things", None)
    alike = [
        fact for fact in scope.game.hooks.facts if things and fact.things is things and not isinstance(fact, Detail)
    ]
    return bool(names_of(alike[:1]).get(str(step.amount.formula.tree)))


def _is_for_the_table(scope: Scope, step: Step) -> bool:
    if not isinstance(step.effect, str):
        # Cards may go between the table's own piles with no player concerned.
        return step.effect.of_table or (
            not scope.has_me and bool({"to", "table"} & {*getattr(step.effect, "keys", ())})
        )
    counter = scope.writing.counters.get(step.effect)
    return counter.of_table if counter else not number_part(scope.game, step.effect).is_personal


def _side(scope: Scope, step: Step, who: str) -> int:
    if who == "me" and _is_for_the_table(scope, step):
        return scope.me
    if who == "rival" == step.to and scope.rival is None:
        raise nobody_to_receive(step, scope.point)
    is_own = who == step.each and "dice" not in getattr(step.effect, "keys", ())
    return one_player(scope, who, step.where if is_own else None)


def _for_several(scope: Scope, step: Step, seats: Mapping[str, int]) -> None:
    code, who = scope.code, step.each
    kept = settled(scope, who, step.where)
    with ExitStack() as stack:
        if not reads_each(step.amount.formula.tree):
            for_all, amounts = _amount(scope, step), None
        else:
            amounts = stack.enter_context(_room_for_amounts(scope))
            with each_of(scope, who, kept) as (seat, onward):
                row = code.result(Op.ADD, amounts, seat)
                code.store(THE_STACK, code.constant(-2 * LARGEST), row)  # it stays if he has none
                code.store(THE_STACK, _amount(replace(scope, each=seat, no_rival=onward), step), row)
        with code.section() as left_out, each_of(scope, who, kept) as (seat, onward):
            amount = for_all if amounts is None else code.load(THE_STACK, code.result(Op.ADD, amounts, seat))
            code.jump_on(Op.JUMP_IF_LESS, amount, code.constant(-LARGEST), onward)
            _repeated(replace(scope, each=seat, no_rival=left_out, stop=onward), step, {**seats, who: seat}, amount)


@contextmanager
def _room_for_amounts(scope: Scope) -> Iterator[int]:
    """On the stack, since a square may set off this same step again."""
    height = raise_stack(scope.code, MAX_PLAYERS, scope.writing.functions["fail"], scope.blamed)
    yield height
    scope.code.store(STACK_HEIGHT, height)


def _amount(scope: Scope, step: Step) -> int:
    effect, code = step.effect, scope.code
    if isinstance(effect, WrittenEffect) and (own := effect.amount(scope, step)) is not None:
        return own
    _check_whose_amount(scope, step)
    if isinstance(effect, str):
        kind = None if effect in scope.writing.counters else numbers_kind(scope, number_part(scope.game, effect))
        return (
            code.copy(of_kind(scope, step.amount, kind))
            if kind
            else code.whole(number(scope, step.amount), -LARGEST, LARGEST)
        )
    if (
        effect.name == END_GAME.name
        and effect.of_table
        and AMOUNT_WORDS.get(str(step.amount.formula.tree)) == "after_round"
    ):
        return code.constant(AFTER_ROUND)
    if _is_his_choice(step):
        return code.constant(1)
    if effect.things:
        return code.copy(_thing(scope, step, effect))
    if effect.is_switch:
        return Expression(scope).one_or_zero(test(scope, step.amount))
    return code.whole(number(scope, step.amount), effect.least, LARGEST)


def _repeated(scope: Scope, step: Step, seats: Mapping[str, int], amount: int) -> None:
    code = scope.code
    with code.section() as done:
        if not step.until:
            _once(scope, Hit(step, seats, amount, done))
            return
        with code.counting(code.constant(MOST_REPEATS)):
            code.jump_if(test(scope, step.until), done)
            _once(scope, Hit(step, seats, amount, done))
            stop_if_halted(scope)


def _once(scope: Scope, hit: Hit) -> None:
    code, step, seat = scope.code, hit.step, hit.seat
    effect, rival = step.effect, code.constant(-1) if scope.rival is None else scope.rival
    if step.to and not (step.source.part or step.target.part):
        code.jump_on(Op.JUMP_IF_EQUAL, seat, rival := hit.seats[step.to], hit.done)
        for side in (seat, rival):  # an earlier effect may have put him out
            code.jump_unless(scope.call("is_still_in", side), hit.done)
    if not isinstance(effect, str) and effect.is_switch and not truth(step.amount.formula.tree):
        code.jump_unless(hit.amount, hit.done)
    if scope.has_me and step.who != "me":
        scope.writing.before(replace(scope, me=seat, rival=scope.me), "hit", hit.done)
    if isinstance(effect, str):
        grant(scope)
        if (counter := scope.writing.counters.get(effect)) is None:
            set_number(scope, step, seat, hit.amount)
        else:
            code.store(scope.writing.counter(effect), hit.amount, None if counter.of_table else seat)
    elif isinstance(effect, WrittenEffect):
        effect.write(scope, hit)
    else:
        _call(scope, hit, effect, rival)


def _call(scope: Scope, hit: Hit, effect: Effect, rival: int) -> None:
    code, step, seat = scope.code, hit.step, hit.seat
    if effect is CANCEL and not getattr(scope.point, "can_be_cancelled", False):
        raise InputError(_("Nothing can be cancelled at {moment}.", moment=called(scope.point)))
    if effect is END_TURN and not (scope.game.hooks.functions or scope.point in (TURN_START, INSTEAD_OF_TURN)):
        raise InputError(_("In this game a rule can end a turn only at turn_start."))
    if effect is PLAY_AGAIN:
        code.jump_unless(scope.call("may_play_again", seat), hit.done)
    if effect.kinds:
        with at(step.of.keys if step.of else step.amount.keys):
            kinds = effect.kinds(scope.writing.options, as_a_name(step.of.formula)) if step.of else -1
        scope.call("limit_to", code.constant(kinds))
    if not effect.choices or (effect.things and not _is_his_choice(step)):
        grant(scope)
        scope.call(effect, seat, rival, hit.amount)
        scope.writing.after_effect(scope, step)
        return
    pairs = [(seat, rival), (rival, seat)][: 1 + effect.is_mutual]
    with code.section() as enough, code.counting(hit.amount):
        for asked, _other in pairs if effect.most else ():
            code.jump_unless(scope.call(("most", effect), asked), enough)
        grant(scope)
        answers = [ask(scope, seat, question := asking_effects(scope.game).index(effect))[0]]
        if effect.is_mutual:
            if effect.most:  # search may have dealt his hand again meanwhile
                code.jump_unless(scope.call(("most", effect), rival), enough)
            answers.append(ask(scope, rival, question)[0])
        for pair, answer in zip(pairs, answers, strict=True):
            scope.call(effect, *pair, answer)


def _thing(scope: Scope, step: Step, effect: Effect) -> int:
    """Where he could be left to choose it, a mistake may be a try at saying so."""
    expression, tree = Expression(scope), step.amount.formula.tree
    kind = expression.names(effect.things)
    if not effect.choices:
        return expression.of_kind(tree, kind)
    word = spelt_like(tree, ANY_WORD, "any")
    if step.who == "me" and _is_what_he_has(scope, step):
        problem = _(
            "{name} is the one that he has already. To let him choose, write {word}.", name=quoted(tree), word=word
        )
        raise InputError(problem)
    try:
        return expression.of_kind(tree, kind)
    except InputError as error:
        raise InputError(_("To let him choose, write {word}. {problem}", word=word, problem=error.problem)) from None


def _is_his_choice(step: Step) -> bool:
    takes_things = isinstance(step.effect, Effect) and step.effect.things and step.effect.choices
    return bool(takes_things and ANY_WORD.get(str(step.amount.formula.tree)))
