"""Lets compiled code use a `View` as Python does."""

import operator
from collections.abc import Callable, Mapping
from functools import wraps
from types import FunctionType
from typing import Any

from numba import int64, types
from numba.core import cgutils, ir_utils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import (
    intrinsic,
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload,
    overload_method,
    register_model,
)

from balance.kit.jit import View

LONGEST = 512  # of a view
_OPERATORS: dict[str, Callable[..., object]] = {
    "__len__": len,
    "__getitem__": operator.getitem,
    "__setitem__": operator.setitem,
    "__contains__": operator.contains,
}


def _call(context: Any, builder: Any, function: object, kinds: tuple[Any, ...], values: list[Any]) -> Any:
    typing = context.typing_context
    callee = typing.resolve_value_type(function)
    return context.get_function(callee, callee.get_call_type(typing, kinds, {}))(builder, values)


class _Walk(types.SimpleIteratorType):  # type: ignore[misc]
    """Numbers are copied to the stack as the walk begins, so a loop may change what it walks over."""

    def __init__(self, view: Any, item: Any) -> None:
        self.view = view
        super().__init__(f"walk({view})", item)


@register_model(_Walk)
class _WalkModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, walk: Any) -> None:
        members = [("view", walk.view), ("length", int64), ("at", types.EphemeralPointer(int64))]
        super().__init__(manager, walk, [*members, ("copied", types.CPointer(int64))])


def _begin_walk(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, word = signature.return_type, context.get_value_type(int64)
    walk = context.make_helper(builder, kind)
    walk.view, walk.length = args[0], _call(context, builder, len, (kind.view,), args)
    walk.at, walk.copied = cgutils.alloca_once_value(builder, word(0)), cgutils.alloca_once(builder, word, LONGEST)
    if kind.yield_type == int64:
        with cgutils.for_range(builder, walk.length) as loop:
            item = _call(context, builder, operator.getitem, (kind.view, int64), [args[0], loop.index])
            builder.store(item, builder.gep(walk.copied, [loop.index]))
    return walk._getvalue()


def _step(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    kind = signature.args[0]
    walk = context.make_helper(builder, kind, args[0])
    at = builder.load(walk.at)
    result.set_valid(goes_on := builder.icmp_signed("<", at, walk.length))
    with builder.if_then(goes_on):
        if kind.yield_type == int64:
            result.yield_(builder.load(builder.gep(walk.copied, [at])))
        else:
            result.yield_(_call(context, builder, operator.getitem, (kind.view, int64), [walk.view, at]))
        builder.store(builder.add(at, at.type(1)), walk.at)


lower_builtin("iternext", _Walk)(iternext_impl(RefType.UNTRACKED)(_step))


class _ViewModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, view: Any) -> None:
        super().__init__(manager, view, [("state", view.state), ("first", int64), ("length", int64)])

    def _as_it_is(self, builder: Any, value: Any) -> Any:
        """Numba would store or return the whole state, where a pointer to it is meant."""
        return value

    as_data = from_data = as_return = from_return = _as_it_is
    get_data_type = get_return_type = models.StructModel.get_value_type

    def load_from_data_pointer(self, builder: Any, pointer: Any, align: int | None = None) -> Any:
        return builder.load(pointer, align=align)


_types: dict[type[View], Any] = {}


def _register(view: type[View], options: Mapping[str, object], twin: Callable[[Any], FunctionType]) -> None:
    methods = {name: each for kind in view.__mro__[::-1] if kind in View.kinds for name, each in vars(kind).items()}
    item = methods["__getitem__"].__annotations__["return"]

    class Kind(types.IterableType):  # type: ignore[misc]
        def __init__(self, state: Any) -> None:
            self.state = state
            super().__init__(f"{view.__name__}({state._code})")

        @property
        def iterator_type(self) -> Any:
            return _Walk(self, _types[item](self.state) if item in _types else int64)

    Kind.__qualname__ = Kind.__name__ = f"{view.__name__}Type"
    _types[view] = globals()[Kind.__name__] = Kind  # the cache pickles it by name
    # Or, in a function with a comprehension, Numba drops a write to a view that is not read again.
    ir_utils.alias_func_extensions[view.__name__, view.__module__] = lambda name, args, aliases, live: live.add(name)
    register_model(Kind)(_ViewModel)
    lower_builtin("getiter", Kind)(_begin_walk)
    for name in View.__slots__:
        make_attribute_wrapper(Kind, name, name)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        made = context.make_helper(builder, signature.return_type)
        made.state, made.first, made.length = args
        return made._getvalue()

    make = intrinsic(lambda typing, state, first, length: (Kind(state)(state, int64, int64), generate))
    overload(view, jit_options=options)(
        lambda state, first, length: lambda state, first, length: make(state, first, length)
    )

    def for_this_kind(function: Any) -> Any:
        compiled = twin(function)
        return wraps(function)(lambda *args, **kwargs: compiled if isinstance(args[0], Kind) else None)

    overload(operator.truth, jit_options=options, strict=False)(for_this_kind(lambda self: len(self) > 0))
    overload(operator.not_, jit_options=options, strict=False)(for_this_kind(lambda self: len(self) == 0))
    lower_builtin(bool, Kind)(
        lambda context, builder, sign, args: _call(context, builder, operator.truth, sign.args, args)
    )
    for name, function in methods.items():
        if name in _OPERATORS:
            overload(_OPERATORS[name], jit_options=options, strict=False)(for_this_kind(function))
        elif isinstance(function, FunctionType) and not name.startswith("__"):
            overload_method(Kind, name, jit_options=options, strict=False)(for_this_kind(function))


def register_views(options: Mapping[str, object], twin: Callable[[Any], FunctionType]) -> None:
    for view in View.kinds:
        if view not in _types:
            _register(view, options, twin)
