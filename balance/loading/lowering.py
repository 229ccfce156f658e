"""Gives each function of a game of components a twin that says the same in the Python that Numba can compile."""

import ast
import builtins
from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import CellType, CodeType, FunctionType
from typing import Any, cast

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.jit import checked, kernel
from balance.kit.moves import Move, packed
from balance.kit.records import fields
from balance.kit.tabletop.components import Counter, Tabletop
from balance.kit.tabletop.storage import MAX_MOVES_OFFERED, Storage, within
from balance.kit.text_codes import Word, code_of
from balance.loading.folds import FOLDS, fold_of, loop_heads, nested
from balance.loading.game_file import GameFile

_TOO_MANY = N_("A seat has more than the limit of 2,000 moves. Split the choice into two.")
_NOT_WHOLE = N_("This field holds whole numbers. Divide with //, or start the field at 0.0.")
UNCOMPILABLE = "this_needs_plain_python"  # a constant that Numba refuses, with its line


@kernel
def _keep(written: object) -> None:
    """In a function with a comprehension, Numba drops a write to what is not used again."""


@kernel
def _offer(state: Storage, move: int) -> None:
    """A list would cost more than all the rest of a move."""
    if state.kit_offers == MAX_MOVES_OFFERED:
        raise RuleError(_TOO_MANY)
    state.kit_offered[state.kit_offers] = move
    state.kit_offers += 1


def _constant(value: object) -> Any:
    if isinstance(value, str):
        return code_of(value)
    if isinstance(value, list | tuple | range | set | frozenset) and len(value) <= 1000:
        items = [*map(_constant, value)]
        is_mixed = {type(item) for item in items} == {int, float}
        return value._make(items) if hasattr(value, "_make") else tuple(map(float, items) if is_mixed else items)
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else value


def _with_words(value: Any) -> Any:
    """Plain Python must not put a constant's words in order, since their codes have another."""
    if type(value) in (list, tuple) and any(type(item) is str for item in value):
        return type(value)(Word(item) if type(item) is str else item for item in value)
    if type(value) is dict and any(type(key) is str for key in value):
        return dict(zip(_with_words([*value]), value.values(), strict=True))
    return value


def _root(node: ast.expr) -> str:
    return _root(node.value) if isinstance(node, ast.Subscript | ast.Attribute) else getattr(node, "id", "")


def _is_table(value: object) -> bool:
    """Of numbers and words, or of tuples of them."""
    cells = [*value, *value.values()] if isinstance(value, dict) and 0 < len(value) <= 1000 else [None]
    flat = (each for cell in cells for each in (cell if isinstance(cell, tuple) else [cell]))
    return all(isinstance(each, int | float | str) for each in flat)


def _functions_in(function: ast.FunctionDef | ast.Lambda) -> dict[str, ast.stmt]:
    """The statement that makes each of its own functions."""
    found: dict[str, ast.stmt] = {}
    for statement in function.body if isinstance(function.body, list) else ():
        if isinstance(statement, ast.FunctionDef):
            found[statement.name] = statement
        elif isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda):
            found[_root(statement.targets[0])] = statement
    return found


class _Lowering(ast.NodeTransformer):
    def __init__(
        self, names: Mapping[str, Any], layout: type[Tabletop], moves: CodeType | None, has_sets: bool
    ) -> None:
        self.has_sets = has_sets
        self.names, self.parts, self.moves = names, layout.kit_parts, moves
        self.added: dict[str, object] = {"_offer": _offer, "_packed": packed, "_within": within, "_keep": _keep}
        self.added |= {UNCOMPILABLE: object(), "_RuleError": RuleError, "_NOT_WHOLE": _NOT_WHOLE}
        self.columns, self.renamed = layout.kit_columns, 0
        self.whole_fields = {name for name, field in fields(layout).items() if field.kind is int}
        self.methods: set[ast.AST] = set()  # `cup.roll()` is no component, even if one is named roll
        self.helpers: list[ast.stmt] = []
        self.scopes: list[set[str]] = []
        self.inner: dict[str, ast.stmt] = {}  # the functions inside those that are being lowered
        self.following: dict[ast.stmt, list[ast.stmt]] = {}  # the folds that use each
        self.offering = ""  # the name of the state, in the function that yields the moves

    def _global(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name) and not any(node.id in scope for scope in self.scopes):
            return self.names.get(node.id, getattr(builtins, node.id, None))
        if isinstance(node, ast.Attribute) and (whose := self._global(node.value)) is not None:
            return getattr(whose, node.attr, None)
        return None

    def _code(self, source: str, at: ast.AST, **holes: ast.AST) -> list[ast.stmt]:
        class Filling(ast.NodeTransformer):
            def visit_Name(self, name: ast.Name) -> ast.AST:
                return holes.get(name.id, name)

        tree = ast.parse(source)
        for node in ast.walk(tree):
            ast.copy_location(node, at)
        Filling().visit(tree)
        return tree.body

    def _value(self, source: str, at: ast.AST, **holes: ast.AST) -> ast.expr:
        return cast(ast.Expr, self._code(source, at, **holes)[0]).value

    def _inside(self, function: ast.FunctionDef | ast.Lambda) -> None:
        stored = {
            node.id for node in ast.walk(function) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        }
        stored |= {node.name for node in ast.walk(function) if isinstance(node, ast.FunctionDef) and node != function}
        self.scopes.append(own := stored | {argument.arg for argument in function.args.args})
        outer = self.inner
        self.inner = {name: made for name, made in outer.items() if name not in own} | _functions_in(function)
        self.generic_visit(function)
        self.scopes.pop()
        self.inner = outer
        if isinstance(function, ast.FunctionDef):
            function.body = [each for made in function.body for each in (made, *self.following.pop(made, ()))]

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
                    node.value = cast(ast.Return, self._code(end, node)[0]).value
        return function

    def visit_Expr(self, statement: ast.Expr) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(statement)
        given, add = statement.value, f"_offer({self.offering}, {{}})" if self.offering else "_found.append({})"
        if isinstance(given, ast.Yield) and given.value:
            return self._code(add.format("ONE"), statement, ONE=given.value)
        if isinstance(given, ast.YieldFrom) and isinstance(given.value, ast.GeneratorExp | ast.ListComp):
            heads, holes = loop_heads(given.value)
            return self._code(nested(heads, add.format("ONE")), statement, ONE=given.value.elt, **holes)
        if isinstance(given, ast.YieldFrom):
            return self._code(f"for _each in ALL: {add.format('_each')}", statement, ALL=self._in_order(given.value))
        return statement

    def visit_Raise(self, statement: ast.Raise) -> ast.AST:
        return statement

    def visit_JoinedStr(self, text: ast.JoinedStr) -> ast.AST:
        return self._value(UNCOMPILABLE, text) if self.scopes else text

    def _keys(self, node: ast.expr) -> ast.expr:
        """Only where a dict stands for its keys is it a tuple of them."""
        is_table = self.scopes and isinstance(table := self._global(node), dict) and len(table) <= 1000
        if is_table:
            self.added[name := f"_keys_{len(self.added)}"] = _constant([*table])
        return self._value(name, node) if is_table else node

    def _in_order(self, items: ast.expr) -> ast.expr:
        """Only the compiler knows whether it is a set."""
        is_loop = isinstance(items, ast.GeneratorExp | ast.ListComp | ast.Starred)
        if self.has_sets and self.scopes and not is_loop and self._global(items) is None:
            return self._value("_in_order(ITEMS)", items, ITEMS=items)
        return self._keys(items)

    def visit_For(self, loop: ast.For | ast.comprehension) -> ast.AST:
        loop.iter = self._in_order(loop.iter)
        return self.generic_visit(loop)

    visit_comprehension = visit_For  # type: ignore[assignment]

    def visit_Compare(self, test: ast.Compare) -> ast.AST:
        if isinstance(test.ops[-1], ast.In | ast.NotIn):
            test.comparators[-1] = self._keys(test.comparators[-1])
        return self.generic_visit(test)

    def visit_GeneratorExp(self, given: ast.GeneratorExp | ast.ListComp) -> ast.AST:
        """It may become a loop, whose variables must not be those of the function around it."""
        self.generic_visit(given)
        own = {node.id for loop in given.generators for node in ast.walk(loop.target) if isinstance(node, ast.Name)}
        outside, self.renamed = set(ast.walk(given.generators[0].iter)), self.renamed + 1
        for node in set(ast.walk(given)) - outside if self.scopes else ():
            if isinstance(node, ast.Name) and node.id in own:
                node.id += f"_{self.renamed}_"
            elif isinstance(node, ast.arg) and node.arg in own:
                node.arg += f"_{self.renamed}_"
        return given

    visit_ListComp = visit_GeneratorExp  # type: ignore[assignment]

    def visit_Assign(self, statement: ast.Assign | ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(statement)
        target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
        field = target.value if isinstance(target, ast.Subscript) else target
        is_one = not isinstance(getattr(target, "slice", None), ast.Slice)
        if self.scopes and is_one and getattr(field, "attr", "") in self.whole_fields:
            divides = isinstance(getattr(statement, "op", None), ast.Div)
            name = f"_fold_{len(self.helpers)}"  # compiled code would drop a fraction
            check = f"if value != int(value): raise _RuleError(_NOT_WHOLE, {statement.lineno})"
            self.helpers += self._code(f"def {name}(value):\n {check}\n return value", statement)
            source = UNCOMPILABLE if divides else f"{name}(VALUE)"
            statement.value = self._value(source, statement, VALUE=statement.value)
        written = (node for node in ast.walk(statement) if isinstance(node, ast.Subscript))
        roots = {_root(node) for node in written if isinstance(node.ctx, ast.Store)}
        kept = sorted(roots.intersection(self.scopes[-1] if self.scopes else ()))
        return [statement, *self._code("\n".join(f"_keep({root})" for root in kept), statement)]

    visit_AugAssign = visit_Assign  # type: ignore[assignment]

    def visit_Assert(self, statement: ast.Assert) -> ast.AST:
        statement.test = self.visit(statement.test)
        return statement

    def visit_Constant(self, constant: ast.Constant) -> ast.AST:
        if self.scopes and isinstance(constant.value, str):
            constant.value = code_of(constant.value)
        return constant

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        part = self.parts.get(node.attr)
        if self.scopes and isinstance(value := self._global(node), str | list | tuple):
            self.added[name := f"_constant_{len(self.added)}"] = _constant(value)
            return self._value(name, node)
        if not (self.scopes and isinstance(node.value, ast.Name)) or self._global(node.value) is not None:
            return node
        if node.attr in self.columns and isinstance(node.ctx, ast.Load):  # its field has room for more cards
            return self._value(f"{node.value.id}.{node.attr}[: {node.value.id}.kit_kinds]", node)
        if not part or node in self.methods:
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
    ) -> ast.expr:
        tests = "".join(f"    if key == {_constant(one)!r}: return {_constant(value)!r}\n" for one, value in pairs)
        last, name = "return otherwise" if otherwise else "raise KeyError", f"_fold_{len(self.helpers)}"
        self.helpers += self._code(f"def {name}(key, otherwise):\n{tests}    {last}", key)
        return self._value(f"{name}(KEY, {'OTHERWISE' if otherwise else 0})", key, KEY=key, OTHERWISE=otherwise or key)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        column = node.value
        is_cell = self.scopes and getattr(column, "attr", "") in self.columns and not isinstance(node.slice, ast.Slice)
        if is_cell and isinstance(state := getattr(column, "value", None), ast.Name) and self._global(state) is None:
            card = self._value(f"_within(CARD, {state.id}.kit_kinds)", node, CARD=self.visit(node.slice))
            node.slice = card if isinstance(node.ctx, ast.Load) else self._value(UNCOMPILABLE, node)
            return node
        self.generic_visit(node)
        if _is_table(table := self._global(node.value)) and isinstance(node.ctx, ast.Load) and self.scopes:
            return self._looked_up(node.slice, table.items())
        return node

    def visit_Call(self, call: ast.Call) -> ast.expr:
        self.methods.add(call.func)
        self.generic_visit(call)
        if not self.scopes:
            return call
        if isinstance(method := call.func, ast.Attribute) and call.args and not call.keywords:
            whose = self._global(method.value)
            if method.attr == "get" and _is_table(whose) and len(call.args) == 2:
                return self._looked_up(call.args[0], whose.items(), call.args[1])
            if method.attr == "index" and isinstance(whose, list | tuple) and _is_table(dict(enumerate(whose))):
                return self._looked_up(call.args[0], zip(whose, range(len(whose)), strict=True))
        if (called := self._global(call.func)) in (len, *FOLDS) and len(call.args) == 1:
            call.args = [self._keys(call.args[0])]
        if called in (list, enumerate, *FOLDS) and len(call.args) == 1:
            call.args = [self._in_order(call.args[0])]
        if called in (str, repr, chr, isinstance) or (
            isinstance(called, Move) and len(call.args) != len(called.fields)
        ):
            return self._value(UNCOMPILABLE, call)
        if isinstance(called, Move):
            call.func, call.args = self._value("_packed", call), [call.func, *call.args]
        elif callable(called) and called in FOLDS and (fold := fold_of(called, call)):
            return self._lifted(call, *fold)
        return call

    def _lifted(self, call: ast.Call, source: str, holes: dict[str, ast.AST]) -> ast.expr:
        """The loop becomes a function, which is given the variables that it uses."""
        body = self._code(source, call, **holes)
        nodes = [node for statement in body for node in ast.walk(statement)]
        own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        used = {node.id for node in nodes if isinstance(node, ast.Name)} - own
        variables = used - self.inner.keys()
        arguments = ", ".join(sorted(name for name in variables if any(name in scope for scope in self.scopes)))
        name, home = f"_fold_{len(self.helpers)}", self.helpers
        if needed := [self.inner[each] for each in sorted(used - variables)]:
            # Numba cannot hand over an inner function, so the loop goes beside the last that it needs.
            self.renamed += 1
            self.inner[name := f"_inner_fold_{self.renamed}"] = last = max(needed, key=lambda made: made.lineno)
            home = self.following.setdefault(last, [])
        home += self._code(f"def {name}({arguments}): pass", call)
        home[-1].body = body  # type: ignore[attr-defined]
        return self._value(f"{name}({arguments})", call)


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
        lowering = _Lowering(vars(module), layout, its_moves, file.uses_sets)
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
                cells = tuple(CellType(_constant(cell.cell_contents)) for cell in function.__closure__ or ())
                vars(function)["twin"] = FunctionType(code, names, function.__name__, defaults, cells)
        vars(module).update({key: _with_words(each) for key, each in vars(module).items() if not key.startswith("__")})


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
