"""Luck. The shuffle, the dice and the policies each have a stream, so that two rule sets open with the same deal."""

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.bits import count, nth
from balance.kit.jit import kernel
from balance.kit.records import is_guarded
from balance.kit.state import State, has_rules
from balance.kit.streams import STEP, below
from balance.kit.streams import mix as mix

_RESOLUTION = 1 << 30
_ROUNDING = 1e-9
_NO_CARDS = N_("shuffled needs 1 or more cards. Is the pile empty?")
_NO_FACES = N_("A roll needs 1 or more faces.")
_NO_CHOICES = N_("pick needs 1 or more choices.")
_NO_CHANCE = N_("happens needs a chance from 0 to 1. For 30%, write 0.3.")


@kernel
def seed_streams(state: State, key: int) -> None:
    state.shuffle_stream, state.dice_stream, state.choice_stream = mix(key, 1), mix(key, 2), mix(key, 3)
    if has_rules(state):
        state.house_rule_stream = mix(key, 4)


@kernel
def shuffled(state: State, n: int) -> int:
    """Which of n face-down cards comes next: 0 to n - 1."""
    if is_guarded(state) and n < 1:
        raise RuleError(_NO_CARDS)
    state.shuffle_stream += STEP
    return below(state.shuffle_stream, n)


@kernel
def roll(state: State, n: int) -> int:
    """Any other luck in the rules: 0 to n - 1."""
    if is_guarded(state) and n < 1:
        raise RuleError(_NO_FACES)
    state.dice_stream += STEP
    return below(state.dice_stream, n)


@kernel
def roll_die(state: State, faces: int = 6) -> int:
    """1 to `faces`."""
    return 1 + roll(state, faces)


@kernel
def happens(state: State, chance: float) -> bool:
    if is_guarded(state) and not -_ROUNDING <= chance <= 1 + _ROUNDING:
        raise RuleError(_NO_CHANCE)
    return roll(state, _RESOLUTION) < chance * _RESOLUTION


@kernel
def pick(state: State, n: int) -> int:
    """A policy's own random choice: 0 to n - 1."""
    if is_guarded(state) and n < 1:
        raise RuleError(_NO_CHOICES)
    state.choice_stream += STEP
    return below(state.choice_stream, n)


@kernel
def pick_member(state: State, members: int) -> int:
    return nth(members, pick(state, count(members)))


@kernel
def slips(state: State, chance: float) -> bool:
    return pick(state, _RESOLUTION) < chance * _RESOLUTION
