"""Advice that could mislead. The playtests are made up. The toy game lasts 40 to 60 minutes with `noise: 20`."""

import math
import re

import pytest

import balance
from balance.about.run import describe
from balance.commands.loading import opened
from balance.progress import Listener
from balance.report.changes import changes_of
from balance.report.folder import Folder
from balance.report.view import View
from balance.results import Results
from balance.studies import plan_studies
from balance.studies.sweeps.report import _turning_points
from tests.support import TOY, fault, play, report_of, row, toy, written

SLOW = [f"a,4,{minutes},yes" for minutes in (82, 91, 100, 109, 118)]
IN_AN_HOUR = {"finished_within_65": {"min": 0.9}}


def table_of(tmp_path, rows):
    return str(written(tmp_path / "real.csv", "\n".join(["variant,players,minutes,finished", *rows])))


def with_playtests(tmp_path, rows, apply=True, **config):
    playtests = {"file": table_of(tmp_path, rows), "apply": apply}
    config = {"variants": {"a": {"noise": 20}}, "goals": IN_AN_HOUR, "games": 200} | config
    return toy(tmp_path / "out", playtests=playtests, **config)


def warnings_of(config):
    with opened(config, None, Listener()) as experiment:
        plan_studies(experiment)
        return experiment.warnings


def test_no_verdict_stands_on_a_refuted_pace_and_replays_keep_to_the_report(tmp_path):
    config = fault("playtests-refute-advice", tmp_path)
    results = balance.run(config, games=500, jobs=1, write=False)
    assert list(results.goals.verdict) == ["missed", "missed"]  # the written goal, and the class's
    assert 19 < row(results, "minutes_median").value < 24
    assert row(results, "all_tables_finish", table="classroom").high < 0.5
    example = next(results.examples.itertuples())
    clock = [event["seconds"] for event in balance.replay(config, game=example.game) if "seconds" in event]
    assert clock[-1] == pytest.approx(60 * example.minutes, abs=1)


def test_the_paces_uncertainty_reaches_every_study(tmp_path, undrawn):
    results = with_playtests(
        tmp_path,
        SLOW,
        variants={"a": {"noise": 20}, "b": {"noise": 0}},
        goals={"minutes_median": {"max": 200}},
        attribution={"from": "a", "to": "b"},
        sweeps={"vary": {"noise": [20, 0]}},
        tune={"vary": {"noise": [0]}},
        sensitivity={"worlds": 2, "games": 20},
    )
    (fit,) = results.pace_fit.itertuples()
    exact = row(results, "minutes_median", "b")  # 40 minutes in every game
    assert (exact.value, exact.low, exact.high) == pytest.approx(
        (40 * fit.pace_scale, 40 * fit.low, 40 * fit.high), 1e-3
    )
    assert (results.goals.high[1], results.sweeps.high[1]) == (exact.high, exact.high)
    assert results.tune.high[0] > 45 * fit.high
    assert results.attribution.low[0] == pytest.approx(row(results, "minutes_median", table="comparison").low)
    assert row(results, "minutes_median", table="comparison").high < 0  # both variants go at one pace
    assert float(results.about["studies"]["sensitivity"]["ranges"]["pace_scale"]["high"]) < 1.3
    assert report_of(results).count("did not go at the assumed pace") == 1


def test_playtests_that_agree_change_nothing(tmp_path, undrawn):
    results = with_playtests(tmp_path, [f"a,4,{minutes},yes" for minutes in (41, 45, 50, 55, 59)])
    assert results.summary.equals(toy(games=200, variants={"a": {"noise": 20}}, goals=IN_AN_HOUR).summary)
    assert results.goals_met


def test_a_pace_that_is_not_applied_marks_the_verdicts_that_it_refutes(tmp_path, undrawn):
    goals = IN_AN_HOUR | {"minutes_median": {"min": 10}}
    results = with_playtests(tmp_path, SLOW, apply=False, goals=goals, tune={"vary": {"noise": [0]}})
    assert list(zip(results.goals.verdict, results.goals.refuted, strict=True)) == [("met", True), ("met", False)]
    assert results.tune.refuted[0]
    assert not results.goals_met
    assert "met (refuted by the playtests)" in report_of(results)
    assert "No rules can be recommended yet: the playtests refute" in report_of(results)


def test_stopped_playtests_make_minutes_bounds(tmp_path, undrawn):
    results = with_playtests(
        tmp_path,
        ["a,4,90,no"],
        goals=IN_AN_HOUR | {"finished_within_120": {"min": 0.9}},
        classroom={"tables": 2, "minutes": 120},
    )
    median = row(results, "minutes_median")
    assert math.isnan(median.value)
    assert 70 < median.low < 80
    assert list(results.goals.verdict) == ["missed", "undecidable", "undecidable"]
    assert row(results, "turns_played_mean").value > 0


def test_playtests_that_no_one_pace_fits_still_refute_their_own_variant(tmp_path, undrawn):
    rows = [*SLOW, *(f"b,4,{minutes},yes" for minutes in (21, 23, 25, 27, 29))] * 2
    variants = {"a": {"noise": 20}, "b": {"noise": 20}}
    results = with_playtests(tmp_path, rows, variants=variants, goals={"minutes_median": {"max": 90}})
    assert not results.pace_fit.one_pace_fits.item()
    assert list(results.goals.refuted) == [True, False]


def test_each_policy_has_its_own_pace(tmp_path):
    rows = [f"house,4,{minutes},yes" for minutes in (28, 30, 33, 36, 40)]
    results = play(variants={"house": "house"}, policy=["random", "greedy"], playtests=table_of(tmp_path, rows))
    assert results.pace_fit.pace_scale.nunique() == 2
    assert results.summary[results.summary.metric == "minutes_median"].value.between(25, 40).all()


def test_the_answer_singles_out_only_a_variant_that_meets_the_goals(tmp_path, undrawn):
    variants = {"slow": {"pace_scale": 2}, "right": {}, "rushed": {"pace_scale": 0.2}}
    results = toy(tmp_path, variants=variants, goals={"minutes_p90": {"min": 30, "max": 50}})
    assert "Use “right”." in report_of(results)
    assert "Under “slow”, “Minutes for 9 in 10” is" in report_of(results)


def test_a_goal_met_only_through_cut_off_games_is_flagged():
    variants = {"timed": {"time_limit": 10}, "house": {"preset": "house", "time_limit": 16}}
    goals = play(variants=variants, goals={"turns_played_mean": {"max": 100}}).goals
    assert list(zip(goals.verdict, goals.cut_off, strict=True)) == [("met", True), ("met", False)]
    assert play(variants={"a": "original"}, horizon=10, goals={"turns_played_mean": {"max": 100}}).goals.cut_off.item()


def test_a_goal_for_every_seat_is_out_of_reach_at_small_tables(tmp_path):
    assert [warning.values["players"] for warning in warnings_of(fault("coins-across-tables", tmp_path))] == [2, 3]


@pytest.mark.parametrize(
    ("goals", "warned"),
    [
        ({"win_share_seat_N": {"min": 0.3}}, True),
        ({"win_share_seat_N": {"max": 0.25}}, True),
        ({"win_share_seat_N": {"min": 0.22, "max": 0.28}, "seat_gap": {"max": 0.01}}, False),
        ({"win_share_seat_N": {"max": 0.3}, "win_share_seat_1": {"min": 0.4}}, True),
        ({"win_share_seat_1": {"min": 0.4}, "seat_gap": {"max": 0.15}}, True),
        ({"win_share_seat_1": {"min": 0.4}, "seat_gap": {"max": 0.25}}, False),
        ({"turns_median": {"max": -1}}, True),
        ({"finished_within_30": {"min": 1}}, True),
        ({"finished_within_15": {"min": 0.9}, "finished_within_30": {"max": 0.5}}, True),
        ({"minutes_median": {"min": 40}, "minutes_p90": {"max": 30}}, True),
        ({"minutes_median": {"min": 40}, "finished_within_30": {"min": 0.9}}, True),
        ({"minutes_median": {"min": 10}, "finished_within_30": {"min": 0.9}, "minutes_p90": {"max": 25}}, False),
    ],
)
def test_goals_that_cannot_be_met_are_pointed_out(goals, warned):
    assert len(warnings_of({"game": TOY, "goals": goals})) == warned


@pytest.mark.parametrize(
    ("paces", "said"), [([1, 3, 2], "peaks at “Overall pace: 3”"), ([2, 1, 3], "lowest at “Overall pace: 1”")]
)
def test_a_sweep_gives_its_turning_point(tmp_path, undrawn, paces, said):
    results = toy(tmp_path, sweeps={"vary": {"pace_scale": paces}, "metric": "minutes_median"})
    assert said in report_of(results)
    assert not _turning_points(View(results), list(results.sweeps.sort_values("value").itertuples()), "minutes")


@pytest.mark.parametrize(("players", "cards"), [(2, 24), (3, 15), (4, 12)])
def test_marrakechs_changes_fit_each_table_and_hand(players, cards):
    with opened({"game": "marrakech", "players": players}, None, Listener()) as experiment:
        view = View(Results({}, describe(experiment).stored()))
    with_cards = [name for name in view.variants if re.search("grey|yellow", name)]
    assert len(with_cards) == 4
    for name in with_cards:
        text = " ".join(changes_of(view, name))
        assert f"and uses {cards}," in text
        assert sum(face.copies for face in view.info.rulebooks.books[name].faces) >= cards
        assert ("draw one" in text) != ("full_hand" in name)


def test_a_stage_that_cannot_be_cleared_does_not_block_a_run(tmp_path):
    folder = Folder(tmp_path)
    folder.claim()
    written(folder.scratch, "not a folder")
    with folder.scratch_space():
        folder.publish({"report.md": b"new"})
    assert (tmp_path / "report.md").read_text() == "new"
