"""Lists the moves that rules.py allows."""

from balance.games.marrakech.board import nth_rug
from balance.games.marrakech.pieces import player_at
from balance.games.marrakech.rules import facings, legal_rugs
from balance.games.marrakech.state import MarrakechState, Phase, card_move, card_of, steps_of
from balance.kit.bits import count, has, only, only_if
from balance.kit.jit import kernel, subroutine
from balance.kit.moves import Moves
from balance.kit.words import N_


@subroutine
def moves(game: MarrakechState) -> list[int]:
    if game.phase == Phase.LAY:
        across, down = legal_rugs(game, game.seat)
        return [nth_rug(across, down, place) for place in range(count(across) + count(down))]
    may_turn = game.phase == Phase.TURN or game.rules.may_roll
    legal = [direction for direction in range(4) if may_turn and has(facings(game), direction)]
    if game.phase == Phase.MOVE:
        player, listed = player_at(game, game.seat), 0
        for place in range(player.held):
            card = player.hand[place]
            if not has(listed, card):
                listed |= only(card)
                for way in range(game.rules.cards[card].ways):
                    legal.append(card_move(card, game.rules.cards[card].way[way]))
    return legal


@kernel
def has_choice(game: MarrakechState) -> bool:
    if game.phase == Phase.LAY:
        across, down = legal_rugs(game, game.seat)
        return count(across) + count(down) > 1
    return len(moves(game)) > 1 if _may_play_a_card(game) else count(facings(game)) > 1


@kernel
def _may_play_a_card(game: MarrakechState) -> bool:
    return game.phase == Phase.MOVE and player_at(game, game.seat).held > 0


ROLL, CARD, RUG, TURN = range(4)
MOVE_KINDS = Moves(
    roll=N_("turns Assam and rolls"), card=N_("plays a card"), rug=N_("lays a rug"), turn=N_("turns Assam")
)


@kernel
def kind_of(game: MarrakechState, move: int) -> int:
    if game.phase == Phase.MOVE:
        return CARD if steps_of(move) else ROLL
    return RUG if game.phase == Phase.LAY else TURN


@kernel
def kinds_offered(game: MarrakechState) -> int:
    if game.phase == Phase.MOVE:
        return only_if(game.rules.may_roll, ROLL) | only_if(_may_play_a_card(game), CARD)
    return only(RUG if game.phase == Phase.LAY else TURN)


@kernel
def uses_card(game: MarrakechState, move: int, card: int) -> bool:
    return kind_of(game, move) == CARD and card_of(move) == card
