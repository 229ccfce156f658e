"""Each piece of advice is worked out on the tables, rules and pace that it speaks of."""

import math
from pathlib import Path

import pytest

from balance.report.answer.doubts import breaking_pace
from balance.report.sections.what_if import _played
from balance.report.view import View
from balance.studies import classroom
from tests.report.test_brief import advised, brief_of
from tests.report.test_misleading_advice import table_of, warnings_of
from tests.support import report_of, row, toy

GAME = str(Path(__file__).with_name("clocked_game.py"))
IN_TIME = {"over_within_30": {"min": 0.5}}


@pytest.fixture(autouse=True)
def _untried(monkeypatch):
    """Trying the game before each run would take most of the time."""
    monkeypatch.setattr("balance.commands.running.check_own_game", lambda *given: None)


def plod(out=None, **config):
    return toy(out, **{"game": GAME, "games": 20, "players": 2, **config})


def bell_at(minutes):
    return {"bell": {"when": "turn_end", "if": f"minutes >= {minutes}", "do": {"win": True}}}


def test_the_classroom_is_told_for_its_slowest_tables():
    results = plod(players=[2, 6, 3], classroom={"tables": 4, "minutes": 50, "set_up": 5})  # 40, 48 and 42 minutes
    for said in (*classroom.CHAPTER.headline(View(results)), brief_of(results)):
        assert "for set-up, is 0% under “a” (6 players)." in said


def test_later_studies_play_the_tuned_winner_with_its_own_time_limit(tmp_path, undrawn):
    results = plod(
        tmp_path,
        goals=IN_TIME | {"class_finishes": {"min": 0.5}},
        tune={"vary": {"time_limit": [25]}, "games": 20},
        sensitivity={"worlds": 2, "games": 20},
        classroom={"tables": 2, "minutes": 30},
        luck={},
    )
    assert [row(results, "all_tables_finish", name, "classroom").value for name in ("a", "smallest fix")] == [0, 1]
    assert results.sensitivity.query("variant == 'smallest fix' and kind == 'goal'").stands.tolist() == [1, 1]
    assert set(results.luck.variant) == {"a", "smallest fix"}
    assert set(results.summary.variant) == set(results.break_even.variant) == {"a"}
    said = brief_of(results)
    assert said.startswith("Use “smallest fix”.") and "100% under “smallest fix”" in said
    assert "Expect the time limit to end a typical game, at 25 min." in said


def test_a_tuned_winners_own_time_limit_sets_its_breaking_pace():
    goals = {"finished_within_60": {"min": 0.5}}
    results = plod(variants={"a": {"time_limit": 30}}, goals=goals, tune={"vary": {"time_limit": [50]}, "games": 20})
    assert breaking_pace(View(results), advised(results).best)[0] == 50 / 40


def test_a_game_is_over_by_play_or_by_its_time_limit():
    cases = [(25, 40), (30, 40), (35, 40), (35, 30), (0, 40)]
    variants = {f"v{at}": {"time_limit": limit, "length": length} for at, (limit, length) in enumerate(cases)}
    results = plod(variants=variants, goals={"30分鐘內結束": {"min": 0.5}})
    assert list(results.goals.value) == [1, 1, 0, 1, 0]
    assert [row(results, "finished_within_30", name).value for name in variants] == [0, 0, 0, 1, 0]
    assert not results.goals.cut_off.any()


@pytest.mark.parametrize(("limit", "is_said"), [(25, True), (35, False)])
def test_a_goal_on_finishing_is_told_from_being_over_in_time(limit, is_said):
    said = brief_of(plod(variants={"a": {"time_limit": limit}}, goals={"finished_within_30": {"min": 0.9}}))
    assert ("ends every game within 30 min, but the goal on “Finished in 30 min” counts only" in said) == is_said


@pytest.mark.parametrize(("most", "least", "warned"), [("finished", "over", False), ("over", "finished", True)])
def test_only_a_time_limit_parts_being_over_from_finishing(most, least, warned):
    goals = {f"{most}_within_30": {"max": 0.2}, f"{least}_within_30": {"min": 0.9}}
    assert len(warnings_of({"game": GAME, "goals": goals})) == warned


def test_no_figure_stretches_games_in_which_a_rule_reads_the_clock(tmp_path, undrawn):
    config = {"house_rules": bell_at(20), "variants": {"a": {"bell": True}}, "goals": IN_TIME}
    results = plod(tmp_path, **config, sensitivity={"worlds": 1, "games": 2})
    assert results.break_even.empty and "No break-even pace is given for “a”" in report_of(results)
    del results.about["studies"]["sensitivity"]
    assert breaking_pace(view := View(results), advised(results).best) is None
    assert "A house rule reads the clock" in brief_of(results)
    assert _played(view, "a", view.lead).feels_the_pace


def test_playtests_of_a_rule_that_reads_the_clock_are_fitted_by_playing_at_each_pace(tmp_path):
    # From minute 18 on, each turn takes five times as long. A slower table has more such turns.
    slow = {"slow": {"when": "turn_start", "if": "minutes >= 18", "counters": {"n": 0}, "do": {"n": 1}, "seconds": 240}}
    config = {"house_rules": slow, "variants": {"a": {"slow": True}}, "games": 2, "horizon": 600}
    real = row(plod(**config, every_variant={"pace_scale": 2}), "minutes_median").value
    assert real / row(plod(**config), "minutes_median").value > 2.4  # which stretching would give
    results = plod(**config, playtests=table_of(tmp_path, [f"a,2,{real},yes"] * 5))
    assert results.pace_fit.pace_scale.item() == pytest.approx(2, abs=0.06)


def test_games_that_a_rule_stops_by_the_clock_say_little_of_the_pace(tmp_path):
    config = {"house_rules": bell_at(20), "variants": {"a": {"bell": True}}, "games": 2}
    (fit,) = plod(**config, playtests=table_of(tmp_path, ["a,2,20,yes"] * 3)).pace_fit.itertuples()
    assert fit.agrees and fit.low < 0.6 and not fit.high < 10


def test_a_log_of_only_stopped_games_gives_a_report_with_lower_bounds(tmp_path, undrawn):
    results = plod(tmp_path / "out", playtests=table_of(tmp_path, ["a,2,100,no"] * 5))
    (fit,), median = results.pace_fit.itertuples(), row(results, "minutes_median")
    assert fit.low == pytest.approx(2.5, abs=0.05) and math.isnan(fit.pace_scale) and math.isnan(fit.high)
    assert median.low == pytest.approx(100, abs=2) and math.isnan(median.high)
    assert "That is only a bound" in report_of(results)


NEVER = {"never": {"when": "turn_end", "if": "players = 6", "do": {"win": True}}}
LOOSE = {"over_within_60": {"min": 0.5}}


@pytest.mark.parametrize(
    ("others", "said"),
    [
        ({"a": {}}, ("Keep “a”.", "Do not adopt “ours”: “never” never acted")),
        ({}, ("Do not adopt “ours” yet: it meets the goals, but “never” never acted", "Check the rule's condition")),
    ],
)
def test_a_rule_that_never_acts_is_not_approved(others, said):
    brief = brief_of(plod(house_rules=NEVER, variants=others | {"ours": {"never": True}}, goals=LOOSE))
    assert said[0] in brief and said[1] in brief and "whichever you like" not in brief


def test_a_rule_that_acts_at_some_tables_may_be_approved():
    brief = brief_of(plod(house_rules=NEVER, players=[2, 6], variants={"ours": {"never": True}}, goals=LOOSE))
    assert "Keep “ours”." in brief and "At some tables it never acted" in brief


def test_a_tuned_winner_is_not_approved_with_a_rule_that_never_acts():
    config = {"house_rules": NEVER, "variants": {"a": {"never": True}}, "goals": IN_TIME}
    assert "Do not adopt “smallest fix” yet" in brief_of(plod(**config, tune={"vary": {"length": [20]}, "games": 20}))
