"""One annotated class gives a game's state its types, its plain Python form and its compiled memory layout."""

import copy
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

T = TypeVar("T")

Ints = list[int]
_hints: Callable[..., dict[str, Any]] = cache(get_type_hints)
_SCALARS: dict[Any, Any] = {int: np.int64, bool: np.bool_, float: np.float64}


def fields(layout: type) -> dict[str, Any]:
    return _hints(layout, include_extras=True)


@cache
def dtype_of(layout: type) -> np.dtype[Any]:
    """Fields are `int`, `bool`, `float`, another such class, or `Annotated[list[one of those], length]`.

    A third argument to `Annotated` names a narrower NumPy type.
    """
    columns: list[Any] = []
    for name, hint in fields(layout).items():
        if get_origin(hint) is Annotated:
            sequence, length, *narrow = get_args(hint)
            columns.append((name, narrow[0] if narrow else _element(get_args(sequence)[0]), (length,)))
        else:
            columns.append((name, _element(hint)))
    return np.dtype(columns, align=True)


def _element(hint: Any) -> Any:
    if get_origin(hint) or hint in (str, list, dict, set, tuple):
        raise TypeError(f"a compiled state cannot hold {hint}; use int, bool, float or Annotated[Ints, length]")
    return _SCALARS.get(hint) or dtype_of(hint)


def blank(layout: type[T]) -> T:
    """The plain Python form, all zeros. A field that compiled code could not hold is left for the game to set."""
    instance = layout.__new__(layout)
    for name, hint in fields(layout).items():
        if get_origin(hint) is Annotated:
            sequence, length, *_ = get_args(hint)
            (element,) = get_args(sequence)
            value = [element()] * length if element in _SCALARS else [blank(element) for _ in range(length)]
            setattr(instance, name, value)
        elif hint in _SCALARS:
            setattr(instance, name, hint())
        elif isinstance(hint, type) and fields(hint):
            setattr(instance, name, blank(hint))
    return instance


def copy_into(target: T, source: T) -> None:
    # Copies never log events, so they may share the long log.
    shared = {id(log): log} if (log := getattr(source, "log", None)) else {}
    target.__dict__ = copy.deepcopy(source.__dict__, shared)


@intrinsic  # type: ignore[untyped-decorator]
def _copy_bytes(typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.raw_memcpy(builder, args[0], args[1], cgutils.intp_t(source.size), 1)
        return context.get_dummy_value()

    return types.void(target, source), generate


overload(copy_into, strict=False)(lambda target, source: lambda target, source: _copy_bytes(target, source))
