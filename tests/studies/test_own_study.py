"""A study is one file and one registration."""

import subprocess
import sys
from pathlib import Path

import jsonschema
import pandas as pd
import pytest

import balance
from balance import studies
from balance.analysis.comparison import main_scenarios
from balance.analysis.sampler import Finding
from balance.analysis.study import Study
from balance.config.studies import ConfigSection, StudySpec
from balance.report.blocks import Heading
from balance.report.chapter import Chapter
from balance.results.info import Record, RunInfo
from tests.support import TOY, report_of, toy, written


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


CHAPTER = Chapter(
    lambda view: [f"Needs {view.results['lesson'].minutes[0]:g} minutes"],
    lambda view: [Heading(f"{view.study('lesson', LessonInfo).rounds} rounds")],
)


@pytest.fixture
def lesson(monkeypatch):
    monkeypatch.setitem(studies.STUDIES, Lesson, CHAPTER)


def test_a_registered_study_is_played_stored_and_told(lesson, tmp_path, undrawn):
    out = toy(tmp_path / "out", lesson={"rounds": 3}).out
    assert (out / "lesson.csv").read_text("utf-8-sig").split() == ["minutes", "120"]
    (out / "report.md").unlink()
    redrawn = balance.redraw(out)
    assert {"- Needs 120 minutes", "## 3 rounds"} <= set(report_of(redrawn).splitlines())
    assert redrawn.about["studies"]["lesson"] == {"rounds": 3}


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
