"""init, check, rules and schema, as a newcomer meets them."""

import json
import os
import re
import sys

import jsonschema
import pytest
from ruamel.yaml import YAML

import balance
from balance.analysis.comparison import main_scenarios
from balance.games import BUILT_IN
from balance.loading.registry import find_game
from balance.studies import plan_studies
from tests.support import ROOT, command, invoke, loaded, written


@pytest.mark.parametrize("lang", ["en", "zh-Hant"])
@pytest.mark.parametrize("game", BUILT_IN)
@pytest.mark.slow
def test_a_new_config_has_the_box_in_its_tables_and_every_comment_can_be_used(tmp_path, game, lang):
    assert invoke("init", game, tmp_path, "--lang", lang).exit_code == 0
    config = tmp_path / "config.yaml"
    _, preset, ruled = main_scenarios(experiment := loaded(config))
    assert (experiment.lesson.seated, experiment.warnings, experiment.config.language) == ([4] * 8, [], lang)
    assert (
        preset.key
        == main_scenarios(loaded({"game": game, "variants": {"a": [*experiment.variants.values()][1].preset}}))[0].key
    )
    assert len(ruled.house_rules) == 1
    with (tmp_path / "playtests.csv").open("a", encoding="utf-8") as playtests:
        playtests.write(f"{experiment.baseline},4,30,no\n")
    everything = re.sub(r"# (?!yaml)([\w.]+: \S)", r"\1", config.read_text("utf-8"))
    experiment = loaded(written(config, everything))
    assert main_scenarios(experiment)[1].key == preset.key
    assert len(plan_studies(experiment)) == 3
    validator = jsonschema.Draft202012Validator(json.loads((tmp_path / "balance.schema.json").read_bytes()))
    validator.validate(YAML(typ="safe").load(everything))


def test_init_overwrites_nothing_and_writes_nothing_if_it_would(tmp_path):
    mine = written(tmp_path / "map.csv", "mine")
    result = invoke("init", "china", tmp_path)
    assert (result.exit_code, "map.csv" in result.stderr) == (2, True)
    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "mine")


def test_check_shows_the_decks_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config = written(tmp_path / "c.yaml", "game: china\nvariants: {box: house, more: {deck: {transport: 88}}}")
    shown = invoke("check", config).stdout
    assert re.search(r"plane +11 +22", shown) and re.search(r"Total +250 +294", shown)
    assert "A first run takes about" in shown
    assert list(tmp_path.iterdir()) == [config]


@pytest.mark.parametrize("name", BUILT_IN)
def test_rules_names_everything(name):
    game, shown = find_game(name), invoke("rules", name).stdout
    metrics = {re.sub(r"team_\d+", "team_N", metric) for metric in game.all_metrics}
    assert [
        word for word in (*game.all_options, *game.presets, *game.all_policies, *metrics) if word not in shown
    ] == []


@pytest.mark.parametrize("name", ["", "run", "init", "check", "rules", "replay", "report", "prune", "schema"])
def test_help_shows_an_example(name):
    assert re.search(rf"Examples?:\s+balance {name}", invoke(*name.split(), "--help").stdout)


def test_version_and_completion():
    assert invoke("--version").stdout == f"balance {balance.__version__}\n"
    asking = {"_BALANCE_COMPLETE": "complete_bash", "COMP_WORDS": "balance init ma", "COMP_CWORD": "2"}
    assert command(env=os.environ | asking).stdout.split() == [b"marrakech"]


def test_help_imports_nothing_heavy():
    imported = command("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    assert re.findall(r"\| +(numpy|numba|pandas|matplotlib|pydantic)$", imported, re.MULTILINE) == []


@pytest.mark.slow
def test_the_schema_takes_the_shipped_configs_and_refuses_slips():
    validator = jsonschema.Draft202012Validator(json.loads(invoke("schema").stdout))
    validator.check_schema(validator.schema)
    for path in (ROOT / "configs").glob("*.yaml"):
        validator.validate(YAML(typ="safe").load(path))
    slips = [
        {"gmes": 1},
        {"policy": "gredy"},
        {"players": [13]},
        {"variants": {"a": {"hand": 2}}},
        {"variants": {"a": {"deck": {"plane": -1}}}},
    ]
    assert [slip for slip in slips if validator.is_valid({"game": "china"} | slip)] == []


@pytest.mark.skipif(sys.platform == "win32", reason="sets a POSIX console's encoding")
@pytest.mark.slow
def test_a_chinese_folder_and_a_console_that_is_not_utf8(tmp_path):
    folder, console = tmp_path / "我的 班", os.environ | {"PYTHONIOENCODING": "cp1252"}
    invoke("init", "marrakech", folder, "--lang", "zh-Hant")
    result = command("run", "config.yaml", "--games", 20, cwd=folder, env=console)
    assert (result.returncode, b"Traceback" in result.stderr) == (0, False)
    assert "過路費" in (folder / "reports" / "config" / "report.html").read_text("utf-8")
