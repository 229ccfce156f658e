"""What to type in place of a formula that is refused, in the script that the user wrote in."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from balance.errors import InputError, quoted
from balance.house_rules.formula import Call, Name, Node, call, function_of, names_in, shown
from balance.house_rules.vocabulary import FUNCTIONS, WHOSE, spelt_like
from balance.i18n import _, listed
from balance.kit.sheets import Names

# Functions of spreadsheets and of programming, and one or two ways to say the same here.
SAME_AS = {
    "INT 取整 整數": "ROUNDDOWN(a)",
    "TRUNC": "ROUNDDOWN(a, 0)",
    "FLOOR FLOOR.MATH FLOOR.PRECISE 向下取整 捨去 向下舍入 无条件舍去 無條件舍去": "ROUNDDOWN(a) | ROUNDDOWN(a / step) * step",
    "CEIL CEILING CEILING.MATH CEILING.PRECISE 向上取整 進位 向上舍入 无条件进位 無條件進入": "ROUNDUP(a) | ROUNDUP(a / step) * step",
    "MROUND": "ROUND(a / step) * step",
    "QUOTIENT DIV": "ROUNDDOWN(a / b)",
    "RAND RANDOM RND 隨機 隨機數 亂數": "CHANCE(20%) | DIE(6)",
    "RANDBETWEEN RANDINT": "DIE(6) | low - 1 + DIE(high - low + 1)",
    "DICE ROLL D D6 擲骰 擲骰子": "DIE(6)",
    "ISEVEN": "MOD(a, 2) = 0",
    "ISODD": "MOD(a, 2) = 1",
    "AVERAGE AVG MEAN 平均": "(a + b) / 2 | SUM(everyone.cards) / COUNT(everyone.seat > 0)",
    "COUNTIF COUNTIFS": "COUNT(rivals.cards > 2)",
    "SUMIF SUMIFS": "SUM(IF(rivals.cards > 2, rivals.cards, 0))",
    "IFS SWITCH": "IF(a = 1, b, IF(a = 2, c, d))",
    "XOR": "NOT(a) <> NOT(b)",
    "POWER POW": "a * a | a * a * a",
    "MAXIMUM MAXA 最大值": "MAX(a, b)",
    "MINIMUM MINA 最小值": "MIN(a, b)",
    "TOTAL 求和 加總 總數": "SUM(a, b)",
    "PROBABILITY 概率 几率 機會": "CHANCE(20%)",
    "四舍五入": "ROUND(a)",
    "绝对值": "ABS(a)",
    "余数 取余": "MOD(a, b)",
    "若": "IF(a = 1, b, c)",
    "PRODUCT": "a * b",
    "RANK 名次 排名": "rivals_ahead + 1",
    "BETWEEN": "AND(low <= a, a <= high)",
}
_BORROWED = Names({formulas: words.split() for words, formulas in SAME_AS.items()})
_NOT_CALLED = Names({"rivals_ahead = 0": ["leader", "領先者"], "rivals_behind = 0": ["last", "最落後者", "落後者"]})
_OPPOSITE = {"=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def with_function(name: str, node: Node, like: Node = "", more: Sequence[Node] = ()) -> Call:
    typed = "".join(str(name) for each in (node, like) for name in names_in(each))
    return call(spelt_like(typed, FUNCTIONS, name), node, *more)


def unknown_function(word: str, known: Iterable[str]) -> InputError:
    """A function with a name like another's seldom does the same, so only a slip of the keyboard gets a nearest name."""
    names = list(known)
    if error := borrowed_word(word):
        return error
    for name in names:
        typed, own = word.upper(), name.upper()
        is_long_enough = own.isascii() and len(own) >= max(5, len(typed) - 1)
        is_near = is_long_enough and SequenceMatcher(None, typed, own).ratio() >= 0.8
        if _letters(typed) == _letters(own) or is_near:
            problem = _(
                "{name} is not known. Did you mean {nearest}? Allowed: {allowed}.",
                name=quoted(word),
                nearest=quoted(name),
                allowed=listed(names),
            )
            return InputError(problem)
    return InputError(_("{name} is not known. Allowed: {allowed}.", name=quoted(word), allowed=listed(names)))


def _letters(word: str) -> list[str]:
    """The same for a word with a letter doubled, or with two swapped."""
    return sorted(letter for letter, _run in groupby(word))


def borrowed_word(word: str) -> InputError | None:
    if not (formulas := _BORROWED.get(word) or _NOT_CALLED.get(word)):
        return None
    differs_below_zero = formulas.startswith(("ROUNDDOWN(a)", "ROUNDUP(a)"))
    formulas = re.sub("[A-Z]+", lambda name: spelt_like(word, FUNCTIONS, name[0]), formulas)
    examples = listed(map(quoted, formulas.split(" | ")))
    problem = _("Formulas have no {name}. Write it as in {examples}.", name=quoted(word), examples=examples)
    return InputError(
        _("{problem} That is the same for any number from 0 up.", problem=problem) if differs_below_zero else problem
    )


def in_full(sign: str, subject: Node, several: Call, is_first: bool = True) -> InputError:
    return write_in_full(expanded(sign, subject, several, is_first))


def write_in_full(formula: Node) -> InputError:
    return InputError(_("Write each comparison in full: {formula}", formula=shown(formula)))


def expanded(sign: str, subject: Node, several: Call, is_first: bool = True) -> Call:
    """`subject` is compared with several things at once: a list, a range, or what AND, OR or NOT holds."""

    def compared(sign: str, other: Node) -> Call:
        return call(sign, subject, other) if is_first else call(sign, other, subject)

    function, others = function_of(several), several.arguments
    if function == "NOT":
        return compared(_OPPOSITE[sign], others[0])
    if any(FUNCTIONS.get(name.parts[-1]) == "DIE" for name in names_in(subject)):
        raise InputError(_("Each DIE is a new roll, so compare it only once: for 5 or 6, write DIE(6) >= 5."))
    if function == "-":
        signs = (">=", "<=") if sign == "=" else ("<", ">")
        function, parts = "AND" if sign == "=" else "OR", list(map(compared, signs, others))
    else:
        if sign == "<>" or function == "," or (sign == "=" and is_first):  # one thing cannot equal them all
            function = "AND" if sign == "<>" else "OR"
        parts = [compared(sign, other) for other in others]
    return with_function(function, parts[0], several, parts[1:])


def one_value(function: Name, only: Node, is_personal: bool) -> InputError:
    if is_personal:
        rivals = spelt_like(function, WHOSE, "rivals")
        fact = re.sub(r"^\w+\.", "", shown(only)) if WHOSE.get(names_in(only)[0].parts[0]) else shown(only)
        problem = _(
            "{formula} is about one player. For all his rivals, write {rivals}. For everyone, write {everyone}.",
            formula=shown(only),
            rivals=f"{function}({rivals}.{fact})",
            everyone=f"{function}({spelt_like(function, WHOSE, 'everyone')}.{fact})",
        )
        return InputError(problem)
    return InputError(_("{name} needs two values or more, as in {name}(a, 5).", name=str(function)))
