"""What makes a run start and end sooner changes nothing in its report."""

import subprocess
import sys
import time

import pytest

import balance
from balance.chinese import naming
from balance.commands.drawing import drawing_aside
from balance.i18n import speaking
from balance.report.blocks import Picture
from balance.report.figures.canvas import many_labels, panels, render
from balance.report.files import pictures, report_files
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


def test_a_second_process_draws_the_same_bytes_in_the_runs_language(stored):
    with speaking("zh-Hant"), naming(stored.info.chinese), drawing_aside(True) as draw:
        drawn, first = draw(stored), pictures(stored, chapters(stored))[0]
        here, patience = render(first), time.monotonic() + 120
        while not drawn and time.monotonic() < patience:
            time.sleep(0.02)
    assert drawn[first.name] == here


def test_the_run_draws_only_what_has_not_arrived(stored, undrawn):
    first, *others = (picture.name for picture in pictures(stored, chapters(stored)))
    files = report_files(stored, chapters(stored), {first: {"png": b"P", "svg": b"S"}})
    assert (files[f"figures/{first}.png"], files[f"figures/{first}.svg"]) == (b"P", b"S")
    assert {files[f"figures/{name}.png"] for name in others} == {b""}


@pytest.mark.parametrize("program", ["raise SystemExit(1)", "print('noise')", "import time; time.sleep(600)", None])
def test_a_second_process_that_fails_hangs_or_cannot_start_is_done_without(stored, monkeypatch, tmp_path, program):
    if program:
        monkeypatch.setattr("balance.commands.drawing._PROGRAM", program)
    else:
        monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with drawing_aside(True) as draw:
        drawn = draw(stored)
    assert not drawn


def test_labels_drawn_as_one_take_any_text():
    def drawn(*texts):
        def draw():
            figure, (axes,) = panels("", [""], ("", ""))
            many_labels(axes, [(0, at / 9) for at in range(len(texts))], texts, 8, beside=True)
            return figure

        return render(Picture("", "", draw))["png"]

    assert drawn("", " ", "\u3000") == drawn() != drawn("$\\frac{$", "a\nb", "😀", "新疆")
