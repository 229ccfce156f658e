"""The luck of a game that is played again: some sources of it are held, and the others are fresh."""

from collections.abc import Callable

from balance.kit.chance import seed_streams
from balance.kit.jit import kernel, subroutine
from balance.kit.state import State
from balance.kit.streams import mix
from balance.loading.functions import RuleFunctions

SOURCES = ("deal", "draws", "dice", "lots")
_DEAL, _DRAWS, _DICE, _LOTS = range(len(SOURCES))
EVERY_SOURCE = (1 << len(SOURCES)) - 1


@subroutine
def _key(state: State, seed: int, source: int) -> int:
    playing = 0 if state.kit_luck_held >> source & 1 else state.kit_rematch_number
    return mix(mix(mix(seed, -state.number), source), playing)


@kernel
def before_set_up(state: State, seed: int) -> None:
    if state.kit_rematch_number:
        seed_streams(state, _key(state, seed, _DEAL))


def luck_after_set_up(functions: RuleFunctions) -> Callable[[State, int], None]:
    shuffle_again = functions.shuffle_again

    @subroutine
    def after_set_up(state: State, seed: int) -> None:
        """A rematch with no number keeps the ordinary game's set-up, piles and all, and nothing else."""
        if state.kit_rematch_number:
            seed_streams(state, _key(state, seed, _DICE))
            state.shuffle_stream, state.choice_stream = _key(state, seed, _DRAWS), _key(state, seed, _LOTS)
            shuffle_again(state, mix(state.shuffle_stream, 1))
        else:
            seed_streams(state, state.dice_stream)

    return after_set_up
