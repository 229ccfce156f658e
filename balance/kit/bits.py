"""Sets of small numbers, held as the bits of one int. A set has at most 63 members."""

from typing import Any

from llvmlite import ir
from numba import int64
from numba.extending import intrinsic, overload

from balance.kit.jit import kernel


def count(members: int) -> int:
    return int(members).bit_count()


def lowest(members: int) -> int:
    """The least member of a set that is not empty."""
    return int(members & -members).bit_length() - 1


def nth(members: int, n: int) -> int:
    """The member that has n lesser ones."""
    for _ in range(n):
        members &= members - 1
    return lowest(members)


@kernel
def has(members: int, member: int) -> bool:
    return members >> member & 1 != 0


@kernel
def rest(members: int) -> int:
    """The set without its least member."""
    return members & (members - 1)


def set_of(*members: int) -> int:
    return sum(1 << member for member in set(members))


def members_of(members: int) -> list[int]:
    return [member for member in range(int(members).bit_length()) if has(members, member)]


# Compiled, each of the first three is one or two processor instructions.


@intrinsic  # type: ignore[untyped-decorator]
def _population(typing: Any, members: Any) -> Any:
    return int64(int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic  # type: ignore[untyped-decorator]
def _trailing_zeros(typing: Any, members: Any) -> Any:
    return int64(int64), lambda context, builder, signature, args: builder.cttz(args[0], ir.IntType(1)(0))


_portable_nth = nth


@intrinsic  # type: ignore[untyped-decorator]
def _select(typing: Any, members: Any, n: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if "+bmi2" not in context.codegen().magic_tuple()[2]:
            return context.compile_internal(builder, _portable_nth, signature, args)
        word = ir.IntType(64)
        deposit = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", (), ir.FunctionType(word, [word, word]))
        return builder.cttz(builder.call(deposit, [builder.shl(word(1), args[1]), args[0]]), ir.IntType(1)(0))

    return int64(int64, int64), generate


overload(count, strict=False)(lambda members: lambda members: _population(members))
overload(lowest, strict=False)(lambda members: lambda members: _trailing_zeros(members))
overload(nth, strict=False)(lambda members, n: lambda members, n: _select(members, n))
