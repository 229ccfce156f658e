"""The two baseline policies, exactly as docs/policies.md defines them.

An *option* is a trip, numbered 64 * way + province, or a lead by a function card, numbered LEAD + kind.
"""

from balance.games.china.cards import EVERY_KIND, LOCATIONS, NO_KIND, Kind
from balance.games.china.hands import (
    copies_among,
    fewest_cards,
    give,
    location_provinces,
    nth_card,
    player_at,
    province_under,
    take,
)
from balance.games.china.packing import (
    RIDE,
    WAYS,
    Action,
    card_of,
    cards_in,
    copies_in,
    first_kind_in,
    loaded,
    move_of,
    one,
    way_by,
)
from balance.games.china.rules import (
    AT_NEXT_PLAYER,
    COMPANION_KINDS,
    NEEDS_PARTNER,
    holds_last_card,
    option_count,
    partner_filter,
    partners_of,
    takes,
    targets_for,
    within_steps,
)
from balance.games.china.state import ChinaState, Phase, Player
from balance.kit.bits import count, has, lowest, nth, rest
from balance.kit.chance import pick, pick_member
from balance.kit.jit import kernel, subroutine

LEAD = 64 * WAYS


@kernel
def baseline_move(game: ChinaState, greedy: bool) -> int:
    player = player_at(game, game.seat)
    if game.phase == Phase.STEPPING:
        return move_of(Action.STEP, 0, destination(game, player, within_steps(game), greedy), 0, 0)
    if game.phase == Phase.OVER_LIMIT:
        return throw_away(game, player, Action.TOSS, greedy)
    if game.phase == Phase.REACTING or game.phase == Phase.SKIPPING:
        return Action.REACT if game.phase == Phase.REACTING else Action.SKIP
    if not game.can_play:
        if game.rules.dice_move and player.held & LOCATIONS:
            return Action.ROLL
        return (
            throw_away(game, player, Action.SWAP, greedy)
            if game.rules.stuck_action == Action.SWAP
            else game.rules.stuck_action
        )
    if holds_last_card(player):
        return Action.LAST_CARD
    option = biggest_option(game, player) if greedy else any_option(game)
    if option >= LEAD:
        return lead(game, player, option - LEAD, greedy)
    return fullest_trip(game, player, option >> 6, option & 63)


# The options


@kernel
def fullest_bundle(game: ChinaState, player: Player, way: int, province: int) -> int:
    allowed = player.bundle[province & 63] & game.rules.carries[way & 7]
    if game.rules.multi_play:
        return allowed
    partnered = allowed & partner_filter(player.held)
    kind = first_kind_in(partnered if partnered else allowed)
    if partnered and copies_in(allowed, kind) > 1:
        return one(kind) * takes(first_companion(player, one(kind)))
    return one(kind)


@kernel
def first_companion(player: Player, bundle: int) -> int:
    companions = player.held & COMPANION_KINDS if bundle & partner_filter(player.held) else 0
    while companions:
        if bundle & partner_filter(companions & -companions):
            return lowest(companions)
        companions = rest(companions)
    return NO_KIND


@kernel
def fullest_trip(game: ChinaState, player: Player, way: int, province: int) -> int:
    bundle = fullest_bundle(game, player, way, province)
    return move_of(Action.TRIP, first_companion(player, bundle), province, way, bundle)


@kernel
def partners_taken(player: Player, kind: int) -> int:
    return min(takes(kind), copies_among(player, partners_of(kind)))


@kernel
def any_option(game: ChinaState) -> int:
    choice = pick(game, option_count(game))
    for way in range(WAYS):
        if choice < count(game.trips[way]):
            return 64 * way + nth(game.trips[way], choice)
        choice -= count(game.trips[way])
    return LEAD + nth(game.leads, choice)


@kernel
def biggest_option(game: ChinaState, player: Player) -> int:
    """One that shrinks the hand the most if it is not blocked."""
    most = tied = ways = 0
    for way in range(WAYS):
        ways |= (game.trips[way] != 0) << way
    while ways:
        way = lowest(ways)
        provinces = game.trips[way]
        while provinces:
            bundle = fullest_bundle(game, player, way, lowest(provinces))
            shed = cards_in(bundle) + (way >= RIDE) + (bundle & partner_filter(player.held) != 0)
            most, tied = _weigh(game, 64 * way + lowest(provinces), shed, most, tied)
            provinces = rest(provinces)
        ways = rest(ways)
    several = game.leads & (NEEDS_PARTNER | AT_NEXT_PLAYER)
    single = game.leads & ~several
    while several:
        kind = lowest(several)
        shed = player.copies[kind] if has(AT_NEXT_PLAYER, kind) else 1 + partners_taken(player, kind)
        most, tied = _weigh(game, LEAD + kind, shed, most, tied)
        several = rest(several)
    choice = pick(game, tied + count(single) * (most <= 1))
    return game.tied[choice & 511] if choice < tied else LEAD + nth(single, choice - tied)


@kernel
def _weigh(game: ChinaState, option: int, shed: int, most: int, tied: int) -> tuple[int, int]:
    """Keep in `game.tied` the options that shed the most so far."""
    tied *= shed <= most
    game.tied[tied & 511] = option
    return max(most, shed), tied + (shed >= most)


# The smaller choices within an option


@subroutine
def lead(game: ChinaState, player: Player, kind: int, greedy: bool) -> int:
    if kind <= Kind.CRUISE:
        way = way_by(kind)
        there = destination(game, player, province_under(game, player).reach[way], greedy)
        return move_of(Action.TRIP, NO_KIND, there, way, 0)
    if has(AT_NEXT_PLAYER, kind):
        return move_of(Action.ACT, kind, 0, 0, player.copies[kind])
    load = partners_to_lose(game, player, kind, greedy) if takes(kind) else 0
    if has(COMPANION_KINDS, kind):
        return move_of(Action.SHIP, kind, 0, 0, load)
    return move_of(Action.ACT, kind, rival_to_aim_at(game, targets_for(game, game.seat, kind), greedy), 0, load)


@kernel
def destination(game: ChinaState, player: Player, reachable: int, greedy: bool) -> int:
    """For greedy, the nearest to the province of some location card in its hand."""
    wanted = location_provinces(player)
    near, steps = (wanted if greedy and wanted else reachable), 0
    while near & reachable == 0:
        steps += 1
        provinces = wanted
        while provinces:
            near |= game.rules.provinces[lowest(provinces)].within[steps & 63]
            provinces = rest(provinces)
    return pick_member(game, near & reachable)


@kernel
def partners_to_lose(game: ChinaState, player: Player, kind: int, greedy: bool) -> int:
    first = card_to_lose(game, player, card_of(kind, 0), partners_of(kind), greedy)
    if partners_taken(player, kind) == 1:
        return loaded(0, first)
    second = card_to_lose(game, player, first, partners_of(kind), greedy)
    return loaded(loaded(0, min(first, second)), max(first, second))


@subroutine
def throw_away(game: ChinaState, player: Player, action: int, greedy: bool) -> int:
    return move_of(action, 0, 0, 0, loaded(0, unwanted_card(game, player, EVERY_KIND, greedy)))


@subroutine
def card_to_lose(game: ChinaState, player: Player, set_aside: int, kinds: int, greedy: bool) -> int:
    """A card of these kinds, by copy, other than one that is already in the play. The hand ends as it began."""
    take(player, set_aside)
    card = unwanted_card(game, player, kinds, greedy)
    give(player, set_aside)
    return card


@subroutine
def unwanted_card(game: ChinaState, player: Player, kinds: int, greedy: bool) -> int:
    """For greedy, a location card that is farthest from where it stands, if it has one."""
    if not greedy or kinds & player.held & LOCATIONS == 0:
        return nth_card(player, kinds, pick(game, copies_among(player, kinds)))
    here, chosen, farthest, tied = province_under(game, player), 0, -1, 0
    for kind in range(Kind.PLACE + 1):
        provinces = player.where[kind] if has(kinds, kind) else 0
        while provinces:
            province = lowest(provinces)
            if here.distance[province] > farthest:
                farthest, tied = here.distance[province], 0
            if here.distance[province] == farthest:
                copies = copies_in(player.bundle[province], kind)
                tied += copies
                if pick(game, tied) < copies:
                    chosen = card_of(kind, province)
            provinces = rest(provinces)
    return chosen


@kernel
def rival_to_aim_at(game: ChinaState, eligible: int, greedy: bool) -> int:
    """For greedy, the one with the fewest cards."""
    if greedy:
        fewest = fewest_cards(game, eligible)
        for seat in range(game.players):
            eligible &= ~((game.player[seat].cards > fewest) << seat)
    return pick_member(game, eligible)
