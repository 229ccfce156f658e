"""Sound formulas that cannot be what their writer meant, and would give a wrong answer in silence."""

from balance.errors import quoted
from balance.house_rules.formula import Call, Name, Node, plain_number
from balance.house_rules.rule import MisWritten, Placed, Step
from balance.house_rules.vocabulary import names_of
from balance.i18n import _
from balance.kit.house import Value


def check_new_value(value: Value, placed: Placed) -> None:
    if value.things or value.yes_or_no:
        return
    written, tree = placed.formula
    number = plain_number(tree)
    if (number is not None or _adds_a_number_to(value, tree)) and written.endswith(("%", "％")):
        raise MisWritten(_("For a share of it, multiply, as in {name} * 50%.", name=value.name), placed.keys)
    if number is not None and (written[0] in "+＋" or number < 0 <= value.least):
        problem = _(
            "A formula gives the whole new value. To change it by so much, write {formula}.",
            formula=quoted(f"{value.name} {'-' if number < 0 else '+'} {abs(number):g}"),
        )
        raise MisWritten(problem, placed.keys)


def check_amount(step: Step) -> None:
    (written, tree), effect = step.amount.formula, step.effect
    if (number := plain_number(tree)) is None:
        return
    if isinstance(effect, str):
        if written[0] in "+＋":
            problem = _(
                "A formula gives the whole new value. To change it by so much, write {formula}.",
                formula=quoted(f"{effect} + {number:g}"),
            )
            raise MisWritten(problem, step.amount.keys)
    elif not (effect.is_switch or effect.things) and (number < effect.least or number % 1):
        problem = _("{name} takes a whole number, of at least {least}.", name=effect.name, least=f"{effect.least:,}")
        raise MisWritten(problem, step.amount.keys)


def _adds_a_number_to(value: Value, tree: Node) -> bool:
    match tree:
        case Call(Name(("+" | "-",)), (Name((name,)), float())):
            return bool(names_of([value]).get(name))
    return False
