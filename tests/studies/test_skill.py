"""The skill study, on a game in which the luck, the skill and the deal are known exactly."""

import re

import pytest

import balance
from balance.report.view import View
from balance.studies.skill import headline
from tests.support import report_of, written

GAME = """
from balance.kit import *

class Duel(State):
    decider: str
    dealt: int
    bids: list

def set_up(duel):
    duel.dealt, duel.bids = shuffled(duel, duel.players + 1), []  # the last deal is a tie

def apply(duel, move):
    by_deal = int(duel.seat == duel.dealt or duel.dealt == duel.players)
    duel.bids.append({"play": move, "deal": by_deal, "luck": roll(duel, 10**6)}[duel.decider])
    pass_time(duel, 1)
    end_turn(duel, len(duel.bids) == duel.players)
    duel.seat = (duel.seat + 1) % duel.players

GAME = Game(
    name="duel", state=Duel, set_up=set_up, moves=lambda duel: [0, 1], apply=apply,
    standing=lambda duel, seat: duel.bids[seat] if seat < len(duel.bids) else 0,
    policies=[Policy("greedy", lambda duel: 1)],
    options=[Option("decider", Choice("play", "deal", "luck"), "play", "What decides the winner.")],
)
"""


@pytest.fixture
def duel(tmp_path):
    return {"game": str(written(tmp_path / "duel.py", GAME)), "players": 2, "games": 1000}


@pytest.mark.slow
def test_skill_luck_and_the_deal_are_told_apart(duel, tmp_path):
    variants = {name: {"decider": name} for name in ("luck", "play", "deal")}
    results = balance.run(duel | {"variants": variants, "skill": None}, out=tmp_path / "out", jobs=1)
    luck, play, deal = results.skill.itertuples()
    assert play.low < 0.75 < play.high  # he wins half outright, and shares the rest
    assert (luck.value, deal.value, play.fair_share, play.games) == (0.5, 0.5, 0.5, 2000)
    assert dict(zip(results.skill_ranking.variant, results.skill_ranking["rank"], strict=True)) == {
        "play": 1,
        "luck": 2,
        "deal": 2,
    }
    decided = results.skill_deal.query("metric == 'decided_by_deal'").set_index("variant")
    assert decided.value["deal"] == pytest.approx(1)
    assert decided.value["luck"] == pytest.approx(0, abs=4 / 1000**0.5)
    (said,) = headline(View(results))
    assert said in report_of(results) and said.count("no clear gain") == 2 and "; then" not in said
    results.skill["step"] = "up"
    (ranking,) = headline(View(results))
    assert [re.findall("“(.*?)”", rank) for rank in ranking.split("; then")] == [["play"], ["luck", "deal"]]


@pytest.mark.slow
def test_search_serves_a_game_in_plain_python(duel):
    skill = {"policies": ["random", {"name": "search", "budget": 40}], "games": 60}
    assert balance.run(duel | {"skill": skill, "games": 10}, write=False, jobs=1).skill.low.item() > 0.5


@pytest.mark.slow
def test_a_report_says_which_conclusions_depend_on_the_policy(tmp_path, undrawn):
    config = {
        "game": "marrakech",
        "games": 20_000,
        "policy": ["random", "greedy"],
        "variants": {"die": "dice", "rich": {"coins": [30, 30, 30, 90]}},
    }
    report = report_of(balance.run(config, out=tmp_path))
    assert "| die | The best seat | no | seat 1 | seat 4 |" in report
    assert "| rich | The best seat | yes | seat 4 | seat 4 |" in report


def test_a_ladder_needs_two_policies():
    with pytest.raises(balance.InputError, match="two or more different"):
        balance.run({"game": "china", "skill": {"policies": ["greedy"]}}, write=False)
