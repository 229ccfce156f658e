"""Lists the moves that rules.py allows."""

from balance.games.china.cards import EVERY_KIND, NO_KIND, Kind
from balance.games.china.hands import copies_of, player_at, province_under
from balance.games.china.packing import (
    RIDE,
    WAYS,
    Action,
    action_of,
    card_of,
    cards_in,
    copies_in,
    kind_in,
    loaded,
    move_of,
    one,
    part_of,
    target_of,
    transport_for,
)
from balance.games.china.points import INSTEAD_OF_TURN, MAY_PLAY
from balance.games.china.rules import (
    ACTION_KINDS,
    AT_NEXT_PLAYER,
    COMPANION_KINDS,
    holds_last_card,
    is_trip,
    may_draw,
    may_roll,
    option_count,
    partners_of,
    survey_plays,
    takes,
    targets_for,
    within_steps,
)
from balance.games.china.state import ChinaState, Phase, Player
from balance.kit.bits import apart_from, count, has, lowest, members_of, only, only_if, rest, set_of, without
from balance.kit.jit import kernel, subroutine
from balance.kit.state import NOBODY, has_rules
from balance.kit.words import N_, RuleError

MOST_MOVES = 1_000_000
_MADE_IN_MANY_WAYS = set_of(Action.TRIP, Action.SHIP, Action.ACT, Action.SWAP, Action.TOSS)
_TOO_MANY = N_("A hand allows more than a million different plays, which is too many for search to list.")


@subroutine
def moves(game: ChinaState) -> list[int]:
    legal = _some_moves(game, MOST_MOVES + 1)
    if len(legal) > MOST_MOVES:
        raise RuleError(_TOO_MANY)
    return legal


@subroutine
def has_choice(game: ChinaState) -> bool:
    if game.phase == Phase.STEPPING:
        return count(within_steps(game)) > 1
    kinds = kinds_offered(game)
    if has_rules(game) or (count(kinds) == 1 and kinds & _MADE_IN_MANY_WAYS):
        return (not has_rules(game) and _has_several_plays(game)) or len(_some_moves(game, 2)) > 1
    return count(kinds) > 1


@kernel
def _has_several_plays(game: ChinaState) -> bool:
    """As far as that is seen without listing them: several options, or several rivals to aim at."""
    aimed = apart_from(game.leads & ACTION_KINDS, AT_NEXT_PLAYER)
    if game.phase == Phase.OVER_LIMIT or not game.can_play or holds_last_card(player_at(game, game.seat)):
        return False
    return option_count(game) > 1 or (aimed != 0 and count(targets_for(game, game.seat, lowest(aimed))) > 1)


@kernel
def kinds_offered(game: ChinaState) -> int:
    """The actions among `moves`, where no house rule is on."""
    if game.phase == Phase.REACTING:
        return only(Action.REACT) | only(Action.LET_PASS)
    if game.phase == Phase.SKIPPING:
        return only(Action.SKIP)
    if game.phase == Phase.STEPPING:
        return only(Action.STEP)
    if game.phase == Phase.OVER_LIMIT:
        return only(Action.TOSS)
    if game.phase == Phase.AFTER_ROLL:
        return only(Action.PASS) | _kinds_of_play(game)
    instead = only_if(may_roll(game), Action.ROLL) | only_if(may_draw(game), Action.DRAW)
    return instead | (_kinds_of_play(game) if game.can_play else only(game.rules.stuck_action))


@kernel
def _kinds_of_play(game: ChinaState) -> int:
    if holds_last_card(player_at(game, game.seat)):
        return only(Action.LAST_CARD)
    trips = apart_from(game.leads, COMPANION_KINDS | ACTION_KINDS)  # the lone rides
    for way in range(WAYS):
        trips |= game.trips[way]
    ships, acts = game.leads & COMPANION_KINDS, game.leads & ACTION_KINDS
    return only_if(trips != 0, Action.TRIP) | only_if(ships != 0, Action.SHIP) | only_if(acts != 0, Action.ACT)


@subroutine
def _some_moves(game: ChinaState, enough: int) -> list[int]:
    if game.phase == Phase.SKIPPING:
        return [Action.SKIP]
    if game.phase == Phase.REACTING:
        return [Action.REACT, Action.LET_PASS]
    if game.phase == Phase.STEPPING:
        return [move_of(Action.STEP, 0, there, 0, 0) for there in members_of(within_steps(game))]
    player = player_at(game, game.seat)
    if game.phase == Phase.OVER_LIMIT:
        return _for_each_card(player, Action.TOSS)
    legal: list[int] = [Action.PASS] if game.phase == Phase.AFTER_ROLL else _instead_of_playing(game, player)
    if game.can_play:
        list_plays(game, game.seat, legal, enough)
    return legal


@kernel
def is_allowed(game: ChinaState, seat: int, play: int) -> bool:
    return MAY_PLAY.of(game, seat, 1, NOBODY, play) != 0


@kernel
def _offer(game: ChinaState, seat: int, play: int, legal: list[int], enough: int) -> None:
    if len(legal) < enough and is_allowed(game, seat, play):
        legal.append(play)


@subroutine
def list_plays(game: ChinaState, seat: int, legal: list[int], enough: int) -> None:
    player = player_at(game, seat)
    if holds_last_card(player):
        _offer(game, seat, Action.LAST_CARD, legal, enough)
        return
    for way in range(WAYS):
        if game.trips[way] and len(legal) < enough:
            _list_trips(game, seat, way, legal, enough)
    if game.leads and len(legal) < enough:
        _list_leads(game, seat, legal, enough)


@kernel
def survey_allowed_plays(game: ChinaState, seat: int) -> None:
    survey_plays(game, seat)
    if MAY_PLAY.is_changed(game) and game.can_play:
        game.can_play = _has_allowed_play(game, seat)


@subroutine
def _has_allowed_play(game: ChinaState, seat: int) -> bool:
    whose_turn, game.seat, legal = game.seat, seat, [0]  # a play's details are read for the seat that moves
    legal.pop()  # which leaves room for one
    list_plays(game, seat, legal, 1)
    game.seat = whose_turn
    return len(legal) > 0


@subroutine
def _instead_of_playing(game: ChinaState, player: Player) -> list[int]:
    rules, stuck = game.rules, not game.can_play
    legal: list[int] = [Action.ROLL for _ in range(may_roll(game))]
    if may_draw(game):
        legal.append(Action.DRAW)
    if stuck and rules.stuck_action == Action.PASS:
        legal.append(Action.PASS)
    if stuck and rules.stuck_action == Action.SWAP:
        for move in _for_each_card(player, Action.SWAP):
            legal.append(move)
    for rule in range(INSTEAD_OF_TURN.count(game)):
        if INSTEAD_OF_TURN.allows(game, rule, game.seat, NOBODY):
            legal.append(move_of(Action.INSTEAD, 0, rule, 0, 0))
    return legal


@subroutine
def _for_each_card(player: Player, action: int) -> list[int]:
    return [move_of(action, 0, 0, 0, loaded(0, card)) for card in distinct_cards(player, EVERY_KIND)]


@subroutine
def _list_trips(game: ChinaState, seat: int, way: int, legal: list[int], enough: int) -> None:
    """Every part of what the way can carry, alone and with each companion that has a partner in it."""
    player, provinces = player_at(game, seat), game.trips[way]
    while provinces and len(legal) < enough:
        province, provinces = lowest(provinces), rest(provinces)
        allowed = part_of(player.bundle[province], game.rules.carries[way])
        bundle = _next_part(0, allowed, game.rules.multi_play)
        while bundle and len(legal) < enough:
            companions = player.held & COMPANION_KINDS | only(NO_KIND)
            while companions:
                if is_trip(game, bundle, lowest(companions)):
                    _offer(game, seat, move_of(Action.TRIP, lowest(companions), province, way, bundle), legal, enough)
                companions = rest(companions)
            bundle = _next_part(bundle, allowed, game.rules.multi_play)


@kernel
def _next_part(part: int, whole: int, any_size: bool) -> int:
    """Count through the parts of a bundle as an odometer does. After the last comes 0."""
    for kind in range(Kind.PLACE + 1):
        if copies_in(part, kind) < copies_in(whole, kind) and (any_size or cards_in(part) < 2):
            return part + one(kind)
        part -= copies_in(part, kind) * one(kind)
    return 0


@subroutine
def _list_leads(game: ChinaState, seat: int, legal: list[int], enough: int) -> None:
    player, kinds = player_at(game, seat), game.leads & (COMPANION_KINDS | ACTION_KINDS)
    for way in range(RIDE, WAYS):
        provinces = province_under(game, player).reach[way] if has(game.leads, transport_for(way)) else 0
        while provinces and len(legal) < enough:
            _offer(game, seat, move_of(Action.TRIP, NO_KIND, lowest(provinces), way, 0), legal, enough)
            provinces = rest(provinces)
    while kinds:
        kind = lowest(kinds & COMPANION_KINDS or kinds)
        kinds = without(kinds, kind)
        if has(COMPANION_KINDS, kind):
            _offer_with_each_load(game, seat, move_of(Action.SHIP, kind, 0, 0, 0), legal, enough)
        elif has(AT_NEXT_PLAYER, kind):
            for cards in range(1, player.copies[kind] + 1):
                _offer(game, seat, move_of(Action.ACT, kind, 0, 0, cards), legal, enough)
        else:
            rivals = targets_for(game, seat, kind)
            while rivals:
                _offer_with_each_load(game, seat, move_of(Action.ACT, kind, lowest(rivals), 0, 0), legal, enough)
                rivals = rest(rivals)


@subroutine
def _offer_with_each_load(game: ChinaState, seat: int, play: int, legal: list[int], enough: int) -> None:
    kind = kind_in(play)
    if not takes(kind):
        _offer(game, seat, play, legal, enough)
    elif len(legal) < enough:
        for load in _loads(player_at(game, seat), partners_of(kind), takes(kind), kind):
            _offer(game, seat, move_of(action_of(play), kind, target_of(play), 0, load), legal, enough)


@subroutine
def distinct_cards(player: Player, kinds: int) -> list[int]:
    cards, kinds = [], kinds & player.held
    while kinds:
        kind, kinds = lowest(kinds), rest(kinds)
        provinces = player.where[kind] if kind <= Kind.PLACE else 1
        while provinces:
            cards.append(card_of(kind, lowest(provinces)))
            provinces = rest(provinces)
    return cards


@subroutine
def _loads(player: Player, kinds: int, most: int, being_played: int) -> list[int]:
    """Each choice of one card of these kinds, or of two if `most` allows, the lesser first."""
    if player.copies[being_played] == 1:
        kinds &= ~(1 << being_played)
    cards = distinct_cards(player, kinds)
    loads = [loaded(0, card) for card in cards]
    for first in cards:
        for second in cards:
            if most > 1 and (first < second or (first == second and copies_of(player, first) > 1)):
                loads.append(loaded(loaded(0, first), second))
    return loads
