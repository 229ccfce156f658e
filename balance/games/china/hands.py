"""Who holds what and stands where, and moving cards between the pile, the hands and the discards."""

from balance.games.china.cards import NO_KIND, Kind
from balance.games.china.packing import (
    Action,
    action_of,
    card_of,
    cards_of,
    copies_in,
    first_kind_in,
    kind_of,
    load_of,
    one,
    province_of,
    target_of,
    top_card,
    under_top,
    way_of,
)
from balance.games.china.state import MAX_DECK, ChinaState, Player, Province, Told
from balance.kit.bits import apart_from, has, lowest, only, only_if, rest
from balance.kit.chance import shuffled
from balance.kit.jit import aside, kernel, subroutine
from balance.kit.state import emit, has_rules


@kernel
def player_at(game: ChinaState, seat: int) -> Player:
    return game.player[seat & 15]  # the mask spares compiled code a test for a negative index


@kernel
def province_under(game: ChinaState, player: Player) -> Province:
    return game.rules.provinces[player.position & 63]


@kernel
def provinces_within(game: ChinaState, player: Player, steps: int) -> int:
    return province_under(game, player).within[steps & 63]


@kernel
def partners_of_seat(game: ChinaState, seat: int) -> int:
    return game.kit_seat_partners[seat & 15]


@kernel
def rivals_of(game: ChinaState, seat: int) -> int:
    return apart_from(game.still_in, only(seat) | partners_of_seat(game, seat))


@kernel
def holders_of(game: ChinaState, kinds: int) -> int:
    holders = 0
    for seat in range(game.players):
        holders |= only_if(game.player[seat].held & kinds != 0, seat)
    return holders


@kernel
def walled_by(game: ChinaState, seat: int) -> int:
    walled = 0
    for rival in range(game.players):
        walled |= only_if(has(game.player[rival].walled_by, seat), rival)
    return walled


@kernel
def fewest_cards(game: ChinaState, seats: int) -> int:
    fewest = MAX_DECK
    for seat in range(game.players):
        fewest = min(fewest, game.player[seat].cards if has(seats, seat) else MAX_DECK)
    return fewest


@kernel
def goods_provinces(player: Player) -> int:
    return player.where[Kind.FOOD] | player.where[Kind.CRAFT] | player.where[Kind.ANIMAL] | player.where[Kind.SCENERY]


@kernel
def location_provinces(player: Player) -> int:
    return goods_provinces(player) | player.where[Kind.PLACE]


@kernel
def copies_among(player: Player, kinds: int) -> int:
    total, kinds = 0, kinds & player.held
    while kinds:
        total += player.copies[lowest(kinds)]
        kinds = rest(kinds)
    return total


@kernel
def copies_of(player: Player, card: int) -> int:
    kind = kind_of(card)
    return copies_in(player.bundle[province_of(card)], kind) if kind <= Kind.PLACE else player.copies[kind]


@subroutine
def nth_card(player: Player, kinds: int, n: int) -> int:
    """Counting every copy of these kinds in his hand, from 0."""
    kinds &= player.held
    while n >= player.copies[lowest(kinds)]:
        n -= player.copies[lowest(kinds)]
        kinds = rest(kinds)
    kind = lowest(kinds)
    if kind > Kind.PLACE:
        return card_of(kind, 0)
    provinces = player.where[kind]
    while n >= copies_in(player.bundle[lowest(provinces)], kind):
        n -= copies_in(player.bundle[lowest(provinces)], kind)
        provinces = rest(provinces)
    return card_of(kind, lowest(provinces))


@subroutine
def holds_all(player: Player, cards: list[int]) -> bool:
    return len([card for card in cards if copies_of(player, card) < cards.count(card)]) == 0


@kernel
def empty_hand(game: ChinaState, player: Player) -> None:
    player.cards = player.held = 0
    for kind in range(Kind.PLACE + 1):
        player.where[kind] = 0
    for kind in range(NO_KIND + 1):
        player.copies[kind] = 0
    for province in range(game.rules.province_count):
        player.bundle[province] = 0


@kernel
def give(player: Player, card: int) -> None:
    kind, province = kind_of(card), province_of(card)
    player.cards += 1
    player.copies[kind] += 1
    player.held |= 1 << kind
    # A function card adds nothing to the place cards, which is quicker than a branch that cannot be foreseen.
    is_location, lane = (1 if kind <= Kind.PLACE else 0), min(kind, Kind.PLACE)
    player.where[lane] |= is_location << province
    player.bundle[province] += is_location * one(lane)


@kernel
def take(player: Player, card: int) -> None:
    kind, province = kind_of(card), province_of(card)
    player.cards -= 1
    player.copies[kind] -= 1
    player.held &= ~((player.copies[kind] == 0) << kind)
    if kind <= Kind.PLACE:
        player.bundle[province] -= one(kind)
        player.where[kind] &= ~((copies_in(player.bundle[province], kind) == 0) << province)


@kernel
def discard(game: ChinaState, seat: int, card: int) -> None:
    take(player_at(game, seat), card)
    game.discards[game.discard_size & 0xFFF] = card
    game.discard_size += 1
    emit(game, Told.DISCARDED, seat, card)


@kernel
def spend(game: ChinaState, seat: int, function_kind: int) -> None:
    discard(game, seat, card_of(function_kind, 0))


@kernel
def take_from_pile(game: ChinaState) -> int:
    return take_place(game, shuffled(game, game.pile_size) & 0xFFF)


@kernel
def take_place(game: ChinaState, place: int) -> int:
    card = game.pile[place]
    game.pile_size -= 1
    game.pile[place] = game.pile[game.pile_size & 0xFFF]
    return card


@kernel
def gather_deck(game: ChinaState) -> None:
    game.pile_size, game.discard_size = game.rules.deck_size, 0
    for place in range(game.rules.deck_size):
        game.pile[place] = game.rules.deck[place]


@kernel
def draw_card(game: ChinaState, seat: int, event: int) -> None:
    card = take_from_pile(game)
    give(player_at(game, seat), card)
    emit(game, event, seat, card)


@subroutine
def reshuffle(game: ChinaState, seat: int) -> None:
    for place in range(game.discard_size):
        game.pile[place] = game.discards[place]
    game.pile_size, game.discard_size = game.discard_size, 0
    emit(game, Told.RESHUFFLED, seat, game.pile_size)


@kernel
def discard_played(game: ChinaState, seat: int, play: int, bundle: int) -> None:
    """These of the location cards of a trip or a shipment."""
    load, is_trip = load_of(play), action_of(play) == Action.TRIP
    while bundle:
        kind = first_kind_in(bundle)
        discard(game, seat, card_of(kind, target_of(play) if is_trip else province_of(top_card(load))))
        bundle, load = bundle - one(kind), under_top(load)


@subroutine
def show_and_spend(game: ChinaState, seat: int, function_kind: int, cards: int) -> None:
    for _ in range(cards):
        emit(game, Told.LAID, seat, card_of(function_kind, 0))
    for _ in range(cards):
        spend(game, seat, function_kind)


@aside
def announce(game: ChinaState, seat: int, play: int) -> None:
    if action_of(play) == Action.TRIP:
        emit(game, Told.SET_OUT, seat, way_of(play), target_of(play))
    else:
        emit(game, Told.SHIPPED, seat)
    for card in cards_of(play):
        emit(game, Told.LAID, seat, card)


@subroutine
def throw_out(game: ChinaState, seat: int, card: int) -> None:
    emit(game, Told.TOSSED, seat, card)
    discard(game, seat, card)


@subroutine
def hand_over(game: ChinaState, seat: int, rival: int, card: int) -> None:
    take(player_at(game, seat), card)
    give(player_at(game, rival), card)
    emit(game, Told.GAVE, seat, rival, card)


@kernel
def take_back(game: ChinaState, seat: int, rival: int, card: int) -> None:
    take(player_at(game, rival), card)
    give(player_at(game, seat), card)
    emit(game, Told.TOOK, seat, rival, card)


@kernel
def go_to(game: ChinaState, seat: int, province: int) -> None:
    player_at(game, seat).position = province
    if has_rules(game):
        player_at(game, seat).visited |= only(province)
    emit(game, Told.MOVED, seat, province)
