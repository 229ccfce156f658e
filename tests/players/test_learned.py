"""The policy `learned` and the study `exploit`, on a game whose best play is known."""

import json
import os
import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import balance
from balance.analysis import practice, training
from balance.progress import Listener
from balance.stats.estimate import share
from balance.stats.network import fit
from balance.studies import plan_studies
from tests.support import invoke, loaded, written

# The first seat picks a door. The script takes the poor one, or guesses a card that it cannot see.
GAME = """
from balance.kit.tabletop import *

POOR, GOOD, GUESS = MOVES = Moves(poor="takes the poor door", good="takes the good door", guess="guesses {side}")

class Table(Tabletop):
    deck, shown, score = Deck("coins.csv"), Pile(), Track()
    side = Column(int)
    guessing: bool
    script, field, task = Pile(), Pile(), Pile()  # no name of the player's own is in the way

def moves(t):
    return [GUESS(0), GUESS(1)] if t.guessing else [POOR, GOOD]

def apply(t, move):
    kind, side, _ = unpack(move)
    t.score[t.seat] = int(t.side[t.deck.deal(t.shown)] == side) if t.guessing else int(kind == GOOD)
    t.deck.refill(t.shown)
    end_game(t) if t.seat == 1 else next_turn(t)

GAME = Game(name="doors", players=range(2, 3), state=Table, moves=moves, apply=apply, move_kinds=MOVES, compiled=False,
    standing=lambda t, seat: t.score[seat], policies=[Policy("first", lambda t: moves(t)[0])],
    options=[Option("guessing", Switch(), False, "Guess a hidden coin.")])
"""


class Notes(Listener):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.setattr(practice, "PLAIN_WORK", 9000)
    written(tmp_path / "coins.csv", "name,side\nheads,0\ntails,1\n")
    return {"game": str(written(tmp_path / "doors.py", GAME)), "games": 200, "cards": False}


@pytest.mark.slow
def test_it_finds_what_the_script_misses_and_nothing_that_is_hidden(config, tmp_path):
    config |= {"variants": {"guess": {"guessing": True}, "doors": {}}, "exploit": {}}
    results = balance.run(config, out=tmp_path / "out", jobs=1)
    rows = results.exploit.query("policy == 'learned'").set_index(["variant", "metric"])
    assert (rows.loc["doors", "result"].value, rows.loc["doors", "result"].verdict) == (1, "dominates")
    assert rows.loc["doors", "gain_over_baseline"].low > 0.3
    assert rows.loc["guess", "result"].high < 0.65 and rows.loc["guess", "result"].verdict == "unclear"
    good = results.exploit_moves.query("variant == 'doors' and move == 'good'").iloc[0]
    assert (good.value, good.usual, good.differs) == (1, 0, True)
    assert dict(results.learned.query("metric == 'among_scripts'")[["variant", "step"]].values) == {
        "guess": "unclear",
        "doors": "up",
    }
    report = (tmp_path / "out" / "report.md").read_text("utf-8")
    assert (
        "“guess”, training did not beat first, so learned plays as that does" in report
        and "learned would take over" in report
    )


@pytest.mark.slow
def test_training_is_kept_and_a_replay_has_the_same_player(config, tmp_path, undrawn):
    config |= {"policy": "learned", "games": 20}
    heard = [Notes(), Notes()]
    first, again = (balance.run(config, out=tmp_path / "out", jobs=1, listener=each) for each in heard)
    assert [sum("Training" in note for note in each.notes) for each in heard] == [10, 0]
    assert first.learned.equals(again.learned)
    assert [each["kind"] for each in balance.replay(config, game=1) if each["event"] == "move"] == ["good", "good"]


@pytest.mark.slow
def test_it_starts_from_the_script_that_is_best_under_these_rules(config, tmp_path):
    game = GAME.replace('[Policy("first"', '[Policy("last", lambda t: moves(t)[-1]), Policy("first"')
    results = balance.run(
        config | {"game": str(written(tmp_path / "doors.py", game)), "policy": "learned"}, write=False, jobs=1
    )
    assert set(results.learned.plays_as) == set(results.learned.policy) == {"last"}


@pytest.mark.parametrize(
    ("among_learned", "script_alone", "learned_alone", "gains"),
    [(45, 25, 25, True), (1, 44, 0, False), (60, 10, 90, False)],
    ids=["a niche", "a drawn game", "partners"],
)
def test_when_a_script_gains_at_a_table_of_learned_players(among_learned, script_alone, learned_alone, gains):
    results = (share(np.full(100, wins), np.full(100, 100)) for wins in (among_learned, script_alone, learned_alone))
    assert (training.invasion(*results).low > 0) == gains


def a_choice_that_depends_on_the_position():
    random = np.random.default_rng(1)
    position, move = np.repeat(random.normal(size=2000), 2), np.tile([0, 1], 2000)
    inputs = np.column_stack([move, position, random.normal(size=(4000, 30))]).astype(np.float32)
    worth = move * position + 5 * position + random.normal(size=4000)
    return inputs, fit(inputs, worth, np.arange(0, 4000, 2), 32, steps=300, decay=20)


def test_the_network_learns_a_choice_that_depends_on_the_position():
    inputs, (weights, biases, outputs) = a_choice_that_depends_on_the_position()
    scores = np.maximum(inputs @ weights + biases, [*[0] * 31, -np.inf]) @ outputs
    assert np.mean((scores[1::2] > scores[::2]) == (inputs[::2, 1] > 0)) > 0.8


def test_the_network_is_the_same_to_the_bit_on_an_older_processor():
    """OpenBLAS and NumPy then take other routines, which add in another order."""
    program = f"import {__name__} as t; print(*(each.tobytes().hex() for each in t.a_choice_that_depends_on_the_position()[1]))"
    older = {
        "OPENBLAS_CORETYPE": "Nehalem",
        "NPY_ENABLE_CPU_FEATURES": " ".join(np.show_config("dicts")["SIMD Extensions"]["baseline"]),
    }
    there = subprocess.run(
        [sys.executable, "-c", program], env=os.environ | older, capture_output=True, text=True, check=True
    )
    assert there.stdout.split() == [each.tobytes().hex() for each in a_choice_that_depends_on_the_position()[1]]


def test_a_repeated_decision_gets_its_mean_worths_and_counts_for_less():
    common, rare = [[0, 0, 1, 5], [1, 0, 0, 6]], [[0, 0, 0, 7], [1, 0, 1, 8]]
    lessons = np.array(common * 3 + [[0, 0, 0, 5], [1, 0, 1, 6]] + rare, np.float32)
    assert practice._merged(lessons).tolist() == [[0, 0, 0.75, 5], [1, 0, 0.25, 6]] * 2 + rare


def test_check_times_every_study_of_choices_and_luck(config, tmp_path):
    studies = {"restricted": {}, "luck": True, "chances": {"policy": "random"}, "exploit": {}}
    path = written(tmp_path / "c.yaml", json.dumps(config | studies))
    assert "The config is valid" in invoke("check", path).stdout


def test_exploit_needs_a_script_to_adapt_to(config):
    with pytest.raises(balance.InputError, match="Name a script"):
        balance.run(config | {"exploit": {"policies": ["learned"]}}, write=False)


@pytest.mark.slow
def test_both_trainings_are_in_the_table_of_strength(config, tmp_path, undrawn):
    results = balance.run(config | {"policy": "learned", "exploit": {}}, out=tmp_path / "out", jobs=1)
    assert list(results.learned.query("metric == 'among_scripts'").trained_against) == ["learned", "first"]
    table = (tmp_path / "out" / "report.md").read_text("utf-8").partition("Trained against")[2]
    assert re.findall(r"\| 2 +\| (\w+)", table)[:2] == ["itself", "first"]


@pytest.mark.slow
def test_many_features_of_mixed_kinds_are_compiled(config, tmp_path):
    numbers = ", ".join(f"t.turns + {at}" for at in range(32))
    features = f"features=lambda t, seat: (t.score[seat] / 2, 1 if t.score[seat] else 0, t.turns > 0, {numbers})"
    game = written(tmp_path / "doors.py", GAME.replace("compiled=False", f"compiled=True, {features}"))
    results = balance.run(config | {"game": str(game), "policy": "learned", "training": 0.1}, write=False, jobs=1)
    assert results.learned.query("metric == 'among_scripts'").value.item() == pytest.approx(0.75, abs=0.03)  # of random


def test_check_counts_all_that_the_exploit_study_plays(config):
    experiment = loaded(config | {"exploit": {"games": 100}})
    (study,) = (each for each in plan_studies(experiment) if each.name == "exploit")
    games = Counter()
    for scenario, count in study.workload():
        games[sum(seat.policy == "learned" for seat in scenario.seats)] += count
    assert games == {0: 50, 1: 300, 2: 50} and study.other_work == pytest.approx(0.4)
