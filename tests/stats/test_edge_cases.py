"""Rare events, draws, tables that play as one, very few games and very large numbers."""

import math

import numpy as np
import pytest

import balance
from balance.analysis.sample import Sample
from balance.engine.tally import add
from balance.play.tallies import _sums
from balance.report.sections.length import lengths
from balance.report.view import View
from tests.support import TOY, fault, report_of, row, written

pytestmark = pytest.mark.usefixtures("undrawn")

# Each player bids once. `greedy` always bids 1, and `timid` never.
VAULT = """
from balance.kit import *

class Vault(State):
    kind: str
    lock: int
    bids: list

def set_up(vault):
    vault.lock, vault.bids = shuffled(vault, 4), []

def apply(vault, move):
    vault.bids.append(move)
    pass_time(vault, 1)
    end_turn(vault, len(vault.bids) == vault.players)
    vault.seat = (vault.seat + 1) % vault.players

def outcome(vault):
    everyone = list(range(vault.players))
    if vault.kind == "contest":
        return [seat for seat in everyone if vault.bids[seat] == max(vault.bids)]
    return everyone if vault.kind == "tie" or (all(vault.bids) and vault.lock) else []

GAME = Game(
    name="vault", players=range(1, 4), state=Vault, set_up=set_up, moves=lambda vault: [0, 1], apply=apply,
    outcome=outcome, policies=[Policy("timid", lambda vault: 0), Policy("greedy", lambda vault: 1)],
    options=[Option("kind", Choice("together", "tie", "contest"), "together", "Who wins.")],
)
"""


def run(config, tmp_path, **overrides):
    return balance.run(config, out=tmp_path / "out", jobs=1, **overrides)


def vault(tmp_path, kind, **config):
    game = str(written(tmp_path / "vault.py", VAULT))
    return run({"game": game, "games": 400, "players": 2, "variants": {"a": {"kind": kind}}} | config, tmp_path)


def holds(found, truth):
    return found.low <= truth <= found.high


def edited(name, tmp_path, old, new):
    config = fault(name, tmp_path)
    assert old in config.read_text("utf-8")
    return written(config, config.read_text("utf-8").replace(old, new))


def test_precision_plays_on_while_a_mean_was_never_seen(tmp_path):
    results = run(edited("rare-event", tmp_path, "0.00001, max_games: 64000", "0.5, max_games: 2000"), tmp_path)
    jackpots = row(results, "jackpots")
    assert (jackpots.games, jackpots.value, jackpots.low) == (2000, 0, 0)
    assert jackpots.high > 0
    assert "only by an upper bound: Jackpots" in report_of(results)


def test_draws_are_counted_among_all_games(tmp_path):
    results = run(fault("draws-vanish", tmp_path), tmp_path, games=1500)
    drawn, first = row(results, "no_winner_share"), row(results, "win_share_seat_1")
    assert holds(drawn, 160 / 1260) and holds(first, 737 / 1100)
    assert row(results, "shared_win_share").value == 0
    assert f"seat 1 wins {first.value * (1 - drawn.value):.1%}" in report_of(results)
    assert f"{drawn.value:.1%} of all games are drawn" in report_of(results)


def test_nothing_is_said_of_winners_that_a_game_does_not_name(tmp_path):
    results = run(edited("nobody-ranked", tmp_path, "games: 2000", "games: 50\nskill: {games: 2}"), tmp_path)
    for metric in ("seat_gap", "win_share_seat_1", "no_winner_share", "shared_win_share", "lead_changes_mean"):
        assert math.isnan(row(results, metric).value)
    assert list(results.goals.verdict) == ["undecidable"]
    assert results.skill.value.isna().all()
    assert "neither a standing nor an outcome" in report_of(results)


@pytest.mark.parametrize("players", [1, 2])
def test_a_table_that_plays_as_one_has_a_chance_of_winning_and_no_seats(tmp_path, players):
    results = vault(tmp_path, "together", players=players, skill={"policies": ["random", "greedy", "timid"]})
    assert holds(row(results, "table_win_share"), 0.75)
    assert math.isnan(row(results, "seat_gap").value)
    up, down = results.skill.itertuples()
    assert (up.compares, up.step, down.step, down.value) == ("tables", "up", "down", 0)
    assert up.fair_share == pytest.approx(0.75 / 2**players, abs=0.07)
    assert "The table wins" in report_of(results)
    assert "Which seat wins" not in report_of(results)


def test_the_deal_decides_whether_a_table_wins(tmp_path):
    decided = row(vault(tmp_path, "together", skill=None), "decided_by_deal", table="skill_deal")
    assert (decided.value, decided.high) == pytest.approx((1, 1))


def test_players_who_merely_tie_are_not_a_team(tmp_path):
    results = vault(tmp_path, "tie", players=3, skill=None)
    assert (row(results, "seat_gap").value, row(results, "shared_win_share").value) == (0, 1)
    assert list(results.skill.compares) == ["seats"]
    assert row(results, "decided_by_deal", table="skill_deal").value == 0
    assert "all the players share the win" in report_of(results)


def test_a_step_down_is_not_averaged_away(tmp_path):
    results = vault(tmp_path, "contest", skill={"policies": ["timid", "greedy", "random"]})
    assert list(results.skill.step) == ["up", "down"]
    assert "a step down" in report_of(results)
    assert "wins on average" not in report_of(results)
    assert results.skill_deal[["value", "low", "high"]].stack().between(0, 1).all()


@pytest.mark.parametrize("games", [1, 2, 5, 20])
@pytest.mark.slow
def test_every_study_reports_on_very_few_games(tmp_path, games):
    few = {"games": games}
    config = {
        "game": TOY,
        "variants": {"a": {"noise": 9}, "b": {"noise": 9, "cut": 12, "additive": True}},
        "goals": {"finished_within_30": {"min": 0.5}, "seat_gap": {"max": 0.2}},
        "attribution": {"from": "a", "to": "b"} | few,
        "sweeps": [{"vary": {"cut": [0, 20]}} | few],
        "sensitivity": {"worlds": 2} | few,
        "tune": {"vary": {"cut": [0, 20]}} | few,
        "skill": few,
        "classroom": {"tables": 5, "minutes": 40} | few,
    }
    results = run(config | few, tmp_path)
    assert row(results, "unfinished_share", "a").games == games
    assert "nan" not in report_of(results)


@pytest.mark.slow
def test_a_huge_measure_keeps_its_mean(tmp_path):
    gold = row(run(fault("total-overflows", tmp_path), tmp_path, games=10_000), "gold")
    assert (gold.low, gold.value, gold.high) == pytest.approx((1e17,) * 3, rel=1e-12)


def test_totals_are_exact_however_the_games_are_cut_up():
    gold = np.random.default_rng(1).integers(-(2**63), 2**63, 1000)
    gold[:10], gold[-2:] = -7, (-(2**63), 2**63 - 1)
    rows, tally = dict.fromkeys(("ending", "winners", "turns"), np.ones(1000, int)) | {"gold": gold}, {}
    for first, stop in ((0, 10), (10, 333), (333, 1000)):
        add(tally, _sums({name: values[first:stop] for name, values in rows.items()}, first))
    assert Sample(None, tally).total("gold") == sum(gold.tolist())


@pytest.mark.slow
def test_a_histogram_states_the_longest_game_that_it_leaves_out(tmp_path):
    results = balance.run(fault("far-tail", tmp_path), games=6000, write=False, jobs=1)
    longest = results.lengths.query("unit == 'minutes'").length.max()
    (drawn,) = lengths(View(results))[1].chart.rows
    assert longest > 60
    assert f"longest {longest:.0f} min" in drawn.summary


def test_a_policys_own_tie_breaks_are_not_the_deal(tmp_path):
    results = balance.run(fault("deal-decides-all", tmp_path), write=False)
    assert row(results, "decided_by_deal", table="skill_deal").high < 0.1
