"""The studies of luck and of chances, on games whose answers are known."""

import numpy as np
import pytest

import balance
from balance.studies.chances import measured

GAME = """
from balance.kit.tabletop import *

class Table(Tabletop):
    deck, hand, score = Deck("deck.csv"), Hands(), Track()
    power = Column(int)

def set_up(t):
    {set_up}

def apply(t, move):
    {turn}
    pass_time(t, 55)
    end_game(t) if t.turns == {turns} - 1 else next_turn(t)

GAME = Game(name="tiny", state=Table, set_up=set_up, moves=lambda t: [0, 1], apply=apply, players=range(2, 5),
            compiled=False, {rest})
"""
STANDING = "standing=lambda t, seat: t.score[seat]"
SCORE_CARD = "t.score[t.seat] = t.power[t.hand[t.seat][0]]"


@pytest.fixture
def run(tmp_path, undrawn):
    def run(study, turn, set_up="pass", turns=2, rest=STANDING, **config):
        (tmp_path / "tiny.py").write_text(GAME.format(set_up=set_up, turn=turn, turns=turns, rest=rest))
        (tmp_path / "deck.csv").write_text("name,power\na,1\nb,2\nc,3\nd,4\n")
        config = {"game": str(tmp_path / "tiny.py"), "games": 20, "players": 2, "policy": "random", **config}
        table = balance.run({"cards": False, study: {}, **config}, out=tmp_path / "out", write=False, jobs=1)[study]
        return table.set_index(["metric", "source" if study == "luck" else "tenth"]).sort_index()

    return run


@pytest.mark.parametrize(
    ("source", "set_up", "turn"),
    [
        ("deal", "t.deck.deal(t.hand)", SCORE_CARD),
        ("draws", "pass", f"t.deck.deal(t.hand[t.seat]); {SCORE_CARD}"),
        ("dice", "pass", "t.score[t.seat] = roll(t, 10**6)"),
        ("lots", "pass", "t.score[t.seat] = 2 * move + t.seat"),
    ],
)
def test_the_only_source_decides_all(run, source, set_up, turn):
    found = run("luck", turn, set_up).loc["decides"]
    assert found.loc[source, "value"] == pytest.approx(1)
    assert set(found.drop(source)["verdict"]) == {"unused"}


DRAW = f"t.deck.deal(t.hand[t.seat]); {SCORE_CARD}"


@pytest.mark.parametrize(
    ("set_up", "turn", "draws_count"),
    [
        ("t.deck.put(3, t.deck, under=True)", f"{DRAW} // 4 * 9 + roll(t, 6)", False),
        ("t.deck.put(3, t.deck, under=True)", DRAW, True),
        ("t.deck.put(3, t.deck)", DRAW, False),
        ("t.deck.put(3, t.deck); t.deck.shuffle()", DRAW, True),
        ("while t.deck[-1] != 3: t.deck.shuffle()", DRAW, False),
        ("t.score[0] = max(t.deck)", DRAW, True),
        (
            "for card in 0, 1: t.deck.put(card, t.hand[0])\n    t.hand[0].shuffle(); t.hand[0].put_all(t.deck)",
            f"{DRAW} // 3",
            False,
        ),
        (
            "for card in 0, 1: t.deck.put(card, t.hand[0])\n    t.hand[0].shuffle(); t.hand[0].put_all(t.deck)",
            DRAW,
            True,
        ),
    ],
)
def test_what_the_set_up_stacks_stays_stacked_and_the_rest_is_drawn(run, set_up, turn, draws_count):
    assert (run("luck", turn, set_up).loc[("changes_winner", "draws"), "value"] > 0) == draws_count


def test_two_sources_that_act_together(run):
    """The second seat wins if the dealt card is high and his roll is 1: kappa is 1/3 for each."""
    turn = "t.score[t.seat] = 2 * (t.power[t.hand[0][0]] > 2) * roll(t, 2) if t.seat else 1"
    found = run("luck", turn, "t.deck.deal(t.hand[0])", luck={"games": 120}).loc["decides"]
    assert found.loc["draws", "verdict"] == "unused"
    for source in ("deal", "dice"):
        assert 0 < found.loc[source, "low"] < 1 / 3 < found.loc[source, "high"] < 1


@pytest.mark.parametrize("config", [{}, {"players": 4, "variants": {"pairs": {"teams": [[1, 3], [2, 4]]}}}])
def test_a_game_settled_on_its_fourth_turn_of_ten(run, config):
    found = run("chances", "t.score[roll(t, t.players)] += t.turns == 3", turns=10, **config)["value"]
    assert list(found["decided_by"]) == [0] * 3 + [1] * 6
    assert found["leader_loses"].isna().tolist() == [True] * 3 + [False] * 6
    assert found["leader_loses", 5] == found["beaten_but_won", 0] == 0
    assert [found[name, 0] for name in ("decided_at", "beaten_share", "beaten_minutes")] == pytest.approx([0.4, 0.5, 6])


@pytest.mark.parametrize("config", [{"rest": "outcome=lambda t: [t.number % 2]"}, {"horizon": 3}])
def test_no_chances_without_a_standing_or_an_end(run, config):
    assert run("chances", "t.score[t.seat] += move", turns=10, **config)["value"].isna().all()


def test_no_game_is_judged_by_its_own_result():
    """The leader wins the even games and loses the odd ones, so each who is given up for beaten wins."""
    won = np.array([[True, False], [False, True]] * 10)
    standings = np.tile([1, 0], (20, 9, 1))
    found = measured(standings, won, np.ones((20, 9)))
    assert found["leader_loses", 5].value == 0.5
    assert found["beaten_but_won", 0].value == 1
