"""The terminal and the opening sentences show what was asked for, and claim no more than is known."""

import math

import pandas as pd
import pytest

import balance
from balance.cli.terminal import show_findings, show_main_table
from balance.report import differences, metrics
from balance.report.sections import policies
from balance.report.view import View
from balance.studies import skill
from balance.studies.sweeps import report as sweeps
from balance.tables.durations import minutes_in
from tests.support import fault, invoke, row, toy, written
from tests.tables.test_nothing_left_unread import playtests

# Each picks a number, and the higher wins: two `greedy` players always draw, and so do two of its twin.
DUEL = """
from balance.kit import *

class Duel(State):
    most: int
    picked: list

def set_up(duel):
    duel.picked = []

def apply(duel, move):
    duel.picked.append(move)
    pass_time(duel, 10)
    end_turn(duel, game_over=len(duel.picked) == 2)
    duel.seat = 1 - duel.seat

def outcome(duel):
    first, second = [*duel.picked, 0, 0][:2]
    return [] if first == second else [int(second > first)]

GAME = Game(
    name="duel", state=Duel, set_up=set_up, moves=lambda duel: list(range(duel.most)), apply=apply, outcome=outcome,
    policies=[Policy(name, lambda duel: duel.most - 1) for name in ("twin", "greedy")],
    options=[Option("most", Whole(2, 9), 3, "Numbers to pick from.")],
    measures=("total",), measure=lambda duel: (sum(duel.picked),),
    metrics=[Metric("total", "Total picked", "Both numbers.", "total")],
)
"""


def duel(tmp_path, **config):
    config = {"game": str(written(tmp_path / "duel.py", DUEL)), "players": 2, "games": 100, "policy": "random"} | config
    return balance.run(config, write=False, jobs=1)


def test_the_terminal_has_own_metrics_draws_and_what_the_seat_gap_is_among(tmp_path, capsys):
    results = duel(tmp_path)
    show_main_table(results)
    assert f"{row(results, 'no_winner_share').value:.1%}" in capsys.readouterr().out
    (table,) = metrics.main_tables(View(results))
    assert table.header[-3:] == ["Seat gap (in games with a winner)", "Total picked", "No winner"]
    assert math.isnan(row(results, "lead_changes_mean").value) and math.isnan(row(results, "comeback_share").value)


def test_metrics_that_the_config_names_are_in_the_main_table():
    config = {"players": [2, 3], "variants": {"a": {}, "b": {"noise": 1}}}
    results = toy(goals={"win_share_seat_3": {"min": 0.1}, "finished_within_45": {"min": 0.1}}, **config)
    assert "finished_within_45" in results.info.headline and "win_share_seat_3" not in results.info.headline
    config = {"game": "marrakech", "players": 2, "precision": {"turns_played_mean": 50, "max_games": 1000}}
    assert balance.run(config, write=False, jobs=1).info.headline[-1] == "turns_played_mean"


def test_games_stopped_by_a_time_limit_are_in_the_main_table():
    results = balance.run({"game": "china", "games": 20, "variants": {"a": "original_timed"}}, write=False, jobs=1)
    assert metrics.main_tables(View(results))[-1].header[-1] == "Ended by the time limit"


def test_the_terminal_says_why_a_goal_cannot_be_told(tmp_path, capsys):
    show_findings(balance.run(fault("nobody-ranked", tmp_path), games=20, write=False, jobs=1))
    shown = capsys.readouterr().out
    assert "neither a standing nor an outcome" in shown and "cannot be told (not known)" in shown


@pytest.mark.parametrize(("least", "is_clear"), [(0.33, False), (0.9, True)])
def test_only_a_clear_miss_is_called_one(tmp_path, capsys, least, is_clear):
    show_findings(duel(tmp_path, goals={"no_winner_share": {"min": least}}))
    said = capsys.readouterr().out.splitlines()[0]
    assert ("does not meet every goal" if is_clear else "too close to call") in said


def test_no_value_is_not_a_difference_between_policies_but_another_curve_is(tmp_path):
    sweep = {"vary": {"most": [2, 9]}, "metric": "no_winner_share"}
    view = View(duel(tmp_path, policy=["random", "twin", "greedy"], goals={"seat_gap": {"max": 0.9}}, sweeps=[sweep]))
    (said,), (swept,) = policies.headline(view), sweeps.headline(view)
    assert "cannot be told" in said and "depend" not in said
    assert "differs with random" in swept and "twin" not in swept


def test_only_steps_that_are_clearly_up_are_averaged(tmp_path):
    results = duel(tmp_path, policy="greedy", skill={"policies": ["random", "greedy"], "games": 40})
    text = skill.section(View(results))[1].text
    assert "on average" in text and "matters most" not in text and "not known" not in text
    level = results.skill.assign(value=0.5, low=0.4, high=0.6, step="unclear")
    results.tables["skill"] = pd.concat([results.skill, level])
    (said,) = skill.headline(View(results))
    assert "on average" not in said and said.count("no clear gain") == 1


def test_the_tables_chance_of_winning_is_told_once(tmp_path):
    game = written(tmp_path / "all.py", DUEL.replace("[int(second > first)]", "[0, 1]"))
    results = duel(tmp_path, game=str(game), goals={"table_win_share": {"min": 0.3}})
    assert differences.finding(View(results), results.info.baseline).count("The table wins") == 1


@pytest.mark.parametrize("cell", ["約28分", "大約二十八分鐘", "28分鐘左右", "About 28", "~28", "approx. 28 min"])
def test_a_rough_length_is_read(cell):
    assert minutes_in(cell, None) == 28


@pytest.mark.parametrize(
    ("titles", "rows", "minutes"),
    [
        ("minutes,seconds", ["5,30", "6,", ",45"], [5.5, 6, 0.75]),
        ("hours,minutes", ["1,5", "1,0", "0,30"], [65, 60, 30]),
        ("hours,mins,secs", ["1,5,30"], [65.5]),
        ("分,秒", ["5,30"], [5.5]),
        ("time (min),time (s)", ["5,30"], [5.5]),
        ("minutes,seconds", ["5,300"], [5]),
        ("hours,minutes", ["0.5,30", "1,60"], [30, 60]),
        ("minutes,分", ["30,12"], [30]),
    ],
)
def test_a_length_may_be_split_over_columns(tmp_path, titles, rows, minutes):
    found, said = playtests(tmp_path, "\n".join([f"players,{titles}", *(f"4,{cells}" for cells in rows)]))
    assert [test[2] for test in found] == minutes
    assert ("sum of" in said) != ("not read" in said)


def test_check_shows_a_column_as_read_or_as_not_read_and_asks_only_for_what_is_missing(tmp_path):
    written(tmp_path / "log.csv", "variant,players,姓名,minutes\n" + "".join(f"a,4,{name},30\n" for name in "ABC"))
    config = written(tmp_path / "c.yaml", "game: marrakech\nvariants: {a: dice}\nplaytests: log.csv\n")
    shown = invoke("check", config).stdout
    assert all("not read" in line for line in shown.splitlines() if "姓名" in line)
    assert 'add the column "play id".' in shown and "plays of this game" not in shown
    assert "plays of this game" not in playtests(tmp_path, "play id,players,minutes\n1,4,20")[1]
