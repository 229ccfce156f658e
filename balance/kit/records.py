"""One annotated class gives a game's state its types, its plain Python form and its compiled memory layout."""

import copy
from collections.abc import Callable, Container, Iterable
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import DTypeLike

from balance.kit.text_codes import Word, coded

T = TypeVar("T")
OwnState: TypeAlias = Any  # a game's own subclass of State, plain or as a record; only the game knows its fields
OfState = Callable[[OwnState], T]
OfSeat = Callable[[OwnState, int], T]  # of that, and of a seat or a move


class Lifetime(IntEnum):
    """Of a field of a state. In a record the fields lie in this order, so that one copy of bytes serves."""

    FRESH = 0
    KEPT = 1
    FIXED = 2
    SCRATCH = 3


Ints = list[int]
Kept = Annotated[T, Lifetime.KEPT]  # not reset between games, since `set_up` sets all that it uses
Fixed = Annotated[T, Lifetime.FIXED]  # the same in every game, and so never copied
Scratch = Annotated[T, Lifetime.SCRATCH]  # no part of the game, such as a policy's working

_hints: Callable[..., dict[str, object]] = cache(get_type_hints)
_SCALARS: dict[object, type] = {int: np.int64, bool: np.bool_, float: np.float64, Word: np.int64}
UNGUARDED = "UNGUARDED"
_UNCHANGING = {int, bool, float, str, Word, type(None)}


class Field(NamedTuple):
    kind: Any  # of each element, if it has a length
    length: int | None
    narrow: type | None  # a NumPy type that takes less room
    lifetime: Lifetime


def fields(layout: type) -> dict[str, Field]:
    return _fields(layout)


@cache
def _fields(layout: type) -> dict[str, Field]:
    """Each is `int`, `bool`, `float`, another such class, or `Annotated[list[one of those], length, narrow]`."""
    hints = _hints(layout, include_extras=True)
    return {name: _field(hint) for name, hint in hints.items() if get_origin(hint) is not ClassVar}


def _field(hint: Any) -> Field:
    kind, *notes = get_args(hint) if get_origin(hint) is Annotated else [hint]
    lifetime = notes.pop() if notes and isinstance(notes[-1], Lifetime) else Lifetime.FRESH
    if not notes:
        return Field(kind, None, None, lifetime)
    return Field(get_args(kind)[0], notes[0], notes[1] if notes[1:] else None, lifetime)


def lasting(layout: type, least: Lifetime) -> tuple[str, ...]:
    return _lasting(layout, least)


@cache
def _lasting(layout: type, least: Lifetime) -> tuple[str, ...]:
    return tuple(name for name, field in fields(layout).items() if field.lifetime >= least)


@cache
def dtype_of(layout: type, marks: tuple[str, ...] = ()) -> np.dtype[np.void]:
    """A mark is a field that holds nothing, by which the compiler tells one build from another."""
    columns: list[tuple[object, ...]] = []
    for lifetime in Lifetime:
        if Lifetime.FRESH < lifetime <= Lifetime.FIXED and lasting(layout, Lifetime.KEPT):
            columns.append((lifetime.name, np.int64))  # marks where they begin
        columns += [
            (name, _stored_as(field), () if field.length is None else (field.length,))
            for name, field in fields(layout).items()
            if field.lifetime == lifetime
        ]
    marks += (mark,) if (mark := getattr(layout, "__mark__", "")) else ()
    return np.dtype([*columns, *((mark, np.int8) for mark in marks)], align=True)


def is_guarded(state: object) -> bool:
    """Compiled, this is a constant, and false for a game that asks for no checks."""
    return True


def _stored_as(field: Field) -> DTypeLike:
    is_flags = field.kind is bool and field.length is not None  # Numba has no array of bools in a record
    return field.narrow or (np.int8 if is_flags else _element(field.kind))


def _element(hint: Any) -> DTypeLike:
    if get_origin(hint) or hint in (str, list, dict, tuple) or (isinstance(hint, type) and issubclass(hint, set)):
        raise TypeError(f"a compiled state cannot hold {hint}; use int, bool, float or Annotated[Ints, length]")
    return _SCALARS.get(hint) or dtype_of(hint)


def blank(layout: type[T]) -> T:
    """The plain Python form, all zeros. A field that compiled code could not hold is left for the game to set."""
    instance = layout.__new__(layout)
    for name, (kind, length, _narrow, _lifetime) in fields(layout).items():
        if length is not None:
            setattr(instance, name, [kind()] * length if kind in _SCALARS else [blank(kind) for _ in range(length)])
        elif kind in _SCALARS:
            setattr(instance, name, kind())
        elif isinstance(kind, type) and fields(kind):
            setattr(instance, name, blank(kind))
    return instance


@cache
def _defaults(layout: type) -> tuple[list[str], list[str]]:
    """The names that have a value in the class, and the fields in whose own classes any has."""
    names = [name for name in dir(layout) if not name.startswith("__")]
    names = [name for name in names if not hasattr(getattr(layout, name), "__get__")]
    inner = {name: field.kind for name, field in fields(layout).items() if isinstance(field.kind, type)}
    return names, [name for name, kind in inner.items() if fields(kind) and any(_defaults(kind))]


def fill_defaults(instance: object, layout: type) -> None:
    """A value in the class is where its field starts. It is copied, or every game would share it."""
    is_plain, (names, inner) = isinstance(instance, layout), _defaults(layout)
    for name in names:
        value = getattr(layout, name)
        if name in fields(layout) or (is_plain and isinstance(value, list | dict | set | np.ndarray)):
            setattr(instance, name, copy.deepcopy(value))
    for name in inner:
        held, field = getattr(instance, name), fields(layout)[name]
        for part in [held] if field.length is None else held:
            fill_defaults(part, field.kind)


def pack(record: Any, instance: object, layout: type, partly_filled: Container[str] = ()) -> None:
    """The plain form into the compiled one. A list that is shorter than its field would play differently there."""
    for name, field in fields(layout).items():
        value = getattr(instance, name)
        if field.kind not in _SCALARS:
            for pair in zip(record[name], value, strict=True) if field.length else [(record[name], value)]:
                pack(pair[0], pair[1], field.kind)
        elif field.length is None:
            record[name] = coded(value)
        elif len(value) == field.length or name in partly_filled:
            record[name][: len(value)] = [*map(coded, value)] if field.kind is Word else value
        else:
            raise TypeError(f"the field {name} holds {len(value)} values, where it declares {field.length}")


def _copy_flat_lists(values: Iterable[object], copies: dict[int, object], depth: int = 3) -> None:
    """Ahead of `deepcopy`, which would take their numbers one by one."""
    for value in values:
        if type(value) is list and set(map(type, value)) <= _UNCHANGING:
            copies[id(value)] = value.copy()
        elif depth and (type(value) is list or hasattr(value, "__dict__")):
            _copy_flat_lists(value if type(value) is list else vars(value).values(), copies, depth - 1)


def _copy_fields(target: T, source: T, shared: dict[str, object]) -> None:
    values = vars(source) | shared
    changing = {name: value for name, value in values.items() if type(value) not in _UNCHANGING and name not in shared}
    copies: dict[int, object] = {id(source): target}
    _copy_flat_lists(changing.values(), copies)
    target.__dict__ = values | copy.deepcopy(changing, copies)


def _own(state: object, least: Lifetime) -> dict[str, object]:
    return {name: vars(state)[name] for name in lasting(type(state), least) if name in vars(state)}


def copy_into(target: T, source: T) -> None:
    """The game as it stands, into another state of the same scenario."""
    _copy_fields(target, source, _own(source, Lifetime.FIXED))


def reset(state: T, fresh: T) -> None:
    """Leave nothing of the last game."""
    _copy_fields(state, fresh, _own(state, Lifetime.KEPT))
