"""Commas that may be part of a number, as in 0,5 or 1,000, and lists where a formula has none."""

from itertools import pairwise

from balance.errors import InputError
from balance.house_rules.formula import Call, Formula, Node, Number, call, function_of, is_comparison, shown
from balance.house_rules.hints import in_full, with_function
from balance.house_rules.vocabulary import FUNCTIONS, takes
from balance.i18n import _


def check_commas(formula: Formula) -> None:
    _check(formula.tree, has_semicolons=any(sign in formula.written for sign in ";；"))


def _check(node: Node, has_semicolons: bool) -> None:
    if not isinstance(node, Call):
        return
    found = []
    for before, after in pairwise(node.arguments):
        whole, part = _edge(before, -1), _edge(after, 0)
        if not (isinstance(whole, Number) and isinstance(part, Number) and part.is_after_digits_and_comma):
            continue
        if "." in whole.written + part.written or part.written == "0" or function_of(node) == "DIE":
            continue
        if _is_plainly_one(node, before, whole, part):
            raise _one_number(whole.written, part.written)
        if has_semicolons or _makes_no_sense_as_two(node, before, whole, part):
            found.append((whole.written, part.written))
    if found:  # of several commas, the likeliest
        raise _one_number(*max(found, key=lambda pair: (len(pair[1]) == 3, pair[0] == "0", pair[1][-1] == "5")))
    if function_of(node) == ",":
        raise _listed(node)
    if is_comparison(node) and isinstance(several := node.arguments[1], Call) and function_of(several) == ",":
        raise in_full(function_of(node), node.arguments[0], several)
    for argument in node.arguments:
        _check(argument, has_semicolons)


def _edge(node: Node, side: int) -> Node:
    """What is written first in it, or last."""
    is_operator = isinstance(node, Call) and not str(node.name)[0].isalpha()
    return _edge(node.arguments[side], side) if isinstance(node, Call) and is_operator else node


def _is_plainly_one(node: Call, before: Node, whole: Number, part: Number) -> bool:
    """Nobody writes the number 000, multiplies by a bare 0 or 1, or adds 0."""
    has_leading_zero = part.written[0] == "0" and part.written[1:2].isdigit()
    adds = function_of(before) in ("+", "-") or (function_of(node) == "SUM" and before is whole)
    multiplies = function_of(_last_term(before)) in ("*", "/")
    return has_leading_zero or (multiplies and whole.written in ("0", "1")) or (adds and whole.written == "0")


def _makes_no_sense_as_two(node: Call, before: Node, whole: Number, part: Number) -> bool:
    """MIN(toll*2,5) and IF(seat=1,500,30) do make sense, and are read as a spreadsheet reads them."""
    function, given = function_of(node), node.arguments
    if function in FUNCTIONS.spellings and not takes(function, len(given)):
        return True
    is_equality = function_of(before) in ("=", "<>") or (function_of(given[0]) in ("=", "<>") and before is whole)
    if function == ",":
        return not is_equality
    if function in ("AND", "OR"):
        return is_comparison(before) and not is_equality and any(each is part for each in given)
    if function in ("MIN", "MAX"):
        return 2 <= sum(isinstance(each, float) for each in given) < len(given)
    if function.startswith("ROUND"):
        return part >= 5 or part.is_percent or given[1] is not part or function_of(before) != "/"
    if function == "CHOOSE":  # 1,5, 2,5
        return before is not given[0] and any(
            isinstance(each, Number) and not each.is_after_digits_and_comma for each in given[2:]
        )
    return False


def _last_term(node: Node) -> Node:
    is_sum = function_of(node) in ("+", "-") or is_comparison(node)
    return _last_term(node.arguments[-1]) if isinstance(node, Call) and is_sum else node


def _one_number(whole: str, part: str) -> InputError:
    is_thousands = len(part) == 3 and part.isdigit() and whole != "0"
    problem = _(
        "A comma separates values, so {typed} would be two numbers. Write {number}, or put a space after the comma if two are meant.",
        typed=f"{whole},{part}",
        number=f"{whole}{'' if is_thousands else '.'}{part}",
    )
    return InputError(problem)


def _listed(node: Call) -> InputError:
    first, *others = node.arguments
    if all(map(is_comparison, node.arguments)):
        problem = _(
            "If all must hold, write {all}. If one is enough, write {any}.",
            all=shown(with_function("AND", first, more=others)),
            any=shown(with_function("OR", first, more=others)),
        )
        return InputError(problem)
    if isinstance(first, Call) and function_of(first) in ("=", "<>") and not any(map(is_comparison, others)):
        return in_full(function_of(first), first.arguments[0], call(",", first.arguments[1], *others))
    return InputError(_("Here belongs one value, not a list. For one in each seat, write CHOOSE(seat, a, b, c, d)."))
