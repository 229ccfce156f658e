"""The facts that house rules may read in 《桌遊識中國》, and their effects."""

from typing import Any

from balance.games.china.cards import EVERY_KIND, KIND_COUNT, NEW_KINDS, NO_KIND
from balance.games.china.hands import (
    copies_among,
    copies_of,
    give,
    go_to,
    hand_over,
    nth_card,
    player_at,
    reshuffle,
    show_and_spend,
    take_back,
    take_place,
    throw_out,
)
from balance.games.china.legal import distinct_cards, survey_allowed_plays
from balance.games.china.packing import RIDE, WAYS, Action, kind_of, move_of, transport_for
from balance.games.china.phrases import PHRASES
from balance.games.china.points import MAY_RIDE, MOMENTS, NEW_CARD, PROVINCES, VALUES, kinds_named
from balance.games.china.policies import destination, unwanted_card
from balance.games.china.rules import after_defence, carry_on, draw, finish_turn, go_out_if_empty, is_over, owes_a_turn
from balance.games.china.state import ChinaState, Phase, Told
from balance.kit.bits import all_below, count, has, members_of, only_if, without
from balance.kit.chance import shuffled
from balance.kit.house import Effect, Fact, Hooks, among, is_last_round, kinds_meant, seat_after
from balance.kit.jit import kernel, subroutine
from balance.kit.state import NOBODY, emit
from balance.kit.state.turns import MOST_SKIPS
from balance.kit.words import N_


@subroutine
def _survey_again(game: ChinaState, seat: int) -> None:
    survey_allowed_plays(game, seat)


@subroutine
def _can_play(game: ChinaState, seat: int) -> bool:
    _survey_again(game, seat)
    found = game.can_play
    if seat != game.seat:
        _survey_again(game, game.seat)
    return found


FACTS = (
    Fact("cards", N_("The cards in his hand"), kernel(lambda game, seat: player_at(game, seat).cards), "手牌數"),
    Fact(
        "HOLDS",
        N_("How many cards of a kind or group he holds"),
        kernel(lambda game, seat, kinds: copies_among(player_at(game, seat), kinds)),
        "持有",
        argument=kinds_named,
    ),
    Fact("can_play", N_("Whether he has a card to play"), _can_play, "能出牌", reads_values=True),
    Fact(
        "VISITED",
        N_("How many provinces he has stood in, of a name or with a word of the map's columns"),
        kernel(lambda game, seat, province: has(player_at(game, seat).visited, province)),
        "到過",
        takes=[PROVINCES],
        counts=True,
    ),
    Fact(
        "visited",
        N_("The provinces in which he has stood, with the first"),
        kernel(lambda game, seat: count(player_at(game, seat).visited)),
        "到過省數",
    ),
    Fact(
        "province",
        N_("Where he stands. province.port is a column of the map."),
        kernel(lambda game, seat: player_at(game, seat).position),
        "省區 省份",
        PROVINCES,
    ),
    Fact("home", N_("Where he started"), kernel(lambda game, seat: player_at(game, seat).home), "家鄉", PROVINCES),
    Fact(
        "PROVINCES",
        N_("How many provinces the map has, of a name or with a word of its columns"),
        kernel(lambda game, seat, province: 1),
        "省區數",
        of_table=True,
        takes=[PROVINCES],
        counts=True,
        is_fixed=True,
    ),
    Fact(
        "DISTANCE",
        N_("The fewest steps between two provinces"),
        kernel(lambda game, seat, here, there: int(game.rules.provinces[here].distance[there])),
        "距離",
        of_table=True,
        takes=[PROVINCES, PROVINCES],
        is_fixed=True,
    ),
)


@subroutine
def _draw(game: ChinaState, seat: int, rival: int, cards: int) -> None:
    cards = min(cards, game.pile_size + game.discard_size)
    if kinds_meant(game) & EVERY_KIND == EVERY_KIND:
        draw(game, seat, cards, Told.DREW)
        return
    for _ in range(cards):  # he looks through the pile, which is refilled only when it is empty
        if game.pile_size == 0:
            reshuffle(game, seat)
        places = [place for place in range(game.pile_size) if has(kinds_meant(game), kind_of(game.pile[place]))]
        if len(places) == 0:
            emit(game, Told.DREW_NOTHING, seat)
            return
        card = take_place(game, places[shuffled(game, len(places))])
        give(player_at(game, seat), card)
        emit(game, Told.DREW, seat, card)


@kernel
def _swap_card(game: ChinaState, seat: int, rival: int, card: int) -> None:
    """While the other chose, search may have dealt this hand again."""
    player = player_at(game, seat)
    hand_over(game, seat, rival, card if copies_of(player, card) else nth_card(player, EVERY_KIND, 0))


@kernel
def _skip(game: ChinaState, seat: int, rival: int, turns: int) -> None:
    player_at(game, seat).skips = min(MOST_SKIPS, player_at(game, seat).skips + turns)


@subroutine
def _swap_hands(game: ChinaState, seat: int, rival: int, amount: int) -> None:
    mine, his = player_at(game, seat), player_at(game, rival)
    taken = [nth_card(his, EVERY_KIND, place) for place in range(his.cards)]
    while mine.cards:
        hand_over(game, seat, rival, nth_card(mine, EVERY_KIND, 0))
    for card in taken:
        take_back(game, seat, rival, card)


@kernel
def _other_provinces(game: ChinaState, seat: int) -> int:
    return without(all_below(game.rules.province_count), player_at(game, seat).position)


_A_CARD: dict[str, Any] = {
    "choices": kernel(lambda game, seat: distinct_cards(player_at(game, seat), kinds_meant(game))),
    "choose": kernel(
        lambda game, seat, careful: unwanted_card(game, player_at(game, seat), kinds_meant(game), careful)
    ),
    "most": kernel(lambda game, seat: copies_among(player_at(game, seat), kinds_meant(game))),
    "kinds": kinds_named,
}
EFFECTS = (
    Effect("skip", N_("He loses so many turns."), _skip, "暫停"),
    Effect("draw", N_("He draws so many cards."), _draw, "抽牌", kinds=kinds_named),
    Effect(
        "discard",
        N_("He discards so many cards of his choice."),
        kernel(lambda game, seat, rival, card: throw_out(game, seat, card)),
        "棄牌",
        **_A_CARD,
    ),
    Effect(
        "give", N_("He gives the rival so many cards of his choice."), hand_over, "給牌", with_rival=True, **_A_CARD
    ),
    Effect(
        "swap",
        N_("He and the rival swap so many cards, each of his own choice."),
        _swap_card,
        "換牌",
        with_rival=True,
        is_mutual=True,
        **_A_CARD,
    ),
    Effect(
        "swap_hands", N_("He swaps hands with the rival."), _swap_hands, "交換手牌", is_switch=True, with_rival=True
    ),
    Effect(
        "move_to",
        N_("He moves to this province. With the word any, he chooses one of the others."),
        kernel(lambda game, seat, rival, province: go_to(game, seat, province)),
        "移動到",
        things=PROVINCES,
        choices=kernel(lambda game, seat: members_of(_other_provinces(game, seat))),
        choose=subroutine(
            lambda game, seat, careful: destination(game, player_at(game, seat), _other_provinces(game, seat), careful)
        ),
    ),
)


_is_in = among(lambda game: game.still_in)


@kernel
def _put_out_empty_hands(game: ChinaState) -> None:
    """In the order of play, from the player whose turn it is."""
    seat = game.seat
    for _ in range(game.players):
        go_out_if_empty(game, seat)
        seat = seat_after(game, all_below(game.players), seat)


@kernel
def _begin_turn(game: ChinaState, is_skipped: bool) -> None:
    game.phase = Phase.SKIPPING if is_skipped else Phase.CHOOSING
    game.wins_alone = game.wins_alone or (game.first_out != NOBODY and not is_last_round(game))
    if not is_skipped:
        survey_allowed_plays(game, game.seat)


@kernel
def _carry_on(game: ChinaState) -> None:
    if game.phase == Phase.ATTACKING:
        after_defence(game)
        return
    turns = game.turns
    carry_on(game)
    if game.turns == turns and game.phase == Phase.AFTER_ROLL:
        _survey_again(game, game.seat)
        if not game.can_play:
            finish_turn(game, game.seat)


@kernel
def _holds_card(game: ChinaState, seat: int, new_card: int) -> bool:
    return has(player_at(game, seat).held, KIND_COUNT + new_card)


@kernel
def _spend_card(game: ChinaState, seat: int, new_card: int) -> None:
    """It takes as long as a block."""
    game.clock += game.rules.pace_reaction
    show_and_spend(game, seat, KIND_COUNT + new_card, 1)


@subroutine
def _tabulate_rides(game: ChinaState) -> None:
    provinces = game.rules.province_count
    for origin in range(provinces if MAY_RIDE.is_changed(game) else 0):
        here = game.rules.provinces[origin]
        here.rides = 0
        for way in range(RIDE, WAYS):
            reached = 0
            for there in range(provinces):
                ride = move_of(Action.TRIP, NO_KIND, there, way, origin)
                is_open = (
                    there != origin and MAY_RIDE.of(game, NOBODY, int(has(here.reach[way], there)), NOBODY, ride) != 0
                )
                reached |= only_if(is_open, there)
            here.reach[way] = reached
            here.rides |= only_if(reached != 0, transport_for(way))


HOOKS = Hooks(
    values=VALUES,
    moments=MOMENTS,
    phrases=PHRASES,
    facts=FACTS,
    effects=EFFECTS,
    cards=NEW_CARD,
    most_cards=count(NEW_KINDS),
    holds_card=_holds_card,
    spend_card=_spend_card,
    is_in=_is_in,
    has_turns=_is_in,
    is_over=is_over,
    after_rule=_put_out_empty_hands,
    carry_on=_carry_on,
    tabulate=_tabulate_rides,
    begin_turn=_begin_turn,
    is_skipping=owes_a_turn,
)
