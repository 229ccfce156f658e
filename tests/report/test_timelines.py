"""What a report says of a game's course, in small games whose answers are known exactly."""

import pytest

import balance
from balance.report.sections.why import reason
from balance.report.view import View
from tests.support import written

# Each turn a seat draws a rock, until it holds `most`, and seat 2 pays seat 1 three coins. Nobody ever goes out.
HOARD = """
from balance.kit import *

class Hoard(State):
    most: int

def set_up(state):
    state.hands = [[0, 1] for _ in range(state.players)]

def apply(state, move):
    if len(state.hands[state.seat]) < state.most:
        state.hands[state.seat].append(1)
    if state.seat == 1:
        emit(state, 0, 1, 0, 3)
    pass_time(state, 60)
    end_turn(state, False)
    state.seat = 1 - state.seat

GAME = Game(
    name="hoard", state=Hoard, players=range(2, 3), set_up=set_up, moves=lambda state: [0], apply=apply,
    standing=lambda state, seat: seat, options=[Option("most", Whole(2, 99), 4, "most")],
    events=[Event("paid", "", ("rival", "coins"))], payments=["paid"],
    hand=lambda state, seat: state.hands[seat],
    cards=lambda settings: [Component("gem", 9), Component("<rock>", 1)],
    gauges=[Gauge("half", "Half the seat", lambda state, seat: seat / 2)],
)
"""
PILES = """
from balance.kit.tabletop import *

class Table(Tabletop):
    deck, prizes, hand, purse = Deck("cards.csv"), Deck("prizes.csv"), Hands(), Track(5)

def apply(t, move):
    t.deck.deal(t.hand[t.seat])
    t.purse[t.seat] += 2
    next_turn(t) if t.deck else end_game(t)

GAME = Game(name="piles", state=Table, players=range(2, 3), moves=lambda t: [0], apply=apply, compiled=False)
"""


def run(folder, source, **config):
    return balance.run(
        {"game": str(written(folder / "game.py", source)), "games": 20, **config}, out=folder / "out", jobs=1
    )


def values(results, figure, series, variant="stuck"):
    rows = results.breakdowns.query("variant == @variant and figure == @figure and series == @series")
    return dict(zip(rows["item"], rows["value"], strict=True))


@pytest.fixture(scope="module")
def hoard(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("balance.report.files.render", lambda picture: {"png": b"", "svg": b""})
        variants = {"stuck": {"most": 4}, "growing": {"most": 99}}
        return run(tmp_path_factory.mktemp("hoard"), HOARD, horizon=80, variants=variants)


def test_gauges_are_read_each_round(hoard):
    assert list(values(hoard, "hand_by_round", "hand").values()) == [2, 3, *[4] * 38]
    assert set(values(hoard, "half_by_round", "half").values()) == {0.25}


def test_the_cards_that_stay_are_named_in_the_brief_as_text(hoard):
    assert values(hoard, "cards_held", "deck") == {"gem": 0.9, "<rock>": 0.1}
    assert values(hoard, "cards_held", "unfinished")["<rock>"] == pytest.approx((2 + 38 * 3) / (3 + 38 * 4))
    said = "“<rock>” cards pile up: they are 74.8% of the hands and 10.0% of the deck."
    assert reason(View(hoard), "stuck").endswith(said)
    assert said.replace("<rock>", "&lt;rock&gt;") in (hoard.out / "brief.html").read_text("utf-8")


def test_a_dead_end_is_told_from_a_slow_game(hoard):
    assert [values(hoard, "standstill", "unfinished", variant)[""] for variant in ("stuck", "growing")] == [1, 0]
    report = (hoard.out / "report.md").read_text("utf-8")
    assert "“stuck” look like dead ends" in report
    assert "“growing” are not at a standstill" in report


def test_payments_by_seat_by_place_and_by_round(hoard):
    assert values(hoard, "payments", "by_seat") == {"1>2": 0, "2>1": 120}
    assert values(hoard, "payments", "by_place") == {"1>2": 120, "2>1": 0}
    assert list(values(hoard, "payments", "by_round").values()) == list(range(3, 121, 3))


@pytest.mark.parametrize("together", [False, True])
def test_components_need_no_declaration(tmp_path, undrawn, together):
    written(tmp_path / "cards.csv", "name,count\nant,3\nbee,9\n")
    written(tmp_path / "prizes.csv", "name,count\ncup,50\n")
    source = PILES
    if together:
        source = source.replace(
            "    next_turn(t) if t.deck else end_game(t)", "def reveal(t):\n    t.deck or end_game(t)"
        )
        source = source.replace("compiled=False", "compiled=False, simultaneous=True, reveal=reveal")
    results = run(tmp_path, source, variants={"stuck": {}})
    assert list(values(results, "hand_by_round", "hand").values()) == [0, 1, 2, 3, 4, 5]
    assert list(values(results, "purse_by_round", "purse").values()) == [5, 7, 9, 11, 13, 15]
    assert values(results, "cards_held", "deck") == {"ant": 0.25, "bee": 0.75}
    assert reason(View(results), "stuck") == ""


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('payments=["paid"]', 'payments=["gave"]', "payments needs a list of events"),
        ('Gauge("half"', 'Gauge("a half"', "needs a name of letters"),
        ("[[0, 1] for", "[[0, 2] for", "from 0 to 1, not 2"),
    ],
)
def test_a_slip_is_named(tmp_path, old, new, problem):
    with pytest.raises(balance.BalanceError, match=problem):
        run(tmp_path, HOARD.replace(old, new), horizon=10, variants={"stuck": {}})
