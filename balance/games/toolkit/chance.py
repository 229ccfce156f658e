"""Random numbers (wyrand), the same in plain Python and compiled.

The shuffle, the dice and the policies each have a stream, so that two rule sets open with the same deal.
"""

from typing import Any

from llvmlite import ir
from numba import int64
from numba.extending import intrinsic, overload

from balance.games.toolkit.bits import count, nth
from balance.games.toolkit.jit import kernel
from balance.games.toolkit.state import State

_WORD = (1 << 64) - 1
_STEP, _SCRAMBLE = 0xA0761D6478BD642F - (1 << 64), 0xE7037ED1A0B428DB - (1 << 64)
_RESOLUTION = 1 << 30


def _signed(word: int) -> int:
    return ((word + (1 << 63)) & _WORD) - (1 << 63)


def _product(a: int, b: int) -> tuple[int, int]:
    """The high and low words of the unsigned product."""
    product = (a & _WORD) * (b & _WORD)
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
def _below(counter: int, n: int) -> int:
    return _product(_word(counter), n)[0]


@kernel
def mix(key: int, number: int) -> int:
    """A new key, unrelated to that of any other pair."""
    return _word(_word(_word(key + _STEP) + number) + _STEP)


@kernel
def seed_streams(state: State, key: int) -> None:
    state.shuffle_stream, state.dice_stream, state.choice_stream = mix(key, 1), mix(key, 2), mix(key, 3)


@kernel
def shuffled(state: State, n: int) -> int:
    """Which of n face-down cards comes next: 0 to n - 1."""
    state.shuffle_stream += _STEP
    return _below(state.shuffle_stream, n)


@kernel
def roll(state: State, n: int) -> int:
    """Any other luck in the rules: 0 to n - 1."""
    state.dice_stream += _STEP
    return _below(state.dice_stream, n)


@kernel
def happens(state: State, chance: float) -> bool:
    return roll(state, _RESOLUTION) < chance * _RESOLUTION


@kernel
def pick(state: State, n: int) -> int:
    """A policy's own random choice: 0 to n - 1."""
    state.choice_stream += _STEP
    return _below(state.choice_stream, n)


@kernel
def pick_member(state: State, members: int) -> int:
    return nth(members, pick(state, count(members)))


@kernel
def slips(state: State, chance: float) -> bool:
    return pick(state, _RESOLUTION) < chance * _RESOLUTION
