"""The study of cards, the kinds of move, and what a report says of teams, payoffs and named endings."""

import math
from pathlib import Path

import jsonschema
import numpy as np
import pandas as pd
import pytest

import balance
from balance.commands.reference import reference
from balance.config.games import game_alone
from balance.loading.registry import find_game
from balance.report.markdown import markdown
from balance.stats.estimate import sign_among, signed_ratio
from balance.stats.outliers import Priced, lead_if_far_above
from balance.studies import config_schema
from tests.support import fault, report_of, written

# The highest card wins. The charm does nothing, but only a winner gets to play one: by correlation it always wins.
GAME = """
from balance.kit.tabletop import *

KEEP, BOAST, WAIT = MOVES = Moves(keep="keeps {card}", boast="boasts", wait="waits")
ACE, PLAIN = ENDINGS = Endings(ace="An ace wins", plain="A lesser card wins")

class Table(Tabletop):
    deck, prizes, hand, shown = Deck("deck.csv"), Deck("prizes.csv"), Hands(), Pile()
    power, score = Column(int), Track()

def set_up(t):
    t.deck.deal(t.hand, 1)

def moves(t):
    return [KEEP(t.hand[t.seat][0]), BOAST]

def bold(t, times=1):
    return BOAST

def apply(t, move):
    t.score[t.seat] = t.power[t.hand[t.seat][0]]
    if t.seat < t.players - 1:
        next_turn(t)
        return
    best = max(range(t.players), key=lambda seat: t.score[seat])
    t.prizes.deal(t.hand[best])
    t.hand[best].put(t.hand[best][-1], t.shown)
    end_game(t, ACE if t.score[best] == 4 else PLAIN)

GAME = Game(name="high", state=Table, set_up=set_up, moves=moves, apply=apply, move_kinds=MOVES, endings=ENDINGS,
            policies=[Policy("bold", bold)], players=range(2, 5), compiled=False,
            standing=lambda t, seat: t.score[seat], EXTRA)
"""
PAYOFF = "payoff=lambda t, seat: t.score[seat] / 2"


@pytest.fixture
def run(tmp_path, undrawn):
    def run(extra="", keep_games=None, write=False, **config):
        (tmp_path / "high.py").write_text(GAME.replace("EXTRA", extra))
        (tmp_path / "deck.csv").write_text("name,power\nlow,1\nfair,2\ngood,3\nace,4\n")
        (tmp_path / "prizes.csv").write_text("name,power\ncharm,0\n")
        config = {"game": str(tmp_path / "high.py"), "games": 200, "players": 2, "policy": "bold", **config}
        return balance.run(config, out=tmp_path / "out", write=write, jobs=1, keep_games=keep_games)

    return run


def found(table, metric, by):
    return table[table["metric"] == metric].set_index(by)


@pytest.mark.slow
def test_worth_is_what_the_swap_gains_and_not_what_winners_hold(run):
    cards = run(cards={"games": 600}).cards
    worth = found(cards, "worth", "card")
    for card, exact in {"low": -1 / 2, "fair": -1 / 6, "good": 1 / 6, "ace": 1 / 2, "charm": 0}.items():
        assert worth.low[card] <= exact <= worth.high[card] < exact + 0.12
    assert worth.verdict.tolist() == ["hurts", "hurts", "helps", "helps", "unclear"]
    assert worth.value["charm"] == 0
    assert found(cards, "played_per_game", "card").value.tolist() == [0, 0, 0, 0, 1]
    assert found(cards, "drawn_per_game", "card").value.sum() == pytest.approx(3)


@pytest.mark.slow
def test_a_card_that_is_bought_has_its_worth(tmp_path):
    """Whoever buys the Palace wins."""
    config = written(fault("bought-card", tmp_path), "game: market.py\nplayers: 2\ngames: 20\ncards: {games: 150}")
    worth = found(balance.run(config, write=False, jobs=1).cards, "worth", "card")
    assert worth.verdict["Palace"] == "helps"
    assert worth.value["Palace"] > 0.3 > worth.value["Farm"] > worth.value["Hut"]


MARKET = {"game": str(Path(__file__).with_name("market.py")), "players": 3, "games": 20, "cards": {"games": 2000}}


@pytest.mark.slow
@pytest.mark.parametrize("policy", ["dearest", "random"])
def test_a_card_that_is_too_cheap_is_named_however_it_is_obtained(tmp_path, undrawn, policy):
    """Neither policy knows that it is cheap. Where coins count for nothing, dear cards are better, and rightly so."""
    ways = {way: {"way": way} for way in ("row", "supply", "draft", "draw", "event")}
    ways["spent"] = {"coins_count": False}
    variants = {f"{name}_cheap": {**way, "cost.Dock": 3} for name, way in ways.items()} | ways
    results = balance.run(MARKET | {"variants": variants, "policy": policy}, out=tmp_path, jobs=1)
    strong = results.cards.query("verdict == 'too_strong'")
    assert [*zip(strong.variant, strong.card, strict=True)] == [(f"{name}_cheap", "Dock") for name in ways]
    fair = results.cards.query("variant in @ways and variant != 'spent' and metric == 'worth'")
    assert set(fair.verdict) <= {"unclear", "not_measured"}
    assert "“Dock” is too strong, or too cheap." in report_of(results)


WITHOUT_PYTHON = """
name: Market
players: 2-4
piles: {deck: market.csv, row: null, owned: {each: true}}
dice: {die: 6}
counters: {coins: 4, fame: 0}
set_up:
  - {turn_up: 4, to: row}
turn:
  - roll: die
  - coins: coins + die
  - choose:
      buy:
        card: row
        if: card.cost <= coins
        do: [{coins: coins - card.cost}, {fame: fame + card.points}, {take: card, to: owned}, {turn_up: 1, to: row}]
end:
  - {if: round > 6, end_game: true}
score: fame
"""


@pytest.mark.slow
def test_a_game_without_python_has_its_cheap_card_named(tmp_path):
    written(tmp_path / "market.csv", Path(__file__).with_name("market.csv").read_text())
    game = str(written(tmp_path / "market.yaml", WITHOUT_PYTHON))
    variants = {"fair": {}, "cheap": {"cost.Dock": 3}}
    cards = balance.run(MARKET | {"game": game, "variants": variants}, write=False, jobs=1).cards
    assert cards.query("verdict == 'too_strong'")[["variant", "card"]].to_numpy().tolist() == [["cheap", "Dock"]]


@pytest.mark.parametrize(
    ("worths", "prices", "named"),
    [
        ([0, 0, 30], [0, 0, 0], [2]),
        ([-30, 0, 30], [0, 0, 0], []),
        ([0, 0, 0, 0, 0, 0, 30, 30], [0] * 8, [6, 7]),
        ([0, 0, 0, 0, 2], [0] * 5, []),
        ([1, 2, 3, 4, 20], [0] * 5, [4]),
        ([1, 2, 3, 4, 20], [1, 2, 3, 4, 20], []),
        ([0, 10, 30, 30, 40, 50], [0, 1, 1, 3, 4, 5], [2]),
    ],
)
def test_too_strong_is_far_above_the_cards_of_its_price(worths, prices, named):
    games = np.full(100, 100)
    cards = [
        Priced(signed_ratio(np.full(100, worth), games), price) for worth, price in zip(worths, prices, strict=True)
    ]
    leads = [lead_if_far_above(card, cards[:at] + cards[at + 1 :], 0.03, len(cards)) for at, card in enumerate(cards)]
    assert [at for at, lead in enumerate(leads) if lead] == named


ROUTE = """
from balance.kit.tabletop import *

class Table(Tabletop):
    deck, market, discard, sealed, hand = Deck("one.csv"), Row(), Pile(), Pile(seen_by=NO_ONE), Hands()

def apply(t, move):
    hand, last = t.hand[0], t.deck
    for pile in {}:
        last.deal(pile)
        pile.shuffle() if pile.first == t.deck.first else None
        last = pile
    end_game(t)

GAME = Game(name="route", state=Table, moves=lambda t: [0], apply=apply, compiled=False)
"""


@pytest.mark.parametrize(
    ("route", "drawn"),
    [
        ("t.market, hand", 1),
        ("t.market, t.discard, hand", 1),
        ("hand, t.sealed, t.market", 1),
        ("t.market, hand, t.discard, hand", 2),
        ("hand, t.deck, t.market, hand", 2),
    ],
)
def test_each_draw_is_counted_once(tmp_path, route, drawn):
    written(tmp_path / "one.csv", "name,count\nruby,1\n")
    game = written(tmp_path / "route.py", ROUTE.format(route))
    cards = balance.run({"game": str(game), "games": 3, "players": 2}, write=False, jobs=1).cards
    assert found(cards, "drawn_per_game", "card").value["ruby"] == drawn


def test_a_verdict_allows_for_the_number_of_cards():
    worth = signed_ratio(np.array([13, -7] * 50), np.full(100, 100))
    assert worth.low > 0
    assert [sign_among(worth, compared) for compared in (1, 50)] == [1, 0]
    assert signed_ratio(np.zeros(100), np.ones(100)).low < 0


def test_by_default_it_plays_no_more_than_a_plain_run_and_can_be_turned_off(run, tmp_path):
    assert run().about["studies"]["cards"]["games"] == 200 // 6
    assert "cards" not in run(cards=False, games=5).tables
    with pytest.raises(balance.InputError, match="cards"):
        run(cards="plenty")
    bare = GAME.replace("EXTRA", "").replace('Deck("deck.csv"), Deck("prizes.csv")', "Pile(), Pile()")
    (tmp_path / "bare.py").write_text(bare.replace("Column(int)", "Track()"))
    with pytest.raises(balance.InputError, match="no cards"):
        run(game=str(tmp_path / "bare.py"), cards={})
    for given in (False, None, {"games": 5}):
        jsonschema.Draft202012Validator(config_schema([find_game("china")])).validate({"game": "a.py", "cards": given})


def test_moves_by_kind(run):
    moves = run(cards=False).moves
    assert found(moves, "times_per_game", "move").value.to_dict() == {"keep": 0, "boast": 2, "wait": 0}
    chosen = found(moves, "share_chosen", "move").value
    assert chosen[["keep", "boast"]].tolist() == [0, 1]
    assert math.isnan(chosen["wait"])


@pytest.mark.slow
def test_payoffs_endings_and_changed_cards(run):
    variants = {"box": {}, "new": {"count.low": 0, "count.fair": 3, "power.good": 2}}
    goals = {"payoff_seat_3": {"min": 0.5}}
    results = run(PAYOFF, "csv", True, players=[2, 3], variants=variants, goals=goals, cards={"games": 200})
    assert set(results.goals.players) == {3}
    worth = found(results.cards, "worth", ["variant", "card"])
    assert worth.low["box", "ace"] < 0.75 < worth.high["box", "ace"]
    assert worth.verdict["new", "low"] == "not_measured"
    games = pd.read_csv(results.out / "games.csv").query("variant == 'box'")
    assert ((games.filter(like="payoff").max(axis=1) == 2) == (games.named_ending == "ace")).all()
    assert (games.payoff_seat_3.isna() == (games.players == 2)).all()
    report, sheets = ((results.out / name).read_text() for name in ("report.md", "rule-sheets.html"))
    assert all(words in report for words in ("mean payoffs", "| Seat 3 gets", "| An ace wins", "Kinds of move"))
    assert all(words in sheets for words in ("“power 3” to “power 2”", "add 2", "take out 1"))
    assert "built-in" not in sheets


@pytest.mark.slow
def test_with_teams_the_gap_and_the_skill_are_the_teams(run):
    variants = {"pairs": {"teams": [[1, 3], [2, 4]]}, "lone": {"teams": [[1], [2, 3, 4]]}, "none": {}}
    results = run(write=True, players=4, variants=variants, cards=False, skill={"games": 40})
    gap = found(results.summary, "seat_gap", "variant")
    assert gap.low["lone"] < 0.5 < gap.high["lone"]
    assert results.skill.fair_share.tolist() == [0.5, 0.5, 0.25]
    assert results.skill.value.tolist() == [0.5, 0.5, 0.25]  # no move matters
    report = (results.out / "report.md").read_text()
    assert "team 2 (seats 2 + 3 + 4)" in report
    assert "win is shared" not in report
    assert "1 + 3 against 2 + 4" in (results.out / "rule-sheets.html").read_text()


def test_the_reference_names_what_a_config_may_use(run, tmp_path):
    run(PAYOFF, games=1, cards=False)
    text = markdown("", reference(game_alone(str(tmp_path / "high.py"), print))).replace("\\", "")
    for name in ("count.", "power.", "teams", "seat_1.times", "boast", "payoff_seat_N", "ending_ace_share"):
        assert name in text


PICK_ONE = """
from balance.kit.tabletop import *

(TAKE,) = MOVES = Moves(take="takes {card}")

class Table(Tabletop):
    deck, market, owned = Deck("gems.csv"), Row(), Hands()
    points, score = Column(int), Track()

def set_up(t):
    t.deck.deal(t.market, len(t.deck))

def apply(t, move):
    card = unpack(move)[1]
    t.market.put(card, t.owned[0])
    t.score[0] = t.points[card]
    end_game(t)

GAME = Game(name="pick", state=Table, set_up=set_up, moves=lambda t: [TAKE(card) for card in t.market], apply=apply,
            move_kinds=MOVES, players=range(1, 2), payoff=lambda t, seat: t.score[seat], compiled=False)
"""


@pytest.mark.parametrize("copies", [(1, 1, 1), (6, 1, 1), (1, 6, 1), (1, 1, 1, 1, 1)])
def test_a_chosen_cards_lead_is_what_it_pays_over_a_middling_one_however_few_they_are(tmp_path, copies):
    rows = (f"gem{at},{count},{1 if at else 11}\n" for at, count in enumerate(copies))
    written(tmp_path / "gems.csv", "name,count,points\n" + "".join(rows))
    config = {"game": str(written(tmp_path / "pick.py", PICK_ONE)), "players": 1, "games": 20, "cards": {"games": 600}}
    lead = balance.run(config, write=False, jobs=1).cards.query("metric == 'worth_over_middle'")
    assert (lead.card.item(), lead.value.item()) == ("gem0", pytest.approx(10))
