"""The rules of Marrakech. BGA is Board Game Arena, and ANU the Australian National University's assignment.

Nothing here makes a choice. `rules.x` is the option x, and `&` and `|` are those of sets of cells.
`X.of(game, seat, usual)` is `usual`, unless a user's house rule changes it, and `X.happens` is a moment at which one may act.
"""

from balance.games.marrakech.board import (
    DIRECTIONS,
    EAST,
    FORWARD,
    LEFT,
    MAX_STEPS,
    NORTH,
    RIGHT,
    SIDE,
    SOUTH,
    WEST,
    cell_of,
    cells_under,
    facing_of,
    number_of,
    pose_of,
    rugs_beside,
    rugs_clear_of,
    turned,
    walker,
)
from balance.games.marrakech.cards import PrintedCard
from balance.games.marrakech.pieces import (
    colour_at,
    gain,
    gather_cards,
    lend_card,
    player_at,
    put_rug,
    region_of,
    rival_cells,
    rivals_of,
    take_from_hand,
    take_from_pile,
)
from balance.games.marrakech.points import (
    CHARGED,
    COINS,
    COVERED,
    LAID,
    LANDED,
    MAY_COVER,
    OWNER_GETS,
    PAID,
    RUGS,
    RUGS_LAID,
    SCORE,
    STEPS,
    TOLL,
    WENT_OUT,
)
from balance.games.marrakech.state import MarrakechState, Phase, Rotate, TieBreak, Told, card_of, direction_of, steps_of
from balance.kit.bits import all_below, apart_from, count, has, lowest, only_if, rest, set_of, without
from balance.kit.chance import roll, shuffled
from balance.kit.house import is_cancelled, waits_for_rules
from balance.kit.jit import kernel, subroutine
from balance.kit.state import FINISHED, NEVER, NOBODY, emit, end_turn, has_rules, next_seat, note_player_out

# Set-up

START = pose_of(3, 3, NORTH)  # the facing is assumed
BOX_RUGS = {4: 12, 3: 15, 2: 24}  # for each player; with two, half in each of his colours


@subroutine
def set_up(game: MarrakechState) -> None:
    game.phase, game.pose, game.still_in = Phase.MOVE, START, all_below(game.players)
    game.laying, game.more_rugs = game.still_in, 0
    for seat in range(game.players):
        player = player_at(game, seat)
        player.cells = player.held = 0
        player.coins = game.rules.coins[seat]
        player.rugs_left, player.rugs_to_lay = game.rules.rugs, 1
        player.next_colour = seat
    for seat in range(game.players):
        player = player_at(game, seat)
        player.coins, player.rugs_left = COINS.of(game, seat, player.coins), RUGS.of(game, seat, player.rugs_left)
        if game.players == 2:
            player.first_colour_left = (player.rugs_left + 1) // 2
            show_next_rug(game, seat)
        if game.rules.uses_cards:
            deal_cards(game, seat)
    if game.kit_card_to_lend:
        lend_card(game)


@subroutine
def show_next_rug(game: MarrakechState, seat: int) -> None:
    """With two players, each has two colours shuffled into one stack, whose top is visible."""
    player = player_at(game, seat)
    is_first_colour = shuffled(game, player.rugs_left) < player.first_colour_left
    player.first_colour_left -= is_first_colour
    player.next_colour = seat if is_first_colour else seat + 2
    emit(game, Told.RUG_SHOWN, seat, player.next_colour)


@subroutine
def deal_cards(game: MarrakechState, seat: int) -> None:
    """Each player shuffles his own set and cuts it to his number of rugs."""
    player = player_at(game, seat)
    gather_cards(game, player)
    player.draws_left = player.rugs_left
    for _ in range(game.rules.hand):  # which may be all of them
        draw_card(game, seat)


@subroutine
def draw_card(game: MarrakechState, seat: int) -> None:
    player = player_at(game, seat)
    if player.draws_left > 0:
        emit(game, Told.DREW, seat, take_from_pile(game, player))
        player.draws_left -= 1


# A turn


@kernel
def apply(game: MarrakechState, move: int) -> None:
    seat = game.seat
    if game.phase == Phase.MOVE:
        move_assam(game, seat, move)
        charge_toll(game, seat)
        if not (has_rules(game) and game.phase == Phase.PAY):
            land(game, seat)
    elif game.phase == Phase.LAY:
        lay_rug(game, seat, move)
        if has_rules(game) and game.more_rugs:
            game.more_rugs -= 1
        else:
            after_rugs(game, seat)
    else:
        game.pose = turned(game.pose, move)
        emit(game, Told.TURNED, seat, move, facing_of(game.pose))
        finish_turn(game, seat)


@kernel
def land(game: MarrakechState, seat: int) -> None:
    if has(game.still_in, seat):
        LANDED.happens(game, seat, NOBODY, seat)
        game.phase = Phase.LAY
        if has_rules(game) and may_lay_otherwise(game, seat):
            waits_for_rules(game)
    else:  # one who is out lays no rug, and does not turn Assam
        finish_turn(game, seat)


@kernel
def may_lay_otherwise(game: MarrakechState, seat: int) -> bool:
    """A house rule has changed how many rugs he lays in this turn, or may yet."""
    is_open = PAID.has_rules(game) or LANDED.has_rules(game) or RUGS_LAID.is_changed(game)
    return is_open or player_at(game, seat).rugs_to_lay != 1


@kernel
def carry_on(game: MarrakechState) -> None:
    """Once house rules have had their say on his toll, or on his landing."""
    seat, player = game.seat, player_at(game, game.seat)
    if game.phase == Phase.PAY:
        pay_unless_cancelled(game, seat)
        return
    rugs, player.rugs_to_lay = min(player.rugs_left, RUGS_LAID.of(game, seat, player.rugs_to_lay)), 1
    game.more_rugs = rugs - 1
    if rugs == 0:
        lose_rug(game, seat)


@subroutine
def pay_unless_cancelled(game: MarrakechState, seat: int) -> None:
    if not is_cancelled(game):
        pay_toll(game, seat, game.owed)
    land(game, seat)


@subroutine
def lose_rug(game: MarrakechState, seat: int) -> None:
    """Every turn uses up a rug, so that the game ends and his cards last."""
    game.more_rugs = 0
    emit(game, Told.LOST_RUG, seat)
    use_up_rug(game, seat)
    after_rugs(game, seat)


@kernel
def after_rugs(game: MarrakechState, seat: int) -> None:
    if game.rules.rotate == Rotate.BEFORE:
        finish_turn(game, seat)
    else:
        game.phase = Phase.TURN


@kernel
def finish_turn(game: MarrakechState, seat: int) -> None:
    game.seat, game.phase = next_seat(game.laying or game.still_in, seat), Phase.MOVE
    # House rules act on the last rug too, and then find that nobody has a turn left.
    end_turn(game, one_is_left(game) if has_rules(game) else is_over(game))


# 1. Move

STRAIGHT_ON, TO_A_SIDE = set_of(FORWARD), set_of(LEFT, RIGHT)
_TOP_AND_LEFT_PARTNER = {0: 1, 1: 0, 2: 3, 3: 2, 4: 5, 5: 4}
_BOTTOM_AND_RIGHT_PARTNER = {1: 2, 2: 1, 3: 4, 4: 3, 5: 6, 6: 5}


def step(x: int, y: int, facing: int) -> tuple[int, int, int]:
    """Leaving the board and coming back is one step."""
    dx, dy = ((0, -1), (1, 0), (0, 1), (-1, 0))[facing]
    if 0 <= x + dx < SIDE and 0 <= y + dy < SIDE:
        return x + dx, y + dy, facing
    if (x, y) == (6, 0):
        return x, y, WEST if facing == NORTH else SOUTH
    if (x, y) == (0, 6):
        return x, y, EAST if facing == SOUTH else NORTH
    if facing == NORTH:
        return _TOP_AND_LEFT_PARTNER[x], y, SOUTH
    if facing == SOUTH:
        return _BOTTOM_AND_RIGHT_PARTNER[x], y, NORTH
    if facing == WEST:
        return x, _TOP_AND_LEFT_PARTNER[y], EAST
    return x, _BOTTOM_AND_RIGHT_PARTNER[y], WEST


walked = walker(step)


@kernel
def walked_far(game: MarrakechState, pose: int, steps: int) -> int:
    while STEPS.is_changed(game) and steps > MAX_STEPS:
        pose, steps = walked(pose, MAX_STEPS), steps - MAX_STEPS
    return walked(pose, steps)


@kernel
def facings(game: MarrakechState) -> int:
    """The directions in which Assam may be turned now, before a roll or at the end of the turn."""
    if game.phase == Phase.MOVE:
        return STRAIGHT_ON | TO_A_SIDE if game.rules.rotate == Rotate.BEFORE else STRAIGHT_ON
    return STRAIGHT_ON | TO_A_SIDE if game.rules.rotate == Rotate.AFTER else TO_A_SIDE


def card_set(cards: list[PrintedCard], side: str, rugs: int) -> list[str]:
    """The faces of as many undotted sets as it takes, or of the whole file if it has exactly a card for each rug."""
    undotted = [card for card in cards if not card.blue_dot]
    chosen = cards if rugs == len(cards) else undotted * -(-rugs // len(undotted))
    return sorted(str(getattr(card, side)) for card in chosen)


def ways_to_play(face: str, wild_steps: int) -> list[tuple[int, int]]:
    """Each as a direction from Assam's facing, and a number of steps. A grey face is a number."""
    if face == "any":
        return [(direction, steps) for direction in range(4) for steps in range(1, wild_steps + 1)]
    if face.isdigit():
        return [(direction, int(face)) for direction in (LEFT, FORWARD, RIGHT)]
    return [(DIRECTIONS.index(way.split()[0]), int(way.split()[1])) for way in face.split(" | ")]


@kernel
def move_assam(game: MarrakechState, seat: int, move: int) -> None:
    """He is turned, and then the die is rolled. A card stands in for both."""
    steps = steps_of(move)
    if steps == 0:  # no card: with `die_or_card` he may roll, and keeps his cards
        steps = game.rules.die[roll(game, game.rules.faces)]
        emit(game, Told.ROLLED, seat, direction_of(move), steps)
    else:
        play_card(game, seat, move)
    game.pose = walked_far(game, turned(game.pose, direction_of(move)), STEPS.of(game, seat, steps, NOBODY, steps))
    game.clock += game.rules.turn_time
    emit(game, Told.WALKED, seat, number_of(game.pose), facing_of(game.pose))


@subroutine
def play_card(game: MarrakechState, seat: int, move: int) -> None:
    take_from_hand(player_at(game, seat), card_of(move))
    emit(game, Told.PLAYED, seat, card_of(move), direction_of(move), steps_of(move))
    draw_card(game, seat)


# 2. Pay


@kernel
def owner_at(game: MarrakechState, cell: int) -> int:
    colour = colour_at(game, cell)
    return colour % 2 if game.players == 2 else colour


@kernel
def is_charged(game: MarrakechState, seat: int, cell: int) -> bool:
    """On a colour of a rival who is still in. Partners charge nothing."""
    return cell & rival_cells(game, seat) != 0


@kernel
def charge_toll(game: MarrakechState, seat: int) -> None:
    """A coin for each cell of the edge-connected region."""
    cell = cell_of(game.pose)
    if not is_charged(game, seat, cell):
        return
    owed = TOLL.of(game, seat, count(region_of(game, cell)), owner_at(game, cell))
    if CHARGED.has_rules(game) and owed > 0 and waits_for_rules(game):
        game.phase, game.owed = Phase.PAY, owed
        CHARGED.happens(game, seat, owner_at(game, cell), owed)
    else:
        pay_toll(game, seat, owed)


@kernel
def pay_toll(game: MarrakechState, seat: int, owed: int) -> None:
    """Paying down to exactly 0 keeps him in (BGA, ANU)."""
    payer, owner = player_at(game, seat), owner_at(game, cell_of(game.pose))
    paid = min(owed, payer.coins)
    payer.coins -= paid
    player_at(game, owner).coins += paid
    game.tolls += paid
    game.clock += game.rules.toll_time * (paid > 0)
    kept = OWNER_GETS.of(game, seat, paid, owner) if paid > 0 else 0
    if kept < paid:
        player_at(game, owner).coins -= paid - kept
        emit(game, Told.PAID_BANK, seat, owner, kept, paid)
    else:
        emit(game, Told.PAID, seat, owner, paid, owed)
    if kept > paid:
        gain(game, owner, kept - paid)
    if paid > 0:
        PAID.happens(game, seat, owner, paid)
    if paid < owed and not game.rules.bankrupt_stays:
        go_out(game, seat)


@kernel
def go_out(game: MarrakechState, seat: int) -> None:
    """His rugs stay, but charge nothing."""
    game.still_in, game.laying = without(game.still_in, seat), without(game.laying, seat)
    game.charging = apart_from(game.charging, player_at(game, seat).cells)
    note_player_out(game)
    emit(game, Told.WENT_OUT, seat)
    WENT_OUT.happens(game, NOBODY, seat)


# 3. Lay a rug


@kernel
def legal_rugs(game: MarrakechState, seat: int) -> tuple[int, int]:
    """Across and down. It shares an edge with Assam's cell, is not under him, and not on both halves of one rug."""
    across, down = rugs_beside(game.pose)
    his_own = player_at(game, seat).cells if game.rules.cover_own else 0  # BGA
    across = apart_from(across, apart_from(game.whole_across, his_own))
    down = apart_from(down, apart_from(game.whole_down, his_own))
    return _spare_rivals(game, seat, across, down) if MAY_COVER.is_changed(game) else (across, down)


@subroutine
def _spare_rivals(game: MarrakechState, seat: int, across: int, down: int) -> tuple[int, int]:
    """A house rule that protects a rival's cells gives way if no rug could be laid."""
    protected = 0
    for rival in range(game.players):
        if has(rivals_of(game, seat), rival) and not MAY_COVER.of(game, seat, 1, rival):
            protected |= player_at(game, rival).cells
    clear_across, clear_down = rugs_clear_of(protected, across, down)
    return (clear_across, clear_down) if clear_across | clear_down else (across, down)


@kernel
def lay_rug(game: MarrakechState, seat: int, rug: int) -> None:
    covered = cells_under(rug) & rival_cells(game, seat) if COVERED.has_rules(game) else 0
    while covered:  # no two are of one rug
        COVERED.happens(game, seat, owner_at(game, covered & -covered))
        covered = rest(covered)
    put_rug(game, seat, rug)
    LAID.happens(game, seat)
    use_up_rug(game, seat)


@kernel
def use_up_rug(game: MarrakechState, seat: int) -> None:
    player = player_at(game, seat)
    player.rugs_left -= 1
    if player.rugs_left == 0:
        game.laying = without(game.laying, seat)
    if game.players == 2 and player.rugs_left > 0:
        show_next_rug(game, seat)


# The end


@kernel
def one_is_left(game: MarrakechState) -> bool:
    """Or, once someone is out, only one team."""
    if game.kit_seats_have_partners and count(game.still_in) < game.players:
        return rivals_of(game, lowest(game.still_in)) == 0
    return count(game.still_in) == 1


@kernel
def is_over(game: MarrakechState) -> bool:
    """One player is left (BGA), or everyone still in has laid all his rugs."""
    return one_is_left(game) or game.laying == 0


@kernel
def score(game: MarrakechState, seat: int) -> int:
    return player_at(game, seat).coins + count(player_at(game, seat).cells)


@kernel
def final_score(game: MarrakechState, seat: int) -> int:
    return SCORE.of(game, seat, score(game, seat))


@kernel
def standing(game: MarrakechState, seat: int) -> int:
    return score(game, seat) if has(game.still_in, seat) else -1


@kernel
def tie_break(game: MarrakechState, seat: int) -> int:
    """The most coins (BGA, ANU)."""
    if game.rules.tie_break == TieBreak.COINS:
        return player_at(game, seat).coins
    return count(player_at(game, seat).cells) if game.rules.tie_break == TieBreak.CELLS else 0


@kernel
def winners(game: MarrakechState) -> int:
    """The highest score, of those still in. A tie that remains is shared."""
    best, found = (-NEVER, 0), 0
    for seat in range(game.players):
        if has(game.still_in, seat) and game.ending == FINISHED:
            rank = (final_score(game, seat), tie_break(game, seat))
            if rank > best:
                best, found = rank, 0
            found |= only_if(rank == best, seat)
    return found
