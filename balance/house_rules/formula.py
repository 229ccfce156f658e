"""Reads a spreadsheet formula into a small tree. Python's parser does the grammar, and nothing is ever run."""

import ast
import re
from typing import NamedTuple

from balance.errors import InputError, quoted
from balance.house_rules.vocabulary import FUNCTIONS, WHOSE
from balance.i18n import _
from balance.kit.values import tidy

MOST_CHARACTERS, MOST_DEPTH, MOST_OPERATORS, LARGEST_NUMBER = 500, 20, 60, 10**9

_SIGNS = str.maketrans(
    {
        **dict.fromkeys("“”「」『』„", '"'),
        **dict.fromkeys("‘’", "'"),
        "×": "*",
        "÷": "/",
        "−": "-",
        "–": "-",
        "。": ".",
        "≠": "<>",
        "≤": "<=",
        "≥": ">=",
        "≦": "<=",
        "≧": ">=",
    }
)
_TOKEN = re.compile(
    r"""\s*(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?!\w)(?:\s*%)?)|"(?P<text>[^"]*)"|'(?P<single>[^']*)'"""
    r"""|(?P<name>[^\W\d]\w*(?:\.[^\W\d]\w*)*)|(?P<sign><=|>=|=<|=>|<>|!=|==|[-+*/=<>(),;、])|(?P<other>\w+|\S))"""
)
_IN_PYTHON = {"=": "==", "=<": "<=", "=>": ">=", "<>": "!=", ";": ",", "、": ","}
_OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"},
    **{ast.Eq: "=", ast.NotEq: "<>", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
_STRENGTH = {",": 0, **dict.fromkeys(("=", "<>", "<", "<=", ">", ">="), 1), "+": 2, "-": 2, "*": 3, "/": 3}


class Number(float):
    """One that the user typed, and how."""

    written: str
    is_percent: bool
    has_plus: bool = False
    is_after_digits_and_comma: bool = False  # as is the 5 of 0,5

    @classmethod
    def of(cls, word: str) -> "Number":
        number = cls(float(word.rstrip("% \t\n\r").strip()) / (100 if word.endswith("%") else 1))
        number.written, number.is_percent = word, word.endswith("%")
        return number


class Name(NamedTuple):
    parts: tuple[str, ...]  # rival.cards has two

    def __str__(self) -> str:
        return ".".join(self.parts)


class Call(NamedTuple):
    """A function, or an operator such as + or <=. A list, which no formula may hold, is the operator `,`."""

    name: Name
    arguments: tuple["Node", ...]


Node = float | str | Name | Call  # a str was in quotes


class Formula(NamedTuple):
    written: str
    tree: Node


def parse(given: object) -> Formula:
    if not isinstance(given, str | int | float) or not str(given).strip():
        raise InputError(_("Here belongs a number or a formula, such as MIN(cards, 3)."))
    written = (
        str(given).upper()
        if isinstance(given, bool)
        else f"{given:.12f}".rstrip("0").rstrip(".")
        if isinstance(given, float)
        else str(given).strip()
    )
    if len(written) > MOST_CHARACTERS:
        raise InputError(_("A formula has at most {most} characters.", most=MOST_CHARACTERS))
    text = re.sub(r"^=(?!=)", "", tidy(written).translate(_SIGNS)).strip()
    if re.fullmatch(r"[^\W\d][\w']*( [^\W\d][\w']*)+", text) and not re.search(r"(?i)\b(and|or|not|if)\b", text):
        return Formula(written, text)  # a name of several words
    source, atoms = _as_python(text)
    try:
        return Formula(written, _node(ast.parse(source, mode="eval").body, atoms))
    except (SyntaxError, RecursionError):
        raise _unreadable(text) from None


def _as_python(text: str) -> tuple[str, list[Node]]:
    """Each number, name and quotation becomes a plain variable, so Python sees only those, signs and brackets."""
    words: list[str] = []
    atoms: list[Node] = []
    depth = 0
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup or ""
        word = token[kind]
        if kind == "other":
            if word in "\"'":
                raise InputError(_("A quotation mark is not closed."))
            if re.search("[或且]", word):
                raise _unreadable(text)
            if word[0] in "0123456789":
                raise not_in_digits(word)
            if word in "&|!":
                raise InputError(_("Write AND(a, b), OR(a, b) or NOT(a), as in a spreadsheet."))
            if word == "%":
                raise InputError(_("% follows a number, as in 50%. For a remainder, write MOD(a, b)."))
            raise InputError(_("A formula cannot hold {what}.", what=quoted(word)))
        if kind == "sign":
            depth += (word == "(") - (word == ")")
            if depth > MOST_DEPTH:
                raise InputError(_("This is nested deeper than the limit of {most} levels.", most=MOST_DEPTH))
            words.append(_IN_PYTHON.get(word, word))
        else:
            words.append(f"a{len(atoms)}")
            atoms.append(
                _number(word, text[: token.start(kind)])
                if kind == "number"
                else Name(tuple(word.split(".")))
                if kind == "name"
                else word
            )
    if sum(word in ("+", "-", "*", "/") for word in words) > MOST_OPERATORS:  # each nests the tree deeper
        raise InputError(_("A formula has at most {most} of the signs + - * /.", most=MOST_OPERATORS))
    if depth:
        raise InputError(_("The brackets do not match: one ( needs one )."))
    return " ".join(words), atoms


def _number(word: str, before: str) -> Number:
    number = Number.of(word)
    number.is_after_digits_and_comma = bool(re.search(r"[0-9],$", before))
    if number > LARGEST_NUMBER:
        raise InputError(_("A number in a formula is at most {most}.", most=f"{LARGEST_NUMBER:,}"))
    return number


def not_in_digits(word: str) -> InputError:
    return InputError(_("In place of {what}, write a number in digits alone, such as 2.", what=quoted(word)))


def _unreadable(text: str) -> InputError:
    if re.search(r"(?i)\b(and|or|not)\b(?!\s*\()|[\w)\"]\s+(and|or)\s*\(|[或且](?!者?\s*\()", text):
        return InputError(_("Write AND(a, b), OR(a, b) or NOT(a), as in a spreadsheet."))
    return InputError(_("{formula} cannot be read as a formula. Is a sign or a comma missing?", formula=quoted(text)))


def _node(node: ast.AST, atoms: list[Node]) -> Node:
    def over(name: Name, *arguments: ast.AST) -> Call:
        return Call(name, tuple(_node(argument, atoms) for argument in arguments))

    match node:
        case ast.Name(id=variable):
            return atoms[int(variable[1:])]
        case ast.UnaryOp(op=ast.UAdd()):
            if isinstance(operand := _node(node.operand, atoms), Number):
                operand.has_plus = True
            return operand
        case ast.UnaryOp(op=ast.USub()):
            return call("-", 0.0, _node(node.operand, atoms))
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return over(Name((_OPERATORS[type(node.op)],)), node.left, node.right)
        case ast.Compare(ops=[operator], comparators=[right]):
            return over(Name((_OPERATORS[type(operator)],)), node.left, right)
        case ast.Compare():
            raise InputError(_("Compare two things at a time: for 1 < a < 5, write AND(1 < a, a < 5)."))
        case ast.Call(func=ast.Name(id=variable), keywords=[]) if isinstance(name := atoms[int(variable[1:])], Name):
            return over(name, *node.args)
        case ast.Tuple() if len(node.elts) > 1:
            return over(Name((",",)), *node.elts)
    raise SyntaxError


def call(name: str, *arguments: Node) -> Call:
    return Call(Name((name,)), arguments)


def function_of(node: Node) -> str:
    """Its operator, or the English name of its function. Empty for anything else."""
    if not isinstance(node, Call):
        return ""
    word = node.name.parts[-1]
    return word if word in _STRENGTH else FUNCTIONS.get(word) or ""


def is_comparison(node: Node) -> bool:
    return _STRENGTH.get(function_of(node)) == _STRENGTH["="]


def shown(node: Node, within: int = 0) -> str:
    """As it could be typed."""
    if not isinstance(node, Call):
        return node.written if isinstance(node, Number) else f'"{node}"' if isinstance(node, str) else str(node)
    if (strength := _STRENGTH.get(str(node.name))) is None or strength == _STRENGTH[","]:
        return f"{node.name if strength is None else ''}({', '.join(map(shown, node.arguments))})"
    left, right = node.arguments
    if type(left) is float:  # the 0 that stands before a minus sign
        return f"-{shown(right, _STRENGTH['*'] + 1)}"
    text = f"{shown(left, strength + is_comparison(node))} {node.name} {shown(right, strength + 1)}"
    return f"({text})" if strength < within else text


def as_a_name(formula: Formula) -> str:
    """With no quotes, one such as u-turn looks like a sum."""
    return formula.tree if isinstance(formula.tree, str) else formula.written


def plain_number(node: Node) -> float | None:
    match node:
        case float():
            return node
        case Call(Name(("-",)), (0.0, float(number))):
            return -number
    return None


def names_in(node: Node) -> list[Name]:
    if isinstance(node, Call):
        return [node.name, *(name for argument in node.arguments for name in names_in(argument))]
    return [node] if isinstance(node, Name) else []


def reads_each(node: Node) -> bool:
    return any(WHOSE.get(name.parts[0]) == "each" for name in names_in(node))
