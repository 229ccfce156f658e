"""What is measured in a game of Marrakech."""

from balance.games.marrakech.board import MIDDLE, RIM, cell_of
from balance.games.marrakech.pieces import player_at
from balance.games.marrakech.rules import final_score
from balance.games.marrakech.state import MarrakechState, Told
from balance.kit.bits import count, has
from balance.kit.jit import kernel, subroutine
from balance.kit.metrics import PLAYERS, SHARE, Breakdown, Gauge, Histogram, Metric, Series
from balance.kit.state import FINISHED, NEVER, logged_event
from balance.kit.words import N_

MEASURES = ("scores", "margin", "has_margin", "tolls", "toll_free", "bankruptcy")
REVIEWED = ("biggest_payers_tolls", "all_tolls")


@kernel
def _cells_in_middle(game: MarrakechState, seat: int) -> int:
    return count(player_at(game, seat).cells & MIDDLE)


@kernel
def _cells_on_edge(game: MarrakechState, seat: int) -> int:
    return count(player_at(game, seat).cells & RIM)


@kernel
def _assam_from_middle(game: MarrakechState, seat: int) -> int:
    """In rings round the nine middle cells."""
    return 0 if cell_of(game.pose) & MIDDLE else 2 if cell_of(game.pose) & RIM else 1


GAUGES = (
    Gauge("in_middle", N_("the number of his cells among the middle nine"), _cells_in_middle, is_drawn=False),
    Gauge("on_edge", N_("the number of his cells on the edge"), _cells_on_edge, is_drawn=False),
    Gauge("from_middle", N_("Assam's distance from the middle"), _assam_from_middle, is_drawn=False),
)


@kernel
def measure(game: MarrakechState) -> tuple[int, ...]:
    scores, best, second = 0, -NEVER, -NEVER
    for seat in range(game.players):
        points = final_score(game, seat)
        scores, points = scores + points, (points if has(game.still_in, seat) else -NEVER)
        best, second = max(best, points), max(second, min(best, points))
    has_margin = int(game.ending == FINISHED and second > -NEVER)
    someone_out = int(count(game.still_in) < game.players)
    return scores, (best - second) * has_margin, has_margin, game.tolls, int(game.tolls == 0), someone_out


@subroutine
def watch(game: MarrakechState) -> None:
    if game.tolls == 0:
        for seat in range(game.players):
            game.paid_by[seat] = 0
    for index in range(game.logged):
        event, seat, first, second, third = logged_event(game, index)
        if event == Told.WALKED:
            game.notes.stops[first] += 1
            game.notes.walks[0] += 1
        elif event == Told.DREW:
            game.kit_times_card_drawn[first] += 1
        elif event == Told.PLAYED:
            game.kit_times_card_played[first] += 1
        elif event == Told.PAID:
            game.paid_by[seat] += second
        elif event == Told.PAID_BANK:
            game.paid_by[seat] += third


@kernel
def review(game: MarrakechState) -> tuple[int, ...]:
    most = 0
    for seat in range(game.players):
        most = max(most, game.paid_by[seat])
    return most, game.tolls


METRICS = (
    Metric(
        "score_mean", N_("Mean score"), N_("Coins plus visible cells at the end, over all seats."), "scores", PLAYERS
    ),
    Metric(
        "margin_mean",
        N_("Winning margin"),
        N_("The winner's score minus the best other survivor's, where there is one."),
        "margin",
        "has_margin",
    ),
    Metric("toll_mean", N_("Tolls a game"), N_("Coins paid in tolls in a game."), "tolls"),
    Metric(
        "toll_free_share",
        N_("Games without a toll"),
        N_("The share of games in which no toll is paid."),
        "toll_free",
        unit=SHARE,
        yes_or_no=True,
    ),
    Metric(
        "bankruptcy_share",
        N_("Games with a bankruptcy"),
        N_("The share of games in which a player goes out."),
        "bankruptcy",
        unit=SHARE,
        yes_or_no=True,
    ),
    Metric(
        "biggest_payer_share",
        N_("Paid by the biggest payer"),
        N_("The share of all tolls that is paid by the player who pays most in his game."),
        "biggest_payers_tolls",
        "all_tolls",
        SHARE,
        watched=True,
    ),
)

FIGURES = (
    Histogram("tolls", N_("How much is paid in tolls"), N_("Coins paid in a game"), "tolls"),
    Histogram("margins", N_("By how much the winner wins"), N_("Winning margin (points)"), "margin", "has_margin"),
    Breakdown(
        "assam",
        N_("Where Assam stops"),
        "board",
        N_("Cell"),
        (Series("stops", N_("Share of stops"), "stops", "walks", SHARE),),
        note=N_("Each number is the percentage of all stops that are on that cell."),
    ),
)
