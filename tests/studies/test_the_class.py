"""A class gives the tables and a goal, and a config with no goals is judged on defaults."""

import math
from pathlib import Path

import numpy as np
import pytest

import balance
from balance.report.answer.doubts import breaking_pace
from balance.report.view import View
from balance.stats.classroom import class_estimate
from balance.stats.estimate import share
from tests.report.test_brief import advised, brief_of
from tests.support import TOY, row, toy, written

GAME = str(Path(__file__).with_name("clocked_game.py"))  # 38, 40, 42, 44, 46 and 48 minutes, for 1 to 6 players
CLASS = {"pupils": 32, "sets": 6, "minutes": 35, "set_up": 5}


@pytest.fixture(autouse=True)
def _untried(monkeypatch):
    monkeypatch.setattr("balance.commands.running.check_own_game", lambda *given: None)


def plod(out=None, **config):
    return toy(out, **{"game": GAME, "games": 10, **config})


@pytest.mark.parametrize(
    ("given", "seated"),
    [
        ({"pupils": 32, "sets": 6}, [6, 6, 5, 5, 5, 5]),
        ({"學生人數": 7, "套數": 9}, [3, 2, 2]),
        ({"tables": {4: 3, 5: 2}}, [5, 5, 4, 4, 4]),
    ],
)
def test_a_class_gives_the_tables_and_the_sizes_to_play(given, seated):
    results = plod(classroom=given | {"minutes": 60})
    assert View(results).lesson.seated == seated
    assert set(results.summary.players) == set(seated)


@pytest.mark.parametrize(
    ("config", "advice"),
    [
        ({"classroom": CLASS | {"sets": 4}}, "Write pupils: 32, sets: 6"),
        ({"classroom": CLASS | {"pupils": 1}}, "fits is pupils: 2, sets: 6"),
        ({"classroom": CLASS, "players": 4}, r"Remove players, or write players: \[4, 5, 6\]"),
        ({"classroom": {"pupils": 30, "minutes": 30}}, "pupils: 30, sets: 8"),
        ({"classroom": CLASS | {"tables": 3}}, "or only the tables"),
        ({"classroom": {"tables": {7: 1}, "minutes": 30}}, "2 to 6 players, not 7"),
        ({"goals": {"class_finishes": {"min": 0.8}}}, "needs a class"),
    ],
)
def test_a_class_that_cannot_be_played_says_what_to_type(config, advice):
    with pytest.raises(balance.InputError, match=advice):
        plod(**config)


def test_the_goal_is_judged_on_the_real_mix(tmp_path, undrawn):
    lesson = {"tables": {2: 3, 4: 5}, "minutes": 48}
    results = toy(tmp_path, games=400, variants={"a": {"noise": 9}}, classroom=lesson)
    one = results.classroom.query("metric == 'one_table_finishes'").set_index("players").value
    whole = row(results, "class_finishes", table="classroom")
    assert math.isnan(whole.players) and whole.low < 0.9**8 < whole.high
    assert whole.value == pytest.approx(one[2] ** 3 * one[4] ** 5)
    assert set(results.goals.value) == {whole.value} and not results.goals_met
    assert "\na,,random,class_finishes," in (tmp_path / "classroom.csv").read_text("utf-8-sig")
    assert brief_of(balance.load_results(tmp_path)) == brief_of(results)


def test_the_interval_of_a_class_covers_the_truth():
    generator, chances, mix = np.random.default_rng(1), {5: 0.99, 6: 0.96}, {5: 4, 6: 2}
    found = [
        class_estimate(
            {size: share(generator.binomial(100, p, 5), np.full(5, 100)) for size, p in chances.items()}, [mix]
        )
        for _run in range(200)
    ]
    assert sum(each.low <= 0.99**4 * 0.96**2 <= each.high for each in found) >= 190


def test_studies_work_to_the_goal_of_the_class():
    lengths = {"length": [30, 24, 22, 20]}  # a table of six takes 8 minutes more
    results = plod(
        games=400,
        variants={"a": {"length": 23}},
        classroom=CLASS,
        tune={"vary": {"length": [24, 22]}},
        sweeps=[{"vary": lengths}],
        sensitivity={"worlds": 1, "games": 5},
    )
    assert advised(results).best.variant == "smallest fix"
    assert results.info.found["smallest fix"].options["length"] == 22
    swept = results.sweeps.query("metric == 'class_finishes' and players == 5")
    assert list(swept.verdict) == ["missed", "missed", "met", "met"]
    assert results.break_even.query("variant == 'a'").pace_scale.tolist() == pytest.approx([30 / 31] * 2)
    assert breaking_pace(View(results), advised(results).baseline)[0] == pytest.approx(30 / 31)


def test_a_class_that_does_not_fit_needs_a_change_though_strict_asks_only_the_written_goals():
    results = plod(
        games=50,
        players=2,
        variants={"a": {"time_limit": 35}},
        goals={"over_within_60": {"min": 0.5}},
        classroom={"tables": 4, "minutes": 30},
    )
    assert results.goals_met and "no change is needed" not in brief_of(results)
    assert "write time_limit: 29" in brief_of(results)


def test_with_no_goals_a_favoured_seat_is_missed_but_strict_passes():
    results = plod(players=2)  # the first seat always wins
    assert dict(zip(results.goals.metric, results.goals.verdict, strict=True))["seat_gap"] == "missed"
    assert results.goals_met and View(results).has_default_goals


def test_noise_favours_no_seat():
    assert "missed" not in set(toy(games=30, players=[2, 3, 4]).goals.verdict)


@pytest.mark.parametrize(
    ("outcome", "table"),
    [
        ("[state.seat]", {"players": 1}),
        ("[0, 1] if state.seat else []", {"players": 2}),
        ("[]", {"players": 2}),
        ("[state.seat]", {"seats": ["random", {"name": "random", "mistake_rate": 0.5}]}),
    ],
)
def test_seats_are_not_judged_where_they_cannot_be(tmp_path, outcome, table):
    source = Path(TOY).read_text("utf-8").replace("[state.seat]", outcome)
    game = written(tmp_path / "other.py", source.replace('name="toy",', 'name="toy", players=range(1, 3),'))
    assert list(toy(game=str(game), **table).goals.metric) == ["unfinished_share"]
