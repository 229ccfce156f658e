"""Where the rugs and the cards lie, and moving them."""

from balance.games.marrakech.board import DOWN, SIDE, Links, cells_under, links_within, spread_far
from balance.games.marrakech.state import COLOURS, MarrakechState, Player, Told
from balance.kit.bits import apart_from, lowest, only, rest
from balance.kit.chance import shuffled
from balance.kit.jit import aside, kernel, subroutine
from balance.kit.state import are_partners, emit, focal_seat, has_rules
from balance.kit.streams import below, mix


@kernel
def player_at(game: MarrakechState, seat: int) -> Player:
    return game.player[seat & 3]  # the mask spares compiled code a test for a negative index


@kernel
def side_cells(game: MarrakechState, seat: int) -> int:
    """His own, and his partners'."""
    cells = player_at(game, seat).cells
    return cells | _partners_cells(game, seat) if game.kit_seats_have_partners else cells


@aside
def _partners_cells(game: MarrakechState, seat: int) -> int:
    cells = 0
    for other in range(game.players):
        cells |= player_at(game, other).cells if are_partners(game, seat, other) else 0
    return cells


@kernel
def rivals_of(game: MarrakechState, seat: int) -> int:
    return apart_from(game.still_in, only(seat) | game.kit_seat_partners[seat & 3])


@kernel
def rival_cells(game: MarrakechState, seat: int) -> int:
    return game.charging & ~side_cells(game, seat)


@kernel
def covered_cells(game: MarrakechState) -> int:
    return game.colour[0] | game.colour[1] | game.colour[2] | game.colour[3]


@kernel
def colour_at(game: MarrakechState, cell: int) -> int:
    found = 0
    for colour in range(COLOURS):
        found += colour * (game.colour[colour] & cell != 0)
    return found


@kernel
def like_colours(game: MarrakechState) -> Links:
    """Two cells are linked if they share an edge and show one colour."""
    across = down = 0
    for colour in range(COLOURS):
        links = links_within(game.colour[colour])
        across, down = across | links[0], down | links[1]
    return across, down


@kernel
def region_of(game: MarrakechState, cell: int) -> int:
    links, cells, added = like_colours(game), cell, cell
    while added:
        cells, added = spread_far(cells, links)
    return cells


@kernel
def put_rug(game: MarrakechState, seat: int, rug: int) -> None:
    player, cells = player_at(game, seat), cells_under(rug)
    for other in range(COLOURS):
        game.colour[other] &= ~cells
        game.player[other].cells &= ~cells
    game.colour[player.next_colour & 3] |= cells
    player.cells |= cells
    game.charging |= cells
    first_cell, lies_down = cells & -cells, rug >= DOWN
    game.whole_across = game.whole_across & ~(cells | cells >> 1) | first_cell * (not lies_down)
    game.whole_down = game.whole_down & ~(cells | cells >> SIDE) | first_cell * lies_down
    emit(game, Told.LAID, seat, player.next_colour, lowest(cells), lowest(rest(cells)))


@kernel
def gain(game: MarrakechState, seat: int, coins: int) -> None:
    """From the bank, or to it as far as he has them."""
    player = player_at(game, seat)
    coins = max(coins, -player.coins)
    player.coins += coins
    emit(game, Told.LOST_COINS if coins < 0 else Told.GAINED, seat, coins)


@kernel
def gather_cards(game: MarrakechState, player: Player) -> None:
    """The set that `card_set` gives for his number of rugs."""
    rules, rugs = game.rules, player.rugs_left
    if not has_rules(game) or rugs == rules.rugs:
        player.pile_size = rules.set_size
        for place in range(player.pile_size):
            player.pile[place] = rules.card_set[place]
        return
    is_whole_file = rugs == rules.file_size
    player.pile_size = rugs if is_whole_file else -(-rugs // rules.undotted_size) * rules.undotted_size
    for place in range(player.pile_size):
        player.pile[place] = rules.file_set[place] if is_whole_file else rules.undotted_set[place % rules.undotted_size]


@kernel
def take_from_pile(game: MarrakechState, player: Player) -> int:
    place = shuffled(game, player.pile_size)
    card = player.pile[place]
    player.pile_size -= 1
    player.pile[place] = player.pile[player.pile_size]
    player.hand[player.held] = card
    player.held += 1
    return card


@aside
def lend_card(game: MarrakechState) -> None:
    """His first card changes places with any of his set that has this face, for the study of what each is worth."""
    player, card = player_at(game, focal_seat(game)), game.kit_card_to_lend - 1
    in_hand = len([place for place in range(player.held) if player.hand[place] == card])
    in_pile = [place for place in range(player.pile_size) if player.pile[place] == card]
    game.kit_card_was_lent = player.held > 0 and in_hand + len(in_pile) > 0
    copy = below(mix(game.shuffle_stream, 1), max(1, in_hand + len(in_pile)))
    if game.kit_card_was_lent and copy < len(in_pile):
        player.hand[0], player.pile[in_pile[copy]] = card, player.hand[0]


@kernel
def take_from_hand(player: Player, card: int) -> None:
    place = 0
    while player.hand[place] != card:
        place += 1
    player.held -= 1
    player.hand[place] = player.hand[player.held]


@subroutine
def redeal(game: MarrakechState, seat: int) -> None:
    """Rivals' hands go back among their unplayed cards and are dealt again. The stacks are in no order anyway."""
    if not game.rules.uses_cards:
        return
    for other in range(game.players):
        player = game.player[other]
        held = player.held if other != seat else 0
        for place in range(held):
            player.pile[player.pile_size + place] = player.hand[place]
        player.pile_size += held
        player.held -= held
        sort_pile(player)
        for _ in range(held):
            take_from_pile(game, player)


@kernel
def sort_pile(player: Player) -> None:
    """So that nothing is left of how the cards really lay."""
    for end in range(1, player.pile_size):
        card, place = player.pile[end], end
        while place > 0 and player.pile[place - 1] > card:
            player.pile[place] = player.pile[place - 1]
            place -= 1
        player.pile[place] = card
