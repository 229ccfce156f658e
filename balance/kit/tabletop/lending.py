"""How the study of cards gets a card to one seat, by no more than another shuffle or choice could have done."""

from enum import IntEnum

from balance.kit.jit import kernel, subroutine
from balance.kit.state import NOBODY, focal_seat
from balance.kit.streams import below, mix
from balance.kit.tabletop.storage import Storage, top_of

_ONE_IN = 3  # of the cards turned up. Were it always the first, only the first seat would have its pick.


class Lending(IntEnum):
    DRAWN = 0  # it is swapped into his first draw
    OFFERED = 1  # it is swapped for a card that is being turned up, and is lent if he is the first to take one
    WATCHED = 2  # the same with no swap, to learn whether he would have been first anyway
    TURNED_UP = 3  # it is swapped for the first card that is turned onto a pile in his turn, as an event is
    CHOSEN = 4  # once, where he may choose between it and other cards on offer, he is made to take it
    PASSED_OVER = 5  # at that same choice, he is made to take one of the others


@subroutine
def _hidden_copy(state: Storage, source: int) -> int:
    """The place of any that could have been on top of this pile, or -1. After the set-up, no hand is disturbed."""
    copies, found = 0, -1
    for pile in range(len(state.kit_size)):
        place = state.kit_pile[pile]
        is_hidden = place.seen_by == 0 or (place.is_hand and not state.kit_is_dealt)
        if is_hidden and place.mixes_with == state.kit_pile[source].mixes_with:
            for at in range(pile * state.kit_room, top_of(state, pile) + 1):
                if state.kit_cards[at] == state.kit_card_to_lend - 1:
                    copies += 1
                    found = at if below(mix(state.shuffle_stream, copies), copies) == 0 else found
    return found


@kernel
def _is_of_its_table(state: Storage, card: int) -> bool:
    return state.kit_table_of[card] == state.kit_table_of[state.kit_card_to_lend - 1]


@subroutine
def lend(state: Storage, source: int, target: int) -> None:
    """Before the top card is dealt."""
    here, there, cards, top = state.kit_pile[source], state.kit_pile[target], state.kit_cards, top_of(state, source)
    if here.seen_by != 0 or state.kit_is_on_offer or not _is_of_its_table(state, cards[top]):
        return
    is_at_once = state.kit_lending == Lending.DRAWN or state.kit_lending == Lending.TURNED_UP
    if state.kit_lending == Lending.TURNED_UP:
        is_his_turn = state.kit_is_dealt and state.seat == focal_seat(state)
        is_due = is_his_turn and there.owner == NOBODY and there.seen_by != 0 and not there.is_spread
    elif state.kit_lending == Lending.DRAWN:
        is_due = there.owner == focal_seat(state) and (there.seen_by != 0 or there.mixes_with != here.mixes_with)
    else:
        by_lot = below(mix(mix(state.shuffle_stream, state.turns), top), _ONE_IN) == 0
        is_due = there.owner == NOBODY and there.seen_by != 0 and by_lot and state.kit_lending < Lending.CHOSEN
    if is_due:
        copy = _hidden_copy(state, source)
        if copy >= 0 and state.kit_lending != Lending.WATCHED:
            cards[top], cards[copy] = cards[copy], cards[top]
        state.kit_card_was_lent = copy >= 0 and is_at_once
        state.kit_may_lend = state.kit_is_on_offer = copy >= 0 and not is_at_once


@subroutine
def note_taking(state: Storage, card: int, source: int, target: int) -> None:
    """Once he has taken a card face up, a swap into a draw would miss all that taking one does."""
    here, taker = state.kit_pile[source], state.kit_pile[target].owner
    if here.owner != NOBODY or here.seen_by == 0 or taker == NOBODY:
        return
    if state.kit_lending == Lending.DRAWN and taker == focal_seat(state) and _is_of_its_table(state, card):
        state.kit_may_lend = False
    elif state.kit_is_on_offer and card == state.kit_card_to_lend - 1:
        state.kit_card_was_lent, state.kit_may_lend = taker == focal_seat(state), False
