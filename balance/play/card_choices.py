"""How the study of cards makes one seat take a card that is on offer, or pass it over for another.

The two games are the same up to that choice, so it does not matter who can afford the card, or whether the policy likes it.
"""

from balance.house_rules.blocks import details_in
from balance.house_rules.running.layout import FIRST_ANSWER
from balance.kit.jit import aside, kernel, subroutine
from balance.kit.moves import unpack
from balance.kit.records import OfSeat
from balance.kit.state import NOBODY, focal_seat
from balance.kit.streams import below, mix
from balance.kit.tabletop.lending import Lending
from balance.kit.tabletop.piles import find
from balance.kit.tabletop.storage import Storage
from balance.loading.functions import RuleFunctions
from balance.play.scenario import Scenario

_ONE_IN = 2  # of his choices. Were it always the first, a card would be judged only by its worth early on.


def card_details(scenario: Scenario) -> dict[int, int]:
    """For each kind of move or of answer that names a card: which detail that is, from 1."""
    words = {kind: each.words for kind, each in enumerate(scenario.game.move_kinds)}
    words |= {
        kind: each.words for kind, each in enumerate(scenario.program.answers if scenario.program else (), FIRST_ANSWER)
    }
    return {
        kind: at
        for kind, text in words.items()
        for at, name in reversed([*enumerate(dict.fromkeys(details_in(text)), start=1)])
        if "card" in name.split("_")
    }


@kernel
def _card_in(state: Storage, move: int) -> int:
    kind, first, second = unpack(move)
    detail = state.kit_card_detail[kind]
    return NOBODY if detail == 0 else int(first if detail == 1 else second)


@subroutine
def _lies_with(state: Storage, card: int, owner: int) -> bool:
    """Where he can see it. In a draft, only hands count."""
    for pile in range(len(state.kit_size)):
        place = state.kit_pile[pile]
        is_open = place.is_hand if state.kit_is_draft else place.seen_by != 0
        if place.owner == owner and is_open and find(state, pile, card) >= 0:
            return True
    return False


def choice_of_cards(functions: RuleFunctions) -> OfSeat[int]:
    """Given the policy's move, the one that is made."""
    if not functions.has_piles:
        return kernel(lambda state, move: move)
    moves, to_move = functions.moves, functions.to_move

    @aside
    def forced(state: Storage, move: int) -> int:
        card, seat = state.kit_card_to_lend - 1, focal_seat(state)
        offerer = seat if state.kit_is_draft else NOBODY
        lot = mix(mix(state.shuffle_stream, state.turns), state.clock)
        if to_move(state) != seat or below(lot, _ONE_IN) or not _lies_with(state, card, offerer):
            return move
        if offerer != seat and _lies_with(state, card, seat):  # the move might be to play it or to sell it
            return move
        legal = moves(state)
        taking = [each for each in legal if _card_in(state, each) == card]
        if len(taking) == 0:
            return move
        take, others = taking[below(mix(lot, 1), len(taking))], [0][:0]
        for each in legal:
            other = _card_in(state, each)
            if unpack(each)[0] == unpack(take)[0] and other != card and _lies_with(state, other, offerer):
                others.append(each)
        if len(others) == 0:
            return move
        other, is_taken = others[below(mix(lot, 2), len(others))], state.kit_lending == Lending.CHOSEN
        state.kit_card_was_lent, state.kit_may_lend = 1 if is_taken else 1 + _card_in(state, other), False
        return take if is_taken else other

    @kernel
    def made_instead(state: Storage, move: int) -> int:
        return forced(state, move) if state.kit_may_lend and state.kit_lending >= Lending.CHOSEN else move

    return made_instead
