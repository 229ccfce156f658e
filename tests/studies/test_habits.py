"""Exploits that were planted in games are found and described, and none is claimed where there is none."""

import re
import shutil
from pathlib import Path

import pytest

import balance

pytestmark = pytest.mark.slow
GAMES = Path(__file__).parent / "exploits"


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch, undrawn):
    monkeypatch.chdir(shutil.copytree(GAMES, tmp_path / "games"))


def run(game, **more):
    config = {"game": game, "players": 3, "games": 900, "training": 0.1, "cards": False, "exploit": {}}
    return balance.run(config | more, out="out")


def brief():
    return Path("out/brief.html").read_text("utf-8")


def told_in_the_linked_turn(browser):
    file, turn = re.search(r'href="(replays/[^"#]+)#(\d+)"', brief()).groups()
    page = browser.new_page()
    page.goto(f"{Path('out', file).resolve().as_uri()}#{turn}")
    return page.inner_text("#told")


def test_a_card_that_the_script_passes_over_is_named_in_a_game_with_no_python(browser):
    results = run("market.yaml")
    habit, gain = results.exploit_habits.iloc[0], results.exploit.query("policy == 'learned' and metric == 'gain'")
    assert habit.does == "buys Goose" and habit.value == pytest.approx(gain.value.item(), abs=0.12)
    assert "He buys Goose, which collector would not." in brief()
    seat = re.match(r"Watch player (\d) in this turn", told := told_in_the_linked_turn(browser))[1]
    assert f"Player {seat} buys Goose" in told
    balance.redraw("out", lang="zh-Hant")
    assert "Goose" in brief() and "He buys" not in brief() and "replays/1-exploit-1.html#" in brief()
    assert "of player" not in Path("out/replays/1-exploit-1.html").read_text("utf-8")


def test_a_square_that_the_script_ignores_is_named_in_a_game_in_python():
    habits = run("lake.py").exploit_habits
    assert habits.does[0] == "moves to Well" and habits.low[0] > 0.1


def test_a_house_rule_that_the_script_hardly_uses_is_named_with_the_hand_that_it_needs():
    rule = {"when": "instead_of_turn", "if": "cards > 4", "do": {"discard": 3}}
    results = run("china", house_rules={"clear-out": rule}, variants={"ours": {"preset": "house", "clear-out": True}})
    habit = results.exploit_habits.set_index("does").loc[
        "takes a house rule's offer, and so sets off the rule “clear-out”"
    ]
    assert "cards in hand at 5 or more" in habit["when"] and habit.low > 0.05
    assert "“clear-out” acts" in brief()


def test_nothing_is_claimed_where_no_choice_matters():
    results = run("fair.yaml")
    assert "exploit_habits" not in results.tables and set(results.learned.plays_as) == {"lefty"}
    assert "found no clear gain" in brief() and "exploit-" not in brief()


def test_in_a_game_that_all_win_together_his_habits_add_up_to_his_gain_and_a_mend_is_advised():
    results = run("flood.yaml", variants={"as written": {}, "mended": {"pumped": 0}})
    habits = results.exploit_habits.query("variant == 'as written'")
    gain = results.exploit.query("variant == 'as written' and policy == 'learned' and metric == 'gain'").value.item()
    assert habits.does[0] == "pumps" and gain > 0.3 and habits.value.sum() == pytest.approx(gain, abs=0.15)
    assert habits.value.sum() <= gain + 1e-9 and "he pumps, but here that no longer stands out" in brief()
    assert "Use “mended”" in brief() and "Avoid “as written”" in brief() and "Under “mended”, a player" in brief()
    assert "up" not in set(results.learned.query("metric == 'script_among_learned'").step)


def test_a_rule_that_he_plays_for_is_named_though_he_makes_the_scripts_kind_of_move():
    rules = {"consolation": {"when": "paid", "do": {"gain": 9}}}
    results = run("marrakech", house_rules=rules, variants={"ours": {"preset": "dice", "consolation": True}})
    assert results.exploit_habits.does[0] == "plays so that the rule “consolation” is likelier to act"


def test_beating_random_players_shows_no_flaw():
    Path("bare.yaml").write_text(Path("market.yaml").read_text("utf-8").partition("policies:")[0], "utf-8")
    results = run("bare.yaml")
    assert set(results.exploit.query("policy == 'learned'").verdict) == {"gains"} and "shows no flaw" in brief()
