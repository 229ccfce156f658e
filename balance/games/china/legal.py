"""What a player may do."""

from balance.errors import RuleError
from balance.games.china.cards import (
    ACTIONS,
    BELT_ROAD,
    C919,
    COMPANIONS,
    EVERY_KIND,
    GATE,
    KIND_COUNT,
    LOCATIONS,
    NO_KIND,
    PLACE,
    PRODUCTS,
    WALL,
    card_of,
    cards_in,
    copies_in,
    one,
    partner_mask,
    partners_of,
    takes,
    with_a_partner,
)
from balance.games.china.hands import copies_of, goods_provinces, player_at
from balance.games.china.state import (
    ACT,
    AFTER_ROLL,
    DRAW,
    LAST_CARD,
    LET_PASS,
    OVER_LIMIT,
    PASS,
    REACT,
    REACTING,
    RIDE,
    ROLL,
    SHIP,
    SKIP,
    SKIPPING,
    STAY,
    STEP,
    STEPPING,
    SWAP,
    TOSS,
    TRIP,
    WALK,
    WAYS,
    ChinaState,
    Player,
    Province,
    loaded,
    move_of,
    transport_for,
)
from balance.i18n import N_
from balance.kit.bits import has, lowest, rest
from balance.kit.jit import kernel, subroutine

MOST_MOVES = 1_000_000
_TOO_MANY = N_("A hand allows more than a million different plays, which is too many for search to list.")


@kernel
def province_under(game: ChinaState, player: Player) -> Province:
    return game.rules.provinces[player.position & 63]


@kernel
def rivals_of(game: ChinaState, seat: int) -> int:
    return game.still_in & ~(1 << seat)


@kernel
def targets_for(game: ChinaState, seat: int, action_kind: int) -> int:
    """Any rival still in; but no second wall on one who has had no unskipped turn since the first."""
    targets = rivals_of(game, seat)
    if action_kind == WALL:
        for rival in range(game.players):
            targets &= ~(has(game.player[rival].walled_by, seat) << rival)
    return targets


@kernel
def holds_last_card(player: Player) -> bool:
    return player.cards == 1 and player.held & LOCATIONS == 0


@kernel
def survey_plays(game: ChinaState) -> None:
    """Work out `trips`, `leads` and `can_play` for the player whose turn it is."""
    rules, player = game.rules, player_at(game, game.seat)
    here = province_under(game, player)
    goods = goods_provinces(player)
    places = player.where[PLACE]
    rides = player.held & here.rides

    game.trips[STAY] = here.reach[STAY] & (goods | places)
    game.trips[WALK] = here.reach[WALK] & (goods | places if rules.goods_move else places)
    any_trip = game.trips[STAY] | game.trips[WALK]
    cargo = goods | places if rules.transport_with_place else goods
    for way in range(RIDE, WAYS):
        game.trips[way] = here.reach[way] & cargo * has(rides, transport_for(way))
        any_trip |= game.trips[way]

    partnered = with_a_partner(player.held) & (EVERY_KIND if rules.companion_anywhere else 1 << C919)
    leads = player.held & (partnered | ACTIONS & ~(1 << C919)) | rides * rules.transport_alone
    if has(leads, WALL) and targets_for(game, game.seat, WALL) == 0:
        leads &= ~(1 << WALL)
    game.leads = leads
    game.can_play = any_trip | leads != 0 or holds_last_card(player)


@kernel
def within_steps(game: ChinaState) -> int:
    """Where the roll may take him. He may stop short."""
    return province_under(game, player_at(game, game.seat)).within[game.steps & 63]


@subroutine
def moves(game: ChinaState) -> list[int]:
    legal = _some_moves(game, MOST_MOVES + 1)
    if len(legal) > MOST_MOVES:
        raise RuleError(_TOO_MANY)
    return legal


@subroutine
def has_choice(game: ChinaState) -> bool:
    return len(_some_moves(game, 2)) > 1


@subroutine
def _some_moves(game: ChinaState, enough: int) -> list[int]:
    if game.phase == SKIPPING:
        return [SKIP]
    if game.phase == REACTING:
        return [REACT, LET_PASS]
    if game.phase == STEPPING:
        return [move_of(STEP, 0, there, 0, 0) for there in _each(within_steps(game))]
    player = player_at(game, game.seat)
    if game.phase == OVER_LIMIT:
        return _for_each_card(player, TOSS)
    legal = [PASS] if game.phase == AFTER_ROLL else _instead_of_playing(game, player)
    if holds_last_card(player):
        legal.append(LAST_CARD)
    elif game.can_play:
        _list_leads(game, player, legal)
        for way in range(WAYS):
            for province in _each(game.trips[way]):
                _list_trips(game, player, way, province, legal, enough)
    return legal


@subroutine
def _instead_of_playing(game: ChinaState, player: Player) -> list[int]:
    rules, stuck = game.rules, not game.can_play
    legal = [ROLL for _ in range(rules.dice_move)]
    if rules.free_draw or (stuck and rules.stuck_action == DRAW):
        legal.append(DRAW)
    if stuck and rules.stuck_action == PASS:
        legal.append(PASS)
    if stuck and rules.stuck_action == SWAP:
        for move in _for_each_card(player, SWAP):
            legal.append(move)
    return legal


@subroutine
def _for_each_card(player: Player, action: int) -> list[int]:
    return [move_of(action, 0, 0, 0, loaded(0, card)) for card in distinct_cards(player, EVERY_KIND)]


@subroutine
def _each(members: int) -> list[int]:
    found = []
    while members:
        found.append(lowest(members))
        members = rest(members)
    return found


@subroutine
def _list_trips(game: ChinaState, player: Player, way: int, province: int, legal: list[int], enough: int) -> None:
    """Every part of what the way can carry, alone and with each companion that has a partner in it."""
    allowed = player.bundle[province] & game.rules.carries[way]
    bundle = _next_part(0, allowed, game.rules.multi_play)
    while bundle and len(legal) < enough:
        any_size = game.rules.multi_play or cards_in(bundle) == 1
        if any_size:
            legal.append(move_of(TRIP, NO_KIND, province, way, bundle))
        for companion in range(KIND_COUNT):
            partners = cards_in(bundle & partner_mask(player.held & 1 << companion))
            if partners > 0 and (any_size or partners == cards_in(bundle) == takes(companion)):
                legal.append(move_of(TRIP, companion, province, way, bundle))
        bundle = _next_part(bundle, allowed, game.rules.multi_play)


@kernel
def _next_part(part: int, whole: int, any_size: bool) -> int:
    """Count through the parts of a bundle as an odometer does. After the last comes 0."""
    for kind in range(PLACE + 1):
        if copies_in(part, kind) < copies_in(whole, kind) and (any_size or cards_in(part) < 2):
            return part + one(kind)
        part -= copies_in(part, kind) * one(kind)
    return 0


@subroutine
def _list_leads(game: ChinaState, player: Player, legal: list[int]) -> None:
    for way in range(RIDE, WAYS):
        if has(game.leads, transport_for(way)):
            for province in _each(province_under(game, player).reach[way]):
                legal.append(move_of(TRIP, NO_KIND, province, way, 0))
    for kind in _each(game.leads & COMPANIONS):
        for load in _loads(player, partners_of(kind), takes(kind), NO_KIND):
            legal.append(move_of(SHIP, kind, 0, 0, load))
    for kind in _each(game.leads & ACTIONS):
        if kind == GATE:
            for gates in range(1, player.copies[GATE] + 1):
                legal.append(move_of(ACT, GATE, 0, 0, gates))
            continue
        loads = [0]
        if kind == BELT_ROAD:
            loads = _loads(player, EVERY_KIND, 1, BELT_ROAD)
        elif kind == C919:
            loads = _loads(player, PRODUCTS, 2, NO_KIND)
        for rival in _each(targets_for(game, game.seat, kind)):
            for load in loads:
                legal.append(move_of(ACT, kind, rival, 0, load))


@subroutine
def distinct_cards(player: Player, kinds: int) -> list[int]:
    cards = []
    for kind in _each(kinds & player.held):
        for province in _each(player.where[kind] if kind <= PLACE else 1):
            cards.append(card_of(kind, province))
    return cards


@subroutine
def _loads(player: Player, kinds: int, most: int, being_played: int) -> list[int]:
    """Each choice of one card of these kinds, or of two if `most` allows, the lesser first."""
    if being_played != NO_KIND and player.copies[being_played] == 1:
        kinds &= ~(1 << being_played)
    cards = distinct_cards(player, kinds)
    loads = [loaded(0, card) for card in cards]
    for first in cards:
        for second in cards:
            if most > 1 and (first < second or (first == second and copies_of(player, first) > 1)):
                loads.append(loaded(loaded(0, first), second))
    return loads
