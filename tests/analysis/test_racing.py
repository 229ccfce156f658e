"""Playing fewer games: dropping what clearly misses, and stopping at the last minute that matters."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from balance.analysis import racing
from balance.analysis.goal import Goal
from balance.engine.runner import Runner
from balance.report.view import View
from balance.stats.estimate import share, widest_gap
from balance.stats.quantiles import quantile
from balance.stats.sequential import looks, widened
from balance.studies.attribution import combinations
from balance.studies.sweeps import run as sweeps
from balance.studies.sweeps.report import headline as sweeps_headline
from balance.studies.tune import judge
from tests.support import play, report_of, toy, written

pytestmark = pytest.mark.slow

NOISY = {"a": {"noise": 20}}  # with `cut`, (cut - 9) games in 21 end within 30 minutes
# The same, but that `hasty` saves as much again as a cut of 10.
TWO_SPEEDS = """
from balance.kit import *
from balance.kit.options import Option
from balance.kit.values import Whole

class Walk(State):
    cut: int

def apply(walk, hurries):
    pass_time(walk, 60 * (40 - walk.cut - 10 * hurries + roll(walk, 21)))
    end_turn(walk, True)

GAME = Game(name="walk", players=range(2, 3), state=Walk, set_up=lambda walk: None, apply=apply, compiled=False,
    moves=lambda walk: [0, 1], outcome=lambda walk: [0], options=[Option("cut", Whole(0, 29), 0, "Minutes saved.")],
    policies=[Policy("calm", lambda walk: 0), Policy("hasty", lambda walk: 1)])
"""


@pytest.fixture
def asked(monkeypatch):
    """The most games that were asked for, of each scenario."""
    most, run = {}, Runner.run

    def noting(self, requests):
        most.update({each.key: max(each.games, most.get(each.key, 0)) for each in requests})
        run(self, requests)

    monkeypatch.setattr(Runner, "run", noting)
    return most


@pytest.mark.parametrize(
    ("goal", "chances", "bounds"),
    [
        (Goal("", 0.9, 1), [0.9, 0.1], lambda n, tail: widened(share(n[:1] / [2, 2], n.sum() / np.r_[2, 2]), tail)),
        (Goal("", 0, 0.02), [0.26, 0.26, 0.24, 0.24], lambda n, tail: widest_gap(n / n.sum(), n.sum(), tail)),
        (Goal("", 1, 9), [0.4999, 0.5001], lambda n, tail: quantile(n, 0, 9, 0.5, tail=tail)),
    ],
)
def test_a_candidate_on_the_very_bound_is_rarely_dropped(goal, chances, bounds):
    random, games = np.random.default_rng(1), looks(16_000, 250)
    counts = random.multinomial(np.diff([0, *games]), chances, (500, len(games))).cumsum(axis=1)
    tail = racing.RISK / len(games)  # as for a goal with one bound
    dropped = sum(any(goal.least_shortfall(bounds(seen, tail)) for seen in candidate) for candidate in counts)
    assert dropped <= racing.RISK * len(counts)
    assert any(goal.least_shortfall(bounds(seen, 0.025)) for seen in counts[:, -1])  # which a 95% interval would drop


@pytest.mark.parametrize(("least", "more"), [(0.4, {}), (0.7, {}), (0.4, {"minimise": "minutes_median"})])
def test_tune_reports_the_same_from_fewer_games(monkeypatch, asked, least, more):
    config = {
        "variants": NOISY,
        "goals": {"finished_within_30": {"min": least}},
        "tune": {"vary": {"cut": [*range(4, 11), *range(16, 21)]}, "games": 100, **more},
    }
    whole, games = toy(**config).tune, sum(asked.values())
    asked.clear()
    monkeypatch.setattr(judge, "FIRST_LOOK", 25)
    raced = toy(**config).tune
    pd.testing.assert_frame_equal(raced[raced.role != "runner_up"], whole[whole.role != "runner_up"])
    assert list(raced.games) == list(whole.games)
    assert sum(asked.values()) < games


def in_full_and_raced(monkeypatch, asked, out=None, **config):
    """Two runs of tune, which must pick the same rule sets and give them the same verdicts."""
    with monkeypatch.context() as patch:
        patch.setattr(racing, "looks", lambda games, fewest: [])
        whole, games = toy(**config), sum(asked.values())
    asked.clear()
    monkeypatch.setattr(judge, "FIRST_LOOK", 25)
    monkeypatch.setattr(racing, "FIRST_SHOWN", 25)
    raced = toy(out, **config)
    said = ["role", "changes", "policy", "verdict", "refuted", "cut_off"]
    pd.testing.assert_frame_equal(*(each.tune.query("role != 'runner_up'")[said] for each in (raced, whole)))
    assert sum(asked.values()) < 0.8 * games
    return whole, raced


def two_speeds(tmp_path, goal):
    return {
        "game": str(written(tmp_path / "walk.py", TWO_SPEEDS)),
        "policy": ["hasty", "calm"],
        "goals": {"finished_within_30": goal},
        "tune": {"vary": {"cut": [1, 2, 9, 19, 29]}, "games": 200},
    }


def test_a_winner_for_several_policies_is_played_in_full(monkeypatch, asked, tmp_path):
    whole, raced = in_full_and_raced(monkeypatch, asked, **two_speeds(tmp_path, {"min": 0.85}))
    assert list(raced.tune.query("role == 'winner'").changes) == ["cut: 29"] * 2
    pd.testing.assert_frame_equal(raced.tune[:2], whole.tune[:2])


def test_what_serves_one_policy_stops_where_it_is_settled_and_says_so(monkeypatch, asked, tmp_path, undrawn):
    config = two_speeds(tmp_path, {"min": 0.3, "max": 0.7})
    whole, raced = in_full_and_raced(monkeypatch, asked, tmp_path / "out", **config)
    picks = [
        (each["role"], each["changes"], each["holds_for"]) for each in raced.about["studies"]["tune"]["candidates"]
    ]
    assert picks[:2] == [("for_some_policies", "cut: 9", ["hasty"]), ("for_some_policies", "cut: 19", ["calm"])]
    own, other = raced.tune[:2].itertuples()
    assert (own.games, own.verdict, other.games, other.verdict) == (100, "met", 25, "missed")
    assert set(raced.tune.query("role == 'runner_up'").games) == {200 // 4}
    assert own.low < 10 / 21 < own.high and set(whole.tune.games) == {200}
    assert "| 25 to 100 |" in report_of(raced) and "given fewer games" in report_of(raced)


@pytest.mark.parametrize(
    ("apply", "minutes", "least", "role"),
    [(True, 65, 0.3, "winner"), (True, 65, 0.99, "nearest"), (False, 40, 0.9, "winner")],
)
def test_racing_allows_for_a_fitted_pace(monkeypatch, asked, tmp_path, apply, minutes, least, role):
    """The playtests are made up, and take about twice as long as the model."""
    rows = [f"a,4,{length},yes" for length in (82, 91, 100, 109, 118)]
    log = written(tmp_path / "real.csv", "\n".join(["variant,players,minutes,finished", *rows]))
    config = {
        "variants": NOISY,
        "playtests": {"file": str(log), "apply": apply},
        "goals": {f"finished_within_{minutes}": {"min": least}},
        "tune": {"vary": {"cut": [1, 2, 3, 4, 5, 20]}, "games": 100},
    }
    whole, raced = in_full_and_raced(monkeypatch, asked, **config)
    assert (raced.tune.role[0], raced.tune.changes[0], raced.tune.refuted[0]) == (role, "cut: 20", not apply)
    assert (raced.tune.low[0] == whole.tune.low[0]) == (role == "winner")


def test_a_sweep_stops_at_a_clear_miss_and_says_how_many_games_it_played(monkeypatch):
    monkeypatch.setattr(racing, "FIRST_SHOWN", 100)
    sweep = {"vary": {"cut": [11, 20]}, "games": 400, "metric": "finished_within_30"}
    config = {"variants": NOISY, "goals": {"finished_within_30": {"min": 0.4}}}
    missed, met = (results := toy(**config, sweeps=sweep)).sweeps.itertuples()
    assert "as few as 100 of the 400 games" in sweeps_headline(View(results))[0]
    assert (missed.games, missed.verdict, met.games, met.verdict) == (100, "missed", 400, "met")
    assert missed.low < 2 / 21 < missed.high
    assert set(toy(**config, sweeps=sweep | {"metric": "minutes_median"}).sweeps.games) == {400}


def test_games_that_stop_at_the_last_minute_give_the_same_figures(monkeypatch):
    config = {
        "games": 20,
        "variants": {"original": {"preset": "original"}},
        "goals": {"finished_within_30": {"min": 0.9}},
        "sweeps": {"vary": {"deck.transport": [88, 176]}, "games": 300},
    }
    stop, horizons = sweeps.stopped_early, []
    monkeypatch.setattr(sweeps, "stopped_early", lambda *given: horizons.append(stop(*given)) or horizons[-1])
    early = play(**config).sweeps
    assert [each.horizon for each in horizons] == [31, 31]
    monkeypatch.setattr(sweeps, "stopped_early", lambda scenario, metrics: scenario)
    pd.testing.assert_frame_equal(play(**config).sweeps, early)
    assert early.value.between(0.001, 0.999).any()

    whole = replace(horizons[0], horizon=180)
    assert stop(whole, ["finished_within_30", "minutes_median"]).horizon == 180
    assert stop(whole, ["finished_within_30"], [Goal("minutes_median", 5, 40)]).horizon == 41
    searching = replace(whole, seats=tuple(seat._replace(policy="search") for seat in whole.seats))
    assert stop(searching, ["finished_within_30"]).horizon == 180


@pytest.mark.parametrize(
    ("goals", "stops"),
    [({}, True), ({"minutes_median": {"min": 5}}, True), ({"seat_gap": {"max": 0.1}}, False)],
)
def test_attribution_is_the_same_where_long_games_stop_early(monkeypatch, asked, goals, stops):
    """Not under a goal that needs whole games, whose verdict on each mix is shown."""
    config = {
        "games": 20,
        "variants": {"a": "original", "b": {"preset": "original", "dice_move": True, "multi_play": True}},
        "goals": goals,
        "attribution": {"from": "a", "to": "b", "metric": "finished_within_30", "games": 300},
    }
    whole = play(**config)
    asked.clear()
    monkeypatch.setattr(combinations, "FEWEST_IN_PILOT", 30)
    early = play(**config)
    assert list(asked.values()).count(30) == 2 * stops  # the two without the die
    assert list(early.attribution_second.given) == ["dice_move"]
    for name in ("attribution", "attribution_second"):
        pd.testing.assert_frame_equal(early[name], whole[name], check_exact=True)
