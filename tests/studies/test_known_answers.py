"""The studies, on a toy game whose answers are known exactly."""

import math
import re

import numpy as np
import pytest
from ruamel.yaml import YAML

import balance
from balance.analysis.goal import Goal
from balance.progress import Listener
from balance.stats.estimate import Estimate
from balance.studies.tune import search as tune
from tests.support import TOY, invoke, play, report_of, row, toy, written

pytestmark = pytest.mark.slow

ALL_ON = dict.fromkeys(("additive", "twin_a", "twin_b", "nothing"), True)
SPLIT = {"from": "a", "to": "b", "metric": "minutes_median"}


@pytest.mark.parametrize(
    ("estimate", "verdict"),
    [
        ((20, 19, 21), "met"),
        ((29, 28, 31), "too_close"),
        ((32, 31, 33), "missed"),
        ((4, 3, 4.5), "missed"),
        ((math.nan, 30, math.inf), "missed"),
        ((math.nan, 20, math.inf), "undecidable"),
    ],
)
def test_a_verdict_is_by_the_whole_interval(estimate, verdict):
    assert Goal("minutes_median", 5, 30).verdict(Estimate(*estimate, 100)) == verdict


def test_strict_exits_with_3_when_a_goal_is_not_met(tmp_path):
    for minutes, status in ((39, 3), (40, 0)):
        config = f"game: {TOY}\ngames: 100\ngoals: {{finished_within_{minutes}: {{min: 90%}}}}"
        result = invoke("run", written(tmp_path / "c.yaml", config), "--strict", "--out", tmp_path / "out", "--jobs", 1)
        assert result.exit_code == status
    assert (tmp_path / "out" / "report.md").read_text("utf-8").split("## ")[1].startswith("The answer")


def test_a_goal_on_every_seat_fits_each_table():
    goals = toy(players=[2, 3], goals={"win_share_seat_N": {"max": 0.9}}).goals
    assert list(goals.players) == [2, 2, 3, 3, 3]


def test_additive_redundant_and_idle_options_get_their_true_shapley_values():
    found = toy(variants={"a": {}, "b": ALL_ON}, attribution=SPLIT).attribution
    assert list(found) == ["players", "policy", "option", "effect", "low", "high", "alone", "without"]
    assert list(found.option) == list(ALL_ON)
    assert list(found.effect) == pytest.approx([-6, -5, -5, 0])
    assert list(found.alone) == [-6, -10, -10, 0]
    assert list(found.without) == [-6, 0, 0, 0]


def test_grouped_options_change_together():
    found = toy(variants={"a": {}, "b": ALL_ON}, attribution=SPLIT | {"groups": {"twins": ["twin_a", "twin_b"]}})
    assert dict(zip(found.attribution.option, found.attribution.effect, strict=True)) == pytest.approx(
        {"twins": -10, "additive": -6, "nothing": 0}
    )


def test_attribution_intervals_cover_the_truth():
    """Of games of 40 to 49 minutes, 1 in 10 ends within 40; `additive` makes it 7, `cut` 3, and both 9."""
    variants = {"a": {"noise": 9}, "b": {"noise": 9, "additive": True, "cut": 2}}
    config = {"variants": variants, "games": 100, "attribution": SPLIT | {"metric": "finished_within_40"}}
    found = [toy(seed=seed, **config).attribution.iloc[0] for seed in range(60)]
    effect, low, high = np.array([(each.effect, each.low, each.high) for each in found]).T
    error = effect.std(ddof=1)
    assert effect.mean() == pytest.approx(0.6, abs=3 * error / 60**0.5)
    assert ((low <= 0.6) & (high >= 0.6)).sum() >= 53  # of 95% intervals, fewer would 1 time in 100
    assert (high - low).mean() == pytest.approx(2 * 1.96 * error, rel=0.3)  # and no wider than the noise


def test_china_names_what_cannot_matter_and_what_is_at_its_ceiling(tmp_path):
    variants = {"a": "original", "b": {"dice_move": True, "free_draw": True, "goods_move": True}}
    config = {"game": "china", "games": 300, "variants": variants, "attribution": {"from": "a", "to": "b"}}
    results = balance.run(config, out=tmp_path)
    whole = row(results, "finished_within_30", table="comparison").value
    assert results.attribution.effect.sum() == pytest.approx(whole)
    (at_table,) = results.about["studies"]["attribution"]["tables"]
    assert (at_table["ignored"], at_table["at_ceiling"] >= 0.5) == (["free_draw"], True)
    assert "| Draw at will | cannot matter" in report_of(results)
    assert (tmp_path / "figures" / "attribution-second.png").exists()
    assert set(zip(results.attribution_second.metric, results.attribution_second.given, strict=True)) == {
        ("minutes_median", "dice_move")
    }


def test_a_sweep_says_where_a_goal_is_first_met_and_what_it_skipped(tmp_path):
    sweeps = [{"vary": {"cut": [0, 5, 10, 15]}}, {"vary": {"cut": [4, 13], "additive": [False, True]}}]
    results = toy(tmp_path, goals={"minutes_median": {"max": 30}}, sweeps=sweeps)
    assert list(results.sweeps.value.fillna(0)) == [40, 35, 30, 25, 36, 30, 27, 0]
    assert results.sweeps.verdict.iloc[-1] == "skipped"
    firsts = re.findall(r"cut: (\d+)(?:; additive: (\w+))?", "".join(re.findall("first met.*", report_of(results))))
    assert set(firsts) == {("10", ""), ("13", "off"), ("4", "on")}
    assert "Thirteen is unlucky." in report_of(results)


def test_a_scenario_that_several_studies_need_is_played_once():
    class Counter(Listener):
        games = 0

        def played(self, games):
            self.games += games

    config = {
        "game": TOY,
        "games": 50,
        "variants": {"a": {}, "b": {"cut": 5}},
        "attribution": SPLIT,
        "sweeps": {"vary": {"cut": [0, 5, 6]}},
    }
    balance.run(config, jobs=1, write=False, listener=(counter := Counter()))
    assert counter.games == 3 * 50


def test_sensitivity_finds_the_guess_that_overturns_and_the_break_even_pace(tmp_path):
    results = toy(
        tmp_path,
        games=20,
        variants={"a": {}, "b": {"cut": 5}},
        goals={"minutes_median": {"max": 55}},
        sensitivity={"worlds": 100, "games": 10},
    )
    goal, _, change = results.sensitivity.itertuples()
    # 40 minutes reach 55 at a pace of 1.375, half way along its range of 0.75 to 2.
    assert (goal.conclusion, goal.overturned_by) == ("met", "pace_scale")
    assert goal.low < 0.5 < goal.high
    assert goal.stands + goal.reversed == 1
    assert (change.conclusion, change.stands, change.overturned_by) == ("lower", 1, "")
    assert list(results.break_even.pace_scale) == pytest.approx([55 / 40, 55 / 35])
    assert list(results.tornado.query("variant == 'a'").value) == [39, 41, 30, 80]
    assert (tmp_path / "figures" / "tornado.png").exists()


@pytest.mark.parametrize(
    ("game", "preset", "guess"), [("china", "house", "deck_file"), ("marrakech", "yellow", "cards_file")]
)
def test_sensitivity_redraws_the_cards(game, preset, guess):
    results = play(game, variants={"a": preset}, sensitivity={"worlds": 2, "games": 100, "metric": "minutes_median"})
    assert results.tornado.query("assumption == @guess").value.nunique() > 1
    assert results.about["studies"]["sensitivity"]["skipped"] == []


VARY = {"additive": [False, True], "twin_a": [True], "nothing": [True], "cut": [0, 2, 4, 8]}


def test_the_tuner_finds_the_fewest_changes_and_then_the_least(tmp_path):
    results = toy(tmp_path, goals={"minutes_median": {"max": 27}}, tune={"vary": VARY})
    winner, second = results.tune.iloc[0], results.tune.iloc[1]
    assert (winner.role, winner.changes, winner.seeds, winner.value) == ("winner", "twin_a: true, cut: 4", "fresh", 26)
    assert (second.role, second.verdict) == ("runner_up", "met")
    pasted = YAML(typ="safe").load(tmp_path / "tuned.yaml")
    assert row(toy(**pasted), "minutes_median").value == 26


def test_the_tuner_shows_the_nearest_when_nothing_will_do(tmp_path):
    results = toy(tmp_path, goals={"minutes_median": {"max": 5}}, tune={"vary": VARY})
    assert (results.tune.role[0], results.tune.value[0]) == ("nearest", 16)
    assert results.about["studies"]["tune"]["tried"] == 2 * 2 * 2 * 4
    assert results.tune.changes[0] == "additive: true, twin_a: true, cut: 8"
    assert "| additive: on; twin a: on; cut: 8 | the nearest |" in report_of(results)
    assert not (tmp_path / "tuned.yaml").exists()


def test_a_fix_that_fails_on_fresh_games_is_reported_as_failed(monkeypatch):
    def unlucky(scenario, purpose):
        return type(scenario)(scenario.game, {**scenario.settings, "delay": 9}, scenario.seats, 180, 2)

    monkeypatch.setattr(tune, "reseeded", unlucky)
    found = toy(goals={"minutes_median": {"max": 32}}, tune={"vary": {"cut": [8]}}).tune
    assert (found.role[0], found.verdict[0]) == ("failed", "missed")
    assert "winner" not in set(found.role)


def test_a_fix_names_the_policies_it_holds_for_and_what_the_box_lacks(tmp_path, undrawn):
    config = {
        "game": "marrakech",
        "games": 20_000,
        "policy": ["greedy", "random"],
        "variants": {"a": "dice"},
        "goals": {"seat_gap": {"max": 0.035}},
        "tune": {"vary": {"coins": [[30, 32, 33, 34]]}},
    }
    results = balance.run(config, out=tmp_path)
    fix = results.about["studies"]["tune"]["candidates"][0]
    assert (fix["role"], fix["holds_for"]) == ("for_some_policies", ["random"])
    assert re.search(r"\| random \|.*\b129\b.*\b120\b", report_of(results))  # the coins needed, and the box's


def test_all_tables_must_finish_after_the_set_up(tmp_path):
    results = toy(tmp_path, variants={"a": {"noise": 9}}, classroom={"tables": 3, "minutes": 50, "set_up": 3})
    one = row(results, "finished_within_47").value
    assert row(results, "all_tables_finish", table="classroom").value == pytest.approx(one**3)


def test_the_first_player_out_waits_only_if_the_others_play_on():
    variants = {"first": "house", "all": {"preset": "house", "finish": "all"}}
    results = play(variants=variants, classroom={"tables": 2, "minutes": 30})
    assert row(results, "wait_median", "first", "classroom").value == 0
    assert 1 < row(results, "wait_median", "all", "classroom").value < row(results, "minutes_median", "all").value


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"goals": {"minutes_medain": {"max": 1}}}, 'Did you mean "minutes_median"'),
        ({"goals": {"finished_within_30": {"min": 90}}}, "For 90%, write 0.9"),
        ({"goals": {"seat_gap": {}}}, "needs a min"),
        ({"attribution": {"from": "original", "to": "hose"}}, 'attribution.to: "hose" is not known'),
        ({"attribution": {"from": "original_timed", "to": "house"}}, "differ in 11 options"),
        ({"attribution": {"from": "house", "to": "house"}}, "same options"),
        ({"sweeps": [{"vary": {"hand_size": [1, 99]}}]}, r"sweeps\[1\].vary.hand_size\[2\]"),
        ({"sweeps": [{"vary": {"hand_size": 5}}]}, "must be a list"),
        ({"sensitivity": {"worlds": 50_000}}, "scenarios, and the limit is 10,000. Use fewer worlds"),
        ({"players": [3, 6], "sweeps": {"vary": {"hand_size": [5]}, "metric": "win_share_seat_6"}}, "no such seat"),
        ({"tune": {"vary": {"dice_move": [True]}}}, "needs goals"),
        ({"classroom": {"tables": 2, "minutes": 8, "set_up": 8}}, "no time to play"),
        (
            {"game": "marrakech", "attribution": {"from": "dice_rotate_after", "to": "grey"}},
            'Changing only "movement" is not a valid rule set',
        ),
    ],
)
def test_a_study_is_refused_before_it_starts(config, message):
    with pytest.raises(balance.InputError, match=message):
        balance.run({"game": "china", "games": "1e9", **config}, write=False)


def test_a_fix_that_the_search_could_not_call_is_not_passed_over():
    """Twenty games cannot show that nine in ten finish, although all do."""
    found = toy(goals={"finished_within_30": {"min": 0.9}}, tune={"games": 20, "vary": VARY}).tune
    assert (found.role[0], found.changes[0]) == ("winner", "twin_a: true")


def test_the_tuner_tries_a_value_that_matters_only_with_another():
    vary = {"deck.transport": [0], "deck.plane": [11]}
    results = play(games=10, variants={"a": "house"}, goals={"minutes_median": {"max": 1}}, tune={"vary": vary})
    assert set(results.tune.changes) == {"", "deck.transport: 0", "deck.transport: 0, deck.plane: 11"}


def test_a_choice_that_no_policy_takes_still_counts_as_a_choice():
    variants = {"a": {}, "b": {"free_draw": True, "macau_link": True}}
    effects = play(variants=variants, attribution=SPLIT | {"metric": "choice_turn_share"}).attribution.effect
    assert effects[0] > 0.1 > abs(effects[1])


def test_no_rule_is_blamed_for_no_difference(tmp_path, undrawn):
    results = toy(tmp_path, variants={"a": {}, "b": {"nothing": True}}, attribution=SPLIT)
    assert "no change has a clear effect" in report_of(results)


def test_a_time_limit_caps_the_break_even_pace_and_fits_a_slot_of_its_own_length():
    results = play(
        variants={"house": {"preset": "house", "time_limit": 15}, "original": {"time_limit": 15}},
        goals={"finished_within_30": {"min": 0.5}},
        sensitivity={"worlds": 1, "games": 1},
        classroom={"tables": 5, "minutes": 15},
    )
    assert results.break_even.pace_scale[0] == pytest.approx(15 / row(results, "minutes_median", "house").value)
    assert row(results, "all_tables_finish", "original", "classroom").value == 1
    assert row(results, "last_table_median", "original", "classroom").value == 15


def test_what_cannot_be_told_is_no_conclusion():
    told = play(horizon=1, sensitivity={"worlds": 1, "games": 1, "metric": "minutes_median"}).sensitivity
    assert set(told.metric) == {"unfinished_share"}  # the default goal


def test_a_variant_differs_little_only_if_it_does_at_every_table(tmp_path, undrawn):
    variants = {f"same {n}": "house" for n in range(6)} | {"timed": {"preset": "house", "time_limit": 14}}
    results = balance.run({"game": "china", "games": 3000, "players": [4, 12], "variants": variants}, out=tmp_path)
    assert "“same 4”, “same 5”.\n" in report_of(results)


def test_an_unedited_copy_of_a_built_in_table_is_still_a_guess(tmp_path):
    invoke("init", "china", tmp_path)
    mine = {"preset": "house", "deck_file": str(tmp_path / "deck.csv"), "map_file": str(tmp_path / "map.csv")}
    variants = play(games=1, variants={"a": "house", "b": mine}).about["variants"]
    assert [variants["b"][part] for part in ("guesses", "changes")] == [
        variants["a"][part] for part in ("guesses", "changes")
    ]


def test_a_strangers_table_is_found_before_any_game_is_played(tmp_path):
    written(tmp_path / "goals.csv", "mine")
    with pytest.raises(balance.InputError, match="did not write this"):
        balance.run({"game": "china", "games": "1e9", "goals": {"seat_gap": {"max": 1}}}, out=tmp_path)
