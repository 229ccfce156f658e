"""What `learned` knows of a position: the same few numbers for himself, the next player and the rest."""

from balance.games.marrakech.board import INSIDE_RIM, RIM, cell_of, grow, joints
from balance.games.marrakech.pieces import player_at, region_of, rival_cells
from balance.games.marrakech.planner import next_toll, note_next_stops
from balance.games.marrakech.points import SCORE
from balance.games.marrakech.policies import DEAREST
from balance.games.marrakech.rules import score
from balance.games.marrakech.state import LANES, MarrakechState
from balance.kit.bits import apart_from, count, lowest, only
from balance.kit.house import seat_after
from balance.kit.jit import kernel, subroutine


@subroutine
def _regions(game: MarrakechState, cells: int) -> tuple[int, int, int, int]:
    """The largest; the tolls of all their cells, and of those on the rim; and the cells round the largest."""
    largest = tolls = on_rim = 0
    while cells:
        found = region_of(game, only(lowest(cells)))
        tolls, on_rim = tolls + count(found) * count(found), on_rim + count(found) * count(found & RIM)
        largest, cells = (found if count(found) > count(largest) else largest), apart_from(cells, found)
    return count(largest), tolls, on_rim, largest


@kernel
def _least_toll(game: MarrakechState) -> int:
    """Over the die's faces, for the next player, whose stops have been noted."""
    least = DEAREST
    for first in range(0, LANES, 4):
        toll = 0
        for offset in range(4):
            toll += game.plan.toll_before[first + offset]
        least = min(least, toll)
    return least


@subroutine
def features(game: MarrakechState, seat: int) -> tuple[int, ...]:
    me, mine, rivals = player_at(game, seat), player_at(game, seat).cells, rival_cells(game, seat)
    follower, leader, best, total = seat_after(game, game.still_in, seat), seat, -1, 0
    for rival in range(game.players):
        if rival != seat:
            total += score(game, rival)
            if score(game, rival) > best:
                leader, best = rival, score(game, rival)
    theirs, near = player_at(game, leader).cells, grow(grow(grow(cell_of(game.pose))))
    size, tolls, on_rim, largest = _regions(game, mine)
    leaders_size, leaders_tolls, leaders_on_rim, _ = _regions(game, theirs)
    others_size, others_tolls, others_on_rim, _ = _regions(game, apart_from(rivals, theirs))
    note_next_stops(game, follower)
    ways = 0
    for place in range(me.held):
        ways += min(6, game.rules.cards[me.hand[place]].ways)
    return (
        me.rugs_left,
        seat,
        me.coins,
        SCORE.foreseen(game, seat, score(game, seat)) - SCORE.foreseen(game, leader, best),
        score(game, seat) * (game.players - 1) - total,
        score(game, follower) - score(game, seat),
        count(mine),
        size,
        tolls,
        on_rim,
        count(grow(largest) & ~largest),
        count(grow(largest) & mine & ~largest) + count(grow(grow(largest)) & mine & ~largest),
        count(joints(mine)),
        count(mine & RIM),
        count(mine & INSIDE_RIM),
        count(mine & near),
        count(largest & near) * size,
        count(mine & grow(grow(cell_of(game.pose)))),
        next_toll(game, follower, mine, 0),
        next_toll(game, follower, theirs, 0),
        _least_toll(game),
        count(rivals),
        count(rivals & near),
        others_size,
        others_tolls,
        others_on_rim,
        count(theirs),
        leaders_size,
        leaders_tolls,
        leaders_on_rim,
        count(cell_of(game.pose) & RIM),
        ways,
    )
