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
    assert not {"scipy.optimize", "scipy.stats", "matplotlib"} & set(imported)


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
    return balance.load_results(ROOT / "tests/stored/format-1")


@pytest.fixture
def charts(stored, undrawn):
    asked = {}
    with speaking("zh-Hant"), naming(stored.info.chinese):
        report_files(stored, chapters(stored), lambda charts: asked.update(charts) or {})
    return asked


def test_a_second_process_draws_the_same_bytes_in_the_runs_language(charts):
    name, first = next(iter(charts.items()))
    with drawing_aside(True) as draw:
        drawn = draw(charts)
        with speaking("zh-Hant"):
            here, patience = render(first), time.monotonic() + 120
        while not drawn and time.monotonic() < patience:
            time.sleep(0.02)
    assert drawn[name] == here


def test_the_run_draws_only_what_has_not_arrived(stored, charts):
    first, *others = charts
    files = report_files(stored, chapters(stored), lambda charts: {first: {"png": b"P", "svg": b"S"}})
    assert (files[f"figures/{first}.png"], files[f"figures/{first}.svg"]) == (b"P", b"S")
    assert {files[f"figures/{name}.png"] for name in others} == {b""}


@pytest.mark.parametrize("program", ["raise SystemExit(1)", "print('noise')", "import time; time.sleep(600)", None])
def test_a_second_process_that_fails_hangs_or_cannot_start_is_done_without(monkeypatch, tmp_path, program):
    if program:
        monkeypatch.setattr("balance.engine.processes._PROGRAM", program)
    else:
        monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with drawing_aside(True) as draw:
        drawn = draw({"empty": Bars("", [BarPanel("", ["row"], [])])})
    assert not drawn


def test_labels_drawn_as_one_take_any_text():
    def drawn(*texts):
        rows = [*texts, *[""] * (20 - len(texts))]
        return render(Bars("", [BarPanel("", rows, [])]))["png"]

    assert drawn("", " ", "\u3000") == drawn() != drawn("$\\frac{$", "a\nb", "😀", "新疆")
