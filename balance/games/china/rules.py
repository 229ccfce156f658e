"""The rules of 《桌遊識中國》. O1 to O11 are the article's original rules, and H1 to H9 its house rules.

Nothing here makes a choice. `rules.x` is the option x, and `&` and `|` are those of sets. `X.of(game, seat, usual)` is
`usual`, unless a user's house rule changes it, and `X.happens` is a moment at which one may act.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from balance.games.china.cards import EVERY_KIND, GOODS, KIND_COUNT, LOCATIONS, NEW_KINDS, NO_KIND, PRODUCTS, Kind
from balance.games.china.hands import (
    announce,
    discard_played,
    draw_card,
    empty_hand,
    gather_deck,
    go_to,
    goods_provinces,
    hand_over,
    holders_of,
    holds_all,
    nth_card,
    partners_of_seat,
    player_at,
    province_under,
    provinces_within,
    reshuffle,
    rivals_of,
    show_and_spend,
    spend,
    take_back,
    throw_out,
    walled_by,
)
from balance.games.china.lending import lend_card
from balance.games.china.map import Place, spread
from balance.games.china.packing import (
    RIDE,
    WAYS,
    Action,
    Way,
    action_of,
    bundle_of,
    card_of,
    cards_in,
    cards_laid,
    cards_of,
    filter_for,
    is_ride,
    kind_in,
    load_of,
    move_of,
    part_of,
    partner_tables,
    target_of,
    top_card,
    transport_for,
    under_top,
    way_of,
)
from balance.games.china.points import (
    ANSWER_RATE,
    ANSWERED,
    ARRIVED,
    ATTACKED,
    BLOCKED,
    CARDS_DRAWN,
    DREW,
    FAILED,
    HAND_SIZE,
    INSTEAD_OF_TURN,
    NEW_CARD,
    PENALTY,
    PLAYED,
    ROLLED,
    SCORE,
    START,
    STEPS,
    WENT_OUT,
)
from balance.games.china.state import ChinaState, Phase, Player, Told
from balance.kit.bits import all_below, apart_from, count, has, lowest, nth, only, only_if, rest, set_of, without
from balance.kit.chance import happens, roll, roll_die
from balance.kit.house import (
    MAY_TARGET,
    aim_at,
    is_cancelled,
    is_ended_by_rule,
    is_last_round,
    seat_after,
    waits_for_rules,
)
from balance.kit.jit import kernel, lookup, subroutine
from balance.kit.state import NEVER, NOBODY, TIME_LIMIT, emit, end_turn, has_rules, next_seat, note_player_out
from balance.kit.words import N_, RuleError

# The map and the cards


def neighbours(places: Sequence[Place], macau_link: bool) -> list[int]:
    """By a land border or a sea link."""
    links, names = [place.land | place.sea for place in places], [place.name for place in places]
    if macau_link:  # H3
        hong_kong, macau = names.index("hong_kong"), names.index("macau")
        links[hong_kong] |= only(macau)
        links[macau] |= only(hong_kong)
    return links


def rides_from(here: int, places: Sequence[Place], bus_range: int) -> dict[Way, int]:
    """Where each transport card goes (assumed). None reaches the province that it starts from."""
    stations = set_of(*(number for number, place in enumerate(places) if place.rail))
    ports = set_of(*(number for number, place in enumerate(places) if place.port))
    reached = {
        Way.PLANE: all_below(len(places)),
        Way.RAIL: stations if places[here].rail else 0,
        Way.BUS: spread(only(here), [place.land for place in places], bus_range),
        Way.CRUISE: ports if places[here].port else 0,
    }
    return {way: without(provinces, here) for way, provinces in reached.items()}


class Companion(NamedTuple):
    partners: int
    most: int


COMPANIONS = {
    Kind.FREIGHT: Companion(PRODUCTS, 1),
    Kind.AGENCY: Companion(only(Kind.SCENERY), 1),
    Kind.AGENCY_EXPRESS: Companion(only(Kind.SCENERY), 2),
    Kind.BANQUET: Companion(only(Kind.FOOD), 1),
    Kind.WILDLIFE: Companion(only(Kind.ANIMAL), 2),
    Kind.CRAFT_SHOW: Companion(only(Kind.CRAFT), 2),
}


class ActionCard(NamedTuple):
    """What it does to a rival of the player's choice."""

    gives: int = 0  # he is handed cards of these kinds
    most: int = 0  # one, or up to so many
    takes_one: bool = False  # and loses a random one of his others
    asks: bool = False  # he draws the penalty unless he answers
    skips: int = 0  # he loses so many turns
    not_again: bool = False  # not by the same player, until he has had an unskipped turn (a reading)
    at_next_player: bool = False  # there is no choice of rival, and several may be played at once
    told: int = 0  # the event, if it has one of its own


ACTION_CARDS = {
    Kind.BELT_ROAD: ActionCard(gives=EVERY_KIND, most=1, takes_one=True),
    Kind.SKY_EYE: ActionCard(told=Told.LOOKED),
    Kind.C919: ActionCard(gives=PRODUCTS, most=2),
    Kind.GATE: ActionCard(skips=1, at_next_player=True, told=Told.GATED),
    Kind.WALL: ActionCard(skips=2, not_again=True, told=Told.WALLED),
    Kind.QUESTION: ActionCard(asks=True),
}

# The same two tables, as compiled code reads them.
COMPANION_KINDS, ACTION_KINDS = set_of(*COMPANIONS), set_of(*ACTION_CARDS) | NEW_KINDS
TAKES_ONE, ASKS, NOT_AGAIN, AT_NEXT_PLAYER = (
    set_of(*(kind for kind, card in ACTION_CARDS.items() if getattr(card, column)))
    for column in ("takes_one", "asks", "not_again", "at_next_player")
)
_PARTNERS = {kind: card.partners for kind, card in COMPANIONS.items()} | {
    kind: card.gives for kind, card in ACTION_CARDS.items() if card.gives not in (0, EVERY_KIND)
}
NEEDS_PARTNER = set_of(*_PARTNERS)
partners_of = lookup({kind: card.gives for kind, card in ACTION_CARDS.items()} | _PARTNERS)
takes = lookup({kind: card.most for kind, card in (COMPANIONS | ACTION_CARDS).items()})
skips_from = lookup({kind: card.skips for kind, card in ACTION_CARDS.items()})
event_of = lookup({kind: card.told for kind, card in ACTION_CARDS.items()})
partner_filter, with_a_partner = partner_tables(_PARTNERS, COMPANION_KINDS)


# Set-up

_DECK_TOO_SMALL = N_("A house rule sets hand_size so high that the deck of {cards} cards runs out in the deal.")


@subroutine
def set_up(game: ChinaState) -> None:
    game.still_in, game.first_out, game.wins_alone = all_below(game.players), NOBODY, False
    gather_deck(game)
    for seat in range(game.players):
        player = game.player[seat]
        player.skips = player.walled_by = 0
        player.position, player.home, player.visited = game.rules.start, game.rules.start, only(game.rules.start)
        empty_hand(game, player)
    for seat in range(game.players):
        player = game.player[seat]
        player.position = player.home = START.of(game, seat, game.rules.start)
        player.visited = only(player.position)
        cards = HAND_SIZE.of(game, seat, game.rules.hand_size)
        if has_rules(game) and cards > game.pile_size:
            raise RuleError(_DECK_TOO_SMALL, 0, game.rules.deck_size)
        draw(game, seat, cards, Told.DEALT)
    if game.kit_card_to_lend:
        lend_card(game)
    if not has_rules(game):  # which begin each turn themselves
        begin_turn(game, owes_a_turn(game))


# A turn


@kernel
def owes_a_turn(game: ChinaState) -> bool:
    return player_at(game, game.seat).skips > 0


@kernel
def begin_turn(game: ChinaState, is_skipped: bool) -> None:
    """In a skipped turn he may not play, roll or draw, but may react (assumed)."""
    if is_skipped:
        game.phase = Phase.SKIPPING
    else:
        game.phase = Phase.CHOOSING
        survey_plays(game, game.seat)


@kernel
def to_move(game: ChinaState) -> int:
    return game.reactor if game.phase == Phase.REACTING else game.seat


@kernel
def may_draw(game: ChinaState) -> bool:
    """O2, H2. By our own `when_stuck`, one who cannot play may have to do something else."""
    return game.rules.free_draw or (not game.can_play and game.rules.stuck_action == Action.DRAW)


@kernel
def may_roll(game: ChinaState) -> bool:
    """H2"""
    return game.rules.dice_move


def steps_for(face: int, divisor: int, rounding: str) -> int:
    """H5"""
    return math.ceil(face / divisor) if rounding == "up" else face // divisor


@kernel
def apply(game: ChinaState, move: int) -> None:
    seat, action = game.seat, action_of(move)
    note_turn(game, seat)
    is_laid = action == Action.TRIP or action == Action.SHIP
    if is_laid or game.phase == Phase.REACTING:
        if is_laid:
            lay_down(game, seat, move)
        blocker = react(game) if action == Action.REACT else NO_KIND
        if blocker == NO_KIND and a_rival_is_ready(game):
            return
        if blocker != NO_KIND and waits_for_defence(game, game.reactor, seat, blocker):
            return
        carry_out(game, seat, blocker)
    elif action == Action.DRAW:
        draw_for_turn(game, seat)
    elif action == Action.ROLL:
        roll_for_steps(game, seat)
        return
    elif action == Action.STEP:
        step_to(game, seat, target_of(move))
    elif action == Action.ACT:
        if not play_action(game, seat, move):
            return
    elif action == Action.LAST_CARD:
        play_last_card(game, seat)
    elif action == Action.SKIP:
        skip_turn(game, seat)
    elif has_rules(game) and action == Action.INSTEAD:
        game.clock += game.rules.pace_play
        INSTEAD_OF_TURN.take(game, target_of(move), seat, NOBODY)
    else:
        pass_or_throw_away(game, seat, move)
    go_out_if_empty(game, seat)
    if not waits_for_rules(game):
        carry_on(game)


@kernel
def note_turn(game: ChinaState, seat: int) -> None:
    if game.phase == Phase.CHOOSING:
        player_at(game, seat).walled_by = 0
        game.unskipped_turns += 1
        game.stuck_turns += not game.can_play


@kernel
def skip_turn(game: ChinaState, seat: int) -> None:
    player_at(game, seat).skips -= 1
    game.clock += game.rules.pace_skip
    emit(game, Told.SKIPPED, seat)


@kernel
def draw_for_turn(game: ChinaState, seat: int) -> None:
    draw(game, seat, CARDS_DRAWN.of(game, seat, 1), Told.DREW)
    game.clock += game.rules.pace_draw
    DREW.happens(game, seat)


@kernel
def draw(game: ChinaState, seat: int, cards: int, event: int) -> None:
    """An empty pile is refilled from the discards. If there are none, he draws nothing (assumed)."""
    for _ in range(cards):
        if game.pile_size == 0 and game.discard_size > 0:
            reshuffle(game, seat)
        if game.pile_size == 0:
            emit(game, Told.DREW_NOTHING, seat)
        else:
            draw_card(game, seat, event)


@kernel
def roll_for_steps(game: ChinaState, seat: int) -> None:
    """H5"""
    game.face = face = roll_die(game, game.rules.dice_sides)
    game.steps, game.phase = STEPS.of(game, seat, game.rules.steps_for_roll[face], NOBODY, face), Phase.STEPPING
    game.clock += game.rules.pace_roll
    emit(game, Told.ROLLED, seat, face, game.steps)


@kernel
def within_steps(game: ChinaState) -> int:
    """He may stop short (a reading)."""
    return provinces_within(game, player_at(game, game.seat), game.steps)


@kernel
def step_to(game: ChinaState, seat: int, province: int) -> None:
    ROLLED.happens(game, seat, NOBODY, game.face)
    travel(game, seat, province)


@kernel
def travel(game: ChinaState, seat: int, province: int) -> None:
    player = player_at(game, seat)
    if ARRIVED.has_rules(game) and province != player.position:
        ARRIVED.happens(game, seat, NOBODY, 1 - has(player.visited, province))
    go_to(game, seat, province)


@kernel
def carry_on(game: ChinaState) -> None:
    if not (game.phase == Phase.STEPPING and may_play_after_roll(game, game.seat)):
        finish_turn(game, game.seat)


@kernel
def finish_turn(game: ChinaState, seat: int) -> None:
    """Going out comes first, then the time limit (O3), then the horizon."""
    if is_over_hand_limit(game, seat):
        game.phase = Phase.OVER_LIMIT
        return
    end_turn(game, is_over(game))
    if not has_rules(game):  # which pass the turn on themselves
        game.seat = next_seat(game.still_in, seat)
        begin_turn(game, owes_a_turn(game))


# What may be played. A lone ride is a trip with no location card. A shipment, and an action card that gives, has from one
# card to the `most` of its row; a card for the next player goes in any number.


def kinds_carried(way: Way, goods_move: bool, transport_with_place: bool) -> int:
    """On a trip, whose location cards are all of the province that it goes to (H4.6)."""
    if way == Way.STAY:  # O5, O11.1, H4.5
        return LOCATIONS
    if way == Way.WALK:  # O5, H4.1
        return LOCATIONS if goods_move else only(Kind.PLACE)
    return LOCATIONS if transport_with_place else GOODS  # O4, H4.2


@kernel
def is_trip(game: ChinaState, bundle: int, companion: int) -> bool:
    """It may carry one companion (assumed), if a partner of that is among its cards."""
    partners = cards_in(part_of(bundle, partner_filter(only(companion))))
    if companion != NO_KIND and partners == 0:
        return False
    if game.rules.multi_play:  # H4.3
        return True
    return cards_in(bundle) == 1 or partners == cards_in(bundle) == takes(companion)


@kernel
def targets_for(game: ChinaState, seat: int, kind: int) -> int:
    """Partners, and players who are out, cannot be aimed at."""
    targets = rivals_of(game, seat)
    if has_rules(game) and (has(NEW_KINDS, kind) or MAY_TARGET.is_changed(game)):
        targets = _targets_by_house_rules(game, seat, kind, targets)
    return apart_from(targets, walled_by(game, seat)) if has(NOT_AGAIN, kind) else targets


@subroutine
def _targets_by_house_rules(game: ChinaState, seat: int, kind: int, targets: int) -> int:
    new = kind - KIND_COUNT
    if new >= NEW_CARD.count(game):  # it is played only out of turn
        return 0
    if has(AT_NEXT_PLAYER, kind) and targets:
        targets = only(seat_after(game, targets, seat))
    for rival in range(game.players):
        if has(targets, rival) and not (
            (new < 0 or NEW_CARD.allows(game, new, seat, rival)) and MAY_TARGET.of(game, seat, 1, rival)
        ):
            targets = without(targets, rival)
    return targets


@kernel
def holds_last_card(player: Player) -> bool:
    """A function card, which he may play alone (O11.3, H8)."""
    return player.cards == 1 and player.held & LOCATIONS == 0


@kernel
def survey_plays(game: ChinaState, seat: int) -> None:
    """Work out `leads`, `can_play` and, by `kinds_carried` for all provinces at once, `trips`."""
    rules, player = game.rules, player_at(game, seat)
    here = province_under(game, player)
    goods, places = goods_provinces(player), player.where[Kind.PLACE]
    tickets = player.held & here.rides

    game.trips[Way.STAY] = here.reach[Way.STAY] & (goods | places)
    game.trips[Way.WALK] = here.reach[Way.WALK] & (goods | places if rules.goods_move else places)
    any_trip = game.trips[Way.STAY] | game.trips[Way.WALK]
    cargo = goods | places if rules.transport_with_place else goods
    for way in range(RIDE, WAYS):
        game.trips[way] = here.reach[way] & cargo * has(tickets, transport_for(way))
        any_trip |= game.trips[way]

    lone_rides = tickets if rules.transport_alone else 0  # O6, H4.4
    partnered = with_a_partner(player.held)
    shipments = partnered & COMPANION_KINDS if rules.companion_anywhere else 0  # O7, H6.2
    actions = apart_from(ACTION_KINDS, apart_from(NEEDS_PARTNER, partnered))
    game.leads = lone_rides | player.held & (shipments | actions)
    may_lack_targets = game.kit_seats_have_partners or MAY_TARGET.is_changed(game) or is_last_round(game)
    unsure = game.leads & (ACTION_KINDS if may_lack_targets else NOT_AGAIN | NEW_KINDS)
    while unsure:
        if targets_for(game, seat, lowest(unsure)) == 0:
            game.leads = without(game.leads, lowest(unsure))
        unsure = rest(unsure)
    game.can_play = any_trip | game.leads != 0 or holds_last_card(player)


@kernel
def option_count(game: ChinaState) -> int:
    """Of the trips and leads that `survey_plays` has found."""
    options = count(game.leads)
    for way in range(WAYS):
        options += count(game.trips[way])
    return options


# Trips, lone rides and shipments


@kernel
def lay_down(game: ChinaState, seat: int, play: int) -> None:
    """The cards count as his until the rivals have had their chance."""
    game.play, game.had_their_chance = play, only(seat) | partners_of_seat(game, seat)
    game.clock += game.rules.pace_play + game.rules.pace_extra_card * (cards_laid(play) - 1)
    if game.traced:
        announce(game, seat, play)


@kernel
def carry_out(game: ChinaState, seat: int, blocker: int) -> None:
    """What is played is discarded, and what is blocked stays in the hand."""
    play, rules = game.play, game.rules
    played, companion, arrives = bundle_of(play), kind_in(play), action_of(play) == Action.TRIP
    if blocker == Kind.QUARANTINE and rules.quarantine_keeps_move:  # H7.3
        played -= part_of(played, QUARANTINED)
        arrives = arrives and (is_ride(play) or played != 0)
    elif blocker != NO_KIND:  # O8
        played, arrives = 0, False

    if is_ride(play):  # even if it is delayed (H7.2)
        spend(game, seat, transport_for(way_of(play)))
    if companion != NO_KIND:
        is_blocked = part_of(played, partner_filter(only(companion))) == 0  # none of its partners went (a reading)
        if not (is_blocked and rules.blocked_companion_returns):  # H7.2, H7.3
            spend(game, seat, companion)
    discard_played(game, seat, play, played)
    game.phase = Phase.CHOOSING
    if blocker == NO_KIND:
        PLAYED.happens(game, seat, NOBODY, play)
    else:
        BLOCKED.happens(game, seat, game.reactor, play)
    if arrives:
        travel(game, seat, target_of(play))
    if blocker != NO_KIND:
        draw_penalty(game, seat, game.reactor)  # even if the reaction ended the game


@subroutine
def play_last_card(game: ChinaState, seat: int) -> None:
    """It has no effect, and cannot be blocked (assumed)."""
    game.clock += game.rules.pace_play
    show_and_spend(game, seat, lowest(player_at(game, seat).held), 1)


# Reactions (O8, O11.2, H7)

QUARANTINED = filter_for(set_of(Kind.FOOD, Kind.ANIMAL))


@kernel
def blockers_of(game: ChinaState, play: int) -> int:
    """The kinds of card that apply to this play."""
    has_food_or_animal = part_of(bundle_of(play), QUARANTINED) != 0
    is_checked = game.rules.quarantine_any_play | (kind_in(play) == Kind.FREIGHT)  # O8, H7.3
    return only_if(is_ride(play), Kind.DELAY) | only_if(has_food_or_animal & is_checked, Kind.QUARANTINE)


@kernel
def a_rival_is_ready(game: ChinaState) -> bool:
    """Rivals who hold a card that applies come in random order, each ready with chance `reaction_rate`."""
    waiting = apart_from(holders_of(game, blockers_of(game, game.play)), game.had_their_chance)
    while waiting:
        game.reactor = nth(waiting, roll(game, count(waiting)))
        game.had_their_chance |= only(game.reactor)
        if MAY_TARGET.of(game, game.reactor, 1, game.seat) and happens(game, game.rules.reaction_rate):
            game.phase = Phase.REACTING
            return True
        waiting = without(waiting, game.reactor)
    return False


@subroutine
def react(game: ChinaState) -> int:
    """Only his card is spent. If both of his cards apply he uses delay."""
    applies = player_at(game, game.reactor).held & blockers_of(game, game.play)
    blocker = Kind.DELAY if has(applies, Kind.DELAY) else Kind.QUARANTINE
    game.clock += game.rules.pace_reaction
    emit(game, Told.BLOCKED, game.reactor, game.seat, card_of(blocker, 0))
    spend(game, game.reactor, blocker)
    go_out_if_empty(game, game.reactor)
    return blocker


@subroutine
def draw_penalty(game: ChinaState, seat: int, rival: int) -> None:
    """It takes no time."""
    draw(game, seat, PENALTY.of(game, seat, game.rules.penalty_cards, rival), Told.PENALISED)


# Action cards, which cannot be blocked


@subroutine
def play_action(game: ChinaState, seat: int, move: int) -> bool:
    """Give whether it has had its effect."""
    kind, rival, cards, gift, rules = kind_in(move), target_of(move), 1, load_of(move), game.rules
    if has(AT_NEXT_PLAYER, kind):
        rival, cards, gift = seat_after(game, rivals_of(game, seat), seat), load_of(move), 0
    game.clock += rules.pace_play + rules.pace_extra_card * (cards - 1)
    show_and_spend(game, seat, kind, cards)
    if waits_for_defence(game, seat, rival, kind):
        game.play, game.cards_played = move_of(Action.ACT, kind, rival, 0, gift), cards
        return False
    take_effect(game, seat, kind, rival, cards, gift)
    PLAYED.happens(game, seat, rival, move)
    return True


@kernel
def take_effect(game: ChinaState, seat: int, kind: int, rival: int, cards: int, gift: int) -> None:
    other = player_at(game, rival)
    other.skips += cards * skips_from(kind)  # they add up
    other.walled_by |= only_if(has(NOT_AGAIN, kind), seat)
    if event_of(kind):
        emit(game, event_of(kind), seat, rival, cards)
    if has(ASKS, kind):
        ask(game, seat, rival)
    taken = nth_card(other, EVERY_KIND, roll(game, other.cards)) if has(TAKES_ONE, kind) else NOBODY
    while gift:
        hand_over(game, seat, rival, top_card(gift))
        game.clock += game.rules.pace_extra_card
        gift = under_top(gift)
    if taken != NOBODY:
        take_back(game, seat, rival, taken)
    if has(NEW_KINDS, kind):
        NEW_CARD.take(game, kind - KIND_COUNT, seat, rival)


@kernel
def ask(game: ChinaState, seat: int, rival: int) -> None:
    game.clock += game.rules.pace_question
    if happens(game, ANSWER_RATE.of(game, rival, game.rules.answer_rate, seat)):
        emit(game, Told.ANSWERED, seat, rival)
        ANSWERED.happens(game, rival, seat)
    else:
        emit(game, Told.FAILED, seat, rival)
        draw_penalty(game, rival, seat)
        FAILED.happens(game, rival, seat)


# A house rule may cancel a blocker or an action card, which is spent all the same


@kernel
def waits_for_defence(game: ChinaState, attacker: int, target: int, kind: int) -> bool:
    aim_at(game, target)
    if not ATTACKED.has_rules(game):
        return False
    game.phase, game.attack = Phase.ATTACKING, kind
    ATTACKED.happens(game, target, attacker, kind)
    return waits_for_rules(game)


@subroutine
def is_still_held(game: ChinaState) -> bool:
    """What the play has yet to spend or give, which a rule may have taken from him meanwhile."""
    return holds_all(player_at(game, game.seat), cards_of(game.play))


@subroutine
def after_defence(game: ChinaState) -> None:
    seat, play, stands = game.seat, game.play, not is_cancelled(game)
    game.phase = Phase.CHOOSING
    if action_of(play) == Action.ACT:
        kind, rival = kind_in(play), target_of(play)
        if stands and has(game.still_in, rival) and is_still_held(game):
            take_effect(game, seat, kind, rival, game.cards_played, load_of(play))
            as_made = move_of(Action.ACT, kind, 0, 0, game.cards_played) if has(AT_NEXT_PLAYER, kind) else play
            PLAYED.happens(game, seat, rival, as_made)
    elif is_still_held(game):
        if not stands and a_rival_is_ready(game):
            return
        carry_out(game, seat, game.attack if stands else NO_KIND)
    go_out_if_empty(game, seat)
    waits_for_rules(game)


# The end


@kernel
def go_out_if_empty(game: ChinaState, seat: int) -> None:
    """By a play or by a reaction."""
    if player_at(game, seat).cards == 0 and has(game.still_in, seat):
        game.still_in = without(game.still_in, seat)
        if game.first_out == NOBODY:
            game.first_out = seat
        note_player_out(game)
        emit(game, Told.WENT_OUT, seat)
        WENT_OUT.happens(game, NOBODY, seat)


@kernel
def is_over(game: ChinaState) -> bool:
    """With the first player out, or when one is left (H9), or only one team. A house rule may finish the round."""
    if is_last_round(game):
        return game.still_in == 0
    if game.kit_seats_have_partners and game.first_out != NOBODY and game.still_in:
        return not game.rules.plays_on or rivals_of(game, lowest(game.still_in)) == 0
    return count(game.still_in) <= 1 if game.rules.plays_on else game.first_out != NOBODY


@kernel
def standing(game: ChinaState, seat: int) -> int:
    return 1 if seat == game.first_out else -player_at(game, seat).cards


@kernel
def score(game: ChinaState, seat: int) -> int:
    """At a time limit the fewest cards win (O3)."""
    return SCORE.of(game, seat, -player_at(game, seat).cards)


@kernel
def goes_by_score(game: ChinaState) -> bool:
    return game.ending == TIME_LIMIT or is_ended_by_rule(game)


@kernel
def winners(game: ChinaState) -> int:
    """The first out wins. A tie on time is shared (assumed). An unfinished game with nobody out has no winner."""
    if game.first_out != NOBODY:
        is_shared = is_last_round(game) and not game.wins_alone  # by all who go out as the round is finished
        return apart_from(all_below(game.players), game.still_in) if is_shared else only(game.first_out)
    best, found = -NEVER, 0
    for seat in range(game.players if goes_by_score(game) else 0):
        points = score(game, seat)
        best, found = max(best, points), (0 if points > best else found) | only_if(points >= best, seat)
    return found


# Rules that we propose


@kernel
def may_play_after_roll(game: ChinaState, seat: int) -> bool:
    if not (game.rules.play_after_roll and has(game.still_in, seat)):
        return False
    survey_plays(game, seat)
    game.phase = Phase.AFTER_ROLL
    return game.can_play


@kernel
def is_over_hand_limit(game: ChinaState, seat: int) -> bool:
    return player_at(game, seat).cards > game.rules.hand_limit and game.phase != Phase.SKIPPING and not is_over(game)


@subroutine
def pass_or_throw_away(game: ChinaState, seat: int, move: int) -> None:
    """A turn spent passing or swapping takes as long as a draw."""
    if game.phase == Phase.CHOOSING:
        game.clock += game.rules.pace_draw
    if action_of(move) == Action.PASS:
        emit(game, Told.PASSED, seat)
        return
    game.clock += game.rules.pace_extra_card
    throw_out(game, seat, top_card(load_of(move)))
    if action_of(move) == Action.SWAP:
        draw(game, seat, 1, Told.DREW)
