"""What makes a run start and end sooner changes nothing in its report."""

import subprocess
import sys
import time

import pytest

import balance
from balance.chinese import naming
from balance.commands.drawing import drawing_aside
from balance.i18n import speaking
from balance.report.charts.kinds import BarPanel, Bars
from balance.report.files import report_files
from balance.report.plots import render
from balance.report.templating import templates
from balance.studies import chapters
from tests.support import ROOT


def test_a_run_imports_no_library_that_only_one_study_needs():
    code = "import sys, balance.commands.running, balance.cli.terminal; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "balance.studies.chances" in imported
    assert not {"scipy.optimize", "scipy.stats", "matplotlib", "openpyxl", "chardet"} & set(imported)


def test_templates_are_compiled_once_and_a_damaged_or_unwritable_cache_is_passed_over(tmp_path, monkeypatch):
    def loaded(compiling=True):
        environment = templates()
        if not compiling:
            environment.compile = None
        return environment.get_template("replay.html.jinja").root_render_func.__code__.co_code

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    first = loaded()
    assert first == loaded(compiling=False)
    (kept,) = (path for path in tmp_path.rglob("*") if path.is_file())
    kept.write_bytes(kept.read_bytes()[:20])
    assert loaded() == first
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(kept))
    assert loaded() == first


@pytest.fixture(scope="module")
def stored():
    return balance.load_results(ROOT / "tests/stored/format-2")


def test_a_second_process_makes_the_same_bytes_in_the_runs_language(stored):
    jobs = {}

    def only_noted(asked):
        jobs.update(list(asked.items())[:2])
        return lambda: {name: {"png": b""} for name in asked}

    with drawing_aside(True) as aside, speaking("zh-Hant"), naming(stored.info.chinese):
        report_files(stored, chapters(stored), only_noted)
        collect = aside(jobs)
        here, patience = {name: job() for name, job in jobs.items()}, time.monotonic() + 120
        while len(collect()) < len(jobs) and time.monotonic() < patience:
            time.sleep(0.02)
    assert [list(files) for files in here.values()] == [["xlsx"], ["png", "svg"]]
    assert collect() == here


def test_the_run_draws_only_what_has_not_arrived(stored, undrawn):
    files = report_files(stored, chapters(stored), lambda jobs: lambda: {"figures/seats": {"png": b"P", "svg": b"S"}})
    assert (files.pop("figures/seats.png"), files.pop("figures/seats.svg")) == (b"P", b"S")
    assert {content for name, content in files.items() if name.startswith("figures/")} == {b""}


@pytest.mark.parametrize("program", ["raise SystemExit(1)", "print('noise')", "import time; time.sleep(600)", None])
def test_a_second_process_that_fails_hangs_or_cannot_start_is_done_without(monkeypatch, tmp_path, program):
    if program:
        monkeypatch.setattr("balance.engine.processes._PROGRAM", program)
    else:
        monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with drawing_aside(True) as aside:
        assert not aside({"empty": dict})()


def test_labels_take_any_text():
    def drawn(*texts):
        rows = [*texts, *[""] * (20 - len(texts))]
        return render(Bars("", [BarPanel("", rows, [])]))["png"]

    assert drawn("", " ", "\u3000") == drawn() != drawn("$\\frac{$", "a\nb", "😀", "新疆")
