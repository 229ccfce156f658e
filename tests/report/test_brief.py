"""The recommendation for every kind of run, and a brief that a reader needs no config for."""

import html
import re
import shutil
from dataclasses import replace

import pandas as pd
import pytest

import balance
from balance.i18n import speaking
from balance.report.answer import at_a_glance
from balance.report.answer.doubts import breaking_pace
from balance.report.blocks import Grid
from balance.report.brief import brief
from balance.report.compose import MOST_ROWS, _bounded
from balance.report.goals import verdicts
from balance.report.recommendation import Standing, recommend
from balance.report.view import View
from balance.studies import chapters
from balance.studies.tune.report import section as tune_section
from tests.report.test_opening import DUEL, duel, written
from tests.support import ROOT, toy

HALF_AN_HOUR = {"minutes_median": {"max": 30}}
THREE = {"slow": {}, "much": {"cut": 15, "noise": 1}, "little": {"cut": 12}}  # 40, about 25 and 28 minutes


def advised(results):
    return recommend(View(results), chapters(results))


def brief_page(results, lang="en"):
    with speaking(lang):
        return brief(View(results), chapters(results), advised(results))


def brief_of(results, lang="en"):
    """Its words, without the lines that it offers for the config."""
    body = re.sub("(?s)<pre>.*?</pre>", "", brief_page(results, lang).decode().split("</h1>")[1])
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return balance.load_results(shutil.copytree(ROOT / "tests/stored/format-1", tmp_path_factory.mktemp("old") / "run"))


@pytest.mark.parametrize(
    ("most", "lead", "reason"),
    [
        (50, "The goals are met by “slow”, and also by “little” and “much”.", "whichever you like"),
        (30, "Use “little”.", "“Median minutes” is 40 min, and the goal is at most 30 min. The change makes that 28"),
        (27, "Use “much”.", "It meets every goal."),
        (20, "None of these rules meets every goal. The nearest is “much”.", "the goal is at most 20 min"),
    ],
)
def test_the_least_change_that_meets_the_goals_is_recommended(most, lead, reason):
    said = brief_of(toy(variants=THREE, goals={"minutes_median": {"max": most}}))
    assert said.startswith(lead) and reason in said


@pytest.mark.parametrize(
    ("doubt", "standing"),
    [
        ({"verdict": "too_close"}, Standing.TOO_CLOSE),
        ({"verdict": "undecidable"}, Standing.UNTOLD),
        ({"refuted": True}, Standing.REFUTED),
        ({"verdict": "missed", "refuted": True}, Standing.REFUTED),
        ({"cut_off": True}, Standing.CUT_OFF),
    ],
)
def test_a_verdict_in_doubt_recommends_nothing(doubt, standing):
    results = toy(variants={"a": {"cut": 15}}, goals=HALF_AN_HOUR, games=20)
    results.tables["goals"] = results.goals.assign(**doubt)
    assert advised(results).standing == standing
    assert not re.search("Use |Keep ", brief_of(results))


def test_without_goals_it_says_what_differs_past_a_metric_at_its_ceiling():
    said = brief_of(toy(variants={"a": {"cut": 12}, "b": {"cut": 20}}))
    assert "“b”, against “a”: “Median minutes” goes from 28 min to 20 min." in said and "You set no goals" in said
    assert "“Finished in 30 min” goes" not in said
    assert "No main figure clearly differs" in brief_of(toy(variants={"a": {}, "b": {"nothing": True}}))


def test_a_tuned_winner_is_recommended_over_a_greater_change():
    variants = {"slow": {}, "much": THREE["much"]}
    results = toy(variants=variants, goals=HALF_AN_HOUR, tune={"from": "slow", "vary": {"cut": [5, 12]}, "games": 20})
    assert brief_of(results).startswith("Use “smallest fix”.")
    assert [row.value for row in advised(results).best.goals] == [28]


@pytest.mark.parametrize(("goals", "lead"), [({"goals": HALF_AN_HOUR}, "Use “best rules”"), ({}, "Of 3 rule sets")])
def test_the_best_at_what_was_asked_comes_before_the_least_change(goals, lead):
    tune = {"vary": {"cut": [15, 20]}, "minimise": "minutes_p90", "games": 20}
    said = brief_of(toy(variants={"a": {"cut": 12}}, tune=tune, **goals))
    assert said.startswith(lead) and "is “best rules”, with 20 min." in said


@pytest.mark.parametrize(
    ("others", "lead"), [({}, "Do not adopt “little” yet"), ({"much": THREE["much"]}, "Use “much”")]
)
def test_a_rule_that_one_way_of_playing_dominates_is_not_recommended(others, lead):
    results = toy(variants={"slow": {}, "little": THREE["little"]} | others, goals=HALF_AN_HOUR, games=20)
    where = {"players": 4, "policy": "learned", "against": "random", "low": 0, "high": 1, "games": 20}
    results.about["studies"]["exploit"] = {"policies": ["random"]}
    results.tables["exploit"] = pd.DataFrame(
        where | {"variant": name, "metric": metric, "value": value, "verdict": "dominates" if name == "little" else ""}
        for name in results.info.variants
        for metric, value in (("result", 0.6), ("usual", 0.25), ("gain", 0.35))
    )
    said = brief_of(results)
    assert said.startswith(lead)
    assert ("Avoid “little”" if others else "wins 60.0% of games, in place of 25.0%") in said


@pytest.mark.parametrize(("goal", "pace"), [(HALF_AN_HOUR, 1.5), ({"finished_within_25": {"min": 0.9}}, 1.25)])
def test_the_pace_that_breaks_a_goal_comes_from_the_games_played(goal, pace):
    results = toy(variants={"a": {"cut": 20}}, goals=goal)  # 20 minutes
    assert breaking_pace(View(results), advised(results).best)[0] == pace
    assert f"about {pace - 1:.0%} more time. The other guesses were not tested." in brief_of(results)


def test_a_tuned_winner_has_its_lengths_and_its_breaking_pace():
    results = toy(goals={"finished_within_35": {"min": 0.9}}, tune={"vary": {"cut": [12]}, "games": 20})
    said = brief_of(results)
    assert "median 28 min" in said and "Expect a typical game to take 28 min" in said and "25% more time" in said


def test_a_miss_is_overturned_only_by_the_goal_that_is_missed():
    results = toy(goals={"minutes_median": {"max": 20}, "minutes_p90": {"max": 41}})  # 40 minutes
    assert breaking_pace(View(results), advised(results).best)[0] == 0.5


@pytest.mark.parametrize(("most", "is_said"), [(21, True), (60, False)])
def test_a_recommendation_that_other_guesses_mostly_overturn_says_so_at_once(most, is_said):
    config = {"variants": {"a": {"cut": 20}}, "goals": {"minutes_median": {"max": most}}}
    said = brief_of(toy(**config, sensitivity={"worlds": 20, "games": 10}))
    assert ("It meets every goal. But that leans on our guesses" in said) == is_said


def test_the_guess_comes_from_sensitivity_where_that_was_run():
    said = brief_of(toy(variants={"a": {"cut": 20}}, goals=HALF_AN_HOUR, sensitivity={"worlds": 2, "games": 20}))
    assert "Suppose that play takes 2 times as long as assumed. Then “Median minutes” is 40 min" in said
    assert "That overturns the verdict." in said and "not tested" not in said


def test_no_option_key_policy_name_or_false_is_in_a_brief(stored, tmp_path):
    switch = 'Option("no_ties", Switch(), True, "Ties are played again."), Option("most"'
    game = DUEL.replace('Option("most"', switch).replace("most: int", "most: int\n    no_ties: bool")
    by_people = duel(
        tmp_path,
        game=str(written(tmp_path / "ties.py", game)),
        policy=["random", "twin", "greedy"],
        variants={"a": {"no_ties": False, "most": 4}},
        goals={"no_winner_share": {"max": 0.6}},
    )
    assert "turns on how people play: “a” meets the goal for “No winner” only with careless" in brief_of(by_people)
    assert "This does not apply: Ties are played again." in brief_of(by_people)
    untuned = replace(stored, about=stored.about | {"studies": {"sensitivity": stored.about["studies"]["sensitivity"]}})
    no_goals = replace(untuned, tables={name: rows for name, rows in stored.tables.items() if name != "goals"})
    tune = {"vary": {"no_ties": [False], "most": [9]}, "maximise": "total", "games": 40}
    tuned = duel(tmp_path, game=str(tmp_path / "ties.py"), variants={"a": {"no_ties": False}}, tune=tune)
    assert "Numbers to pick from" in brief_of(tuned) and "“best rules”" in brief_of(tuned)
    for results in (stored, untuned, no_goals, by_people, tuned):
        keys = [name for name in (*results.info.options, *results.info.metrics) if re.search("[_.]", name)]
        banned = "|".join(map(re.escape, [*keys, "random", "greedy", "true", "false", "nan", "None"]))
        for lang in ("en", "zh-Hant"):
            assert re.findall(rf"\b(?:{banned})\b", brief_of(results, lang), re.ASCII) == []


def test_a_long_table_is_cut_and_says_so():
    def of(rows):
        return _bounded(Grid(["n"], [[str(number)] for number in range(rows)], folded="Every card"))

    (whole,), (cut, note) = of(250), of(700)
    assert (len(whole.rows), whole.folded) == (250, "Every card")
    assert (len(cut.rows), cut.folded) == (MOST_ROWS, "The start of the table") and "of 700 rows" in note.text


def playtested(results, variant):
    fit = {"policy": results.info.tables[0].policy, "pace_scale": 1.7, "low": 1.3, "high": 2.4, "games": 3}
    flags = {"surprising": 0, "agrees": False, "applied": True, "one_pace_fits": True}
    results.tables["pace_fit"] = pd.DataFrame([fit | flags])
    results.tables["playtest_games"] = pd.DataFrame(
        [{"variant": variant, "players": 4, "policy": fit["policy"], "minutes": 40, "finished": True}]
    )
    return results


def test_a_verdict_that_the_fitted_pace_leaves_open_asks_for_real_games():
    results = playtested(toy(variants={"a": {"cut": 20, "pace_scale": 2}}, goals=HALF_AN_HOUR, games=20), "a")
    results.tables["goals"] = results.goals.assign(verdict="too_close", low=21, high=49)
    said = brief_of(results)
    assert "is 40 min (21 to 49)" in said and "Time more real games: the pace rests on 3" in said
    assert "More games may" not in said and "× 1.7 (1.3 to 2.4)" in said and "takes × 2 the game's" in said
    assert verdicts(View(results))[0].cells[0][2].detail == "40 min (21 to 49)"


def test_a_playtested_variant_is_not_left_out():
    results = toy(variants=THREE | {"played": {"cut": 1}}, goals=HALF_AN_HOUR, games=20)
    assert "played" in at_a_glance.goals(View(playtested(results, "played")), advised(results))[0].header


def test_a_further_change_gets_no_credit_for_an_earlier_one():
    said = brief_of(toy(variants={"a": {}, "plain": {"cut": 20}, "more": {"cut": 20, "nothing": True}}, games=20))
    assert "“more”, against “plain”: No main figure clearly differs." in said


def test_a_tuned_winner_lists_its_changes_as_a_variant_does():
    tune = {"from": "a", "vary": {"cut": [20]}, "minimise": "minutes_median", "games": 20}
    variants = {"a": {"cut": 12, "nothing": True}, "same": {"cut": 20, "nothing": True}}
    results = toy(variants=variants, tune=tune, games=20)
    _start, same, tuned = advised(results).ranked
    assert sorted(tuned.changes) == sorted(same.changes) and "20" in tuned.changes[0]
    assert tuned.merit.endswith("With no change it is 28 min.")


def test_players_who_make_mistakes_are_told_from_those_who_do_not():
    said = brief_of(toy(policy=["random", {"name": "random", "mistake_rate": 0.2}], variants={"a": {}}, games=20))
    assert "“random (mistake rate 0.2)” players" in said and "careless players" in said


def test_tune_says_that_it_lists_only_the_best():
    results = toy(tune={"vary": {"cut": list(range(1, 13))}, "minimise": "minutes_median", "games": 20}, games=20)
    (method,) = (each.text for each in tune_section(View(results)) if getattr(each, "quiet", False))
    assert method.startswith("13 rule sets") and f"Only {results['tune']['candidate'].nunique()} are listed" in method


def test_a_seat_is_not_called_favoured_where_the_policies_differ():
    config = {"game": str(ROOT / "tests/studies/exploits/market.yaml"), "games": 400, "cards": False}
    said = brief_of(balance.run(config | {"seats": ["collector", "random"]}, write=False, jobs=1))
    assert "same chance" not in said and "Keep “standard”" in said


@pytest.fixture
def race(tmp_path):
    rules = "name: Race\nplayers: 2-4\nwith: {luck: 6}\ncounters: {points: 0}\nscore: points\n"
    rules += "turn: [{choose: {toss: {do: [{points: points + DIE(luck)}]}, rest: {do: [{points: points + 1}]}}}]\n"
    rules += "end: [{if: round >= 3, end_game: after_round}]\npolicies: {keen: {toss: 1}}\n"
    (path := tmp_path / "race.yaml").write_text(rules)
    return {"game": str(path), "games": 400}


def test_a_game_that_is_fair_because_all_tie_is_said_to_be(race):
    def said(luck):
        return brief_of(balance.run(race | {"variants": {"ours": {"luck": luck}}}, write=False, jobs=1))

    assert "But under “ours”, 100% of games end in a tie." in said(1) and "in a tie" not in said(6)


def test_unlike_players_are_not_held_to_a_fair_share(race):
    said = brief_of(balance.run(race | {"seats": ["keen", "random"]}, write=False, jobs=1))
    assert "but they play in different ways" in said and "would be fair" not in said
