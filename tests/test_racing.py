"""Playing fewer games: dropping what clearly misses, and stopping at the last minute that matters."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from balance.engine.runner import Runner
from balance.sampling import racing
from balance.sampling.goal import Goal
from balance.stats.estimate import share, widest_gap
from balance.stats.quantiles import quantile
from balance.stats.sequential import looks, widened
from balance.studies.sweeps import run as sweeps
from balance.studies.tune import run as tune
from tests.support import play, toy

NOISY = {"a": {"noise": 20}}  # with `cut`, (cut - 9) games in 21 end within 30 minutes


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
    tail = racing.RISK / (2 * len(games))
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
    monkeypatch.setattr(tune, "FIRST_LOOK", 25)
    raced = toy(**config).tune
    pd.testing.assert_frame_equal(raced[raced.role != "runner_up"], whole[whole.role != "runner_up"])
    assert list(raced.games) == list(whole.games)
    assert sum(asked.values()) < games


def test_a_sweep_stops_at_a_clear_miss_and_says_how_many_games_it_played(monkeypatch):
    monkeypatch.setattr(sweeps, "FIRST_LOOK", 100)
    sweep = {"vary": {"cut": [11, 20]}, "games": 400, "metric": "finished_within_30"}
    config = {"variants": NOISY, "goals": {"finished_within_30": {"min": 0.4}}}
    missed, met = toy(**config, sweeps=sweep).sweeps.itertuples()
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
