"""Random numbers (wyrand), the same in plain Python and compiled. A stream is a counter."""

from operator import index

from balance.kit.jit import kernel

_WORD = (1 << 64) - 1
STEP, _SCRAMBLE = 0xA0761D6478BD642F - (1 << 64), 0xE7037ED1A0B428DB - (1 << 64)


def _signed(word: int) -> int:
    return ((word + (1 << 63)) & _WORD) - (1 << 63)


def wide_product(a: int, b: int) -> tuple[int, int]:
    """The high and low words of the unsigned product."""
    product = (a & _WORD) * (index(b) & _WORD)
    return _signed(product >> 64), _signed(product)


@kernel
def _word(counter: int) -> int:
    high, low = wide_product(counter, counter ^ _SCRAMBLE)
    return high ^ low


@kernel
def below(counter: int, n: int) -> int:
    return wide_product(_word(counter), n)[0]


@kernel
def mix(key: int, number: int) -> int:
    """A new key, unrelated to that of any other pair."""
    return _word(_word(_word(key + STEP) + number) + STEP)
