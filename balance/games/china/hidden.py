"""What a player cannot see: the pile and his rivals' hands, but for cards that lie on the table."""

import numpy as np

from balance.games.china.cards import NO_KIND
from balance.games.china.hands import copies_of, empty_hand, give, take_from_pile
from balance.games.china.legal import distinct_cards, survey_allowed_plays
from balance.games.china.packing import cards_of
from balance.games.china.rules import is_still_held
from balance.games.china.state import ChinaState, Phase
from balance.kit.jit import subroutine


@subroutine
def redeal(game: ChinaState, seat: int) -> None:
    """The unseen cards are the deck less the seen ones, so nothing is left of how they really lay."""
    seen = np.zeros(64 * NO_KIND, np.int16)  # compiled, a list as long takes most of the time
    for place in range(game.discard_size):
        seen[game.discards[place]] += 1
    for place in range(game.aside_size):
        seen[game.aside[place]] += 1
    for card in distinct_cards(game.player[seat], -1):
        seen[card] += copies_of(game.player[seat], card)
    on_the_table = cards_of(game.play)
    is_laid = game.phase == Phase.REACTING or (game.phase == Phase.ATTACKING and is_still_held(game))
    if not is_laid or seat == game.seat:
        on_the_table.clear()
    for card in on_the_table:
        seen[card] += 1

    game.pile_size = 0
    for place in range(game.rules.deck_size):
        card = game.rules.deck[place]
        seen[card] -= 1
        if seen[card] < 0:
            game.pile[game.pile_size] = card
            game.pile_size += 1

    for other in range(game.players):
        if other != seat:
            player = game.player[other]
            cards = player.cards
            empty_hand(game, player)
            if other == game.seat:
                for card in on_the_table:
                    give(player, card)
            while player.cards < cards:
                give(player, take_from_pile(game))
    if game.phase == Phase.REACTING or game.phase == Phase.ATTACKING:
        game.had_their_chance = 1 << game.seat | 1 << game.reactor  # who else held a blocker is hidden too
        game.had_their_chance |= game.kit_seat_partners[game.seat]
    elif game.phase == Phase.CHOOSING:
        survey_allowed_plays(game, game.seat)
