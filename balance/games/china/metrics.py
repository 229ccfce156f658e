"""What is measured in a game of 《桌遊識中國》."""

from balance.games.china.state import ROUNDS_NOTED, Journey
from balance.games.declare.metrics import PLAYERS, SHARE, Breakdown, Metric, Series
from balance.games.toolkit.bits import has
from balance.games.toolkit.jit import kernel, subroutine
from balance.games.toolkit.state import PLAYING
from balance.i18n import N_

MEASURES = ("cards_left", "stuck_turns", "unskipped_turns")


@kernel
def measure(game: Journey) -> tuple[int, ...]:
    cards_left = 0
    for seat in range(game.players):
        cards_left += game.player[seat].cards
    return cards_left, game.stuck_turns, game.unskipped_turns


@subroutine
def watch(game: Journey) -> None:
    seen = game.seen
    if game.clock == 0:
        seen.rounds = seen.turns = seen.turn_seat = 0
        _note_hands(game)
    if game.turns > seen.turns:
        if game.seat <= seen.turn_seat and game.ending == PLAYING:
            seen.rounds += 1
            _note_hands(game)
        seen.turns, seen.turn_seat = game.turns, game.seat


@kernel
def _note_hands(game: Journey) -> None:
    for seat in range(game.players):
        if game.seen.rounds < ROUNDS_NOTED and has(game.still_in, seat):
            game.notes.hand_in_round[game.seen.rounds] += game.player[seat].cards
            game.notes.players_in_round[game.seen.rounds] += 1


METRICS = (
    Metric(
        "final_hand_mean",
        N_("Cards left"),
        N_("The cards that a player holds at the end, on average."),
        "cards_left",
        PLAYERS,
    ),
    Metric(
        "stuck_turn_share",
        N_("Turns with no play"),
        N_("The share of unskipped turns in which the player has no card to play."),
        "stuck_turns",
        "unskipped_turns",
        SHARE,
    ),
)

FIGURES = (
    Breakdown(
        "hand_by_round",
        N_("Do hands shrink or grow?"),
        "curve",
        N_("Rounds played"),
        (Series("hand", N_("Mean cards in hand"), "hand_in_round", "players_in_round"),),
        note=N_(
            "Each point is the mean over players still in a game that is still going. A line stops when fewer than one in twenty are left."
        ),
    ),
)
