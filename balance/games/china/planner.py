"""The `planner` policy. It sees its own hand, and of its rivals only how many cards they hold."""

from balance.games.china.cards import EVERY_KIND, LOCATIONS, Kind
from balance.games.china.hands import (
    copies_among,
    fewest_cards,
    location_provinces,
    player_at,
    province_under,
    rivals_of,
)
from balance.games.china.packing import (
    RIDE,
    WAYS,
    Action,
    Way,
    card_of,
    cards_in,
    first_kind_in,
    loaded,
    move_of,
    province_of,
    transport_for,
)
from balance.games.china.policies import destination, fullest_trip, lead, partners_taken, rival_to_aim_at, throw_away
from balance.games.china.routes import nearest, rolling_time, route_time, ticket, tickets_of
from balance.games.china.rules import (
    NEEDS_PARTNER,
    holds_last_card,
    partners_of,
    targets_for,
    with_a_partner,
    within_steps,
)
from balance.games.china.state import ChinaState, Phase, Player
from balance.kit.bits import count, has, lowest, rest, set_of
from balance.kit.jit import kernel, subroutine
from balance.kit.state import has_rules

NO_MOVE = NO_CARD = -1
ENDLESS = 1 << 30
ATTACKS = set_of(Kind.QUESTION, Kind.WALL, Kind.GATE)

LONGEST_ROUTE = 9  # provinces; with more, there is always something near
NEARLY_OUT = 1  # cards: a rival who is down to this is attacked at once
SMALL_HAND = 7  # with more cards, partners will turn up anyway
PATIENT_ROUNDS = 50  # or two players who wait to block each other would wait for ever
ALWAYS_BLOCKS, FAR_BEHIND = 3, 6  # cards in his own hand; cards more than the leader


@subroutine
def planned_move(game: ChinaState) -> int:
    player, rules = player_at(game, game.seat), game.rules
    if game.phase == Phase.SKIPPING:
        return Action.SKIP
    if game.phase == Phase.REACTING:
        return Action.REACT if worth_blocking(game) else Action.LET_PASS
    if game.phase == Phase.OVER_LIMIT:
        return throw_away(game, player, Action.TOSS, True)
    wanted, carrier, cargo = plan_shipments(game, player)
    plans_route = rules.dice_move and count(wanted) <= LONGEST_ROUTE
    if game.phase == Phase.STEPPING:
        return move_of(Action.STEP, 0, best_step(game, player, wanted if plans_route else 0), 0, 0)
    if has_rules(game) and not game.can_play:  # a rule may forbid all that he has
        return without_a_good_play(game, player, False)
    if holds_last_card(player):
        return Action.LAST_CARD

    if game.leads & ATTACKS and fewest_rival_cards(game, game.seat) <= NEARLY_OUT:
        return lead(game, player, lowest(game.leads & ATTACKS), True)
    # A companion with no partner can go only as his last card, so he gives one away, or draws early for a partner.
    stranded = player.held & NEEDS_PARTNER & ~with_a_partner(player.held)
    if stranded and has(game.leads, Kind.BELT_ROAD):
        rival = rival_to_aim_at(game, targets_for(game, game.seat, Kind.BELT_ROAD), True)
        return move_of(Action.ACT, Kind.BELT_ROAD, rival, 0, loaded(0, card_of(lowest(stranded), 0)))
    needs_partner = copies_among(player, stranded) > 1
    if needs_partner and rules.free_draw and game.phase == Phase.CHOOSING and player.cards <= SMALL_HAND:
        return Action.DRAW

    # He travels first. What can be played from anywhere waits, and Belt and Road, which brings a card back, is last.
    move = next_on_route(game, player, wanted) if plans_route else trip_that_keeps_going(game, player)
    if move != NO_MOVE:
        return move
    if cargo != NO_CARD:
        is_single = carrier != Kind.C919 and partners_taken(player, carrier) == 1
        return move_of(Action.SHIP, carrier, 0, 0, loaded(0, cargo)) if is_single else lead(game, player, carrier, True)
    if game.leads & ~(1 << Kind.BELT_ROAD):
        first = game.leads & ATTACKS if game.leads & ATTACKS else game.leads & ~(1 << Kind.BELT_ROAD)
        return lead(game, player, lowest(first), True)
    return without_a_good_play(game, player, needs_partner)


@kernel
def without_a_good_play(game: ChinaState, player: Player, needs_partner: bool) -> int:
    """With only blockers left he rolls to pass the time, since a reaction sheds one and a draw adds one."""
    if game.phase == Phase.AFTER_ROLL:
        return Action.PASS
    waits = not (needs_partner or game.can_play) and game.turns < PATIENT_ROUNDS * game.players
    if game.rules.dice_move and (player.held & LOCATIONS or waits):
        return Action.ROLL
    if game.can_play:
        return lead(game, player, Kind.BELT_ROAD, True)
    return (
        throw_away(game, player, Action.SWAP, True)
        if game.rules.stuck_action == Action.SWAP
        else game.rules.stuck_action
    )


@kernel
def fewest_rival_cards(game: ChinaState, seat: int) -> int:
    return fewest_cards(game, rivals_of(game, seat))


@kernel
def worth_blocking(game: ChinaState) -> bool:
    """While he has time, he saves the card rather than spend it on a rival who is far behind."""
    mine, his = player_at(game, game.reactor).cards, player_at(game, game.seat).cards
    return mine <= ALWAYS_BLOCKS or his < fewest_rival_cards(game, game.reactor) + FAR_BEHIND


@kernel
def plan_shipments(game: ChinaState, player: Player) -> tuple[int, int, int]:
    """The provinces left to visit once each companion has shipped its loneliest partner; and one such pair."""
    wanted, carrier, cargo = location_provinces(player), 0, NO_CARD
    carriers = (
        player.held & with_a_partner(player.held) & (EVERY_KIND if game.rules.companion_anywhere else 1 << Kind.C919)
    )
    while carriers:
        card = loneliest_partner(game, player, lowest(carriers), wanted)
        if card != NO_CARD:
            wanted, carrier, cargo = wanted & ~(1 << province_of(card)), lowest(carriers), card
        carriers = rest(carriers)
    return wanted, carrier, cargo


@kernel
def loneliest_partner(game: ChinaState, player: Player, carrier: int, wanted: int) -> int:
    """His only card of a province that is not beside him or any other that he wants."""
    loneliest, widest_gap, provinces = NO_CARD, 1, wanted
    while provinces:
        province, provinces = lowest(provinces), rest(provinces)
        bundle = player.bundle[province]
        if cards_in(bundle) == 1 and has(partners_of(carrier), first_kind_in(bundle)):
            others = wanted & ~(1 << province) | 1 << player.position
            gap = game.rules.provinces[province].distance[nearest(game, province, others)]
            if gap > widest_gap:
                loneliest, widest_gap = card_of(first_kind_in(bundle), province), gap
    return loneliest


@kernel
def next_on_route(game: ChinaState, player: Player, wanted: int) -> int:
    """Try each province as the first of the tour, by each way there."""
    if game.trips[Way.STAY]:
        return fullest_trip(game, player, Way.STAY, player.position)
    here, tickets = province_under(game, player), tickets_of(player)
    may_roll = game.phase == Phase.CHOOSING and game.trips[Way.WALK] & wanted == 0
    best_way: int = Way.STAY
    first, least, provinces = 0, ENDLESS, wanted
    while provinces:
        there, provinces = lowest(provinces), rest(provinces)
        others, walks = wanted & ~(1 << there), has(game.trips[Way.WALK], there)
        if walks or may_roll:
            time = route_time(game, there, others, tickets) + (
                0 if walks else rolling_time(max(2, here.distance[there]))
            )
            if time < least:
                best_way, first, least = (Way.WALK if walks else Way.STAY), there, time
        for way in range(RIDE, WAYS):
            if has(game.trips[way], there):
                # All else equal, he keeps a transport card, and most of all a plane.
                time = route_time(game, there, others, tickets - ticket(transport_for(way))) + (2 if way == RIDE else 1)
                if time < least:
                    best_way, first, least = way, there, time
    if least == ENDLESS:
        return NO_MOVE
    return Action.ROLL if best_way == Way.STAY else fullest_trip(game, player, best_way, first)


@kernel
def best_step(game: ChinaState, player: Player, wanted: int) -> int:
    if wanted == 0 or game.steps == 0:
        return destination(game, player, within_steps(game), True)
    here, tickets = province_under(game, player), tickets_of(player)
    first, least, provinces = 0, ENDLESS, wanted
    while provinces:
        there, provinces = lowest(provinces), rest(provinces)
        time = rolling_time(here.distance[there] - game.steps)
        if time < least:
            time += route_time(game, there, wanted & ~(1 << there), tickets)
        if time < least:
            first, least = there, time
    return nearest(game, first, within_steps(game))


@subroutine
def trip_that_keeps_going(game: ChinaState, player: Player) -> int:
    """Without the die, a turn with no play costs a card. So he walks before he rides, to where more can be played."""
    if game.trips[Way.STAY]:
        return fullest_trip(game, player, Way.STAY, player.position)
    walkable = location_provinces(player) if game.rules.goods_move else player.where[Kind.PLACE]
    best_way: int = Way.STAY
    best, most = 0, -ENDLESS
    for way in range(Way.WALK, WAYS):
        provinces = game.trips[way]
        while provinces:
            there, provinces = lowest(provinces), rest(provinces)
            onward = min(2, count(game.rules.provinces[there].reach[Way.WALK] & walkable))
            worth = cards_in(player.bundle[there]) + 2 * onward + (5 if way == Way.WALK else -1 if way == RIDE else 0)
            if worth > most:
                best_way, best, most = way, there, worth
    return NO_MOVE if best_way == Way.STAY else fullest_trip(game, player, best_way, best)
