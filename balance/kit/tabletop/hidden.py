"""The start of a game, and what a seat may imagine of all that it cannot see."""

from balance.kit.bits import has
from balance.kit.chance import roll, shuffled
from balance.kit.jit import kernel, subroutine
from balance.kit.streams import mix
from balance.kit.tabletop.marks import UNMARKED, are_marked
from balance.kit.tabletop.piles import shuffle
from balance.kit.tabletop.storage import Storage, top_of


@subroutine
def lay_out(state: Storage) -> None:
    """Every card is in the pile that it comes in, and shuffled."""
    state.kit_is_stacking = state.kit_rematch_number > 0
    for at in range(state.kit_room):
        pile = state.kit_first_pile[at]
        state.kit_size[pile] += 1
        state.kit_cards[top_of(state, pile)] = state.kit_first_card[at]
        if are_marked(state):
            state.kit_marks[top_of(state, pile)] = UNMARKED
    for pile in range(len(state.kit_size)):
        if state.kit_size[pile] > 1:
            shuffle(state, pile)
    for cell in range(len(state.kit_number)):
        state.kit_number[cell] = state.kit_first_number[cell]
    state.kit_may_lend = state.kit_card_to_lend > 0


@subroutine
def _order_by(state: Storage, places: list[int], key: int) -> None:
    """The key ranks every copy of every card, so piles that differ by a few cards come out in much the same order."""
    cards, copies, ranks = state.kit_cards, [0] * state.kit_kinds, [0] * len(places)
    for top in range(len(places)):
        card, at = cards[places[top]] + 0, top
        copies[card] += 1
        rank = mix(mix(key, card), copies[card])
        while at > 0 and ranks[at - 1] > rank:
            cards[places[at]], ranks[at] = cards[places[at - 1]], ranks[at - 1]
            at -= 1
        cards[places[at]], ranks[at] = card, rank


@subroutine
def shuffle_face_down(state: Storage, key: int) -> None:
    """Only cards that one shuffle of the set-up mixed change places, so a pile that it stacked stays stacked.

    So does a card that it peeked at. To look at them all is to search the pile, which fixes none.
    """
    marks, state.kit_is_stacking = state.kit_marks, False
    for pile in range(len(state.kit_size)):
        if state.kit_pile[pile].seen_by == 0:
            left = [at for at in range(pile * state.kit_room, top_of(state, pile) + 1) if marks[at] != UNMARKED]
            part = 0
            while len(left):
                number, part = abs(marks[left[0]]), part + 1
                mixed = [at for at in left if abs(marks[at]) == number]
                left = [at for at in left if abs(marks[at]) != number]
                unseen = [at for at in mixed if marks[at] > 0]
                _order_by(state, unseen if len(unseen) else mixed, mix(mix(key, pile), part))


@kernel
def _group(state: Storage, at: int) -> tuple[int, int]:
    return state.kit_pile[at // state.kit_room].mixes_with, state.kit_table_of[state.kit_cards[at]]


@subroutine
def _put_in_order(state: Storage, places: list[int]) -> None:
    """So that nothing is left of where the cards lay."""
    copies, card = [0] * state.kit_kinds, 0
    for at in places:
        copies[state.kit_cards[at]] += 1
    for at in places:
        while copies[card] == 0:
            card += 1
        copies[card] -= 1
        state.kit_cards[at] = card


@subroutine
def imagine(state: Storage, seat: int) -> None:
    """Hidden cards change places with others of their table. A hidden number is any that it could be."""
    cards, room = state.kit_cards, state.kit_room
    hidden = [0][:0]
    for pile in range(len(state.kit_size)):
        if not has(state.kit_pile[pile].seen_by, seat):
            for at in range(pile * room, pile * room + state.kit_size[pile]):
                hidden.append(at)
    while len(hidden):
        group = _group(state, hidden[0])
        alike = [at for at in hidden if _group(state, at) == group]
        hidden = [at for at in hidden if _group(state, at) != group]
        _put_in_order(state, alike)
        for left in range(len(alike), 1, -1):
            last, other = alike[left - 1], alike[shuffled(state, left)]
            cards[last], cards[other] = cards[other], cards[last]
    for cell in range(len(state.kit_number)):
        place = state.kit_cell[cell]
        if not has(place.seen_by, seat):
            if place.faces == 0:
                state.kit_number[cell] = place.low + roll(state, place.high - place.low + 1)
            else:
                state.kit_number[cell] = state.kit_face[place.first_face + roll(state, place.faces)]
    state.kit_have_chosen, state.kit_may_lend = 0, False  # those who chose in secret will choose again, after him
    for other in range(state.players):
        state.kit_choice[other] = 0
