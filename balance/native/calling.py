"""How a compiled game and the machine code of its rules call each other."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import float64, int64, types
from numba.extending import intrinsic

from balance.house_rules.running import machine
from balance.native.emitting import MOST_TAKEN


@intrinsic  # type: ignore[untyped-decorator]
def _call_at(typing: Any, address: Any, state: Any, entry: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    given = (state, int64, *[float64] * 4)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        convention = context.call_conv
        callee = builder.inttoptr(args[0], convention.get_function_type(float64, given).as_pointer())
        status, result = convention.call_function(builder, callee, float64, given, args[1:])
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)
        return result

    return float64(int64, *given), generate


def _alike(context: Any, module: Any, state: Any, callee: Any, signature: Any) -> Any:
    """A function with the same arguments and result as every other in the table."""
    convention, given = context.call_conv, (state, *[int64] * MOST_TAKEN)
    function = ir.Function(module, convention.get_function_type(float64, given), module.get_unique_name("called"))
    function.linkage = "internal"
    builder = ir.IRBuilder(function.append_basic_block())
    each = zip(convention.get_arguments(function), given, signature.args, strict=False)
    result = context.get_function(callee, signature)(builder, [context.cast(builder, *argument) for argument in each])
    if signature.return_type == types.none:
        convention.return_value(builder, context.get_constant(float64, 0))
    else:
        convention.return_value(builder, context.cast(builder, result, signature.return_type, float64))
    return function


@intrinsic  # type: ignore[untyped-decorator]
def _table_of_functions(typing: Any, state: Any) -> Any:
    functions = next(functions for mark, functions in machine.FUNCTIONS.items() if mark in state.fields)
    callees = [typing.resolve_value_type(function.call) for function in functions]
    signatures = [
        callee.get_call_type(typing, (state, *[int64] * function.takes), {})
        for callee, function in zip(callees, functions, strict=True)
    ]

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        each = [_alike(context, builder.module, state, *pair) for pair in zip(callees, signatures, strict=True)]
        kind = ir.ArrayType(each[0].type, len(each))
        table = ir.GlobalVariable(builder.module, kind, builder.module.get_unique_name("functions"))
        table.linkage, table.global_constant, table.initializer = "internal", True, ir.Constant(kind, each)
        return builder.ptrtoint(table, ir.IntType(64))

    return int64(state), generate


def _link(state: Any) -> None:
    state.house_rules.calls = _table_of_functions(state)


def _run(state: Any, entry: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    return _call_at(state.house_code.address, state, entry, a, b, c, d)


AS_COMPILED: tuple[tuple[Callable[..., object], Callable[..., object]], ...] = (
    (machine.link, lambda *given: _link),
    (machine.run, lambda *given: _run),
)
