"""The start of a game, and what a seat may imagine of all that it cannot see."""

from balance.kit.bits import has
from balance.kit.chance import roll, shuffled
from balance.kit.jit import kernel, subroutine
from balance.kit.streams import mix
from balance.kit.tabletop.piles import shuffle
from balance.kit.tabletop.storage import Storage


@subroutine
def lay_out(state: Storage) -> None:
    """Every card is in the pile that it comes in, and shuffled."""
    for at in range(state.kit_room):
        pile = state.kit_first_pile[at]
        state.kit_cards[pile * state.kit_room + state.kit_size[pile]] = state.kit_first_card[at]
        state.kit_size[pile] += 1
    for pile in range(len(state.kit_size)):
        if state.kit_size[pile] > 1:
            shuffle(state, pile)
    for cell in range(len(state.kit_number)):
        state.kit_number[cell] = state.kit_first_number[cell]
    state.kit_may_lend = state.kit_card_to_lend > 0


@subroutine
def shuffle_face_down(state: Storage, key: int) -> None:
    """The key ranks every copy of every card, so piles that differ by a few cards come out in much the same order."""
    for pile in range(len(state.kit_size)):
        if state.kit_pile[pile].seen_by == 0:
            cards, bottom = state.kit_cards, pile * state.kit_room
            copies, ranks = [0] * state.kit_kinds, [0] * state.kit_size[pile]
            for top in range(state.kit_size[pile]):
                card, at = cards[bottom + top] + 0, top
                copies[card] += 1
                rank = mix(mix(mix(key, pile), card), copies[card])
                while at > 0 and ranks[at - 1] > rank:
                    cards[bottom + at], ranks[at] = cards[bottom + at - 1], ranks[at - 1]
                    at -= 1
                cards[bottom + at], ranks[at] = card, rank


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
