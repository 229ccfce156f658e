"""What makes a run start and end sooner changes nothing in its report."""

import subprocess
import sys

from balance.report.templating import templates


def test_a_run_imports_no_library_that_only_one_study_needs():
    code = "import sys, balance.api.running, balance.cli.terminal; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "balance.studies.chances.run" in imported
    assert not {"scipy.optimize", "scipy.stats", "matplotlib"} & set(imported)


def test_templates_are_compiled_once_and_a_damaged_or_unwritable_cache_is_passed_over(tmp_path, monkeypatch):
    def loaded(compiling=True):
        environment = templates()
        if not compiling:
            environment.compile = None
        return environment.get_template("replay.html.jinja").root_render_func.__code__.co_code

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert (first := loaded()) == loaded(compiling=False)
    (kept,) = (path for path in tmp_path.rglob("*") if path.is_file())
    kept.write_bytes(kept.read_bytes()[:20])
    assert loaded() == first
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(kept))
    assert loaded() == first
