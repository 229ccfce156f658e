"""`sum`, `any`, `all`, `next`, `min` and `max` as loops, since Numba takes neither a generator nor a key."""

import ast
from collections.abc import Callable

_BEST = """
_worth = WORTH
if _is_first or _worth {} _best_worth:
    _is_first, _best, _best_worth = False, _item, _worth
"""
_NONE_FOUND = "raise ValueError('there is nothing to choose from')"

# What comes before the loop, in it, and after it.
FOLDS: dict[Callable[..., object], tuple[str, str, str]] = {
    sum: ("_total = 0", "_total += ITEM", "return _total"),
    any: ("", "if ITEM: return True", "return False"),
    all: ("", "if not ITEM: return False", "return True"),
    next: ("", "return ITEM", "{otherwise}"),
    max: (
        "_is_first, _best, _best_worth = True, {item}, {worth}",
        _BEST.format(">"),
        "if _is_first: {otherwise}\nreturn _best",
    ),
    min: (
        "_is_first, _best, _best_worth = True, {item}, {worth}",
        _BEST.format("<"),
        "if _is_first: {otherwise}\nreturn _best",
    ),
}


def loop_heads(given: ast.GeneratorExp | ast.ListComp) -> tuple[list[str], dict[str, ast.AST]]:
    heads: list[str] = []
    holes: dict[str, ast.AST] = {}
    for at, loop in enumerate(given.generators):
        heads += [f"for EACH{at} in ITEMS{at}:", *(f"if IF{at}_{test}:" for test in range(len(loop.ifs)))]
        holes |= {f"EACH{at}": loop.target, f"ITEMS{at}": loop.iter}
        holes |= {f"IF{at}_{number}": test for number, test in enumerate(loop.ifs)}
    return heads, holes


def nested(heads: list[str], inside: str) -> str:
    lines = [" " * depth + head for depth, head in enumerate(heads)]
    return "\n".join([*lines, *(" " * len(heads) + line for line in inside.strip().splitlines())])


def _zero_like(value: ast.AST) -> str:
    """Numba needs a first value of the right shape."""
    return repr((0,) * len(value.elts) if isinstance(value, ast.Tuple) else 0)


def fold_of(function: Callable[..., object], call: ast.Call) -> tuple[str, dict[str, ast.AST]] | None:
    """The source of the loop, with what fills its holes; or None for a call that needs none, or is not understood."""
    holes: dict[str, ast.AST] = {str(keyword.arg).upper(): keyword.value for keyword in call.keywords}
    if function is next and len(call.args) == 2:
        holes["DEFAULT"] = call.args[1]
    elif len(call.args) != 1 or not holes.keys() <= {"KEY", "DEFAULT"}:
        return None
    given, heads = call.args[0], ["for _item in ITEMS:"]
    item: ast.expr = ast.copy_location(ast.Name("_item", ast.Load()), call)
    holes["ITEMS"] = given
    if isinstance(given, ast.GeneratorExp | ast.ListComp):
        (heads, more), item = loop_heads(given), given.elt
        holes |= more
    before, inside, after = FOLDS[function]
    key = holes.get("KEY")
    if isinstance(key, ast.Lambda) and len(key.args.args) == 1:
        holes["WORTH"], inside = key.body, f"_item = {key.args.args[0].arg} = ITEM{inside}"
    elif function in (min, max):
        inside = "_item = ITEM" + inside.replace("WORTH", "KEY(_item)" if key else "_item")
    before = before.format(item=_zero_like(item), worth=_zero_like(holes.get("WORTH", key or item)))
    after = after.format(otherwise="return DEFAULT" if "DEFAULT" in holes else _NONE_FOUND)
    return "\n".join([before, nested(heads, inside), after]), holes | {"ITEM": item}
