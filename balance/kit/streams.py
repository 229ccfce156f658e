"""Random numbers (wyrand), the same in plain Python and compiled. A stream is a counter."""

from operator import index
from typing import Any

from llvmlite import ir
from numba import int64
from numba.extending import intrinsic, overload

from balance.kit.jit import kernel

_WORD = (1 << 64) - 1
STEP, _SCRAMBLE = 0xA0761D6478BD642F - (1 << 64), 0xE7037ED1A0B428DB - (1 << 64)


def _signed(word: int) -> int:
    return ((word + (1 << 63)) & _WORD) - (1 << 63)


def _product(a: int, b: int) -> tuple[int, int]:
    """The high and low words of the unsigned product."""
    product = (a & _WORD) * (index(b) & _WORD)
    return _signed(product >> 64), _signed(product)


@intrinsic  # type: ignore[untyped-decorator]
def _wide_multiply(typing: Any, a: Any, b: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide, word = ir.IntType(128), ir.IntType(64)
        product = builder.mul(builder.zext(args[0], wide), builder.zext(args[1], wide))
        halves = [builder.trunc(builder.lshr(product, wide(64)), word), builder.trunc(product, word)]
        return context.make_tuple(builder, signature.return_type, halves)

    return typing.resolve_value_type((0, 0))(int64, int64), generate


overload(_product, strict=False)(lambda a, b: lambda a, b: _wide_multiply(a, b))


@kernel
def _word(counter: int) -> int:
    high, low = _product(counter, counter ^ _SCRAMBLE)
    return high ^ low


@kernel
def below(counter: int, n: int) -> int:
    return _product(_word(counter), n)[0]


@kernel
def mix(key: int, number: int) -> int:
    """A new key, unrelated to that of any other pair."""
    return _word(_word(_word(key + STEP) + number) + STEP)
