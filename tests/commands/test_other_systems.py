"""What Windows and macOS do differently, imitated here."""

import errno
import io
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import balance
from balance import disk
from balance.cli import process
from balance.commands.locking import open_folder
from balance.errors import missing_extra
from balance.i18n import _, speaking
from balance.report.folder import FORM
from balance.shell import read_word, shell_word
from tests.support import TOY, csv_files, invoke, toy, written

APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X\xff\xb0"


def test_what_macos_leaves_is_no_users_file(tmp_path):
    (tmp_path / "store").mkdir()
    for name in ("store/.DS_Store", "store/desktop.ini", "._config.yaml"):
        (tmp_path / name).write_bytes(APPLE_DOUBLE)
    with open_folder(tmp_path) as folder:
        assert folder.written() == set()
    assert "._config" not in invoke("run", tmp_path / "config.yaml").stderr


def test_ctrl_c_speaks_through_the_console_and_not_its_descriptor(monkeypatch):
    class Console(io.BytesIO):
        def close(self): ...

    console, handlers, statuses = Console(), {}, []
    monkeypatch.setattr(sys, "__stderr__", io.TextIOWrapper(io.BufferedWriter(console), "utf-8"))
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(os, "_exit", statuses.append)
    process.exit_on_interrupt()
    with speaking("zh-Hant"):
        handlers[signal.SIGINT](signal.SIGINT, None)
        assert console.getvalue().decode().strip() == _("Interrupted. The last report is untouched.")
    assert statuses == [130]


def test_output_sent_to_a_file_keeps_its_chinese(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    with (tmp_path / "log").open("w", encoding="cp1252") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        patch.setattr(sys, "stderr", file)
        process.forgive_encodings()
        print("家規", end="")
    assert (tmp_path / "log").read_text("utf-8") == "家規"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("補充規則", "補充規則"),
        ("Tom's 90% & more?", '"Tom\'s 90% & more?"'),
        ("$5 `a`!", '"{U+0024}5 {U+0060}a{U+0060}{U+0021}"'),
        ("%PATH%", '"{U+0025}PATH%"'),
        ('a"&b“\\\n', '"a{U+0022}&b{U+201C}{U+005C}{U+000A}"'),
        ("{U+0024}", '"{U+007B}U+0024}"'),
    ],
)
def test_a_word_is_the_same_text_in_every_shell(text, word):
    assert shell_word(text) == word
    heard = subprocess.run(f"printf %s {word}", shell=True, capture_output=True).stdout if os.name == "posix" else None
    assert read_word(heard.decode() if heard else word.strip('"')) == text


def test_the_command_reads_a_spelled_word_back(tmp_path):
    assert "a$b.yaml" in invoke("run", tmp_path / "a{U+0024}b.yaml").stderr


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP])
def test_a_drive_without_locks_still_takes_one_run_at_a_time(tmp_path, monkeypatch, code):
    fcntl = pytest.importorskip("fcntl")
    flock, lock, notes = fcntl.flock, tmp_path / "out" / "store" / "lock", []

    def on_the_drive(descriptor, how):
        if lock.exists() and os.path.samestat(os.fstat(descriptor), lock.stat()):
            raise OSError(code, os.strerror(code))
        flock(descriptor, how)

    monkeypatch.setattr(fcntl, "flock", on_the_drive)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with (
        open_folder(tmp_path / "out", SimpleNamespace(note=notes.append, warn=None)),
        pytest.raises(balance.InputError, match="Another run"),
        open_folder(tmp_path / "out"),
    ):
        pass
    assert ["no file locks" in note for note in notes] == [True]


@pytest.fixture
def held(monkeypatch):
    """As on Windows, the files in this list can be read, but not moved, replaced or deleted."""
    paths = []

    def refusing(act):
        def refuse(*places, **options):
            if set(places) & set(paths):
                raise PermissionError(errno.EACCES, "The file is being used by another process")
            return act(*places, **options)

        return refuse

    monkeypatch.setattr(disk, "PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", refusing(Path.replace))
    monkeypatch.setattr(Path, "unlink", refusing(Path.unlink))
    return paths


def test_a_file_that_is_soon_let_go_is_waited_for(tmp_path, held, monkeypatch):
    held.append(written(tmp_path / "a", "old"))
    monkeypatch.setattr(disk, "time", SimpleNamespace(sleep=lambda _seconds: held.clear()))
    disk.write_whole(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new"


def test_a_held_file_gets_a_neighbour_until_it_is_free(tmp_path, held):
    def publish(content, *names):
        said = []
        with open_folder(tmp_path, SimpleNamespace(warn=said.append)) as folder:
            folder.publish(dict.fromkeys(names, content))
        return {path.name: path.read_bytes() for path in tmp_path.glob("*.*")}, said

    publish(b"1", "a.csv", "b.csv", "gone.csv")
    written(tmp_path / "a (new).csv", "mine")
    held += [tmp_path / "a.csv", tmp_path / "gone.csv"]
    files, said = publish(b"2", "a.csv", "b.csv")
    assert files == {"a.csv": b"1", "a (new).csv": b"mine", "a (new 2).csv": b"2", "b.csv": b"2", "gone.csv": b"1"}
    assert said[0].endswith("The new one is a (new 2).csv.") and "gone.csv" in said[1]
    held.clear()
    assert publish(b"3", "a.csv", FORM) == ({"a.csv": b"3", "a (new).csv": b"mine", FORM: b"3"}, [])
    held.append(tmp_path / FORM)
    assert publish(b"4", FORM)[0] == {"a (new).csv": b"mine", FORM: b"3"}


@pytest.mark.slow
def test_a_run_ends_well_with_every_file_held(tmp_path, held, undrawn):
    before = csv_files(toy(tmp_path).out)["summary.csv"]
    held += tmp_path.rglob("*.*")
    config = {"game": TOY, "games": 60, "variants": {"b": {}}}
    with pytest.warns(UserWarning, match="open in another program"):
        results = balance.run(config, jobs=1, out=tmp_path, fresh=True)
    files = csv_files(tmp_path)
    assert files["summary.csv"] == before != files["summary (new).csv"]
    assert set(balance.load_results(tmp_path).summary.variant) == set(results.summary.variant) == {"b"}


@pytest.mark.parametrize(
    ("mark", "command"),
    [
        ("uv-receipt.toml", f'uv tool install --force --python 3.{sys.version_info.minor} ".[dask]"'),
        ("pipx_metadata.json", 'pipx install --force ".[dask]"'),
        ("UV", "uv sync --inexact --extra dask"),
        ("pyvenv.cfg", 'pip install ".[dask]"'),
    ],
)
def test_an_extra_is_asked_for_in_the_way_that_balance_was_installed(tmp_path, monkeypatch, mark, command):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(os, "environ", {mark: ""})
    written(tmp_path / mark, "")
    assert str(missing_extra("dask", "--scheduler")).endswith(command)
