"""What the user edits is kept, and what she passes on names none of her folders."""

import json
import os
import shutil

import pytest

import balance
from balance.report.folder import Folder
from balance.report.private import without_folders
from tests.support import ROOT, written


@pytest.fixture
def publish(tmp_path):
    def publish(files, **options):
        folder = Folder(tmp_path, (said := []).append)
        folder.claim()
        with folder.scratch_space():
            folder.publish(files, **options)
        return {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}, said

    return publish


def test_an_edited_file_is_never_replaced_or_cleared_away(tmp_path, publish):
    publish({"sheet.html": b"1", "tuned.yaml": b"1", "other.csv": b"1"})
    for name in ("sheet.html", "tuned.yaml"):
        written(tmp_path / name, "mine")
    files, said = publish({"sheet.html": b"2"})
    assert files == {"sheet.html": b"2", "sheet (edited).html": b"mine", "tuned.yaml": b"mine"}
    assert "sheet (edited).html" in said[0]
    assert "tuned.yaml" in said[1]

    written(tmp_path / "sheet.html", "again")
    files, _said = publish({"sheet.html": b"3", "tuned.yaml": b"3"}, keep_others=True)
    assert [files[name] for name in sorted(files)] == [b"again", b"mine", b"3", b"mine", b"3"]
    assert publish({"sheet.html": b"4"})[1] == []


def test_in_a_folder_with_no_digests_a_file_that_is_newer_than_its_run_was_edited(tmp_path, publish):
    publish({"a.csv": b"1", "b.csv": b"1"})
    ledger = written(tmp_path / "store" / "written.json", json.dumps({"balance_files": ["a.csv", "b.csv"]}))
    os.utime(written(tmp_path / "a.csv", "mine"), (later := ledger.stat().st_mtime + 60, later))
    assert publish({"a.csv": b"2", "b.csv": b"2"})[0] == {"a.csv": b"2", "a (edited).csv": b"mine", "b.csv": b"2"}


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("/home/ann/my class/config.yaml", "config.yaml"),
        ("C:/Users/Ann/deck.xlsx", "deck.xlsx"),
        (r"\\school\ann\deck.csv", "deck.csv"),
        ("../ann/config.yaml", "config.yaml"),
        ("lesson/config.yaml", "lesson/config.yaml"),
        ("1/2.50", "1/2.50"),
    ],
)
def test_only_a_path_from_elsewhere_loses_its_folders(value, shown):
    assert without_folders({"a": [value]}) == {"a": [shown]}


@pytest.mark.usefixtures("undrawn")
def test_no_page_names_the_folder_of_the_config_or_its_tables(tmp_path):
    (folder := tmp_path / "Mrs Chan").mkdir()
    for name in ("kuhn_poker.py", "kuhn_poker.csv"):
        shutil.copy(ROOT / "balance" / "examples" / name, folder)
    game = folder / "kuhn_poker.py"
    written(game, game.read_text().replace("state=Table,", "state=Table, compiled=False,"))
    deck = written(folder / "other.csv", "name,rank,colour\njack,1,a\nqueen,2,b\nking,3,c\nace,4,d\n")
    written(folder / "plays.csv", "variant,players,minutes,weather\na,2,1,sun\na,2,2,rain\n")
    config = (
        f"game: {game}\ngames: 50\nplaytests: {folder}/plays.csv\nvariants:\n  a: {{}}\n  b: {{deck_file: '{deck}'}}\n"
    )
    out = balance.run(written(folder / "config.yaml", config), jobs=1, out=tmp_path / "out").out
    pages = [*out.rglob("*.html"), *out.glob("*.md"), *out.glob("*.csv")]
    assert "balance run config.yaml" in (out / "report.md").read_text("utf-8")
    assert [page.name for page in pages if "Mrs Chan" in page.read_text("utf-8")] == []
