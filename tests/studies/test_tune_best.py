"""tune with a metric to maximise or minimise, on the game whose answers are known."""

import pytest
from ruamel.yaml import YAML

from balance.errors import InputError
from balance.studies.tune import search as tune
from tests.support import report_of, row, toy

VARY = {"additive": [True], "twin_a": [True], "twin_b": [True], "cut": [2, 8]}


def roles(results):
    return dict(zip(results.tune.changes, results.tune.role, strict=True))


def test_the_best_within_the_goals_wins_and_a_tie_goes_to_the_least_change(tmp_path, undrawn):
    goals = {"minutes_median": {"min": 22}}
    results = toy(tmp_path, goals=goals, tune={"vary": VARY | {"cut": [2, 9]}, "minimize": "turns_median"})
    assert roles(results)[""] == "winner"  # every game has one turn
    results = toy(tmp_path, goals=goals, tune={"vary": VARY, "minimise": "minutes_median"})
    winner = results.tune.iloc[0]
    assert (winner.role, winner.changes, winner.value, winner.seeds) == ("winner", "twin_a: true, cut: 8", 22, "fresh")
    assert roles(results)["additive: true, twin_a: true, cut: 2"] == roles(results)["twin_b: true, cut: 8"] == "tied"
    report = report_of(results)
    assert "within the goals is “twin a: on; cut: 8”. On fresh games it gives 22 min. With no change it is 40" in report
    assert "It is a tie for the best" in report
    assert row(toy(**YAML(typ="safe").load(tmp_path / "tuned.yaml")), "minutes_median").value == 22


def test_with_no_goals_the_worst_table_decides(tmp_path, undrawn):
    vary = {"cut": [{2: 20, 3: 1}, 5, {2: 4, 3: 19}]}
    results = toy(tmp_path, players=[2, 3], tune={"vary": vary, "minimise": "minutes_median"}, language="zh-Hant")
    assert (results.tune.changes[0], results.tune.value[0]) == ("cut: 5", 35)
    assert "| cut：5 | 入選 | 35 分鐘 |" in report_of(results)


def test_the_figure_reported_is_not_the_one_that_was_picked(monkeypatch):
    def unlucky(scenario, purpose):
        return type(scenario)(scenario.game, {**scenario.settings, "delay": 3}, scenario.seats, 180, 2)

    monkeypatch.setattr(tune, "reseeded", unlucky)
    goals = {"minutes_median": {"max": 39}}
    found = toy(goals=goals, tune={"vary": {"cut": [2, 4, 8]}, "maximize": "minutes_median", "games": 20}).tune
    assert list(zip(found.role, found.changes, found.value, strict=True))[:2] == [
        ("failed", "cut: 2", 41),
        ("winner", "cut: 4", 39),
    ]


def test_a_difference_within_chance_is_a_tie():
    found = toy(games=200, tune={"vary": {"noise": [1, 2, 3, 4]}, "maximise": "win_share_seat_1"}).tune
    assert (found.changes[0], list(found.role)) == ("", ["winner", *["tied"] * 4])


def test_a_bound_is_never_the_lowest_and_is_told_as_a_bound(tmp_path, undrawn):
    config = {"game": "marrakech", "horizon": 20}
    assert toy(**config, tune={"vary": {"rugs": [4, 10]}, "minimise": "minutes_median"}).tune.changes[0] == "rugs: 4"
    results = toy(tmp_path, **config, tune={"vary": {"rugs": [10]}, "minimise": "minutes_median"})
    assert "is not known well enough at every table to rank" in report_of(results)
    assert "At its worst table, 100% of its games are cut off unfinished" in report_of(results)


@pytest.mark.parametrize(("language", "word"), [("en", "runner-up"), ("zh-Hant", "次選")])
def test_a_candidate_that_fails_is_no_runner_up(tmp_path, undrawn, language, word):
    config = {"goals": {"minutes_median": {"max": 33}}, "tune": {"vary": {"cut": [2, 8]}}, "language": language}
    report = report_of(toy(tmp_path, **config))
    assert ("| cut: 2 |" in report or "| cut：2 |" in report) and f"| {word} |" not in report


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"maximise": "seat_gap", "minimize": "seat_gap"}, "maximise or minimise one metric"),
        ({"maximise": "minutes_medain"}, 'tune.maximise: .* Did you mean "minutes_median"'),
        ({}, "or a metric to maximise"),
    ],
)
def test_what_cannot_be_sought_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        toy(tune={"vary": VARY} | given)
