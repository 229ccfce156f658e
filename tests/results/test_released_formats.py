"""What a release stored opens in every later one. A folder under stored/ is never edited or removed."""

import json
import shutil

import pandas as pd
import pytest

import balance
from tests.support import ROOT, invoke, report_of


@pytest.mark.parametrize("fixture", sorted((ROOT / "tests" / "stored").glob("*/")), ids=lambda path: path.name)
def test_every_released_format_opens_whole(tmp_path, fixture):
    out = shutil.copytree(fixture, tmp_path / "run")
    assert invoke("report", out).exit_code == 0
    stored = json.loads((fixture / "store" / "results.json").read_bytes())["run"]["tables"]
    rows = {name: len(next(iter(table.values()))["values"]) for name, table in stored.items()}
    assert {path.stem: len(pd.read_csv(path)) for path in out.glob("*.csv")} == {
        name: n for name, n in rows.items() if n
    }
    assert (out / "summary.csv").read_bytes() == (fixture / "summary.csv").read_bytes()
    assert "Which rule did it?" in report_of(balance.load_results(out))
