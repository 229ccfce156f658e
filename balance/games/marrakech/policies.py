"""The two baseline policies, exactly as docs/policies.md defines them."""

from balance.games.marrakech.board import LEFT, SIDE, cell_of, nth_rug, spread_far, turned
from balance.games.marrakech.pieces import like_colours, region_of, rival_cells, side_cells
from balance.games.marrakech.points import STEPS, TOLL
from balance.games.marrakech.rules import facings, is_charged, legal_rugs, owner_at, walked_far
from balance.games.marrakech.state import LANES, MarrakechState, Phase, card_move, direction_of, steps_of
from balance.kit.bits import count, has, lowest, nth, only_if, rest
from balance.kit.chance import pick, pick_member
from balance.kit.house import seat_after
from balance.kit.jit import kernel, subroutine
from balance.kit.state import NOBODY, has_rules

DEAREST = 1 << 40


@kernel
def foreseen_toll(game: MarrakechState, payer: int, cells: int, owner_of: int) -> int:
    """For a region of so many cells, of which `owner_of` has some, as house rules would set it."""
    return TOLL.foreseen(game, payer, cells, owner_at(game, owner_of)) if TOLL.is_changed(game) and cells else cells


@kernel
def toll_at(game: MarrakechState, seat: int, cell: int) -> int:
    return foreseen_toll(game, seat, count(region_of(game, cell)), cell) if is_charged(game, seat, cell) else 0


@kernel
def foreseen_steps(game: MarrakechState, seat: int, steps: int) -> int:
    return STEPS.foreseen(game, seat, steps, NOBODY, steps) if STEPS.is_changed(game) and steps else steps


@kernel
def four_distances(game: MarrakechState, seat: int, first: int) -> tuple[int, int, int, int]:
    distance = game.rules.distance
    return (
        foreseen_steps(game, seat, distance[first]),
        foreseen_steps(game, seat, distance[first + 1]),
        foreseen_steps(game, seat, distance[first + 2]),
        foreseen_steps(game, seat, distance[first + 3]),
    )


@kernel
def stop_after(game: MarrakechState, seat: int, way: int) -> int:
    steps = foreseen_steps(game, seat, steps_of(way))
    return cell_of(walked_far(game, turned(game.pose, direction_of(way)), steps))


@kernel
def choose_random(game: MarrakechState) -> int:
    if game.phase == Phase.LAY:
        across, down = legal_rugs(game, game.seat)
        return any_rug(game, across, down)
    if game.phase == Phase.MOVE and game.rules.uses_cards:
        return any_card_or_roll(game)
    return pick_member(game, facings(game))


@kernel
def any_rug(game: MarrakechState, across: int, down: int) -> int:
    return nth_rug(across, down, pick(game, count(across) + count(down)))


@subroutine
def any_card_or_roll(game: MarrakechState) -> int:
    player = game.player[game.seat]
    choices = count(facings(game)) * game.rules.may_roll
    for place in range(player.held):
        choices += game.rules.cards[player.hand[place]].ways
    choice = pick(game, choices)
    for place in range(player.held):
        card = game.rules.cards[player.hand[place]]
        if choice < card.ways:
            return card_move(player.hand[place], card.way[choice])
        choice -= card.ways
    return nth(facings(game), choice)


@kernel
def choose_greedy(game: MarrakechState) -> int:
    seat = game.seat
    if game.phase == Phase.LAY:
        return most_valuable_rug(game, seat)
    if game.phase == Phase.MOVE and game.rules.uses_cards:
        return cheapest_card_or_roll(game, seat)
    # Before a roll he wants the least toll from rivals; for the next player, the most from himself.
    before_roll = game.phase == Phase.MOVE
    payer = seat if before_roll or not has_rules(game) else seat_after(game, game.laying, seat)
    his = side_cells(game, seat) & game.charging
    add_up_die_tolls(game, payer, rival_cells(game, seat) if before_roll else his)
    return least_facing(game, 1 if before_roll else -1)


@kernel
def least_facing(game: MarrakechState, sign: int) -> int:
    allowed, least, tied = facings(game), DEAREST, 0
    for direction in range(4):
        least = min(least, sign * game.cost[direction] if has(allowed, direction) else DEAREST)
    for direction in range(4):
        tied |= (sign * game.cost[direction] == least) << direction
    return pick_member(game, tied & allowed)


@kernel
def add_up_die_tolls(game: MarrakechState, payer: int, charging: int) -> None:
    """Put in `cost[direction]` the toll on these cells, summed over the die's faces, for left, ahead and right."""
    for direction in range(4):
        game.cost[direction] = 0
    for first in range(0, game.rules.distances, 4):
        distances = four_distances(game, payer, first)
        for side in range(3):
            start = turned(game.pose, LEFT + side)
            for offset in range(4):
                game.flood[4 * side + offset] = cell_of(walked_far(game, start, distances[offset])) & charging
        flood_regions(game)
        for side in range(3):
            for offset in range(4):
                cells = count(game.flood[4 * side + offset])
                game.cost[(LEFT + side) & 3] += game.rules.faces_showing[first + offset] * cells
        if TOLL.is_changed(game):
            _change_die_tolls(game, payer, first)


@subroutine
def _change_die_tolls(game: MarrakechState, payer: int, first: int) -> None:
    """Add what house rules make of each toll in `flood`."""
    charged = 0
    for stop in range(LANES):
        charged |= only_if(game.flood[stop] != 0, stop)
    in_force = TOLL.in_force(game, payer) if charged else 0
    while charged and in_force:
        stop, charged = lowest(charged) & 15, rest(charged)
        cells = count(game.flood[stop])
        toll = TOLL.foreseen(game, payer, cells, owner_at(game, game.flood[stop]), in_force)
        game.cost[(LEFT + (stop >> 2)) & 3] += game.rules.faces_showing[first + (stop & 3)] * (toll - cells)


@kernel
def flood_regions(game: MarrakechState) -> None:
    """Grow each of `flood` into its regions, all in step, which the compiler does in vector registers."""
    links, any_added = like_colours(game), 1
    while any_added:
        any_added = 0
        for lane in range(LANES):
            game.flood[lane], added = spread_far(game.flood[lane], links)
            any_added |= added


@subroutine
def cheapest_card_or_roll(game: MarrakechState, seat: int) -> int:
    player = game.player[seat]
    best, least, tied = 0, DEAREST, 0
    if game.rules.may_roll:
        add_up_die_tolls(game, seat, rival_cells(game, seat))
        best = least_facing(game, 1)
        least = game.cost[best]
        for direction in range(4):
            tied += has(facings(game), direction) and game.cost[direction] == least
    for place in range(player.held):
        card = game.rules.cards[player.hand[place]]
        for index in range(card.ways):
            way = card.way[index]
            stop = stop_after(game, seat, way)
            toll = toll_at(game, seat, stop) * game.rules.faces  # in the die's units
            if toll < least:
                least, tied = toll, 0
            if toll == least:
                tied += 1
                if pick(game, tied) == 0:
                    best = card_move(player.hand[place], way)
    return best


@kernel
def most_valuable_rug(game: MarrakechState, seat: int) -> int:
    """A cell of a rival still in is worth 2, his own or a partner's 0, and any other 1."""
    across, down = legal_rugs(game, seat)
    across, down = most_valuable(across, down, rival_cells(game, seat), ~side_cells(game, seat))
    return any_rug(game, across, down)


@kernel
def most_valuable(across: int, down: int, worth_two: int, worth_one_or_two: int) -> tuple[int, int]:
    for points in range(1, 5):
        better_across = across & worth_at_least(points, worth_two, worth_one_or_two, 1)
        better_down = down & worth_at_least(points, worth_two, worth_one_or_two, SIDE)
        if better_across | better_down:
            across, down = better_across, better_down
    return across, down


@kernel
def worth_at_least(points: int, two: int, one_or_two: int, other_half: int) -> int:
    if points == 1:
        return one_or_two | one_or_two >> other_half
    if points == 2:
        return two | two >> other_half | one_or_two & one_or_two >> other_half
    if points == 3:
        return two & one_or_two >> other_half | one_or_two & two >> other_half
    return two & two >> other_half
