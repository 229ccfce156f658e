"""What a formula gives, as far as that is known before play: yes or no, a count, or a share.

A count may stand as a test, and a test may be added or multiplied as 0 or 1. The checks here refuse the other mixtures.
"""

import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from balance.errors import InputError
from balance.house_rules.formula import Call, Name, Node, Number, call, function_of, is_comparison, shown
from balance.house_rules.hints import in_full, with_function
from balance.house_rules.vocabulary import WHOSE, WORDS
from balance.i18n import _
from balance.kit.sheets import Names

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_LOGIC = ("AND", "OR", "NOT")


def truth(node: Node) -> bool | None:
    """Of the words TRUE and FALSE."""
    word = WORDS.get(str(node)) if isinstance(node, str | Name) else None
    return word == "TRUE" if word else None


def branches(node: Node) -> Sequence[Node]:
    return node.arguments[1:] if isinstance(node, Call) and function_of(node) in ("IF", "CHOOSE") else ()


def is_test(node: Node) -> bool:
    if found := branches(node):
        return all(map(is_test, found))
    return is_comparison(node) or function_of(node) in (*_LOGIC, "CHANCE") or truth(node) is not None


@dataclass(frozen=True)
class Types:
    numbers: Mapping[str, float]  # a rule's own
    from_one: Names = field(default_factory=lambda: Names({}))  # the facts that are never 0

    def constant(self, node: Node) -> float | None:
        if isinstance(node, Name):
            return self.numbers.get(Names(dict.fromkeys(self.numbers, ())).get(str(node)) or "")
        if isinstance(node, Call) and (work := _ARITHMETIC.get(function_of(node))):
            left, right = map(self.constant, node.arguments)
            return (
                None if left is None or right is None or (work is operator.truediv and not right) else work(left, right)
            )
        return node if isinstance(node, float) else None

    def may_be_a_share(self, node: Node) -> bool:
        if (number := self.constant(node)) is not None:
            return not math.isclose(number, round(number))
        if not isinstance(node, Call) or function_of(node) not in (*_ARITHMETIC, "MIN", "MAX", "SUM", "ABS"):
            return any(map(self.may_be_a_share, branches(node)))
        return function_of(node) == "/" or any(map(self.may_be_a_share, node.arguments))

    def least(self, node: Node) -> float:
        """A rule's own number has none, since a variant may set it to 0 to turn something off."""
        if isinstance(node, Name):
            return 1 if self.from_one.get(node.parts[-1]) and not _is_column(node) else -math.inf
        if not isinstance(node, Call):
            return node if isinstance(node, float) else -math.inf
        each, function = [self.least(argument) for argument in branches(node) or node.arguments], function_of(node)
        if function == "DIE":
            return 1
        if function == "+":
            return sum(each)
        if function == "*" and min(each) >= 0:
            return math.prod(each)
        is_complete = function == "CHOOSE" or (function == "IF" and len(each) == 2)
        return min(each, default=-math.inf) if is_complete else -math.inf

    def check_test(self, node: Node) -> None:
        """It stands where yes or no is wanted."""
        if self.may_be_a_share(node):
            problem = _(
                "Here belongs yes or no, and {formula} is a number. For that chance, write {chance}.",
                formula=shown(node),
                chance=shown(with_function("CHANCE", node)),
            )
            raise InputError(problem)
        if isinstance(node, float) and node in (0, 1):
            return
        if isinstance(node, float) or (
            function_of(node) in _ARITHMETIC and self.constant(node) and not _has_names(node)
        ):
            problem = _(
                "Here belongs yes or no, and {formula} is a number. Write TRUE, FALSE or a comparison, such as round = 2.",
                formula=shown(node),
            )
            raise InputError(problem)
        if self.least(node) >= 1:
            problem = _(
                "{formula} is never 0, so as a test it would always hold. Compare it, as in {comparison}.",
                formula=shown(node),
                comparison=shown(call("=", node, Number.of("1"))),
            )
            raise InputError(problem)
        for branch in branches(node):
            self.check_test(branch)

    def check_comparison(self, comparison: Call) -> None:
        sign, (left, right) = function_of(comparison), comparison.arguments
        for subject, other in ((left, right), (right, left)):
            if is_test(subject):
                continue
            if (
                isinstance(other, Call)
                and function_of(other) in _LOGIC
                and other.arguments
                and not any(map(is_test, other.arguments))
            ):
                raise in_full(sign, subject, other, is_first=subject is left)
            if sign in ("=", "<>") and not self.may_be_a_share(subject) and (several := _as_several(other)):
                raise in_full(sign, subject, several)
            is_one_or_zero = isinstance(subject, float) and subject in (0, 1)
            may_be_a_test = isinstance(subject, Name) and sign in ("=", "<>") and self.least(subject) < 1
            if is_test(other) and truth(other) is None and not (is_one_or_zero or may_be_a_test):
                problem = _(
                    "{test} is yes or no, so it cannot be compared with {formula}. Write each comparison in full, as in AND(1 < a, a < 5).",
                    test=shown(other),
                    formula=shown(subject),
                )
                raise InputError(problem)
            if isinstance(other, Number) and other.is_percent and other < 1 <= self.least(subject):
                problem = _(
                    "{formula} is at least 1, and {share} is less than 1. Compare it with a whole number, or write {chance}.",
                    formula=shown(subject),
                    share=shown(other),
                    chance=shown(with_function("CHANCE", other, subject)),
                )
                raise InputError(problem)


def check_number(node: Node) -> None:
    """It stands where 0 or 1 is seldom meant."""
    if is_test(node) and truth(node) is not False:
        if truth(node):
            raise InputError(_("Here belongs a number or a formula, such as MIN(cards, 3)."))
        raise InputError(
            _(
                "Here belongs a number, and {formula} is yes or no. Say what each gives, as in {choice}.",
                formula=shown(node),
                choice=shown(with_function("IF", node, more=(Number.of("1"), Number.of("0")))),
            )
        )


def _is_column(name: Name) -> bool:
    return len(name.parts) > 1 and not WHOSE.get(name.parts[-2])


def _has_names(node: Node) -> bool:
    return any(map(_has_names, node.arguments)) if isinstance(node, Call) else isinstance(node, Name)


def _as_several(node: Node) -> Call | None:
    """4/5/6 reads as a choice, and 1-3 as a range."""
    match node:
        case Call(Name(("-",)), (Number() as low, Number() as high)) if 0 < low < high:
            return node
        case Call(Name(("/",)), (Number() as first, Number() as last)) if first < last:
            return call(",", first, last)
        case Call(Name(("/",)), (Call(Name(("/",))) as first, Number() as last)) if earlier := _as_several(first):
            return call(",", *earlier.arguments, last)
    return None
