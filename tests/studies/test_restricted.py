"""What it costs never to make a choice, in a game small enough to work out by hand."""

import pytest

import balance
from balance.errors import InputError
from tests.support import fault, report_of

# Each bows, then takes 2 points by playing his ace, or 0. Left alone, both play it and share the win.
GAME = """
from balance.kit.tabletop import *

BOW, PLAY, WAIT, FLY = MOVES = Moves(bow="bows", play="plays {card}", wait="waits", fly="flies")

class Table(Tabletop):
    deck, hand, score = Deck("deck.csv"), Hands(), Track()

def set_up(t):
    t.deck.deal(t.hand, 1)

def moves(t):
    return [BOW] if t.turns < 2 else [PLAY(t.hand[t.seat][0]), WAIT]

def keen(t):
    return BOW if t.turns < 2 else PLAY(t.hand[t.seat][0])

def apply(t, move):
    t.score[t.seat] += 2 if unpack(move)[0] == PLAY else 0
    end_game(t) if t.turns == 3 else next_turn(t)

def score(t, seat):
    return t.score[seat]

GAME = Game(name="tiny", state=Table, set_up=set_up, moves=moves, apply=apply, move_kinds=MOVES,
            policies=[Policy("keen", keen)], players=range(2, 3), compiled=False, standing=score)
"""
NUMBERS = """
from balance.kit.tabletop import *

class Table(Tabletop):
    score = Track()

def apply(t, move):
    t.score[t.seat] = move
    end_game(t) if t.turns else next_turn(t)

GAME = Game(name="numbers", state=Table, moves=lambda t: list(range(COUNT)), apply=apply, players=range(2, 3),
            policies=[Policy("keen", lambda t: COUNT - 1)], compiled=False, payoff=lambda t, seat: t.score[seat])
"""


@pytest.fixture
def run(tmp_path, undrawn):
    def run(source=GAME, write=False, **restricted):
        (tmp_path / "tiny.py").write_text(source)
        (tmp_path / "deck.csv").write_text("name,count\nace,2\n")
        config = {"game": str(tmp_path / "tiny.py"), "games": 40, "cards": False, "restricted": restricted}
        return balance.run(config, out=tmp_path / "out", write=write, jobs=1)

    return run


def found(results, metric, column="value"):
    table = results["restricted"]
    return table[table["metric"] == metric].set_index("choice")[column].to_dict()


def test_needed_dead_and_compulsory_choices_are_told_apart(run, tmp_path):
    results = run(write=True)
    assert found(results, "never") == {"bow": 0, "play": -0.5, "wait": 0, "fly": 0, "ace": -0.5}
    verdicts = {"bow": "compulsory", "play": "costs", "wait": "dead", "fly": "never_possible", "ace": "costs"}
    assert found(results, "never", "verdict") == verdicts
    assert found(results, "forced_per_game") == {"bow": 1, "play": 0, "wait": 0, "fly": 0, "ace": 0}
    assert found(results, "chosen_per_game") == {"bow": 0, "play": 1, "wait": 0, "fly": 0, "ace": 1}
    assert found(results, "at_random")["wait"] == pytest.approx(-0.25, abs=0.1)
    assert "plays ace" in next((tmp_path / "out").rglob("*.md")).read_text()


def test_a_script_with_no_second_choice_shows_no_cost(tmp_path, undrawn):
    """Silver is as good as gold, but the script asks only for gold."""
    results = balance.run(fault("restricted-false-cost", tmp_path), games=100, out=tmp_path / "out", jobs=1)
    assert [found(results, way, "verdict")["gold"] for way in ("never", "at_random")] == ["no_second_choice"] * 2
    assert "loses most" not in report_of(results)
    assert "no second choice for “takes gold”" in report_of(results)


@pytest.mark.slow
def test_search_obeys(run):
    results = run(policy={"name": "search", "budget": 1}, games=1, cards=False)
    assert found(results, "never") == {"bow": 0, "play": -0.5, "wait": 0, "fly": 0}


def test_a_few_moves_stand_for_kinds(run):
    assert found(run(NUMBERS.replace("COUNT", "2")), "never") == {"0": 0, "1": -1}


@pytest.mark.parametrize(
    ("count", "section", "cause"),
    [(13, {}, "move_kinds"), (2, {"cards": True}, "which card"), (2, {"variants": "nope"}, "nope")],
)
def test_what_cannot_be_restricted_is_refused(run, count, section, cause):
    with pytest.raises(InputError, match=cause):
        run(NUMBERS.replace("COUNT", str(count)), **section)
