"""What `learned` knows of a position: the same few numbers for himself, the next player and the rest."""

from balance.games.marrakech.board import INSIDE_RIM, LEFT, RIM, cell_of, grow, joints, turned
from balance.games.marrakech.hooks import largest_region
from balance.games.marrakech.pieces import player_at, rival_cells
from balance.games.marrakech.points import SCORE
from balance.games.marrakech.rules import score, walked
from balance.games.marrakech.state import MarrakechState
from balance.kit.bits import count
from balance.kit.house import seat_after
from balance.kit.jit import kernel, subroutine


@kernel
def _likely_stops(game: MarrakechState, side: int) -> int:
    pose = turned(game.pose, LEFT + side)
    return cell_of(walked(pose, 2)) | cell_of(walked(pose, 3))


@subroutine
def features(game: MarrakechState, seat: int) -> tuple[int, ...]:
    me, mine, rivals = player_at(game, seat), player_at(game, seat).cells, rival_cells(game, seat)
    follower, leader, best, their_joints = seat_after(game, game.still_in, seat), seat, -1, 0
    for rival in range(game.players):
        if rival != seat:
            their_joints += count(joints(player_at(game, rival).cells))
            if score(game, rival) > best:
                leader, best = rival, score(game, rival)
    theirs, near = player_at(game, leader).cells, grow(grow(grow(cell_of(game.pose))))
    left, ahead, right = _likely_stops(game, 0), _likely_stops(game, 1), _likely_stops(game, 2)
    charging, largest = rival_cells(game, follower), largest_region(game, seat)
    escapes = (left & charging == 0) + (ahead & charging == 0) + (right & charging == 0)
    ways = 0
    for place in range(me.held):
        ways += min(6, game.rules.cards[me.hand[place]].ways)
    return (
        me.rugs_left,
        seat,
        me.coins,
        count(mine),
        SCORE.foreseen(game, seat, score(game, seat)) - SCORE.foreseen(game, leader, best),
        largest,
        count(joints(mine)),
        count(mine & RIM),
        count(mine & INSIDE_RIM),
        count(mine & near),
        count(mine & (left | ahead | right)) * largest,
        escapes,
        count(rivals),
        their_joints,
        count(rivals & RIM),
        count(rivals & near),
        count(theirs),
        count(joints(theirs)),
        largest_region(game, leader),
        player_at(game, leader).coins,
        count(player_at(game, follower).cells),
        count(cell_of(game.pose) & RIM),
        ways,
    )
