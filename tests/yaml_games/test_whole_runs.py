"""All that other games have, once each. They share the builds."""

import shutil
from itertools import cycle
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import balance
from balance.errors import GameError
from balance.examples import WITHOUT_PYTHON
from balance.studies import STUDIES
from tests.support import csv_files, invoke, report_of, row, written
from tests.yaml_games.support import EXAMPLES, GAMES, config_of
from tests.yaml_games.test_mistakes import ENDLESS, TABLES, with_line

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("undrawn")]
UNO, QUIZ = str(EXAMPLES / "number_uno.yaml"), str(EXAMPLES / "quiz_race.yaml")
EVERY_STUDY = """
players: 3
games: 400
training: 0.01
house_rules:
  harder: {when: drew, do: {draw: 1}}
variants:
  usual: {}
  ours: {hand_size: 4, count.red 0: 6, harder: true}
goals: {minutes_median: {max: 1.5}}
attribution: {from: usual, to: ours, metric: turns_played_mean}
sweeps: {vary: {hand_size: [3, 9]}, metric: turns_played_mean}
tune: {from: usual, vary: {hand_size: [2, 7]}}
sensitivity: {worlds: 3, games: 100}
skill: {policies: [random, newest]}
exploit: {policies: [random, newest], games: 200}
cards: {}
restricted: {}
luck: {}
chances: {}
classroom: {pupils: 9, sets: 3, minutes: 20}
playtests: playtests.csv
"""


def run(config, **more):
    return balance.run(config, **{"out": "out", "jobs": 1} | more)


def test_every_study_and_a_stored_run_in_the_other_language():
    written(Path("playtests.csv"), "variant,players,minutes,finished\nusual,3,3,yes\nusual,3,4,yes\nusual,3,2,yes\n")
    results = run({"game": UNO} | YAML(typ="safe").load(EVERY_STUDY))
    assert {study.name for study in STUDIES} <= {*results.about["studies"]}
    few, many = results["sweeps"].query("metric == 'turns_played_mean'").value
    assert few < row(results, "turns_played_mean", "usual").value < many
    assert balance.load_results("out")["summary"].equals(results["summary"])
    assert "每回合秒數" in report_of(balance.redraw("out", lang="zh-Hant"))


@pytest.mark.parametrize(("name", "language"), [*zip(WITHOUT_PYTHON, cycle(["en", "zh-Hant"]))])
def test_what_init_writes_runs(name, language):
    invoke("init", "--new-game", "ours", "--like", name, "--lang", language, ".")
    config = Path("config.yaml")
    written(config, config.read_text("utf-8").replace("100}", "2}"))  # of sensitivity's worlds
    results = run(config, games=200)
    assert results["sweeps"].value.nunique() > 1
    assert {"rule-sheets.html", "brief.html"} <= {path.name for path in results.out.iterdir()}


def test_sensitivity_tests_the_guessed_answer_rate():
    results = run({"game": QUIZ, "games": 500, "sensitivity": {"worlds": 2, "games": 500}})
    assert {"answer_rate", "turn_seconds"} <= {*results["tornado"].to_numpy().ravel()}


def test_the_walk_ends_on_its_published_squares():
    config = {"game": str(EXAMPLES / "monopoly_walk.yaml"), "players": 1, "games": 1000, "horizon": 600}
    squares = (
        balance.run(config | {"every_variant": {"rounds": 3000}}, write=False)["squares"].set_index("square").value
    )
    assert [squares[10], squares[24], squares[0], squares[30]] == pytest.approx([0.0624, 0.0318, 0.0309, 0], abs=5e-4)


def test_teams_a_time_limit_and_the_games_own_measure():
    shutil.copy(GAMES / "landlord.csv", ".")
    text = (GAMES / "landlord.yaml").read_text("utf-8") + "measures: {unsold: 'COUNT(squares.owner = 0) > 3'}"
    variants = {"pairs": {"teams": [[1, 3], [2, 4]]}, "short": {"time_limit": 1}}
    results = run(config_of(text, players=4, games=500, variants=variants))
    assert 0.5 < row(results, "win_share_team_1", "pairs").value < 0.8
    assert row(results, "time_limit_share", "short").value == 1
    assert row(results, "unsold", "short").value > row(results, "unsold", "pairs").value


@pytest.mark.parametrize("policy", [{"name": "search", "budget": 100}, "learned"], ids=["search", "learned"])
def test_the_supplied_players_beat_chance(policy):
    config = {"game": str(GAMES / "tricks.yaml"), "seats": [policy, "random", "random"], "games": 600}
    assert row(run(config | ({"training": 0.05} if policy == "learned" else {})), "win_share_seat_1").low > 0.36


def test_processes_play_the_same_games_as_threads(monkeypatch):
    config = {"game": QUIZ, "games": 3000}
    with_threads = csv_files(run(config).out)
    monkeypatch.setattr("balance.commands.running.is_compiled", lambda game: False)
    assert csv_files(run(config, out="other", jobs=2).out) == with_threads


def test_an_edit_to_the_file_or_a_table_is_played_afresh():
    text = "board: {table: board.csv}\nturn: {move: 1}\nend: {if: square = 9, win: true}\nplayers: 1"

    def turns(text, ladder):
        config = config_of(text, {"board.csv": f"square,leads_to\n9,\n2,{ladder}\n"}, players=1, games=50)
        return row(run(config), "turns_played_mean").value

    assert [turns(text, 3), turns(text, 8), turns(text.replace("move: 1", "move: 2"), 8)] == [8, 3, 2]


@pytest.mark.parametrize(("turn", "tables", "file"), ENDLESS)
def test_a_turn_without_end_stops_compiled_play_too(turn, tables, file):
    with pytest.raises(GameError, match="without end") as raised:
        run(config_of(with_line(turn), TABLES | tables, games=50))
    assert raised.value.file == file


def test_a_game_that_cannot_end_is_reported_unfinished():
    assert row(run(config_of("turn: play_again", games=50)), "unfinished_share").value == 1


@pytest.mark.parametrize(
    "file", [EXAMPLES / "zh_Hant" / "quiz_race.yaml", GAMES / "eights.yaml"], ids=["board", "cards"]
)
def test_a_replay_page_steps_to_the_end(file, browser):
    written(Path("config.yaml"), f"game: {file}")
    assert invoke("replay", "config.yaml", "--game", 1, "--out", "game.html").exit_code == 0
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.goto(Path("game.html").resolve().as_uri())
    page.keyboard.press("End")
    winner = balance.replay("config.yaml", game=1)[-1]["winners"][0]
    assert f"Won by player {winner}" in page.inner_text("body") and not faults
