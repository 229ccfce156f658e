"""The brief tells of the user's own rule, class and game, and offers a search that runs."""

import html
import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from balance.about.worth_trying import worth_trying
from balance.commands.loading import opened
from balance.progress import Listener
from tests.report.test_brief import brief_of, brief_page
from tests.report.test_opening import written
from tests.studies.test_advice_fits_its_claim import GAME, IN_TIME, LOOSE, NEVER, _untried, plod  # noqa: F401
from tests.support import TOY, toy

SHORT_LESSON = {"tables": 2, "minutes": 30, "set_up": 5}
SLOWER = {"dawdle": {"when": "turn_end", "counters": {"n": 0}, "do": {"n": 1}, "seconds": 60, "text": "Untrue words."}}


def test_her_rule_is_told_when_it_loses():
    said = brief_of(plod(house_rules=SLOWER, variants={"a": {}, "ours": {"dawdle": True}}, goals=LOOSE))
    assert "Keep “a”." in said and "Do not adopt “ours”" in said
    assert "“ours”, against “a”: “Over in 60 min” goes from 100% to 0%." in said
    assert "Your rule “dawdle”" in said and "It acts in 100% of games" in said and "Untrue" not in said


def test_her_rule_is_compared_with_the_variant_without_it():
    variants = {"a": {}, "ours": {"length": 10, "dawdle": True}, "short": {"length": 10}}
    assert "“ours”, against “short”:" in brief_of(plod(house_rules=SLOWER, variants=variants, goals=LOOSE))


def test_the_condition_that_never_held_is_named():
    results = plod(house_rules=NEVER, variants={"a": {}, "ours": {"never": True}}, goals=LOOSE)
    results.about["rule_evidence"] = {"ours": {"never": {"why_never": "There were never six."}}}
    assert "no reason to adopt it. There were never six." in brief_of(results)


def test_every_change_is_named():
    changes = {"additive": True, "twin_a": True, "twin_b": True, "nothing": True, "noise": 3}
    said = brief_of(toy(variants={"a": {}, "b": changes}, games=20))
    assert all(name in said.split("5 changes:")[1] for name in changes)


def test_a_late_class_is_never_told_that_all_is_well():
    lesson = {"tables": 3, "minutes": 30}
    results = plod(variants={"a": {"time_limit": 50}, "b": {"time_limit": 55}}, goals=LOOSE, classroom=lesson)
    said = brief_of(results)
    order = [said.index(part) for part in ("changes do", "class fit? No, not with", "could overturn", "try next")]
    assert order == sorted(order) and not re.search("no change is needed|No guess can", said)
    results.tables["goals"] = results.goals.query("metric != 'class_finishes'")  # as format 1 has it
    said = brief_of(results)
    assert "your class does not finish in time" in said and not re.search("no change is needed|No guess can", said)


@pytest.mark.parametrize(
    ("lang", "asked"),
    [
        ("zh-Hant", {"goals": IN_TIME, "games": 20}),
        ("en", {"classroom": {"pupils": 4, "sets": 2, "minutes": 30}, "games": 100}),
        ("zh-Hant", {"horizon": 35, "games": 600}),
    ],
)
def test_the_line_that_is_offered_finds_a_fix(lang, asked):
    config = {"game": GAME, "players": 2, "variants": {"no: 1": {}}, **asked}
    (line,) = re.findall("<pre>(.*?)</pre>", brief_page(plod(**config), lang).decode(), re.DOTALL)
    assert brief_of(plod(**config, **YAML(typ="safe").load(html.unescape(line)))).count("Use “smallest fix”.") == 1


def test_a_designer_reads_first_that_a_seat_is_favoured(tmp_path):
    game = Path(TOY).read_text().replace("lambda state: [state.seat]", "lambda state: [0]")
    results = toy(game=str(written(tmp_path / "first.py", game)), players=2, games=400)
    said = brief_of(results)
    assert said.startswith(
        "“a” does not give every seat the same chance with 2 players. Seat 1 wins 100% and seat 2 wins 0%"
    )
    assert "You set no goals" in said and "no seat should be favoured" in said
    assert brief_page(results).count(b"<figure") == 1


def test_nothing_below_the_headline_recommends_an_idle_rule():
    ours = {"ours": {"never": True, "length": 10}}
    said = brief_of(plod(house_rules=NEVER, variants={"a": {}} | ours, classroom=SHORT_LESSON, games=100))
    assert said.startswith("Do not adopt “ours” yet") and not re.search("Yes, with|Play “", said)
    assert "Change “never” so that it can act" in said


def test_a_search_starts_from_the_shortest_that_has_no_idle_rule():
    variants = {"a": {}, "ours": {"never": True, "length": 30}, "brisk": {"length": 35}}
    results = plod(house_rules=NEVER, variants=variants, classroom=SHORT_LESSON)
    assert "The nearest is “brisk”." in brief_of(results)
    assert re.search(r'from: "brisk".*time_limit: \[24\]', html.unescape(brief_page(results).decode()))


def test_a_search_that_finds_nothing_says_how_long_a_lesson_would_do():
    said = brief_of(plod(classroom=SHORT_LESSON, tune={"vary": {"length": [50]}, "games": 20}))
    assert "With “a”, the class would need 45 minutes" in said


def test_a_number_that_the_game_works_out_is_offered_before_its_switches():
    with opened({"game": "marrakech", "players": [3, 4], "variants": {"a": {}}}, None, Listener()) as experiment:
        tries = worth_trying(experiment, experiment.variants["a"])
    assert tries["rugs"] == [6, 8, 16] and list(tries).index("rugs") < list(tries).index("cover_own")


def test_a_time_limit_is_told_with_the_games_that_it_cuts_short():
    said = brief_of(plod(variants={"a": {"time_limit": 24}}, classroom=SHORT_LESSON, games=100))
    assert "the last turn is played out. At this pace it cuts short up to 100% of games." in said


@pytest.mark.parametrize("baseline_is_fair", [True, False])
def test_a_class_that_fits_anyway_hears_of_a_variant_that_favours_a_seat(baseline_is_fair):
    results = plod(variants={"a": {"length": 10}, "b": {"length": 12}}, classroom=SHORT_LESSON, games=100)
    if baseline_is_fair:  # the first seat always wins this game
        results.summary.loc[results.summary.eval("variant == 'a' and metric == 'seat_gap'"), ["value", "low"]] = 0.0
    said = brief_of(results)
    assert ("“b” favours a seat with 2 players: Seat 1 wins 100%" in said) == baseline_is_fair
    assert "Yes, with any of these rules." in said and "任何一套都來得及" in brief_of(results, "zh-Hant")
