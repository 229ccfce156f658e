"""Gives each function of a game of components a twin that says the same in the Python that Numba can compile."""

import ast
import builtins
from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import CodeType, FunctionType
from typing import Any

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.jit import checked, kernel
from balance.kit.moves import Move, packed
from balance.kit.tabletop.components import Counter, Tabletop
from balance.kit.tabletop.storage import MAX_MOVES_OFFERED, Storage
from balance.kit.text_codes import code_of
from balance.simulation.folds import FOLDS, fold_of, loop_heads, nested
from balance.simulation.game_file import GameFile

_TOO_MANY = N_("A seat has more than the limit of 2,000 moves. Split the choice into two.")


@kernel
def _offer(state: Storage, move: int) -> None:
    """A list would cost more than all the rest of a move."""
    if state.kit_offers == MAX_MOVES_OFFERED:
        raise RuleError(_TOO_MANY)
    state.kit_offered[state.kit_offers] = move
    state.kit_offers += 1


def _constant(value: Any) -> Any:
    if isinstance(value, str):
        return code_of(value)
    if isinstance(value, list | tuple | range | dict | set | frozenset) and len(value) <= 1000:
        items = [*map(_constant, value)]
        is_mixed = {type(item) for item in items} == {int, float}
        return value if hasattr(value, "_fields") else tuple(map(float, items) if is_mixed else items)
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else value


def _is_table(value: Any) -> bool:
    """Of numbers and words, or of tuples of them."""
    cells = [*value, *value.values()] if isinstance(value, dict) and 0 < len(value) <= 1000 else [None]
    flat = (each for cell in cells for each in (cell if isinstance(cell, tuple) else [cell]))
    return all(isinstance(each, int | float | str) for each in flat)


class _Lowering(ast.NodeTransformer):
    def __init__(self, names: Mapping[str, Any], layout: type[Tabletop], moves: CodeType | None) -> None:
        self.names, self.parts, self.moves = names, layout.kit_parts, moves
        self.added: dict[str, object] = {"_offer": _offer, "_packed": packed}
        self.helpers: list[ast.stmt] = []
        self.scopes: list[set[str]] = []
        self.offering = ""  # the name of the state, in the function that yields the moves

    def _global(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name) and not any(node.id in scope for scope in self.scopes):
            return self.names.get(node.id, getattr(builtins, node.id, None))
        return None

    def _code(self, source: str, at: ast.AST, **holes: ast.AST) -> Any:
        class Filling(ast.NodeTransformer):
            def visit_Name(self, name: ast.Name) -> ast.AST:
                return holes.get(name.id, name)

        tree = ast.parse(source)
        for node in ast.walk(tree):
            ast.copy_location(node, at)
        return Filling().visit(tree).body

    def _value(self, source: str, at: ast.AST, **holes: ast.AST) -> Any:
        return self._code(source, at, **holes)[0].value

    def _inside(self, function: ast.FunctionDef | ast.Lambda) -> None:
        stored = {
            node.id for node in ast.walk(function) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        }
        self.scopes.append(stored | {argument.arg for argument in function.args.args})
        self.generic_visit(function)
        self.scopes.pop()

    def visit_Lambda(self, function: ast.Lambda) -> ast.AST:
        self._inside(function)
        return function

    def visit_FunctionDef(self, function: ast.FunctionDef) -> ast.AST:
        yields = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function))
        is_moves = self.moves and (function.name, function.lineno) == (self.moves.co_name, self.moves.co_firstlineno)
        state = function.args.args[0].arg if is_moves else ""
        outer, self.offering = self.offering, state
        self._inside(function)
        self.offering = outer
        if yields:
            start, end = "_found = []", "return _found"
            if state:
                start, end = f"{state}.kit_offers = 0", f"return {state}.kit_offered[: {state}.kit_offers]"
            function.body = [*self._code(start, function), *function.body, *self._code(end, function)]
            for node in ast.walk(function):
                if isinstance(node, ast.Return) and node.value is None:
                    node.value = self._code(end, node)[0].value
        return function

    def visit_Expr(self, statement: ast.Expr) -> Any:
        self.generic_visit(statement)
        given, add = statement.value, f"_offer({self.offering}, {{}})" if self.offering else "_found.append({})"
        if isinstance(given, ast.Yield) and given.value:
            return self._code(add.format("ONE"), statement, ONE=given.value)
        if isinstance(given, ast.YieldFrom) and isinstance(given.value, ast.GeneratorExp | ast.ListComp):
            heads, holes = loop_heads(given.value)
            return self._code(nested(heads, add.format("ONE")), statement, ONE=given.value.elt, **holes)
        if isinstance(given, ast.YieldFrom):
            return self._code(f"for _each in ALL: {add.format('_each')}", statement, ALL=given.value)
        return statement

    def visit_Raise(self, statement: ast.Raise) -> ast.AST:
        return statement

    def visit_JoinedStr(self, text: ast.JoinedStr) -> ast.AST:
        return text

    def visit_Assert(self, statement: ast.Assert) -> ast.AST:
        statement.test = self.visit(statement.test)
        return statement

    def visit_Constant(self, constant: ast.Constant) -> ast.AST:
        if self.scopes and isinstance(constant.value, str):
            constant.value = code_of(constant.value)
        return constant

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        part = self.parts.get(node.attr)
        if not (part and self.scopes) or self._global(node.value) is not None:
            return node
        self.added[view := f"_{part.view.__name__}"] = part.view
        length = "STATE.players" if part.spans_the_seats else part.length
        lowered = self._value(
            f"{view}(STATE, {part.first}, {length})" + "[0]" * isinstance(part, Counter), node, STATE=node.value
        )
        if isinstance(lowered, ast.Subscript):
            lowered.ctx = node.ctx
        return lowered if isinstance(part, Counter) or isinstance(node.ctx, ast.Load) else node

    def _looked_up(
        self, key: ast.expr, pairs: Iterable[tuple[object, object]], otherwise: ast.expr | None = None
    ) -> Any:
        tests = "".join(f"    if key == {_constant(one)!r}: return {_constant(value)!r}\n" for one, value in pairs)
        last, name = "return otherwise" if otherwise else "raise KeyError", f"_fold_{len(self.helpers)}"
        self.helpers += self._code(f"def {name}(key, otherwise):\n{tests}    {last}", key)
        return self._value(f"{name}(KEY, {'OTHERWISE' if otherwise else 0})", key, KEY=key, OTHERWISE=otherwise or key)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.generic_visit(node)
        if _is_table(table := self._global(node.value)) and isinstance(node.ctx, ast.Load) and self.scopes:
            return self._looked_up(node.slice, table.items())
        return node

    def visit_Call(self, call: ast.Call) -> Any:
        self.generic_visit(call)
        if not self.scopes:
            return call
        if isinstance(method := call.func, ast.Attribute) and call.args and not call.keywords:
            whose = self._global(method.value)
            if method.attr == "get" and _is_table(whose) and len(call.args) == 2:
                return self._looked_up(call.args[0], whose.items(), call.args[1])
            if method.attr == "index" and isinstance(whose, list | tuple) and _is_table(dict(enumerate(whose))):
                return self._looked_up(call.args[0], zip(whose, range(len(whose)), strict=True))
        if isinstance(called := self._global(call.func), Move):
            call.func, call.args = self._value("_packed", call), [call.func, *call.args]
        elif callable(called) and called in FOLDS and (fold := fold_of(called, call)):
            return self._lifted(call, *fold)
        return call

    def _lifted(self, call: ast.Call, source: str, holes: dict[str, ast.AST]) -> Any:
        """The loop becomes a function, which is given the variables that it uses."""
        body = self._code(source, call, **holes)
        nodes = [node for statement in body for node in ast.walk(statement)]
        own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        used = {node.id for node in nodes if isinstance(node, ast.Name)} - own
        arguments = ", ".join(sorted(name for name in used if any(name in scope for scope in self.scopes)))
        called = f"_fold_{len(self.helpers)}({arguments})"
        self.helpers += self._code(f"def {called}: pass", call)
        self.helpers[-1].body = body  # type: ignore[attr-defined]
        return self._value(called, call)


def _codes(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _codes(inner)


def _by_place(code: CodeType) -> dict[tuple[str, int, int], CodeType]:
    seen, found = Tally[tuple[str, int]](), {}
    for inner in _codes(code):
        seen[place := (inner.co_qualname, inner.co_firstlineno)] += 1
        found[*place, seen[place]] = inner
    return found


def give_twins(file: GameFile, functions: Sequence[FunctionType], layout: type[Tabletop], moves: object) -> None:
    for module, name in zip(file.modules, file.sources, strict=True):
        its_moves = getattr(moves, "__code__", None) if getattr(moves, "__globals__", None) is vars(module) else None
        lowering = _Lowering(vars(module), layout, its_moves)
        lowered = _by_place(compile(lowering.visit(file.tree_of(name)), name, "exec", dont_inherit=True))
        twins = {id(code): lowered.get(place) for place, code in _by_place(file.codes[name]).items()}
        names = {key: each if key.startswith("__") else _constant(each) for key, each in vars(module).items()}
        names |= lowering.added
        exec(compile(ast.Module(lowering.helpers, []), name, "exec", dont_inherit=True), names)
        for helper in range(len(lowering.helpers)):
            checked(names[f"_fold_{helper}"])
        for function in functions:
            if (code := twins.get(id(function.__code__))) and code.co_freevars == function.__code__.co_freevars:
                defaults = function.__defaults__ and tuple(map(_constant, function.__defaults__))
                vars(function)["twin"] = FunctionType(code, names, function.__name__, defaults, function.__closure__)


def compared_words(file: GameFile, layout: type[Tabletop]) -> Iterator[tuple[str, str, str, int]]:
    """Each word that the code compares a column's cell with, after that column, and before the file and the line."""
    for name in file.sources:
        for node in ast.walk(file.tree_of(name)):
            sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
            cells = [getattr(side.value, "attr", "") for side in sides if isinstance(side, ast.Subscript)]
            for column in (cell for cell in cells if cell in layout.kit_columns):
                for word in (each for side in sides for each in getattr(side, "elts", [side])):
                    if isinstance(word, ast.Constant) and isinstance(word.value, str) and word.value:
                        yield column, word.value, name, word.lineno
