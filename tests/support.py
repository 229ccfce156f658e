"""What the tests of whole runs share."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import balance
from balance.cli.commands import app
from balance.config.document import read_document
from balance.config.reading import load
from balance.studies import config_model

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "balance"]


def shared_cases(name):
    path = ROOT.parent / "shared" / "cases" / name
    if not path.exists():
        pytest.skip("the reference cases are not beside this checkout")
    text = path.read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()] if name.endswith(".jsonl") else json.loads(text)


TOY = str(ROOT / "tests" / "toy_game.py")
PLAIN_PIG = (ROOT / "tests" / "plain_pig.py").read_text("utf-8")


def toy(out=None, **config):
    return balance.run({"game": TOY, "games": 60, "variants": {"a": {}}, **config}, jobs=1, out=out, write=bool(out))


def report_of(results):
    return (results.out / "report.md").read_text("utf-8")


def play(game="china", **config):
    return balance.run({"game": game, "games": 300, **config}, write=False)


def row(results, metric, variant=None, table="summary"):
    rows = results[table]
    (found,) = rows[(rows.metric == metric) & ((rows.variant == variant) | (variant is None))].itertuples()
    return found


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def command(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, timeout=200, **options)


def written(path, text):
    path.write_text(text, "utf-8")
    return path


def csv_files(folder):
    files = {path.name: path.read_bytes() for path in folder.glob("*.csv")}
    assert "summary.csv" in files
    return files


def fault(name, tmp_path):
    """The config of a copy of one of the small inputs in tests/faults."""
    return shutil.copytree(ROOT / "tests" / "faults" / name, tmp_path / name) / "config.yaml"


def loaded(config):
    return load(read_document(config), model=config_model())


def read_playtests(experiment, file, columns=None):
    return experiment.log(file, columns or {}).playtests
