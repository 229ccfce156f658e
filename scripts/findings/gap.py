"""Why the grey cards favour the last seat: each step of the explanation, as tests that could refute it."""

from scripts.findings.claims import MARRAKECH, Claim, Test, minus, value
from scripts.findings.sources import Measure

DIE, GREY, YELLOW = "die", "grey, two held", "yellow, two held"
LARGE = 0.05  # a lead of one seat over another, in share of wins


def lead(variant: str) -> Measure:
    """The last seat's share of wins minus the first's."""
    return minus(value(variant, "win_share_seat_4"), value(variant, "win_share_seat_1"), same_games=True)


def _lead_in(what: str, movement: str) -> Measure:
    return value(f"{movement}, lead in {what}", "score_mean")


def _from_die_to_grey(metric: str) -> Measure:
    return minus(value(GREY, metric), value(DIE, metric))


STEPS = [
    Claim(
        "1",
        "Laying last is worth cells, whatever moves Assam: nobody covers the last rug.",
        MARRAKECH,
        [
            Test(
                "With the die, the last seat ends over a cell ahead of the first",
                _lead_in("cells", "die"),
                "count",
                above=1,
            ),
            Test("With grey cards too", _lead_in("cells", "grey"), "count", above=1),
            Test(
                "If the first seat also lays last, the last seat's lead in wins turns into a loss",
                lead("grey, first lays last"),
                below=0,
            ),
            Test(
                "If rivals' rugs may not be covered, that lead is under 5 points",
                lead("grey, no covering"),
                below=LARGE,
            ),
        ],
    ),
    Claim(
        "2",
        "With the die, tolls pay the first seat back.",
        MARRAKECH,
        [
            Test(
                "With the die, the last seat ends over a coin behind the first",
                _lead_in("coins", "die"),
                "count",
                below=-1,
            ),
            Test("Its lead in wins is under 5 points", lead(DIE), below=LARGE),
            Test("With the die and no tolls, it is over 5 points", lead("die, no tolls"), above=LARGE),
        ],
    ),
    Claim(
        "3",
        "Grey cards let players dodge the tolls. So the cells are not paid back, and they count for more in a closer game.",
        MARRAKECH,
        [
            Test("Fewer coins are paid in tolls than with the die", _from_die_to_grey("toll_mean"), "count", below=0),
            Test(
                "The last seat ends under half a coin behind the first", _lead_in("coins", "grey"), "count", above=-0.5
            ),
            Test(
                "The winning margin is narrower than with the die", _from_die_to_grey("margin_mean"), "count", below=0
            ),
            Test(
                "With one card in hand, and so less room to dodge, the last seat wins less",
                minus(value("grey, one held", "win_share_seat_4"), value(GREY, "win_share_seat_4")),
                below=0,
            ),
        ],
    ),
]
SURVIVAL = Claim(
    "survival",
    "The gap is not peculiar to the scripts or to our card faces.",
    MARRAKECH,
    [
        Test("With grey cards, the last seat leads the first by over 5 points of the wins", lead(GREY), above=LARGE),
        Test("With yellow cards too †", lead(YELLOW), above=LARGE),
    ],
)
