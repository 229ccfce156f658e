"""The kit's functions that are one machine instruction, or a constant, once compiled."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int64, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, type_callable

from balance.kit import bits, jit, records, streams, text_codes
from balance.kit.text_codes import FIRST_CODE


def _instruction(result: Any, generate: Callable[..., object], operands: Any = None) -> Any:
    """A function of two arguments, whose code `generate` writes."""
    return intrinsic(lambda typing, a, b: (result(*(operands or (a, b))), generate))


def _select(context: Any, builder: Any, signature: Any, args: Any) -> object:
    if "+bmi2" not in context.codegen().magic_tuple()[2]:
        return context.compile_internal(builder, bits.nth, signature, args)
    word = ir.IntType(64)
    deposit = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", (), ir.FunctionType(word, [word, word]))
    return builder.cttz(builder.call(deposit, [builder.shl(word(1), args[1]), args[0]]), ir.IntType(1)(0))


def _multiply(context: Any, builder: Any, signature: Any, args: Any) -> object:
    wide, word = ir.IntType(128), ir.IntType(64)
    product = builder.mul(builder.zext(args[0], wide), builder.zext(args[1], wide))
    halves = [builder.trunc(builder.lshr(product, wide(64)), word), builder.trunc(product, word)]
    return context.make_tuple(builder, signature.return_type, halves)


def _copier(until: records.Lifetime) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> object:
        cgutils.raw_memcpy(builder, args[0], args[1], cgutils.intp_t(signature.args[1].offset(until.name)), 1)
        return context.get_dummy_value()

    return _instruction(types.void, generate)


def _expect_not(context: Any, builder: Any, signature: Any, args: Any) -> object:
    bit = ir.IntType(1)
    expect = builder.module.declare_intrinsic("llvm.expect", [bit], ir.FunctionType(bit, [bit, bit]))
    return builder.call(expect, [args[0], bit(0)])


type_callable(jit.seldom)(lambda context: lambda holds: types.boolean)
lower_builtin(jit.seldom, types.boolean)(_expect_not)

_WORDS = (int64, int64)
_count = _instruction(int64, lambda context, builder, signature, args: builder.ctpop(args[0]), _WORDS)
_lowest = _instruction(int64, lambda context, builder, signature, args: builder.cttz(args[0], ir.IntType(1)(0)), _WORDS)
_nth, _product = _instruction(int64, _select, _WORDS), _instruction(types.UniTuple(int64, 2), _multiply, _WORDS)
_copy_game, _copy_fresh = _copier(records.Lifetime.FIXED), _copier(records.Lifetime.KEPT)

# For each, a function of its arguments' types that gives what is compiled in its place.
AS_COMPILED: tuple[tuple[Callable[..., object], Callable[..., object]], ...] = (
    (bits.count, lambda members: lambda members: _count(members, 0)),
    (bits.lowest, lambda members: lambda members: _lowest(members, 0)),
    (bits.nth, lambda members, n: lambda members, n: _nth(members, n)),
    (streams.wide_product, lambda a, b: lambda a, b: _product(a, b)),
    (records.copy_into, lambda target, source: lambda target, source: _copy_game(target, source)),
    (
        records.is_guarded,
        lambda state: (lambda state: False) if records.UNGUARDED in state.fields else lambda state: True,
    ),
    (text_codes.coded, lambda value: lambda value: value),
    (text_codes.decoded, lambda number: lambda number: number),
    (text_codes.is_word, lambda value: lambda value: FIRST_CODE <= value < 2 * FIRST_CODE),
    (
        jit.sequence,
        lambda items: (
            (lambda items: items) if isinstance(items, types.Array | types.List) else lambda items: list(items)
        ),
    ),
    (records.reset, lambda state, fresh: lambda state, fresh: _copy_fresh(state, fresh)),
)
