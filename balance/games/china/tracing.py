"""What is noted from the events of a scenario's first games: where players go, and what becomes of their cards."""

from balance.games.china.cards import KIND_COUNT, PLACE, cards_in, kind_of, province_of
from balance.games.china.hands import location_provinces
from balance.games.china.rules import outcome
from balance.games.china.state import (
    ANSWERED,
    DEALT,
    DISCARDED,
    FAILED,
    GAVE,
    MOVED,
    PENALISED,
    ROUNDS_NOTED,
    TOOK,
    TOSSED,
    ChinaState,
)
from balance.kit.bits import count, has, lowest, rest
from balance.kit.jit import kernel, subroutine
from balance.kit.state import PLAYING, WHOLE_WIN, logged_event

REVIEWED = ("provinces_visited", "questions")


@subroutine
def watch(game: ChinaState) -> None:
    seen = game.seen
    if game.logged > 0 and logged_event(game, 0)[0] == DEALT:
        seen.rounds = seen.turns = seen.turn_seat = seen.questions = 0
        for seat in range(game.players):
            seen.opening[seat], seen.visited[seat] = game.player[seat].held, 1 << game.rules.start
        _note_round(game)
    for index in range(game.logged):
        _note_event(game, index)
    if game.turns > seen.turns:
        _note_cards_kept(game, seen.turn_seat)
        if game.seat <= seen.turn_seat and game.ending == PLAYING:
            seen.rounds += 1
            _note_round(game)
        seen.turns, seen.turn_seat = game.turns, game.seat


@kernel
def _note_event(game: ChinaState, index: int) -> None:
    event, seat, first, second, _ = logged_event(game, index)
    if event <= PENALISED or event in (GAVE, TOOK):
        card = first if event <= PENALISED else second
        game.notes.received[kind_of(card)] += 1
        game.notes.received_of[province_of(card)] += kind_of(card) <= PLACE
    elif event in (DISCARDED, TOSSED):  # a card that is thrown away is discarded too, but not played
        game.notes.played[kind_of(first)] += 1 if event == DISCARDED else -1
    elif event == MOVED:
        game.seen.visited[seat] |= 1 << first
    elif event in (ANSWERED, FAILED):
        game.seen.questions += 1


@kernel
def _note_cards_kept(game: ChinaState, seat: int) -> None:
    player = game.player[seat]
    for kind in range(KIND_COUNT):
        game.notes.turns_held[kind] += player.copies[kind]
    provinces = location_provinces(player)
    while provinces:
        game.notes.turns_held_of[lowest(provinces)] += cards_in(player.bundle[lowest(provinces)])
        provinces = rest(provinces)


@subroutine
def _note_round(game: ChinaState) -> None:
    for seat in range(game.players):
        if game.seen.rounds < ROUNDS_NOTED and has(game.still_in, seat):
            game.notes.hand_in_round[game.seen.rounds] += game.player[seat].cards
            game.notes.players_in_round[game.seen.rounds] += 1


@subroutine
def review(game: ChinaState) -> tuple[int, ...]:
    winners, visited = outcome(game), 0
    for seat in range(game.players):
        visited += count(game.seen.visited[seat])
        for kind in range(KIND_COUNT):
            if winners and has(game.seen.opening[seat], kind):
                game.notes.opened_with[kind] += 1
                game.notes.won_with[kind] += has(winners, seat) * WHOLE_WIN // count(winners)
    return visited, game.seen.questions
