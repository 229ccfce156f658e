"""Goals and tune with `learned`, on a game in which the script overlooks a short cut."""

import pytest

import balance
from balance.analysis import sampler
from balance.errors import InputError
from tests.support import invoke, report_of, written

pytestmark = pytest.mark.slow

# The script walks, for 40 minutes less the cut. A dash wins in one minute, unless the cut of 14 or more has closed it.
GAME = """
from balance.kit import *
from balance.kit.options import Option
from balance.kit.values import Whole

class Race(State):
    cut: int
    dashed: bool

def apply(race, dashes):
    race.dashed = dashes == 1
    pass_time(race, 60 * (1 if dashes else 40 - race.cut))
    end_turn(race, True)

def set_up(race):
    race.dashed = False

GAME = Game(name="race", players=range(2, 3), state=Race, set_up=set_up, apply=apply, compiled=False,
    moves=lambda race: [0, 1] if race.cut < 14 else [0], standing=lambda race, seat: int(race.dashed == (seat == 0)),
    policies=[Policy("walker", lambda race: 0)], options=[Option("cut", Whole(0, 20), 0, "Minutes saved.")])
"""
GOALS = {"minutes_median": {"min": 5, "max": 35}}


@pytest.fixture
def config(tmp_path):
    game = str(written(tmp_path / "race.py", GAME))
    return {"game": game, "games": 20, "training": 0.01, "policy": ["walker", "learned"], "goals": GOALS}


@pytest.fixture
def trained(monkeypatch):
    """The cut of each rule set that is trained for."""
    cuts, train = [], sampler.Trainer.train
    monkeypatch.setattr(
        sampler.Trainer, "train", lambda self: cuts.append(self.scenario.settings["cut"]) or train(self)
    )
    return cuts


def test_only_finalists_are_trained_for_and_one_that_fails_is_named(config, trained, tmp_path, undrawn):
    config |= {"variants": {"a": {}}, "tune": {"vary": {"cut": [2, 4, 10, 15, 20]}}}
    results = balance.run(config, out=tmp_path / "out", jobs=1)
    assert trained == [0, 10, 15]
    found = results.about["studies"]["tune"]["candidates"]
    assert [(each["changes"], each["role"], each["holds_for"]) for each in found[:3]] == [
        ("cut: 10", "failed_for_learned", ["walker"]),
        ("cut: 15", "winner", ["walker", "learned"]),
        ("cut: 20", "runner_up", ["walker"]),
    ]
    report = report_of(results)
    assert "“cut: 10” passes with the scripts, but with learned it misses “Median minutes: from 5" in report
    assert "With this change, learned did not turn out clearly stronger than walker" in report
    assert "but were not tried with learned: “cut: 20”" in report


def test_a_script_stands_in_for_learned_and_the_finalists_are_bounded(config, trained, monkeypatch):
    monkeypatch.setattr("balance.studies.tune.search.MOST_CONFIRMED", 2)
    config |= {"policy": "learned", "variants": {"a": {}}, "tune": {"vary": {"cut": [6, 7, 8, 15]}}}
    found = balance.run(config, write=False, jobs=1).tune
    assert trained == [0, 6, 7] and "winner" not in set(found.role)


def test_strict_fails_a_goal_that_only_learned_misses(config, tmp_path, undrawn):
    path = written(tmp_path / "config.yaml", str(config | {"variants": {"a": {"cut": 10}}}))
    assert invoke("run", path, "--strict", "--jobs", "1", "--out", tmp_path / "out").exit_code == 3
    goals = balance.load_results(tmp_path / "out").goals
    assert dict(zip(goals.policy, goals.verdict, strict=True)) == {"walker": "met", "learned": "missed"}


def test_check_counts_the_trainings_and_too_many_are_refused(config, tmp_path, monkeypatch):
    monkeypatch.setattr("balance.commands.checking._seconds", lambda *_work: 0)
    monkeypatch.setattr("balance.engine.workers._cores", lambda: 2)
    vary = {"vary": {"cut": list(range(1, 21))}}
    config |= {"training": 2, "variants": {"a": {}, "b": {"cut": 1}}, "tune": vary, "sweeps": [vary]}
    said = " ".join(invoke("check", written(tmp_path / "config.yaml", str(config))).output.split())
    assert f"Trainings of learned: up to {2 + 5 + 20}," in said and "about 14 minutes" in said
    with pytest.raises(InputError, match="train learned for 20 rule sets, and the limit is 10"):
        balance.run(config | {"training": 10}, write=False)


def test_the_best_is_the_best_at_the_tables_of_learned_too(config, trained, tmp_path, undrawn):
    tune = {"vary": {"cut": [10, 15, 20]}, "maximise": "minutes_median"}
    results = balance.run(config | {"variants": {"a": {}}, "goals": {}, "tune": tune}, out=tmp_path / "out", jobs=1)
    winner = results.tune.query("role == 'winner'")
    assert (set(winner.changes), list(winner.value), set(winner.seeds)) == ({"cut: 15"}, [25, 25], {"fresh"})
    assert 20 not in trained  # with the script alone it is behind already
