"""The shipped examples against their published answers, their Chinese twins, and `init`."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from jsonschema import Draft202012Validator

import balance
from balance.config.document import parse
from balance.examples import WITHOUT_PYTHON
from balance.play.simulator import Simulator
from balance.studies import plan_studies
from tests.support import invoke, loaded, written
from tests.yaml_games.support import EXAMPLES, GAMES, records, scenario_of

OTHER_KINDS = sorted(GAMES.glob("*.yaml"))


def config(name, players, folder=EXAMPLES, **more):
    return {"game": str(folder / f"{name}.yaml"), "players": players, **more}


def played(name, players, games=100_000, **more):
    return Simulator(scenario_of(config(name, players, **more)), compiled=True).play(0, games)


def agrees(sample, published):
    return abs(np.mean(sample) - published) < 3.5 * np.std(sample) / math.sqrt(len(sample))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "shares"),
    [
        ("snakes", [0.2601, 0.2532, 0.2466, 0.2401]),
        ("number_uno", [0.2796, 0.2602, 0.2397, 0.2204]),
        ("left_center_right", [0.3068, 0.3280, 0.3651]),
    ],
)
def test_each_seat_wins_its_published_share(name, shares):
    winners = played(name, len(shares))["winners"]
    assert all(agrees(winners == 1 << seat, share) for seat, share in enumerate(shares))


@pytest.mark.slow
@pytest.mark.parametrize(("players", "turns"), [(1, 39.225), (4, 75.53)])
def test_snakes_takes_the_published_turns(players, turns):
    assert agrees(played("snakes", players)["turns"], turns)


@pytest.mark.slow
@pytest.mark.parametrize(("policy", "published"), [("fullest", 0.76850), ("emptiest", 0.70077)])
def test_the_orchard_is_won_as_often_as_first_orchard(policy, published):
    assert agrees(played("orchard", 2, policy=policy)["winners"] == 3, published)


@pytest.mark.slow
def test_a_quiz_race_with_no_events_takes_the_turns_that_a_recurrence_gives():
    turns = dict.fromkeys(range(30, 36), 0.0)
    for square in reversed(range(30)):
        turns[square] = 1 / 0.7 + sum(turns[square + face] for face in range(1, 7)) / 6
    written(Path("plain.csv"), "square,name\n0,Start\n")
    written(Path("alone.yaml"), (EXAMPLES / "quiz_race.yaml").read_text("utf-8").replace("2-6", "1-6"))
    for table in EXAMPLES.glob("quiz_race*.csv"):
        written(Path(table.name), table.read_text("utf-8"))
    assert agrees(played("alone", 1, folder=Path(), every_variant={"board_file": "plain.csv"})["turns"], turns[0])


@pytest.mark.slow
@pytest.mark.parametrize("file", [*sorted(EXAMPLES.glob("*.yaml")), *OTHER_KINDS], ids=lambda file: file.stem)
@pytest.mark.parametrize("policy", [{}, {"policy": "random"}], ids=["usual", "random"])
def test_machine_code_plays_the_same_games_as_plain_python(file, policy):
    scenario = scenario_of(config(file.stem, 3, file.parent, **policy))
    plain, compiled = (Simulator(scenario, compiled=each).play(0, 6) for each in (False, True))
    assert plain.keys() == compiled.keys() and all((plain[key] == compiled[key]).all() for key in plain)


@pytest.mark.parametrize("name", WITHOUT_PYTHON)
def test_the_chinese_file_plays_the_same_games(name):
    def story(folder):
        given = config(name, 3, folder, horizon=20)
        assert not loaded(given).warnings
        return [
            [value for value in each.values() if not isinstance(value, str | dict)] + [each["event"]]
            for number in (1, 2, 3)
            for each in records(given, number)[1:]
        ]

    assert story(EXAMPLES / "zh_Hant") == story(EXAMPLES)


def test_every_yaml_example_is_listed():
    for folder in (EXAMPLES, EXAMPLES / "zh_Hant"):
        assert {path.stem for path in folder.glob("*.yaml")} == set(WITHOUT_PYTHON)


def faults(schema, file):
    validator = Draft202012Validator(json.loads(schema))
    return [error.json_path for error in validator.iter_errors(parse(file.read_text("utf-8")).data)]


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
@pytest.mark.parametrize("name", WITHOUT_PYTHON)
def test_init_writes_a_game_and_a_config_that_fit_their_schemas(name, language):
    assert invoke("init", "--new-game", "ours", "--like", name, "--lang", language).exit_code == 0
    folder = Path("ours")
    assert not [*folder.glob("*.py")] and ("回合" in (folder / "ours.yaml").read_text("utf-8")) == (language != "en")
    experiment = loaded(folder / "config.yaml")
    assert plan_studies(experiment) and not experiment.warnings and experiment.game.title == "ours"
    for schema, file in (("balance", "config"), ("game", "ours")):
        assert faults((folder / f"{schema}.schema.json").read_text("utf-8"), folder / f"{file}.yaml") == []


def test_the_schemas_know_the_games_own_words():
    invoke("init", "--new-game", "ours", "--like", "quiz_race", ".")
    wrong = written(Path("wrong.yaml"), "game: ours.yaml\nvariants: {a: {lenght: 3}, b: {length: 3}}")
    assert faults(Path("balance.schema.json").read_text("utf-8"), wrong) == ["$.variants.a"]
    written(wrong, "turn: {roll: die, who: nobody}\nboard: {past_the_end: wrap}\nplyers: 2")
    assert sorted(faults(invoke("schema", "ours.yaml").stdout, wrong)) == ["$", "$.board.past_the_end", "$.turn"]


@pytest.mark.parametrize("file", OTHER_KINDS, ids=lambda file: file.stem)
def test_init_and_rules_take_a_games_file(file):
    assert invoke("init", file, "class").exit_code == 0
    assert not loaded(Path("class/config.yaml")).warnings
    assert faults(Path("class/game.schema.json").read_text("utf-8"), file) == []
    assert "turn_seconds" in invoke("rules", file).stdout


@pytest.mark.parametrize("name", ["config", "playtests", "123", "true", "賽跑", "race.yaml"])
def test_a_new_game_may_have_any_name(name):
    assert invoke("init", "--new-game", name, ".", *(() if "." in name else ("--like", "snakes"))).exit_code == 0
    assert balance.replay("config.yaml", game=1)[-1]["winners"]
