"""The rules of 《桌遊識中國》, in the order of docs/china.md. Nothing here makes a choice."""

from balance.games.china.cards import (
    BELT_ROAD,
    C919,
    DELAY,
    EVERY_KIND,
    FREIGHT,
    GATE,
    NO_KIND,
    QUARANTINE,
    QUARANTINED,
    QUESTION,
    SKY_EYE,
    WALL,
    card_of,
    cards_in,
    kind_of,
    one,
    partner_mask,
    province_of,
)
from balance.games.china.hands import (
    discard,
    draw,
    draw_penalty,
    empty_hand,
    fewest_cards,
    give,
    nth_card,
    player_at,
    spend,
    take,
)
from balance.games.china.legal import survey_plays
from balance.games.china.state import (
    ACT,
    AFTER_ROLL,
    ANSWERED,
    BLOCKED,
    CHOOSING,
    DEALT,
    DRAW,
    DREW,
    FAILED,
    GATED,
    GAVE,
    LAID,
    LAST_CARD,
    LET_PASS,
    LOOKED,
    MOVED,
    OVER_LIMIT,
    PASS,
    PASSED,
    REACT,
    REACTING,
    RIDE,
    ROLL,
    ROLLED,
    SET_OUT,
    SHIP,
    SHIPPED,
    SKIP,
    SKIPPED,
    SKIPPING,
    STEP,
    STEPPING,
    SWAP,
    TOOK,
    TOSSED,
    TRIP,
    WALLED,
    WENT_OUT,
    ChinaState,
    action_of,
    kind_in,
    load_of,
    target_of,
    top_card,
    transport_for,
    under_top,
    way_of,
)
from balance.kit.bits import count, lowest, nth
from balance.kit.chance import happens, roll
from balance.kit.jit import kernel, subroutine
from balance.kit.state import NOBODY, TIME_LIMIT, emit, end_turn, next_seat, note_player_out

# A turn


@subroutine
def set_up(game: ChinaState) -> None:
    rules = game.rules
    game.still_in, game.first_out = (1 << game.players) - 1, NOBODY
    game.unskipped_turns = game.stuck_turns = game.discard_size = 0
    game.pile_size = rules.deck_size
    for place in range(rules.deck_size):
        game.pile[place] = rules.deck[place]
    for seat in range(game.players):
        player = game.player[seat]
        player.position = rules.start
        player.skips = player.walled_by = 0
        empty_hand(game, player)
        for _ in range(rules.hand_size):
            draw(game, seat, DEALT)
    begin_turn(game)


@kernel
def begin_turn(game: ChinaState) -> None:
    player = player_at(game, game.seat)
    if player.skips > 0:
        game.phase = SKIPPING
        return
    game.phase = CHOOSING
    survey_plays(game)


@kernel
def to_move(game: ChinaState) -> int:
    return game.reactor if game.phase == REACTING else game.seat


@kernel
def apply(game: ChinaState, move: int) -> None:
    seat, action = game.seat, action_of(move)
    player = player_at(game, seat)
    if game.phase == CHOOSING:
        player.walled_by = 0
        game.unskipped_turns += 1
        game.stuck_turns += not game.can_play

    if action <= LET_PASS:  # a trip or a shipment, or a rival's answer to one
        if action <= SHIP:
            lay_down(game, seat, move)
        blocker = react(game) if action == REACT else NO_KIND
        if blocker == NO_KIND and a_rival_is_ready(game):
            return
        carry_out(game, seat, blocker)
    elif action == DRAW:
        draw(game, seat, DREW)
        game.clock += game.rules.pace_draw
    elif action == ROLL:
        face = roll(game, game.rules.dice_sides) & 127
        game.steps, game.phase = game.rules.steps_for_roll[face], STEPPING
        game.clock += game.rules.pace_roll
        emit(game, ROLLED, seat, face + 1, game.steps)
        return
    elif action == STEP:
        go_to(game, seat, target_of(move))
        if game.rules.play_after_roll:
            survey_plays(game)
            if game.can_play:
                game.phase = AFTER_ROLL
                return
    elif action == ACT:
        play_action(game, seat, move)
    elif action == LAST_CARD:  # it has no effect, and cannot be blocked
        emit(game, LAID, seat, card_of(lowest(player.held), 0))
        spend(game, seat, lowest(player.held))
        game.clock += game.rules.pace_play
    elif action == SKIP:
        player.skips -= 1
        game.clock += game.rules.pace_skip
        emit(game, SKIPPED, seat)
    else:
        pass_or_throw_away(game, seat, move)

    go_out_if_empty(game, seat)
    game_over = count(game.still_in) <= game.rules.left_at_the_end
    if player.cards > game.rules.hand_limit and action != SKIP and not game_over:
        game.phase = OVER_LIMIT
        return
    end_turn(game, game_over)
    game.seat = next_seat(game.still_in, seat)
    begin_turn(game)


@kernel
def go_to(game: ChinaState, seat: int, province: int) -> None:
    player_at(game, seat).position = province
    emit(game, MOVED, seat, province)


@subroutine
def pass_or_throw_away(game: ChinaState, seat: int, move: int) -> None:
    """The proposed rules. A turn spent passing or swapping takes as long as a draw."""
    if game.phase == CHOOSING:
        game.clock += game.rules.pace_draw
    if action_of(move) == PASS:
        emit(game, PASSED, seat)
        return
    game.clock += game.rules.pace_extra_card
    emit(game, TOSSED, seat, top_card(load_of(move)))
    discard(game, seat, top_card(load_of(move)))
    if action_of(move) == SWAP:
        draw(game, seat, DREW)


# Trips, lone rides and shipments


@kernel
def bundle_of(play: int) -> int:
    """The location cards of a play by kind, whatever their provinces."""
    load = load_of(play)
    if action_of(play) == TRIP:
        return load
    return one(kind_of(top_card(load))) * (2 if under_top(load) else 1)  # two partners are always of one kind


@kernel
def lay_down(game: ChinaState, seat: int, play: int) -> None:
    """The cards count as his until the rivals have had their chance."""
    game.play, game.had_their_chance = play, 1 << seat
    cards = cards_in(bundle_of(play)) + (way_of(play) >= RIDE) + (kind_in(play) != NO_KIND)
    game.clock += game.rules.pace_play + game.rules.pace_extra_card * (cards - 1)
    if game.traced:
        announce(game, seat, play)


@subroutine
def cards_of(play: int) -> list[int]:
    cards = [card_of(kind, 0) for kind in (transport_for(way_of(play)), kind_in(play)) if kind != NO_KIND]
    load = load_of(play)
    while load:
        if action_of(play) == TRIP:
            cards.append(card_of(lowest(load) >> 3, target_of(play)))
            load -= one(lowest(load) >> 3)
        else:
            cards.append(top_card(load))
            load = under_top(load)
    return cards


@subroutine
def announce(game: ChinaState, seat: int, play: int) -> None:
    if action_of(play) == TRIP:
        emit(game, SET_OUT, seat, way_of(play), target_of(play))
    else:
        emit(game, SHIPPED, seat)
    for card in cards_of(play):
        emit(game, LAID, seat, card)


@kernel
def carry_out(game: ChinaState, seat: int, blocker: int) -> None:
    play, rules = game.play, game.rules
    bundle, rides, companion = bundle_of(play), way_of(play) >= RIDE, kind_in(play)
    arrives = True
    if blocker == QUARANTINE and rules.quarantine_keeps_move:
        bundle &= ~QUARANTINED
        arrives = rides or bundle != 0
    elif blocker != NO_KIND:
        bundle, arrives = 0, False

    if rides:
        spend(game, seat, transport_for(way_of(play)))
    if companion != NO_KIND and (bundle & partner_mask(1 << companion) or not rules.blocked_companion_returns):
        spend(game, seat, companion)
    load, is_trip = load_of(play), action_of(play) == TRIP
    while bundle:
        kind = lowest(bundle) >> 3
        discard(game, seat, card_of(kind, target_of(play) if is_trip else province_of(top_card(load))))
        bundle, load = bundle - one(kind), under_top(load)
    if arrives and is_trip:
        go_to(game, seat, target_of(play))
    if blocker != NO_KIND:
        draw_penalty(game, seat)  # even if the reaction ended the game


# Reactions


@kernel
def blockers_of(game: ChinaState, play: int) -> int:
    """The kinds of card that apply to this play."""
    delay = way_of(play) >= RIDE
    quarantine = (bundle_of(play) & QUARANTINED != 0) & (game.rules.quarantine_any_play | (kind_in(play) == FREIGHT))
    return delay << DELAY | quarantine << QUARANTINE


@kernel
def a_rival_is_ready(game: ChinaState) -> bool:
    """Rivals who hold a card that applies come in random order, each ready with chance `reaction_rate`."""
    blockers, holders = blockers_of(game, game.play), 0
    for seat in range(game.players):
        holders |= (game.player[seat].held & blockers != 0) << seat
    while holders & ~game.had_their_chance:
        waiting = holders & ~game.had_their_chance
        game.reactor = nth(waiting, roll(game, count(waiting)))
        game.had_their_chance |= 1 << game.reactor
        if happens(game, game.rules.reaction_rate):
            game.phase = REACTING
            return True
    return False


@subroutine
def react(game: ChinaState) -> int:
    """If both of his cards apply he uses delay."""
    applies = player_at(game, game.reactor).held & blockers_of(game, game.play)
    blocker = DELAY if applies >> DELAY else QUARANTINE
    game.clock += game.rules.pace_reaction
    emit(game, BLOCKED, game.reactor, game.seat, card_of(blocker, 0))
    spend(game, game.reactor, blocker)
    go_out_if_empty(game, game.reactor)
    return blocker


# Action cards, which cannot be blocked


@subroutine
def play_action(game: ChinaState, seat: int, move: int) -> None:
    kind, rival, load, rules = kind_in(move), target_of(move), load_of(move), game.rules
    cards = load if kind == GATE else 1
    game.clock += rules.pace_play + rules.pace_extra_card * (cards - 1)
    for _ in range(cards):
        emit(game, LAID, seat, card_of(kind, 0))
    for _ in range(cards):
        spend(game, seat, kind)

    if kind == GATE:
        player_at(game, next_seat(game.still_in, seat)).skips += cards
        emit(game, GATED, seat, next_seat(game.still_in, seat), cards)
    elif kind == WALL:
        player_at(game, rival).skips += 2
        player_at(game, rival).walled_by |= 1 << seat
        emit(game, WALLED, seat, rival)
    elif kind == SKY_EYE:
        emit(game, LOOKED, seat, rival)
    elif kind == QUESTION:
        game.clock += rules.pace_question
        answers = happens(game, rules.answer_rate)
        emit(game, ANSWERED if answers else FAILED, seat, rival)
        if not answers:
            draw_penalty(game, rival)
    elif kind == C919:
        hand_over(game, seat, rival, load)
    elif kind == BELT_ROAD:  # one swap: the gift cannot be the card that he takes
        other = player_at(game, rival)
        taken = nth_card(other, EVERY_KIND, roll(game, other.cards))
        hand_over(game, seat, rival, load)
        take(other, taken)
        give(player_at(game, seat), taken)
        emit(game, TOOK, seat, rival, taken)


@subroutine
def hand_over(game: ChinaState, seat: int, rival: int, load: int) -> None:
    while load:
        take(player_at(game, seat), top_card(load))
        give(player_at(game, rival), top_card(load))
        game.clock += game.rules.pace_extra_card
        emit(game, GAVE, seat, rival, top_card(load))
        load = under_top(load)


# The end


@kernel
def go_out_if_empty(game: ChinaState, seat: int) -> None:
    if player_at(game, seat).cards == 0:
        game.still_in &= ~(1 << seat)
        if game.first_out == NOBODY:
            game.first_out = seat
        note_player_out(game)
        emit(game, WENT_OUT, seat)


@kernel
def standing(game: ChinaState, seat: int) -> int:
    return 1 if seat == game.first_out else -player_at(game, seat).cards


@kernel
def outcome(game: ChinaState) -> int:
    """The first out wins. On time, the fewest cards win. An unfinished game with nobody out has no winner."""
    if game.first_out != NOBODY:
        return 1 << game.first_out
    if game.ending != TIME_LIMIT:
        return 0
    fewest, winners = fewest_cards(game, game.still_in), 0
    for seat in range(game.players):
        winners |= (game.player[seat].cards == fewest) << seat
    return winners
