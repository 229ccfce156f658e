"""A planner's estimate of the time that a tour of provinces loses, in tenths of a turn."""

from balance.games.china.cards import Kind
from balance.games.china.packing import Way, way_by
from balance.games.china.state import ChinaState, Player
from balance.kit.bits import lowest
from balance.kit.jit import kernel, subroutine

FIRST_ROLL, EACH_STEP = 6, 6
UNUSED_TRANSPORT = 8  # it will take a turn of its own
_PLANE_LAST = (Kind.BUS, Kind.CRUISE, Kind.RAIL, Kind.PLANE)


@kernel
def ticket(transport: int) -> int:
    """Tickets are a count of each kind of transport card, a byte each, in one int."""
    return 1 << 8 * (transport - Kind.PLANE)


@kernel
def tickets_of(player: Player) -> int:
    tickets = 0
    for transport in range(Kind.PLANE, Kind.CRUISE + 1):
        tickets += min(player.copies[transport], 63) * ticket(transport)
    return tickets


@kernel
def rolling_time(distance: int) -> int:
    """To get beside a province, since the last step is walked with its card."""
    return 0 if distance <= 1 else FIRST_ROLL + EACH_STEP * (distance - 1)


@kernel
def nearest(game: ChinaState, here: int, provinces: int) -> int:
    within, steps = game.rules.provinces[here & 63].within, 0
    while within[steps & 63] & provinces == 0:
        steps += 1
    return lowest(within[steps & 63] & provinces)


@subroutine
def route_time(game: ChinaState, here: int, wanted: int, tickets: int) -> int:
    """He walks where he can, else rides with the least useful card that serves, else rolls to the nearest."""
    time = 0
    while wanted:
        province = game.rules.provinces[here & 63]
        if province.reach[Way.WALK] & wanted:
            here = lowest(province.reach[Way.WALK] & wanted)
        else:
            here = nearest(game, here, wanted)
            delay = rolling_time(province.distance[here & 63])
            for transport in _PLANE_LAST:
                served = province.reach[way_by(transport)] & wanted
                if delay and served and tickets & 0xFF * ticket(transport):
                    here, delay, tickets = lowest(served), 0, tickets - ticket(transport)
            time += delay
        wanted &= ~(1 << here)
    return time + UNUSED_TRANSPORT * (tickets * 0x01010101 >> 24 & 0xFF)
