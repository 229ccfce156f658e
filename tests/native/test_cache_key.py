"""The keys of compiled code and of stored games follow every module that could change a game."""

import shutil
import subprocess
import sys

import pytest

from balance import version
from balance.games import BUILT_IN
from tests.support import ROOT

PLAYING = ("kit", "native", "loading", "players", "play", "house_rules/running")


@pytest.fixture
def package(tmp_path, monkeypatch):
    copy = shutil.copytree(ROOT / "balance", tmp_path / "balance", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(version, "_PACKAGE", copy)
    return copy


def key(*modules):
    return version.digest_of_modules.__wrapped__(*modules)


@pytest.mark.parametrize("folder", [*PLAYING, *(f"games/{name}" for name in BUILT_IN)])
def test_an_edit_to_any_of_them_changes_the_key(package, folder):
    modules = version.ENGINE if folder in PLAYING else [f"balance.{folder.replace('/', '.')}"]
    files = list((package / folder).rglob("*.py"))
    before = key(*modules)
    for file in files:
        file.write_text(f"{file.read_text('utf-8')}# edited {file}\n", "utf-8")
    covered = "".join(version.sources_of(modules).values())
    assert [file.name for file in files if f"# edited {file}\n" not in covered] == []
    assert key(*modules) != before


def test_the_key_has_every_module_that_playing_imports():
    program = "import sys, balance.play.batches, balance.native.compiler; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert {name for name in loaded if name.startswith("balance.")} <= set(version.sources_of(version.ENGINE))


def test_a_module_that_has_moved_is_an_error(package):
    (package / "play").rename(package / "elsewhere")
    with pytest.raises(FileNotFoundError):
        key(*version.ENGINE)


def test_what_macos_leaves_is_not_source(package):
    before = key(*version.ENGINE)
    (package / "kit" / "._game.py").write_bytes(b"\x00\x05\x16\x07\xff")
    assert key(*version.ENGINE) == before
