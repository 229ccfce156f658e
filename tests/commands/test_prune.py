"""`balance prune`."""

from pathlib import Path

import pytest

from balance.commands.pruning import prune
from balance.errors import InputError
from tests.support import toy


def test_only_what_the_last_run_did_not_use_is_removed(tmp_path, undrawn):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    toy(tmp_path, seed=1)
    unused = set(tmp_path.rglob("*.tally"))
    toy(tmp_path, seed=2)
    (next(iter(unused)).parent / "notes.txt").write_text("mine")
    before = files()
    assert prune(tmp_path).startswith(f"Removed {len(unused)} files that the last run did not use, and freed 0.0")
    assert files() == {path: content for path, content in before.items() if path not in unused}
    toy(tmp_path, seed=2)  # which reads them all from the store
    assert prune(tmp_path) == "Nothing was removed."
    assert files().keys() == before.keys() - unused

    (tmp_path / "store" / "used.json").write_text("{}")
    with pytest.raises(InputError, match="nothing was removed"):
        prune(tmp_path)


def test_another_folder_is_left_alone(tmp_path):
    with pytest.raises(InputError):
        prune(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("given", [".", "reports", "mine.yaml", "reports/mine/store", "reports/mien"])
def test_a_near_miss_names_the_report(tmp_path, monkeypatch, given):
    monkeypatch.chdir(tmp_path)
    (store := Path("reports/mine/store")).mkdir(parents=True)
    (store / "results.json").touch()
    with pytest.raises(InputError, match=r"There is a report in: reports.mine$"):
        prune(Path(given))
