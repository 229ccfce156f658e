"""The rules of Marrakech, in the order of docs/marrakech.md. Nothing here makes a choice."""

from balance.games.marrakech.board import (
    CENTRE,
    FORWARD,
    LEFT,
    NORTH,
    RIGHT,
    SIDE,
    cell_of,
    region,
    rugs_beside,
    turned,
    walked,
)
from balance.games.marrakech.state import (
    AFTER,
    BEFORE,
    BY_CELLS,
    BY_COINS,
    COLOURS,
    DOWN,
    DREW,
    LAID,
    LAY,
    MOVE,
    PAID,
    PLAYED,
    ROLLED,
    RUG_SHOWN,
    TURN,
    TURNED,
    WALKED,
    WENT_OUT,
    MarrakechState,
    Player,
    card_move,
    card_of,
    direction_of,
    steps_of,
)
from balance.kit.bits import count, has, lowest, nth, rest
from balance.kit.chance import roll, shuffled
from balance.kit.jit import kernel, subroutine
from balance.kit.state import FINISHED, emit, end_turn, next_seat, note_player_out

ANY_FACING = 1 << FORWARD | 1 << LEFT | 1 << RIGHT


@kernel
def player_at(game: MarrakechState, seat: int) -> Player:
    return game.player[seat & 3]  # the mask spares compiled code a test for a negative index


# Set-up


@subroutine
def set_up(game: MarrakechState) -> None:
    game.phase = MOVE
    game.pose = 4 * CENTRE + NORTH
    game.still_in = (1 << game.players) - 1
    game.charging = game.whole_across = game.whole_down = game.tolls = 0
    for colour in range(COLOURS):
        game.colour[colour] = 0
    for seat in range(game.players):
        player = player_at(game, seat)
        player.coins = game.rules.coins[seat]
        player.cells = player.held = 0
        player.rugs_left = game.rules.rugs
        player.next_colour = seat
        if game.players == 2:
            player.first_colour_left = (game.rules.rugs + 1) // 2
            show_next_rug(game, seat)
        if game.rules.uses_cards:
            deal_cards(game, seat)


@subroutine
def show_next_rug(game: MarrakechState, seat: int) -> None:
    """With two players, each has two colours shuffled into one stack, whose top is visible."""
    player = player_at(game, seat)
    is_first_colour = shuffled(game, player.rugs_left) < player.first_colour_left
    player.first_colour_left -= is_first_colour
    player.next_colour = seat if is_first_colour else seat + 2
    emit(game, RUG_SHOWN, seat, player.next_colour)


@subroutine
def deal_cards(game: MarrakechState, seat: int) -> None:
    """Each player shuffles his own set and cuts it to his number of rugs."""
    player = player_at(game, seat)
    player.pile_size, player.draws_left = game.rules.set_size, game.rules.rugs
    for place in range(player.pile_size):
        player.pile[place] = game.rules.card_set[place]
    for _ in range(game.rules.hand):
        draw_card(game, seat)


@subroutine
def draw_card(game: MarrakechState, seat: int) -> None:
    player = player_at(game, seat)
    if player.draws_left > 0:
        emit(game, DREW, seat, take_from_pile(game, player))
        player.draws_left -= 1


@kernel
def take_from_pile(game: MarrakechState, player: Player) -> int:
    place = shuffled(game, player.pile_size)
    card = player.pile[place]
    player.pile_size -= 1
    player.pile[place] = player.pile[player.pile_size]
    player.hand[player.held] = card
    player.held += 1
    return card


# 1. Move


@kernel
def facings(game: MarrakechState) -> int:
    """The directions in which Assam may be turned now, before a roll or at the end of the turn."""
    if game.phase == MOVE:
        return ANY_FACING if game.rules.rotate == BEFORE else 1 << FORWARD
    return ANY_FACING if game.rules.rotate == AFTER else 1 << LEFT | 1 << RIGHT


@kernel
def move_assam(game: MarrakechState, seat: int, move: int) -> None:
    steps = steps_of(move)
    if steps == 0:
        steps = game.rules.die[roll(game, game.rules.faces) & 31]
        emit(game, ROLLED, seat, direction_of(move), steps)
    else:
        play_card(game, seat, move)
    game.pose = walked(turned(game.pose, direction_of(move)), steps)
    game.clock += game.rules.turn_time
    emit(game, WALKED, seat, game.pose >> 2, game.pose & 3)


@subroutine
def play_card(game: MarrakechState, seat: int, move: int) -> None:
    player = player_at(game, seat)
    place = 0
    while player.hand[place] != card_of(move):
        place += 1
    player.held -= 1
    player.hand[place] = player.hand[player.held]
    emit(game, PLAYED, seat, card_of(move), direction_of(move), steps_of(move))
    draw_card(game, seat)


# 2. Pay


@kernel
def rival_cells(game: MarrakechState, seat: int) -> int:
    return game.charging & ~player_at(game, seat).cells


@kernel
def colour_at(game: MarrakechState, cell: int) -> int:
    found = 0
    for colour in range(COLOURS):
        found += colour * (game.colour[colour] & cell != 0)
    return found


@kernel
def owner_of(game: MarrakechState, colour: int) -> int:
    return colour & 1 if game.players == 2 else colour


@kernel
def toll_at(game: MarrakechState, seat: int, cell: int) -> int:
    if cell & rival_cells(game, seat) == 0:
        return 0
    return count(region(cell, game.colour[colour_at(game, cell) & 3]))


@kernel
def pay_toll(game: MarrakechState, seat: int) -> None:
    cell = cell_of(game.pose)
    owed = toll_at(game, seat, cell)
    if owed == 0:
        return
    payer, owner = player_at(game, seat), owner_of(game, colour_at(game, cell))
    paid = min(owed, payer.coins)
    payer.coins -= paid
    player_at(game, owner).coins += paid
    game.tolls += paid
    game.clock += game.rules.toll_time * (paid > 0)
    emit(game, PAID, seat, owner, paid, owed)
    if paid < owed and not game.rules.bankrupt_stays:
        game.still_in &= ~(1 << seat)
        game.charging &= ~payer.cells
        note_player_out(game)
        emit(game, WENT_OUT, seat)


# 3. Lay a rug


@kernel
def legal_rugs(game: MarrakechState, seat: int) -> tuple[int, int]:
    """Beside Assam, across and down, and not on both visible halves of one rug."""
    across, down = rugs_beside(game.pose)
    protected = ~player_at(game, seat).cells if game.rules.cover_own else -1
    return across & ~(game.whole_across & protected), down & ~(game.whole_down & protected)


@kernel
def nth_rug(across: int, down: int, place: int) -> int:
    lies_down = place >= count(across)
    return nth(down if lies_down else across, place - count(across) * lies_down) + DOWN * lies_down


@kernel
def cells_under(rug: int) -> int:
    return (1 | 1 << SIDE if rug >= DOWN else 3) << (rug & DOWN - 1)


@kernel
def lay_rug(game: MarrakechState, seat: int, rug: int) -> None:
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
    player.rugs_left -= 1
    emit(game, LAID, seat, player.next_colour, lowest(cells), lowest(rest(cells)))
    if game.players == 2 and player.rugs_left > 0:
        show_next_rug(game, seat)


# The turn and the end


@kernel
def apply(game: MarrakechState, move: int) -> None:
    seat = game.seat
    if game.phase == MOVE:
        move_assam(game, seat, move)
        pay_toll(game, seat)
        if has(game.still_in, seat):
            game.phase = LAY
            return
    elif game.phase == LAY:
        lay_rug(game, seat, move)
        if game.rules.rotate != BEFORE:
            game.phase = TURN
            return
    else:
        game.pose = turned(game.pose, move)
        emit(game, TURNED, seat, move, game.pose & 3)
    game.seat = next_seat(game.still_in, seat)
    game.phase = MOVE
    # All lay one rug a round, so when the next player has none, nobody has.
    end_turn(game, rest(game.still_in) == 0 or player_at(game, game.seat).rugs_left == 0)


@subroutine
def moves(game: MarrakechState) -> list[int]:
    if game.phase == LAY:
        across, down = legal_rugs(game, game.seat)
        return [nth_rug(across, down, place) for place in range(count(across) + count(down))]
    may_turn = game.phase == TURN or game.rules.may_roll
    legal = [direction for direction in range(4) if may_turn and has(facings(game), direction)]
    if game.phase == MOVE:
        player, listed = player_at(game, game.seat), 0
        for place in range(player.held):
            card = player.hand[place]
            if not has(listed, card):
                listed |= 1 << card
                for way in range(game.rules.cards[card].ways):
                    legal.append(card_move(card, game.rules.cards[card].way[way]))
    return legal


@kernel
def score(game: MarrakechState, seat: int) -> int:
    return player_at(game, seat).coins + count(player_at(game, seat).cells)


@kernel
def standing(game: MarrakechState, seat: int) -> int:
    return score(game, seat) if has(game.still_in, seat) else -1


@kernel
def rank(game: MarrakechState, seat: int) -> int:
    player, tie_break = player_at(game, seat), game.rules.tie_break
    second = player.coins if tie_break == BY_COINS else count(player.cells) if tie_break == BY_CELLS else 0
    return score(game, seat) << 16 | second if has(game.still_in, seat) else -1


@kernel
def outcome(game: MarrakechState) -> int:
    best = winners = 0
    for seat in range(game.players):
        best = max(best, rank(game, seat))
    for seat in range(game.players):
        winners |= (rank(game, seat) == best) << seat
    return winners if game.ending == FINISHED else 0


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
