"""Python's order for a set changes with the process, and Numba has another. In a user's game it is from the least up."""

import ast
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any
from zlib import crc32

from balance.kit.text_codes import FIRST_CODE


def _place(item: object) -> tuple[Any, ...]:
    """Words go by their codes, which is all that compiled code knows of them."""
    if isinstance(item, str):
        return 0, FIRST_CODE + crc32(item.encode()) % FIRST_CODE if item else 0, str(item)
    if isinstance(item, int | Real):
        return 0, item
    if isinstance(item, tuple | frozenset):
        return 1, [*map(_place, item)]
    return 2, repr(getattr(item, "__dict__", item) if " at 0x" in repr(item) else item)  # an address would vary


class _AnySet(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.__base__) if cls.__module__ == __name__ else super().__instancecheck__(instance)  # type: ignore[arg-type]


class SortedSet(set[object], metaclass=_AnySet):
    def __iter__(self) -> Iterator[object]:
        return iter(sorted(super().__iter__(), key=_place))

    def pop(self) -> object:
        if not self:
            raise KeyError("pop from an empty set")
        self.remove(least := next(iter(self)))
        return least

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"


class SortedFrozenSet(frozenset[object], metaclass=_AnySet):
    def __iter__(self) -> Iterator[object]:
        return iter(sorted(super().__iter__(), key=_place))


def _still_sorted(kind: type, usual: Callable[..., object]) -> Callable[..., object]:
    return lambda *given: made if (made := usual(*given)) is NotImplemented else kind(made)


_MAKE_SETS = ["copy", "union", "intersection", "difference", "symmetric_difference"]
_MAKE_SETS += [f"__{side}{name}__" for name in ("or", "and", "sub", "xor") for side in ("", "r")]
for _kind in (SortedSet, SortedFrozenSet):
    for _name in _MAKE_SETS:
        setattr(_kind, _name, _still_sorted(_kind, getattr(_kind, _name)))

SET_BUILTINS = {"set": SortedSet, "frozenset": SortedFrozenSet, "_set": SortedSet}


class SetsInOrder(ast.NodeTransformer):
    """Sends what makes a set without naming `set` through it too."""

    def visit_Set(self, made: ast.expr) -> ast.AST:
        self.generic_visit(made)
        return ast.copy_location(ast.Call(ast.copy_location(ast.Name("_set", ast.Load()), made), [made], []), made)

    visit_SetComp = visit_Set  # type: ignore[assignment]

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        methods = {getattr(side.func, "attr", "") for side in (node.left, node.right) if isinstance(side, ast.Call)}
        return self.visit_Set(node) if methods & {"keys", "items"} else self.generic_visit(node)

    def visit_Compare(self, test: ast.Compare) -> ast.AST:
        """`card in {1, 2}` needs no order, and Python makes that set only once."""
        last = test.comparators[-1]
        self.generic_visit(test)
        if isinstance(last, ast.Set):
            test.comparators[-1] = last
        return test
