"""Each claim of the source articles, as tests on a run's tables."""

import math
from typing import NamedTuple

from balance.results.rows import Estimated
from scripts.findings.sources import BREAKDOWNS, COMPARISON, SUMMARY, Figure, Measure


class Test(NamedTuple):
    statement: str
    measure: Measure
    unit: str = "share"
    above: float = -math.inf
    below: float = math.inf

    @property
    def is_change(self) -> bool:
        return bool(self.measure.less) or self.measure.figure.table in (COMPARISON, "restricted")

    def passes(self, found: Estimated) -> bool | None:
        """By the whole interval; None if that does not settle it."""
        if self.above < found.low and found.high < self.below:
            return True
        return False if found.high <= self.above or found.low >= self.below else None


class Claim(NamedTuple):
    label: str
    said: str
    configs: tuple[str, ...]
    tests: list[Test]
    note: str = ""


TIMED = "original, timed"


def _of(table: str, variant: str, policy: str = "", **where: str) -> Measure:
    return Measure(Figure(table, variant, where, policy))


def value(variant: str, metric: str, policy: str = "") -> Measure:
    return _of(SUMMARY, variant, policy, metric=metric)


def change(variant: str, metric: str = "finished_within_30") -> Measure:
    return _of(COMPARISON, variant, metric=metric)


def skill(variant: str) -> Measure:
    """The policy's share of wins against a table of the next weaker one."""
    return _of("skill", variant)


def opening_with(kind: str) -> Measure:
    return _of(BREAKDOWNS, TIMED, item=kind, series="wins")


def never_playing(card: str) -> Measure:
    return _of("restricted", TIMED, choice=card, metric="never")


def other_winner(variant: str, source: str) -> Measure:
    """How often the winner changes when only this source of chance does."""
    return _of("luck", variant, source=source, metric="changes_winner")


def minus(one: Measure, other: Measure, same_games: bool = False) -> Measure:
    return Measure(one.figure, other.figure, same_games)


def piling_on(metric: str) -> Measure:
    return minus(value("die", metric, policy="pile_on"), value("die", metric))


CHINA = ("china-claims", "china-luck", "china-restricted", "china-learned", "china-house-learned")
MARRAKECH = ("marrakech-skill", "marrakech-luck", "marrakech-gap", "marrakech-learned")
CLAIMS = [
    Claim(
        "C1",
        "Under the original rules nobody gets rid of a hand in an hour, or even two, and letting transport carry place cards does not help.",
        CHINA,
        [
            Test("Under 5% of games finish within an hour", value("original", "finished_within_60"), below=0.05),
            Test(
                "The same, if a transport card may not be played alone",
                value("no lone transport", "finished_within_60"),
                below=0.05,
            ),
            Test("Under half finish within two hours", value("original", "finished_within_120"), below=0.5),
            Test(
                "The same, if transport carries place cards",
                value("transport carries places", "finished_within_120"),
                below=0.5,
            ),
        ],
    ),
    Claim(
        "C2",
        "Under the original rules, hands grow when they should shrink.",
        CHINA,
        [Test("Players end with more than the 7 cards dealt", value("original", "final_hand_mean"), "count", above=7)],
    ),
    Claim(
        "C3",
        "The causes are too few transport cards, and place cards that reach only a neighbour.",
        CHINA,
        [
            Test("Twice the transport cards finishes more games in 30 minutes", change("transport doubled"), above=0),
            Test("So does letting place cards travel by transport", change("transport carries places"), above=0),
        ],
        "`configs/china-transport.yaml` asks how many transport cards it would take.",
    ),
    Claim(
        "C4",
        "Under the original rules, freight cards and many express cards hinder their holder.",
        CHINA,
        [
            Test("Without freight cards, more games finish in 30 minutes", change("no freight"), above=0),
            Test("The same without the express cards that need a partner", change("no express companions"), above=0),
            Test("In timed games, a hand that opens with freight wins under 25%", opening_with("freight"), below=0.25),
            Test("So does one that opens with a banquet", opening_with("banquet"), below=0.25),
            Test(
                "Freight is dead weight: never playing it costs under a point of winning",
                never_playing("freight"),
                above=-0.01,
            ),
            Test("So is a banquet", never_playing("banquet"), above=-0.01),
        ],
        "Taking out any cards also makes transport cards more frequent, so the first two tests favour the claim. The last two are from the [`restricted`](../../docs/studies.md#restricted) study, in timed games. No player plans for his restriction, which overstates the cost. The reports have every kind of card.",
    ),
    Claim(
        "C5",
        "Winning the original on time, by holding the fewest cards, is luck and not strategy.",
        CHINA,
        [
            Test("Against three weaker players, the better one wins under 30%", skill(TIMED), below=0.3),
            Test(
                "Among equals, other draws after the same deal change the winner of most games",
                other_winner(TIMED, "draws"),
                above=0.5,
            ),
            Test(
                "They change it more often than other choices do, where the players choose by lot",
                minus(other_winner(TIMED, "draws"), other_winner(TIMED, "lots"), same_games=True),
                above=0,
            ),
        ],
        "The last two tests are from the [`luck`](../../docs/studies.md#luck) study. Among equals every result is chance of some kind, so they favour the claim, and only the first says whether strategy pays.",
    ),
    Claim(
        "C6",
        "With the house rules a game ends within 30 minutes. He expects 15 to 30.",
        CHINA,
        [
            Test("Nine games in ten finish within 30 minutes", value("house", "finished_within_30"), above=0.9),
            Test("The median game takes 15 to 30 minutes", value("house", "minutes_median"), "minutes", 15, 30),
            Test(
                "It does if all play on to the last", value("house, to the last", "minutes_median"), "minutes", 15, 30
            ),
        ],
        "Minutes rest on an assumed pace, and his tables may well have been slower. Real playtests would settle it.",
    ),
    Claim(
        "M1",
        "The cards leave less to luck than the die does.",
        MARRAKECH,
        [
            Test(
                "The better player wins more with grey cards than with the die",
                minus(skill("grey, two held"), skill("die")),
                above=0,
            ),
            Test("And with yellow cards †", minus(skill("yellow, two held"), skill("die")), above=0),
            Test(
                "Among equals, other draws of grey cards change the winner less often than other rolls do",
                minus(other_winner("grey, two held", "draws"), other_winner("die", "dice")),
                below=0,
            ),
            Test(
                "So do other draws of yellow cards †",
                minus(other_winner("yellow, two held", "draws"), other_winner("die", "dice")),
                below=0,
            ),
        ],
        "The last two tests are from the [`luck`](../../docs/studies.md#luck) study. They keep the two cards first dealt, which favours the claim.",
    ),
    Claim(
        "M2",
        "Holding all one's cards from the start leaves a little less to luck again.",
        MARRAKECH,
        [
            Test(
                "The better player wins more holding all the grey cards than two",
                minus(skill("grey, all held"), skill("grey, two held")),
                above=0,
            ),
            Test("And all the yellow cards †", minus(skill("yellow, all held"), skill("yellow, two held")), above=0),
        ],
    ),
    Claim(
        "M3",
        "One player can end up paying toll after toll, as the table's cash machine.",
        MARRAKECH,
        [
            Test(
                "With the die, the biggest payer pays over 37.5% of all tolls, half as much again as an even share",
                value("die", "biggest_payer_share"),
                above=0.375,
            )
        ],
    ),
    Claim(
        "M4",
        "The game is spoiled if everyone attacks one player and ignores the leader.",
        MARRAKECH,
        [
            Test(
                "At a table of `pile_on` players, the winning margin is wider",
                piling_on("margin_mean"),
                "count",
                above=0,
            ),
            Test("Fewer games are won from behind", piling_on("comeback_share"), below=0),
        ],
    ),
    Claim(
        "M5",
        "The first player is at a disadvantage.",
        MARRAKECH,
        [
            Test("With the die, seat 1 wins under 25%", value("die", "win_share_seat_1"), below=0.25),
            Test("And with grey cards", value("grey, two held", "win_share_seat_1"), below=0.25),
        ],
    ),
]


class Mend(NamedTuple):
    """A rule of ours. The variant that has it must pass the test for every policy of the first config, and for `learned`."""

    configs: tuple[str, ...]
    variant: str
    metric: str
    aim: str
    unit: str = "share"
    above: float = -math.inf
    below: float = math.inf

    def test_of(self, variant: str) -> Test:
        return Test(self.aim, value(variant, self.metric), self.unit, self.above, self.below)


MENDS = {
    "marrakech": Mend(
        ("marrakech-closing", "marrakech-learned"),
        "closing time",
        "seat_gap",
        "a seat gap under 2.5%",
        below=0.025,
    ),
    "china": Mend(
        ("china-longer", "china-house-learned"),
        "top up",
        "minutes_median",
        "a median of 15 to 30 minutes",
        "minutes",
        15,
        30,
    ),
}
