"""What can be done with a pile of cards. A card is the number of its row in the card table."""

from collections.abc import Iterator
from typing import NoReturn

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.chance import shuffled
from balance.kit.jit import View, kernel, subroutine
from balance.kit.state import NOBODY, emit
from balance.kit.tabletop.lending import lend, note_taking
from balance.kit.tabletop.marks import UNMARKED, are_marked, mark_move, mark_seen, mark_shuffle
from balance.kit.tabletop.storage import Storage, Told, look_at, top_of, touch, within

_TOO_FEW = N_("The pile has too few cards for this. Check len(pile) first.")
_NOT_THERE = N_("This card is not in the pile that it is taken from.")
_NO_LIST = N_("A pile has no {name}. Its cards move only by deal, put, put_all, refill and shuffle.")
_SEVERAL = N_("These are several piles. Choose one, as in t.hand[t.seat].")
_KEPT = N_("A pile or a card in it cannot be replaced. Move cards with deal, put or put_all.")


@subroutine
def shuffle(state: Storage, pile: int) -> None:
    cards, bottom = state.kit_cards, pile * state.kit_room
    for left in range(state.kit_size[pile], 1, -1):
        last, other = bottom + left - 1, bottom + shuffled(state, left)
        cards[last], cards[other] = cards[other], cards[last]
    if are_marked(state):
        mark_shuffle(state, pile)


@kernel
def shuffle_openly(state: Storage, pile: int) -> None:
    touch(state)
    shuffle(state, pile)
    emit(state, state.kit_first_event + Told.SHUFFLE, state.seat, pile, 0, 0)


@kernel
def _move(state: Storage, at: int, source: int, target: int) -> int:
    cards = state.kit_cards
    card = cards[at] + 0
    for above in range(at, top_of(state, source)):
        cards[above] = cards[above + 1]
    state.kit_size[source] -= 1
    state.kit_size[target] += 1
    cards[top_of(state, target)] = card
    if are_marked(state):
        mark_move(state, card, at, source, target)
    if state.kit_may_lend:
        note_taking(state, card, source, target)
    return card


@kernel
def _swap(state: Storage, one: int, other: int) -> None:
    cards, marks = state.kit_cards, state.kit_marks
    cards[one], cards[other] = cards[other], cards[one]
    if are_marked(state):
        marks[one], marks[other] = marks[other], marks[one]


@kernel
def find(state: Storage, pile: int, card: int) -> int:
    for at in range(top_of(state, pile), pile * state.kit_room - 1, -1):
        if state.kit_cards[at] == card:
            return at
    return -1


@subroutine
def deal(state: Storage, source: int, first: int, piles: int, cards: int) -> int:
    touch(state)
    if not 0 <= cards * piles <= state.kit_size[source]:
        raise RuleError(_TOO_FEW)
    card = NOBODY
    for _round in range(cards):
        for target in range(first, first + piles):
            if state.kit_may_lend:
                lend(state, source, target)
            card = _move(state, top_of(state, source), source, target)
    return card


@subroutine
def put(state: Storage, card: int, source: int, target: int, under: bool) -> None:
    touch(state)
    at = find(state, source, card)
    if at < 0:
        raise RuleError(_NOT_THERE)
    _move(state, at, source, target)
    if state.kit_is_stacking:
        state.kit_marks[top_of(state, target)] = UNMARKED
    if under:
        for at in range(top_of(state, target), target * state.kit_room, -1):
            _swap(state, at, at - 1)


@subroutine
def put_all(state: Storage, source: int, target: int, keep: int) -> None:
    touch(state)
    for _card in range(state.kit_size[source] - max(0, keep)):
        _move(state, source * state.kit_room, source, target)


@subroutine
def _pass_on(state: Storage, first: int, piles: int, step: int) -> None:
    touch(state)
    cards, room = state.kit_cards, state.kit_room
    for pile in range(first, first + piles if state.traced else first):
        state.kit_hands_passed += state.kit_pile[pile].is_hand
        for at in range(pile * room, top_of(state, pile) + 1):
            emit(
                state,
                state.kit_first_event + Told.CARD,
                state.seat,
                pile,
                first + (pile - first + step) % piles,
                cards[at],
            )
    for _step in range(step % piles):
        for pile in range(first + piles - 1, first, -1):
            for at in range(pile * room, pile * room + max(state.kit_size[pile], state.kit_size[pile - 1])):
                _swap(state, at, at - room)
            state.kit_size[pile], state.kit_size[pile - 1] = state.kit_size[pile - 1], state.kit_size[pile]


class _NoList(View, is_base=True):
    """What a list would allow, and a pile does not."""

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        raise RuleError(_SEVERAL) if hasattr(Cards, name) else RuleError(_NO_LIST, 0, name)

    def __setitem__(self, index: object, value: object) -> NoReturn:
        raise RuleError(_KEPT)


class Cards(_NoList):
    """One pile. It reads as a list from the bottom up, so `pile[-1]` is the top card. Anyone may count it."""

    state: Storage

    def __len__(self) -> int:
        return self.state.kit_size[self.first]

    def __getitem__(self, index: int) -> int:
        state = self.state
        look_at(state, state.kit_pile[self.first])
        at = self.first * state.kit_room + within(index, state.kit_size[self.first])
        if state.kit_is_stacking:
            mark_seen(state, at)
        return state.kit_cards[at] + 0

    def __iter__(self) -> Iterator[int]:
        """Over the cards that it holds now, so a loop may move them."""
        return iter([self[index] for index in range(len(self))])

    def __contains__(self, card: int) -> bool:
        look_at(self.state, self.state.kit_pile[self.first])
        return find(self.state, self.first, card) >= 0

    def count(self, card: int) -> int:
        found = 0
        for index in range(len(self)):
            found += self[index] == card
        return found

    def deal(self, target: "Cards | CardsOfEach", cards: int = 1) -> int:
        """So many from the top to a pile, or one by one to each of several. Gives the last."""
        return deal(self.state, self.first, target.first, target.length, cards)

    def put(self, card: int, target: "Cards", under: bool = False) -> None:
        put(self.state, card, self.first, target._one_pile(), under)

    def put_all(self, target: "Cards", keep: int = 0) -> None:
        """In their order, leaving so many of the top cards."""
        put_all(self.state, self.first, target._one_pile(), keep)

    def shuffle(self) -> None:
        shuffle_openly(self.state, self.first)

    def refill(self, source: "Cards", keep: int = 0) -> bool:
        """Shuffle that pile into this one, but for so many of its top cards. Gives whether this now has any."""
        source.put_all(self, keep)
        self.shuffle()
        return len(self) > 0

    def _one_pile(self) -> int:
        return self.first


class CardsOfEach(_NoList):
    """Several piles, as a list."""

    state: Storage

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> Cards:
        return Cards(self.state, self.first + within(index, self.length), 1)

    def __iter__(self) -> Iterator[Cards]:
        return iter([self[index] for index in range(len(self))])

    def pass_on(self, step: int = 1) -> None:
        """Each seat's cards go to the next seat, or with -1 to the one before."""
        _pass_on(self.state, self.first, self.length, step)
