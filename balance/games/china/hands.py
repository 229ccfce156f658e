"""Moving cards between the pile, the hands and the discards."""

from balance.games.china.cards import (
    ANIMAL,
    CRAFT,
    FOOD,
    KIND_COUNT,
    PLACE,
    SCENERY,
    card_of,
    copies_in,
    kind_of,
    one,
    province_of,
)
from balance.games.china.state import DISCARDED, DREW_NOTHING, MAX_DECK, PENALISED, RESHUFFLED, ChinaState, Player
from balance.kit.bits import has, lowest, rest
from balance.kit.chance import shuffled
from balance.kit.jit import kernel, subroutine
from balance.kit.state import emit


@kernel
def player_at(game: ChinaState, seat: int) -> Player:
    return game.player[seat & 15]  # the mask spares compiled code a test for a negative index


@kernel
def fewest_cards(game: ChinaState, seats: int) -> int:
    fewest = MAX_DECK
    for seat in range(game.players):
        fewest = min(fewest, game.player[seat].cards if has(seats, seat) else MAX_DECK)
    return fewest


@kernel
def goods_provinces(player: Player) -> int:
    return player.where[FOOD] | player.where[CRAFT] | player.where[ANIMAL] | player.where[SCENERY]


@kernel
def location_provinces(player: Player) -> int:
    return goods_provinces(player) | player.where[PLACE]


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
    return copies_in(player.bundle[province_of(card)], kind) if kind <= PLACE else player.copies[kind]


@subroutine
def nth_card(player: Player, kinds: int, n: int) -> int:
    """Counting every copy of these kinds in his hand, from 0."""
    kinds &= player.held
    while n >= player.copies[lowest(kinds)]:
        n -= player.copies[lowest(kinds)]
        kinds = rest(kinds)
    kind = lowest(kinds)
    if kind > PLACE:
        return card_of(kind, 0)
    provinces = player.where[kind]
    while n >= copies_in(player.bundle[lowest(provinces)], kind):
        n -= copies_in(player.bundle[lowest(provinces)], kind)
        provinces = rest(provinces)
    return card_of(kind, lowest(provinces))


@kernel
def empty_hand(game: ChinaState, player: Player) -> None:
    player.cards = player.held = 0
    for kind in range(PLACE + 1):
        player.where[kind] = 0
    for kind in range(KIND_COUNT):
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
    is_location, lane = (1 if kind <= PLACE else 0), min(kind, PLACE)
    player.where[lane] |= is_location << province
    player.bundle[province] += is_location * one(lane)


@kernel
def take(player: Player, card: int) -> None:
    kind, province = kind_of(card), province_of(card)
    player.cards -= 1
    player.copies[kind] -= 1
    player.held &= ~((player.copies[kind] == 0) << kind)
    if kind <= PLACE:
        player.bundle[province] -= one(kind)
        player.where[kind] &= ~((copies_in(player.bundle[province], kind) == 0) << province)


@kernel
def discard(game: ChinaState, seat: int, card: int) -> None:
    take(player_at(game, seat), card)
    game.discards[game.discard_size & 0xFFF] = card
    game.discard_size += 1
    emit(game, DISCARDED, seat, card)


@kernel
def spend(game: ChinaState, seat: int, function_kind: int) -> None:
    discard(game, seat, card_of(function_kind, 0))


@kernel
def take_from_pile(game: ChinaState) -> int:
    place = shuffled(game, game.pile_size) & 0xFFF
    card = game.pile[place]
    game.pile_size -= 1
    game.pile[place] = game.pile[game.pile_size & 0xFFF]
    return card


@kernel
def draw(game: ChinaState, seat: int, event: int) -> None:
    """When the pile is empty the discards are shuffled into it. If there are none, he draws nothing."""
    if game.pile_size == 0:
        if game.discard_size == 0:
            emit(game, DREW_NOTHING, seat)
            return
        reshuffle(game, seat)
    card = take_from_pile(game)
    give(player_at(game, seat), card)
    emit(game, event, seat, card)


@subroutine
def reshuffle(game: ChinaState, seat: int) -> None:
    for place in range(game.discard_size):
        game.pile[place] = game.discards[place]
    game.pile_size, game.discard_size = game.discard_size, 0
    emit(game, RESHUFFLED, seat, game.pile_size)


@subroutine
def draw_penalty(game: ChinaState, seat: int) -> None:
    for _ in range(game.rules.penalty_cards):
        draw(game, seat, PENALISED)
