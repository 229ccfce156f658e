"""What `learned` knows of a position: its own hand and route, and how many cards its rivals hold."""

from balance.games.china.cards import LOCATIONS, NEW_KINDS, Kind
from balance.games.china.hands import (
    copies_among,
    fewest_cards,
    location_provinces,
    player_at,
    province_under,
    rivals_of,
)
from balance.games.china.packing import Way
from balance.games.china.planner import LONGEST_ROUTE
from balance.games.china.routes import nearest, route_time, tickets_of
from balance.games.china.rules import COMPANION_KINDS, NEEDS_PARTNER, holds_last_card, with_a_partner
from balance.games.china.state import ChinaState
from balance.kit.bits import count, has
from balance.kit.house import seat_after
from balance.kit.jit import subroutine


@subroutine
def features(game: ChinaState, seat: int) -> tuple[int, ...]:
    me, rivals = player_at(game, seat), rivals_of(game, seat)
    wanted, here, fewest = location_provinces(me), province_under(game, me), min(30, fewest_cards(game, rivals))
    their_cards = their_skips = leaders_skips = dangers = 0
    for rival in range(game.players):
        if has(rivals, rival):
            other = player_at(game, rival)
            their_cards, their_skips = their_cards + other.cards, their_skips + other.skips
            leaders_skips += other.skips * (other.cards <= fewest + 1)
            dangers += 100 // (1 + other.cards + other.skips) ** 2
    follower = player_at(game, seat_after(game, rivals, seat) if rivals else seat)
    stranded = copies_among(me, NEEDS_PARTNER & ~with_a_partner(me.held))
    route = (
        route_time(game, me.position, wanted, tickets_of(me)) if count(wanted) <= LONGEST_ROUTE else 10 * count(wanted)
    )
    next_stop = here.distance[nearest(game, me.position, wanted)] + 0 if wanted else 0
    can_go_out = int(me.cards > 0 and holds_last_card(me))
    return (
        me.cards,
        count(wanted),
        route,
        100 // (1 + me.cards) ** 2,
        can_go_out,
        next_stop,
        count(wanted & here.reach[Way.WALK]),
        count(wanted & here.reach[Way.STAY]),
        count(here.reach[Way.WALK]),
        copies_among(me, LOCATIONS),
        me.copies[Kind.PLANE] + 0,
        me.copies[Kind.RAIL] + me.copies[Kind.BUS] + me.copies[Kind.CRUISE],
        copies_among(me, COMPANION_KINDS & with_a_partner(me.held)),
        stranded,
        me.copies[Kind.BELT_ROAD] + 0,
        me.copies[Kind.C919] + 0,
        me.copies[Kind.GATE] + 0,
        me.copies[Kind.WALL] + 0,
        me.copies[Kind.QUESTION] + 0,
        me.copies[Kind.QUARANTINE] + 0,
        me.copies[Kind.DELAY] + 0,
        copies_among(me, NEW_KINDS),
        count(me.visited),
        me.skips + 0,
        fewest,
        their_cards,
        their_skips,
        leaders_skips,
        dangers,
        follower.cards,
        follower.skips + 0,
        int(game.seat == seat),
    )
