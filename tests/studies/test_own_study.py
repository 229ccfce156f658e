"""A study is one folder and one registration."""

import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import balance
from balance import studies
from balance.results.info import RunInfo
from tests.support import TOY, report_of, toy, written

RUN = """
import pandas as pd

from balance.config.studies import ConfigSection, StudySpec
from balance.results.info import Record
from balance.analysis.comparison import main_scenarios
from balance.analysis.sampler import Finding
from balance.analysis.study import Study


class LessonSpec(StudySpec):
    rounds: int


class LessonInfo(Record):
    rounds: int


class Lesson(Study):
    name = "lesson"
    tables = ("lesson",)
    section = ConfigSection(LessonSpec | None, "How long do several games take?")

    def __init__(self, experiment, spec):
        super().__init__(experiment)
        self.rounds = spec.rounds

    def run(self, sampler):
        found = sampler.estimates(main_scenarios(self.experiment), ["minutes_median"])
        minutes = [self.rounds * each["minutes_median"].value for each in found]
        return Finding({"lesson": pd.DataFrame({"minutes": minutes})}, LessonInfo(rounds=self.rounds))
"""
REPORT = """
from balance.report.blocks import Heading
from balance.report.chapter import Chapter
from lesson.run import LessonInfo

CHAPTER = Chapter(
    lambda view: [f"Needs {view.results['lesson'].minutes[0]:g} minutes"],
    lambda view: [Heading(f"{view.study('lesson', LessonInfo).rounds} rounds")],
)
"""


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    (tmp_path / "lesson").mkdir()
    written(tmp_path / "lesson" / "run.py", RUN)
    written(tmp_path / "lesson" / "report.py", REPORT)
    monkeypatch.syspath_prepend(tmp_path)
    from lesson.run import Lesson

    monkeypatch.setattr(studies, "STUDIES", [*studies.STUDIES, Lesson])
    yield
    for name in ("lesson", "lesson.run", "lesson.report"):
        sys.modules.pop(name, None)


def test_a_registered_study_is_played_stored_and_told(lesson, tmp_path, undrawn):
    out = toy(tmp_path / "out", lesson={"rounds": 3}).out
    assert (out / "lesson.csv").read_text("utf-8-sig").split() == ["minutes", "120"]
    (out / "report.md").unlink()
    redrawn = balance.redraw(out)
    assert {"- Needs 120 minutes", "## 3 rounds"} <= set(report_of(redrawn).splitlines())
    assert redrawn.about["studies"] == {"lesson": {"rounds": 3}}


def test_its_section_is_checked_by_the_config_and_by_the_schema(lesson):
    with pytest.raises(balance.InputError, match='Did you mean "rounds"'):
        toy(lesson={"round": 3})
    validator = jsonschema.Draft202012Validator(studies.config_schema([]))
    assert validator.is_valid({"game": TOY, "lesson": {"rounds": 3}})
    assert not validator.is_valid({"game": TOY, "lesson": {"round": 3}})


def test_a_runs_description_is_the_same_typed_plain_and_stored(tmp_path, undrawn):
    results = toy(tmp_path, horizon=50, sweeps={"vary": {"cut": [13], "additive": [True]}})
    stored = balance.load_results(tmp_path)
    assert stored.about == results.about == stored.info.stored()
    assert set(results.about) == set(RunInfo.model_fields)
    assert stored.about["studies"]["sweeps"]["skipped"][0]["changes"] == {"cut": 13, "additive": True}


def test_the_first_table_does_not_wait_for_matplotlib():
    code = "import sys, balance.cli.terminal, balance.commands.running; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_games_loosely_written_words_are_still_described(tmp_path):
    source = Path(TOY).read_text("utf-8").replace('0, "cut")', '0, "cut", label=None, source=12)')
    option = toy(game=str(written(tmp_path / "loose.py", source))).info.options["cut"]
    assert (option.label, option.source) == ("", "12")
