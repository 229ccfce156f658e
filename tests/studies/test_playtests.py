"""Playtests. Those here are made up, from the toy game: it lasts 40 to 60 minutes, each as likely."""

import math

import numpy as np
import pytest

import balance
from balance.stats.pace import Observed, fit_pace
from tests.support import report_of, toy, written


def fitted(tmp_path, rows, out=None, variant=None, header="variant,players,minutes,finished"):
    table = written(tmp_path / "real.csv", "\n".join([header, *rows]))
    return toy(out, games=2000, variants={"a": variant or {"noise": 20}}, playtests=str(table))


def test_games_like_the_models_agree_with_it(tmp_path):
    (fit,) = fitted(tmp_path, [f"a,4,{minutes},yes" for minutes in (41, 45, 50, 55, 59)]).pace_fit.itertuples()
    assert fit.agrees
    assert fit.low < 1 < fit.high < 1.3


@pytest.mark.slow
def test_slower_games_disagree_and_give_their_pace(tmp_path):
    rows = [*(f"A,{3 + minutes % 2}人,{minutes}分鐘,是" for minutes in (82, 91, 100, 109, 118)), "a,4,85,未完成"]
    results = fitted(tmp_path, rows, tmp_path / "out", header="版本,人數,分鐘,完成")
    (fit,) = results.pace_fit.itertuples()
    assert (fit.agrees, fit.surprising) == (False, 6)
    assert 1.7 < fit.low < 2 < fit.high < 2.4
    assert "does not agree with the real playtests (6 in all)" in report_of(results)
    assert b"A real game that was stopped" in (results.out / "figures" / "length-minutes.svg").read_bytes()


def test_stopped_games_give_only_a_bound(tmp_path, undrawn):
    results = fitted(tmp_path, ["a,4,90,no"], tmp_path / "out")
    (fit,) = results.pace_fit.itertuples()
    assert (math.isnan(fit.pace_scale), math.isnan(fit.high), fit.agrees) == (True, True, False)
    assert fit.low == pytest.approx(90 / 59.5, rel=0.02)  # one game in twenty lasts over 59.5 minutes
    assert "only a bound: games take more than 1.5" in report_of(results)


def test_a_game_stopped_early_says_nothing_against_the_model(tmp_path):
    assert fitted(tmp_path, ["a,4,10,no"]).pace_fit.agrees.item()


def test_the_interval_covers_the_true_pace_with_censoring():
    random = np.random.default_rng(1)
    model = np.bincount(np.rint(60 * random.gamma(9, 1.5, 20_000)).astype(int))
    covered = 0
    for _ in range(60):
        minutes = 1.6 * random.gamma(9, 1.5, 8)
        pace = fit_pace([Observed(model, 20_000, np.minimum(minutes, 25).round(), minutes < 25, 0.5)])
        covered += pace.low <= 1.6 <= pace.high
        assert pace.high / pace.low < 3
    assert covered >= 54


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("b,4,30,yes", "line 2: variant"),
        ("a,9,30,yes", "from 2 to 6"),
        ("a,4,0:30,yes", "minutes: It must be a number"),
        ("a,4,30,", "finished"),
    ],
)
def test_a_bad_playtest_is_refused(tmp_path, row, message):
    with pytest.raises(balance.InputError, match=message):
        fitted(tmp_path, [row])
