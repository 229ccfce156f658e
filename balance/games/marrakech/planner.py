"""The `planner` and `pile_on` policies. They roll as `greedy` does, and differ in their rugs and cards."""

from balance.games.marrakech.board import BOARD, DOWN, INSIDE_RIM, LEFT, RIM, SIDE, cell_of, grow, joints, turned
from balance.games.marrakech.pieces import player_at, rival_cells, rivals_of, side_cells
from balance.games.marrakech.points import TOLL
from balance.games.marrakech.policies import (
    DEAREST,
    add_up_die_tolls,
    any_rug,
    choose_greedy,
    flood_regions,
    foreseen_toll,
    four_distances,
    least_facing,
    most_valuable,
    stop_after,
    toll_at,
)
from balance.games.marrakech.rules import legal_rugs, score, walked_far
from balance.games.marrakech.state import LANES, SEATS, MarrakechState, Phase, card_move
from balance.kit.bits import count, has, lowest, only_if, rest
from balance.kit.chance import pick, pick_member
from balance.kit.house import seat_after
from balance.kit.jit import kernel, subroutine

# What a rug is worth. For each cell that it covers:
NOT_MINE, A_RIVALS, THE_LEADERS = 60, 8, 16
# For rounds to come, fading over the last few: each cell of its region, cutting the leader's, and lying on the
# rim, where Assam often stops and rugs are seldom covered.
REGION_CELL, LEADERS_JOINT, ON_RIM, ON_INSIDE_RIM = 10, 10, 16, -6
FADING_ROUNDS = 7
SHORTLIST_WITHIN = 40  # of the best so far, for a rug to be worth looking ahead from
NEXT_TOLL = 40  # for each coin that the next player can be expected to pay him

# What a card costs: each coin of toll, each way (up to six) that it could be played later, and what it stops near.
COIN, SPENT_WAY, NEAR_RIVALS, NEAR_MINE = 30, 6, -2, -2

FIRST_DOWN = LANES // 2  # the lanes before it are for the rugs that lie across


@subroutine
def as_greedy(game: MarrakechState) -> int:
    return choose_greedy(game)


@kernel
def rival_by_score(game: MarrakechState, seat: int, sign: int) -> int:
    """The rival still in who has the highest score, or with sign -1 the lowest. A tie is drawn by lot."""
    best, tied = -DEAREST, 0
    for rival in range(SEATS):
        if has(rivals_of(game, seat), rival):
            level = sign * score(game, rival)
            best, tied = max(best, level), (0 if level > best else tied) | only_if(level >= best, rival)
    return pick_member(game, tied) if tied else seat


@subroutine
def choose_pile_on(game: MarrakechState) -> int:
    """A cell of the weakest rival is worth 2, the leader's and his own 0, and any other 1."""
    if game.phase != Phase.LAY:
        return as_greedy(game)
    seat = game.seat
    weakest = game.player[rival_by_score(game, seat, -1)].cells
    spared = game.player[rival_by_score(game, seat, 1)].cells | side_cells(game, seat)
    across, down = legal_rugs(game, seat)
    across, down = most_valuable(across, down, weakest, weakest | ~spared)
    return any_rug(game, across, down)


@subroutine
def choose_planner(game: MarrakechState) -> int:
    if game.phase == Phase.LAY:
        return best_rug(game, game.seat)
    if game.phase == Phase.MOVE and game.rules.uses_cards:
        return best_card_or_roll(game, game.seat)
    return as_greedy(game)


@kernel
def best_rug(game: MarrakechState, seat: int) -> int:
    player, plan = player_at(game, seat), game.plan
    list_rugs_and_regions(game, seat)
    mine, rivals = side_cells(game, seat), rival_cells(game, seat)
    leader = player_at(game, rival_by_score(game, seat, 1)).cells
    leaders_joints, rounds, best = joints(leader), min(player.rugs_left, FADING_ROUNDS), 0
    for lane in range(LANES):
        cells, plan.region[lane] = plan.rug[lane], plan.rug[lane] | game.flood[lane]
        now = NOT_MINE * count(cells & ~mine) + A_RIVALS * count(cells & rivals) + THE_LEADERS * count(cells & leader)
        later = REGION_CELL * count(plan.region[lane]) + LEADERS_JOINT * count(cells & leaders_joints)
        later += ON_RIM * count(cells & RIM) + ON_INSIDE_RIM * count(cells & INSIDE_RIM)
        plan.worth[lane] = DEAREST * (cells != 0) + now * FADING_ROUNDS + later * rounds
        best = max(best, plan.worth[lane] << 4 | lane)
    shortlist = 0
    for lane in range(LANES):
        shortlist |= (plan.worth[lane] > (best >> 4) - SHORTLIST_WITHIN * FADING_ROUNDS) << lane
    if rest(shortlist) and not game.rules.uses_cards:  # with cards, the next player steps round any region
        follower = seat_after(game, rivals_of(game, seat) or game.still_in, seat)
        note_next_stops(game, follower)
        while shortlist:
            lane, shortlist = lowest(shortlist) & 15, rest(shortlist)
            toll = NEXT_TOLL * FADING_ROUNDS * next_toll(game, follower, mine, plan.region[lane])
            best = max(best, (plan.worth[lane] * game.rules.faces + toll) << 4 | lane)
    return lowest(plan.rug[best & 15]) + DOWN * (best & 15 >= FIRST_DOWN)


@kernel
def note_next_stops(game: MarrakechState, follower: int) -> None:
    """Where the die's four likeliest distances may take the next player, and his toll there over those faces."""
    plan, charging, distances = game.plan, rival_cells(game, follower), four_distances(game, follower, 0)
    for side in range(3):
        for offset in range(4):
            stop = cell_of(walked_far(game, turned(game.pose, LEFT + side), distances[offset]))
            plan.stop[4 * side + offset] = stop * (game.player[follower].rugs_left > 0)
            game.flood[4 * side + offset] = stop & charging
    flood_regions(game)
    for lane in range(LANES):
        toll = foreseen_toll(game, follower, count(game.flood[lane]), game.flood[lane])
        plan.toll_before[lane] = game.rules.faces_showing[lane & 3] * toll


@kernel
def list_rugs_and_regions(game: MarrakechState, seat: int) -> None:
    """Put the cells of each legal rug in a lane, and in `flood` the regions that it would join."""
    across, down = legal_rugs(game, seat)
    for lane in range(FIRST_DOWN):
        game.plan.rug[lane] = (across & -across) * (1 | 1 << 1)
        game.plan.rug[FIRST_DOWN + lane] = (down & -down) * (1 | 1 << SIDE)
        across, down = rest(across), rest(down)
    colour = game.colour[player_at(game, seat).next_colour & 3]
    for lane in range(LANES):
        game.flood[lane] = grow(game.plan.rug[lane] & BOARD) & colour
    flood_regions(game)


@kernel
def next_toll(game: MarrakechState, follower: int, mine: int, region: int) -> int:
    """With this region, what the next player pays him, over the die's faces, if he turns the cheapest way."""
    least, income, size = DEAREST, 0, count(region)
    if TOLL.is_changed(game):
        size = TOLL.foreseen(game, follower, size, game.seat)
    for side in range(3):
        toll = to_me = 0
        for offset in range(4):
            stop, before = game.plan.stop[4 * side + offset], game.plan.toll_before[4 * side + offset]
            owed = game.rules.faces_showing[offset] * size if stop & region else before
            toll += owed
            to_me += owed * (stop & (region | mine) != 0)
        income, least = (to_me if toll < least else income), min(least, toll)
    return income


@subroutine
def best_card_or_roll(game: MarrakechState, seat: int) -> int:
    player, rivals = game.player[seat], rival_cells(game, seat)
    best, least, tied = 0, DEAREST, 0
    if game.rules.may_roll:
        add_up_die_tolls(game, seat, rivals)
        best = least_facing(game, 1)
        least = COIN * game.cost[best] // game.rules.faces
    for place in range(player.held):
        card = game.rules.cards[player.hand[place]]
        for index in range(card.ways):
            way = card.way[index]
            stop = stop_after(game, seat, way)
            near = grow(grow(stop)) & ~stop
            cost = COIN * toll_at(game, seat, stop) + SPENT_WAY * min(card.ways, 6)
            cost += NEAR_RIVALS * min(count(near & rivals), 6) + NEAR_MINE * count(near & player.cells)
            if cost < least:
                best, least, tied = card_move(player.hand[place], way), cost, 1
            elif cost == least and tied:  # by lot, or the order in which the cards were dealt would decide
                tied += 1
                if pick(game, tied) == 0:
                    best = card_move(player.hand[place], way)
    return best
