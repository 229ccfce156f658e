"""Swaps a kind of card into one seat's opening hand, for the study of what each is worth."""

from balance.games.china.cards import EVERY_KIND
from balance.games.china.hands import give, nth_card, player_at, take
from balance.games.china.packing import kind_of
from balance.games.china.state import ChinaState
from balance.kit.bits import only
from balance.kit.chance import mix
from balance.kit.jit import subroutine
from balance.kit.state import focal_seat
from balance.kit.streams import below


@subroutine
def lend_card(game: ChinaState) -> None:
    """Any of his cards changes places with any card of the kind. The streams of luck are left as they were."""
    kind, mine = game.kit_card_to_lend - 1, player_at(game, focal_seat(game))
    places = [place for place in range(game.pile_size) if kind_of(game.pile[place]) == kind]
    copies = len(places)
    for seat in range(game.players):
        copies += player_at(game, seat).copies[kind]
    game.kit_card_was_lent = copies > 0 and mine.cards > 0
    if not game.kit_card_was_lent:
        return
    given = nth_card(mine, EVERY_KIND, below(mix(game.shuffle_stream, 1), mine.cards))
    copy = below(mix(game.shuffle_stream, 2), copies)
    for seat in range(game.players):
        holder = player_at(game, seat)
        if 0 <= copy < holder.copies[kind] and seat != focal_seat(game):
            lent = nth_card(holder, only(kind), copy)
            take(holder, lent)
            give(holder, given)
            take(mine, given)
            give(mine, lent)
            return
        copy -= holder.copies[kind]
    if copy >= 0:
        take(mine, given)
        give(mine, game.pile[places[copy]])
        game.pile[places[copy]] = given
