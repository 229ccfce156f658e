"""What is measured in a game of 《桌遊識中國》."""

from balance.games.china.state import ChinaState
from balance.kit.jit import kernel
from balance.kit.metrics import HAND, HAND_LABEL, PLAYERS, SHARE, Breakdown, Gauge, Metric, Series
from balance.kit.state import WHOLE_WIN
from balance.kit.words import N_

MEASURES = ("cards_left", "stuck_turns", "unskipped_turns")


@kernel
def measure(game: ChinaState) -> tuple[int, ...]:
    cards_left = 0
    for seat in range(game.players):
        cards_left += game.player[seat].cards
    return cards_left, game.stuck_turns, game.unskipped_turns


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
    Metric(
        "provinces_visited_mean",
        N_("Provinces visited"),
        N_("The different provinces in which a player stops during a game, with the start."),
        "provinces_visited",
        PLAYERS,
        watched=True,
    ),
    Metric("questions_mean", N_("Questions asked"), N_("The questions asked in a game."), "questions", watched=True),
)

GAUGES = (Gauge(HAND, HAND_LABEL, kernel(lambda game, seat: game.player[seat].cards)),)

FIGURES = (
    Breakdown(
        "stuck_provinces",
        N_("Which provinces' cards get stuck"),
        "bars",
        N_("Province"),
        (Series("turns_held", N_("Own turns for which a card is held"), "turns_held_of", "received_of"),),
        items="province",
        note=N_("A card that is still in hand at the end counts only until then."),
    ),
    Breakdown(
        "card_kinds",
        N_("What each kind of card is worth"),
        "table",
        N_("Kind of card"),
        (
            Series("played", N_("Played, of those that reach a hand"), "played", "received", SHARE),
            Series("turns_held", N_("Own turns for which a card is held"), "turns_held", "received"),
            Series("wins", N_("Wins, if in the opening hand"), "won_with", "opened_with", SHARE, 1 / WHOLE_WIN),
        ),
        items="kind",
        note=N_(
            "Wins are among games with a winner. A kind that makes no difference wins one game in as many as there are players."
        ),
    ),
)
