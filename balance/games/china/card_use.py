"""Which cards a move plays. One that is given away, thrown away or laid as the last card is not played."""

from balance.games.china.cards import Kind
from balance.games.china.hands import player_at
from balance.games.china.packing import Action, action_of, bundle_of, copies_in, kind_in, transport_for, way_of
from balance.games.china.rules import blockers_of
from balance.games.china.state import ChinaState
from balance.kit.bits import has
from balance.kit.jit import kernel


@kernel
def uses_card(game: ChinaState, move: int, card: int) -> bool:
    action = action_of(move)
    if action == Action.REACT:
        applies = player_at(game, game.reactor).held & blockers_of(game, game.play)
        return card == (Kind.DELAY if has(applies, Kind.DELAY) else Kind.QUARANTINE)
    if action > Action.SHIP:
        return action == Action.ACT and kind_in(move) == card
    if card <= Kind.PLACE:
        return copies_in(bundle_of(move), card) > 0
    return kind_in(move) == card or transport_for(way_of(move)) == card
