"""What is measured in a game of Marrakech."""

from balance.games.declare.metrics import PLAYERS, SHARE, Histogram, Metric
from balance.games.marrakech.rules import score, standing
from balance.games.marrakech.state import Market
from balance.games.toolkit.bits import count
from balance.games.toolkit.jit import kernel
from balance.games.toolkit.state import FINISHED
from balance.i18n import N_

MEASURES = ("scores", "margin", "has_margin", "tolls", "toll_free", "bankruptcy")


@kernel
def measure(game: Market) -> tuple[int, ...]:
    scores, best, second = 0, -1, -1
    for seat in range(game.players):
        scores += score(game, seat)
        second = max(second, min(best, standing(game, seat)))
        best = max(best, standing(game, seat))
    has_margin = int(game.ending == FINISHED and second >= 0)
    someone_out = int(count(game.still_in) < game.players)
    return scores, (best - second) * has_margin, has_margin, game.tolls, int(game.tolls == 0), someone_out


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
)

FIGURES = (
    Histogram("tolls", N_("How much is paid in tolls"), N_("Coins paid in a game"), "tolls"),
    Histogram("margins", N_("By how much the winner wins"), N_("Winning margin (points)"), "margin", "has_margin"),
)
