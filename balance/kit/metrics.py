"""Metrics and figures, as data."""

import re
from dataclasses import dataclass

from balance.i18n import N_
from balance.kit.records import OfSeat

# What the loops note of every game, and of a traced one, in this order.
COLUMNS = ("ending", "turns", "clock", "first_out_clock", "winners")
TRACED = ("lead_changes", "led_at_half", "won_from_behind", "turns_with_choice", "longest_wait")
PAYOFF_UNIT = 1000  # payoffs are tallied in thousandths
MAX_GAUGES = 6
HAND, STANDING = "hand", "standing"  # the gauges that the kit supplies
HAND_LABEL = N_("Mean cards in hand")
GAMES, PLAYERS = "games", "players"
SHARE, MINUTES, COUNT = "share", "minutes", "count"


@dataclass(frozen=True)
class Metric:
    """The total of one measure over the total of another, or for each game or player.

    A metric without a `total` is one of those that every game has, and has its own estimator.
    """

    name: str
    label: str
    meaning: str
    total: str = ""
    per: str = GAMES
    unit: str = COUNT
    yes_or_no: bool = False  # each game adds 0 or 1 to both measures, so the interval is Wilson's
    watched: bool = False  # from `review`, on the first games only
    scale: float = 1
    seat: int = 0  # from 1, if it is about one seat
    team: int = 0


@dataclass(frozen=True)
class Histogram:
    """The distribution of a measure, over the games in which the measure `where` is not 0."""

    name: str
    title: str
    axis: str
    measure: str
    where: str = ""


@dataclass(frozen=True)
class Series:
    """One array of the game's notes over another, element by element."""

    name: str
    label: str
    total: str
    per: str  # may have one element, for all
    unit: str = COUNT
    scale: float = 1


@dataclass(frozen=True)
class Breakdown:
    """Series from watched games, drawn as a `curve` over 0, 1, 2, as `bars`, on a square `board`, or as a `table`."""

    name: str
    title: str
    shape: str
    axis: str
    series: tuple[Series, ...]
    items: str = ""  # the event field that names the elements
    note: str = ""


@dataclass(frozen=True)
class Gauge:
    """A number that each seat has, such as its coins. The report draws its mean, round by round."""

    name: str
    label: str
    read: OfSeat[float]  # of the state and a seat
    is_drawn: bool = True  # or else it serves only to say what a player who adapts does


WITHIN = FINISHED_WITHIN, OVER_WITHIN = ("finished_within_M", "over_within_M")
CLASS_FINISHES = "class_finishes"  # of all the tables of a class at once, so that it is no metric of a game
FAIR_SEAT_GAP = 0.1  # for two players, 55 wins to 45
COMMON_METRICS = (
    Metric("turns_median", N_("Median turns"), N_("Half of all games end by play within this many turns.")),
    Metric(
        "minutes_median",
        N_("Median minutes"),
        N_("Half of all games end by play within this time."),
        unit=MINUTES,
    ),
    Metric(
        "minutes_p90",
        N_("Minutes for 9 in 10"),
        N_("Nine games in ten end by play within this time."),
        unit=MINUTES,
    ),
    Metric(
        FINISHED_WITHIN,
        N_("Finished in {number} min"),
        N_("The share of all games that end by play, not by a time limit, within {number} minutes."),
        unit=SHARE,
    ),
    Metric(
        OVER_WITHIN,
        N_("Over in {number} min"),
        N_("The share of all games that are over within {number} minutes, by play or by the rules' own time limit."),
        unit=SHARE,
    ),
    Metric(
        "unfinished_share",
        N_("Unfinished"),
        N_("The share of games still going when they were cut off at the horizon."),
        "unfinished",
        unit=SHARE,
        yes_or_no=True,
    ),
    Metric(
        "time_limit_share",
        N_("Ended by the time limit"),
        N_("The share of games ended by the rules' own time limit."),
        "time_limit",
        unit=SHARE,
        yes_or_no=True,
    ),
    Metric(
        "turns_played_mean",
        N_("Turns played"),
        N_("Mean turns played, with skipped turns and cut-off games. It is not a length."),
        "turns",
    ),
    Metric(
        "win_share_seat_N",
        N_("Seat {number} wins"),
        N_("The share of wins that go to seat {number}, among games with a winner. Ties are split."),
        unit=SHARE,
    ),
    Metric("seat_gap", N_("Seat gap"), N_("The highest win share of a seat minus the lowest."), unit=SHARE),
    Metric(
        "no_winner_share",
        N_("No winner"),
        N_("Among games that end, the share that nobody wins: a draw, or a loss for the whole table."),
        unit=SHARE,
    ),
    Metric(
        "shared_win_share",
        N_("Shared wins"),
        N_("Among games that end, the share that two or more players win together."),
        unit=SHARE,
    ),
    Metric(
        "table_win_share",
        N_("The table wins"),
        N_(
            "The share of all games that every player wins. In a co-operative or solo game it is the chance of winning."
        ),
        unit=SHARE,
    ),
    Metric(
        "lead_changes_mean",
        N_("Lead changes"),
        N_("How often the lead changes hands in a game. A tie keeps the last leader."),
        "lead_changes",
        watched=True,
    ),
    Metric(
        "comeback_share",
        N_("Won from behind"),
        N_("Among games with a winner, the share not won by the player who led after half of the turns."),
        "won_from_behind",
        "led_at_half",
        SHARE,
        yes_or_no=True,
        watched=True,
    ),
    Metric(
        "choice_turn_share",
        N_("Turns with a choice"),
        N_("The share of turns in which the player has two or more distinct moves."),
        "turns_with_choice",
        "turns",
        SHARE,
        watched=True,
    ),
    Metric(
        "longest_wait_mean",
        N_("Longest wait"),
        N_("The longest that any player in a game waits for his next choice, on average."),
        "longest_wait",
        unit=MINUTES,
        watched=True,
        scale=1 / 60,
    ),
)


def team_metric(team: int) -> Metric:
    meaning = N_("The share of wins that go to team {number}, among games with a winner. Ties are split.")
    return Metric(f"win_share_team_{team}", N_("Team {number} wins"), meaning, unit=SHARE, team=team)


def payoff_metric(seat: int) -> Metric:
    label, meaning = N_("Seat {number} gets"), N_("The mean payoff of seat {number}, over all games.")
    return Metric(f"payoff_seat_{seat}", label, meaning, f"payoff.{seat}", scale=1 / PAYOFF_UNIT, seat=seat)


def ending_metric(name: str, words: str) -> Metric:
    meaning = N_("The share of all games that end in this way.")
    return Metric(f"ending_{name}_share", words, meaning, f"ending.{name}", unit=SHARE, yes_or_no=True)


def family_of(name: str) -> tuple[str, int | None]:
    """The declared name of a metric, and the number in it: `finished_within_30` is `finished_within_M` and 30."""
    if numbered := re.fullmatch(r"(finished_within_|over_within_|win_share_seat_)([1-9][0-9]{0,5})", name):
        return numbered[1] + ("M" if "within" in name else "N"), int(numbered[2])
    return name, None
