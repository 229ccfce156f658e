"""Sound formulas that cannot be what their writer meant, and would give a wrong answer in silence."""

from collections.abc import Iterator, Mapping

from balance.errors import InputError, quoted
from balance.house_rules.formula import (
    Call,
    Formula,
    Name,
    Node,
    Number,
    call,
    function_of,
    is_comparison,
    names_in,
    plain_number,
    shown,
)
from balance.house_rules.rule import Step
from balance.house_rules.types import Types, branches, check_number, truth
from balance.house_rules.vocabulary import names_of
from balance.i18n import _
from balance.kit.house import Effect, Value
from balance.kit.sheets import Names


def check_new_value(value: Value, formula: Formula, numbers: Mapping[str, float]) -> None:
    _check_otherwise(value.name, formula.tree)
    if not (value.things or value.yes_or_no):
        if not value.fractional:
            _check_new_number(names_of([value]), formula, numbers, may_be_negative=value.least < 0)
        elif value.most == 1 and (Types(numbers).constant(formula.tree) or 0) > 1:
            raise InputError(_("A chance is from 0 to 1. For 30%, write 30% or 0.3."))
        check_number(formula.tree)


def check_step(step: Step, numbers: Mapping[str, float]) -> None:
    if isinstance(step.effect, str):
        check_counter(step.effect, step.amount.formula, numbers)
    else:
        check_amount(step.effect, step.amount.formula, numbers)


def check_counter(name: str, formula: Formula, numbers: Mapping[str, float]) -> None:
    """It may keep a yes or no."""
    _check_otherwise(name, formula.tree)
    _check_new_number(Names({name: ()}), formula, numbers, may_be_negative=formula.written[0] != "-")


def check_amount(effect: Effect, formula: Formula, numbers: Mapping[str, float]) -> None:
    if effect.is_switch or effect.things:
        return
    if is_comparison(formula.tree):  # draw: cards = 5 reads as "draw up to 5"
        check_number(formula.tree)
    _check_no_range(formula.tree)
    for outcome in _outcomes(formula.tree):
        number = plain_number(outcome)
        is_too_low = number is not None and number < effect.least and outcome is formula.tree
        if is_too_low or (number or 0) % 1 or _is_a_share(outcome, numbers):
            least = f"{effect.least:,}"
            raise InputError(_("{name} takes a whole number, of at least {least}.", name=effect.name, least=least))


def check_limit(formula: Formula) -> None:
    if truth(formula.tree) is False:
        raise InputError(_("For no limit, leave this line out."))
    check_number(formula.tree)
    if (number := plain_number(formula.tree) or 0) < 0 or number % 1:
        raise InputError(_("{name} takes a whole number, of at least {least}.", name="limit", least=0))


def check_seconds(formula: Formula) -> None:
    check_number(formula.tree)
    if (plain_number(formula.tree) or 0) < 0:
        raise InputError(_("A rule can add time to the clock, but cannot take any off."))


def _check_new_number(own: Names, formula: Formula, numbers: Mapping[str, float], may_be_negative: bool) -> None:
    [name], tree = own.spellings, formula.tree
    if isinstance(tree, Call) and function_of(tree) == "=" and own.get(shown(tree.arguments[0])):
        raise InputError(_("After the colon, write only the new value: {formula}", formula=shown(tree.arguments[1])))
    _check_no_range(tree)
    shares = (_is_a_share(each, numbers) or getattr(each, "is_percent", False) for each in _outcomes(tree))
    if any(shares) or _adds_a_percentage_to(own, tree):
        raise InputError(_("For a share of it, multiply, as in {name} * 50%.", name=name))
    if formula.written[0] in "+＋" and not any(own.get(each.parts[-1]) for each in names_in(tree)):
        raise _whole_new_value(f"{name} + {shown(tree)}")
    for outcome in _taken(tree):
        match outcome:
            case Number(has_plus=True):
                raise _whole_new_value(f"{name} + {shown(outcome)}")
            case Call(Name(("-",)), (zero, size)) if type(zero) is float and not may_be_negative:
                if not any(own.get(each.parts[-1]) for each in names_in(size)):
                    raise _whole_new_value(shown(call("-", Name((name,)), size)))


def _whole_new_value(formula: str) -> InputError:
    problem = _(
        "A formula gives the whole new value. To change it by so much, write {formula}.", formula=quoted(formula)
    )
    return InputError(problem)


def _taken(node: Node) -> list[Node]:
    """Each part that may be the whole result."""
    return [each for branch in branches(node) for each in _taken(branch)] or [node]


def _outcomes(node: Node) -> Iterator[Node]:
    """With the bounds that MIN and MAX put on it."""
    for each in _taken(node):
        if isinstance(each, Call) and function_of(each) in ("MIN", "MAX"):
            yield from (outcome for argument in each.arguments for outcome in _outcomes(argument))
        else:
            yield each


def _is_a_share(node: Node, numbers: Mapping[str, float]) -> bool:
    """It would be rounded down to 0."""
    return 0 < (Types(numbers).constant(node) or 0) < 1


def _adds_a_percentage_to(own: Names, node: Node) -> bool:
    match node:
        case Call(Name(("+" | "-",)), (Name((name,)), Number(is_percent=True))) if own.get(name):
            return True
    return isinstance(node, Call) and any(_adds_a_percentage_to(own, argument) for argument in node.arguments)


def _check_otherwise(name: str, node: Node) -> None:
    if isinstance(node, Call) and function_of(node) == "IF" and len(node.arguments) == 2:
        problem = _(
            "Say what {name} is when the test does not hold. To leave it as it is, write {formula}.",
            name=name,
            formula=shown(Call(node.name, (*node.arguments, Name((name,))))),
        )
        raise InputError(problem)
    for branch in branches(node):
        _check_otherwise(name, branch)


def _check_no_range(node: Node) -> None:
    match node:
        case Call(Name(("-",)), (Number() as low, Number() as high)) if 0 < low < high:
            roll = f"DIE({high - low + 1:g})" + (f" + {low - 1:g}" if low.written != "1" else "")
            problem = _(
                "This is a subtraction. For any number from {low} to {high}, by lot, write {formula}.",
                low=shown(low),
                high=shown(high),
                formula=roll,
            )
            raise InputError(problem)
