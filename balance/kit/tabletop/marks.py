"""A mark follows each card from pile to pile, where a study needs to know how the card came to lie there.

In a traced game it keeps a card from being counted twice. In the set-up of a game that `luck` plays again, it is the
number of the shuffle that gave the card its place: negative once the game has looked at it, and 0 if the game chose.
"""

from balance.kit.jit import aside, kernel, subroutine
from balance.kit.state import NOBODY, emit
from balance.kit.tabletop.storage import Storage, Told, top_of

UNMARKED, _TURNED_UP, _LAID_FACE_DOWN = range(3)


@kernel
def are_marked(state: Storage) -> bool:
    return state.traced or state.kit_is_stacking


@subroutine
def mark_shuffle(state: Storage, pile: int) -> None:
    state.kit_shuffles += state.kit_is_stacking
    if state.kit_is_stacking or state.kit_pile[pile].seen_by == 0:
        for at in range(pile * state.kit_room, top_of(state, pile) + 1):
            state.kit_marks[at] = state.kit_shuffles


@aside
def mark_seen(state: Storage, at: int) -> None:
    state.kit_marks[at] = -abs(state.kit_marks[at])


@kernel
def _counted(state: Storage, card: int, mark: int, source: int, target: int) -> int:
    """Gives the card's new mark."""
    here, there = state.kit_pile[source], state.kit_pile[target]
    state.kit_times_card_played[card] += here.is_hand and not there.is_hand and there.seen_by != 0
    if here.is_hand and there.is_hand and state.kit_size[source] == 0:
        state.kit_hands_passed += 2  # a whole hand goes card by card only when two are swapped
    emit(state, state.kit_first_event + Told.CARD, state.seat, source, target, card)
    if there.seen_by == 0:
        return _LAID_FACE_DOWN if here.is_hand or mark == _LAID_FACE_DOWN else UNMARKED
    is_drawn = here.seen_by == 0 and (there.is_hand or mark != _LAID_FACE_DOWN)
    is_taken = here.owner == NOBODY and there.owner != NOBODY and mark == UNMARKED
    state.kit_times_card_drawn[card] += is_drawn or is_taken
    return _TURNED_UP if there.owner == NOBODY and (is_drawn or mark == _TURNED_UP) else UNMARKED


@subroutine
def mark_move(state: Storage, card: int, at: int, source: int, target: int) -> None:
    """After the card has gone from this place to the top of the target."""
    marks = state.kit_marks
    mark = marks[at] + 0
    for above in range(at, top_of(state, source) + (source != target)):
        marks[above] = marks[above + 1]
    marks[top_of(state, target)] = _counted(state, card, mark, source, target) if state.traced else mark
