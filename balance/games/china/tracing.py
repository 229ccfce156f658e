"""What is noted from the events of a scenario's first games: where players go, and what becomes of their cards."""

from balance.games.china.cards import KIND_COUNT, NO_KIND, Kind
from balance.games.china.hands import location_provinces
from balance.games.china.packing import cards_in, kind_of, province_of
from balance.games.china.rules import winners
from balance.games.china.state import ChinaState, Told
from balance.kit.bits import count, has, lowest, only, rest
from balance.kit.jit import kernel, subroutine
from balance.kit.state import WHOLE_WIN, has_rules, logged_event

REVIEWED = ("provinces_visited", "questions")


@subroutine
def watch(game: ChinaState) -> None:
    seen = game.seen
    if seen.number != game.number:
        seen.number, seen.turn_seat = game.number, game.seat
        seen.turns = seen.questions = 0
        for seat in range(game.players):
            seen.opening[seat], seen.visited[seat] = game.player[seat].held, only(game.player[seat].position)
    for index in range(game.logged):
        _note_event(game, index)
    if game.turns > seen.turns:
        _note_cards_kept(game, seen.turn_seat)
        seen.turns, seen.turn_seat = game.turns, game.seat


@kernel
def _note_event(game: ChinaState, index: int) -> None:
    event, seat, first, second, _ = logged_event(game, index)
    if event <= Told.PENALISED or event in (Told.GAVE, Told.TOOK):
        card = first if event <= Told.PENALISED else second
        game.notes.received[kind_of(card)] += 1
        game.kit_times_card_drawn[kind_of(card)] += event <= Told.PENALISED
        game.notes.received_of[province_of(card)] += kind_of(card) <= Kind.PLACE
    elif event in (Told.DISCARDED, Told.TOSSED):  # a card that is thrown away is discarded too, but not played
        game.notes.played[kind_of(first)] += 1 if event == Told.DISCARDED else -1
        game.kit_times_card_played[kind_of(first)] += 1 if event == Told.DISCARDED else -1
    elif event == Told.MOVED:
        game.seen.visited[seat] |= 1 << first
    elif event in (Told.ANSWERED, Told.FAILED):
        game.seen.questions += 1


@kernel
def _note_cards_kept(game: ChinaState, seat: int) -> None:
    player = game.player[seat]
    for kind in range(NO_KIND if has_rules(game) else KIND_COUNT):
        game.notes.turns_held[kind] += player.copies[kind]
    provinces = location_provinces(player)
    while provinces:
        game.notes.turns_held_of[lowest(provinces)] += cards_in(player.bundle[lowest(provinces)])
        provinces = rest(provinces)


@subroutine
def hand(game: ChinaState, seat: int) -> list[int]:
    cards, at = [0] * game.player[seat].cards, 0
    for kind in range(NO_KIND if has_rules(game) else KIND_COUNT):
        for _copy in range(game.player[seat].copies[kind]):
            cards[at], at = kind, at + 1
    return cards


@subroutine
def review(game: ChinaState) -> tuple[int, ...]:
    won, visited = winners(game), 0
    for seat in range(game.players):
        visited += count(game.seen.visited[seat])
        for kind in range(NO_KIND if has_rules(game) else KIND_COUNT):
            if won and has(game.seen.opening[seat], kind):
                game.notes.opened_with[kind] += 1
                game.notes.won_with[kind] += has(won, seat) * WHOLE_WIN // count(won)
    return visited, game.seen.questions
