"""A game's files may have any name, and an edit to anything that it depends on is played."""

import subprocess
import sys

import pytest

from balance.errors import InputError
from balance.loading.game_file import GameFile
from balance.loading.registry import fingerprint_of, run_game_file
from balance.play.batches import is_current, play_noting_reads
from tests.kit.tabletop.support import rows, scenario, small
from tests.support import command, fault, written

BONUS = 'measures=["bonus"], measure=lambda t: (bonus(),)'
HERE = "import glob, os; from pathlib import Path; HERE = Path(__file__).parent; "


@pytest.mark.slow
def test_files_named_like_libraries_disturb_neither_the_command_nor_its_workers(tmp_path):
    folder = fault("named-numbers", tmp_path).parent
    written(
        folder / "numbers.py",
        (folder / "numbers.py").read_text().replace("GAME = Game(", "GAME = Game(compiled=False, "),
    )
    for name in ("string", "random", "numpy", "joblib", "pickle", "signal", "lz4"):
        written(folder / f"{name}.py", "raise SystemExit('This is no library.')")
    done = command("check", "config.yaml", cwd=folder, text=True)
    assert (done.returncode, "Traceback" in done.stderr, "no library" in done.stderr) == (0, False, False)


def test_a_script_beside_such_a_file_is_told_to_rename_it(tmp_path):
    folder = fault("named-numbers", tmp_path).parent
    script = written(folder / "mine.py", "import balance\nbalance.run('config.yaml')")
    done = subprocess.run([sys.executable, script], cwd=folder, capture_output=True, text=True)
    assert "numbers.py: Python has a module" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("name", ["statistics", "balance"])
def test_a_helper_that_python_has_a_module_for_is_refused(tmp_path, name):
    written(tmp_path / f"{name}.py", "def mean(numbers): return 0")
    with pytest.raises(InputError, match=f"{name}.py: .*Rename"):
        rows(small(tmp_path, top=f"from {name} import mean"))


def test_a_helper_comes_before_an_installed_package_and_no_file_imports_itself(tmp_path):
    written(tmp_path / "pandas.py", "def bonus(): return 7")
    small(tmp_path, top="from pandas import bonus", more=BONUS)
    game = (tmp_path / "small.py").rename(tmp_path / "copy.py")  # it begins with `import copy`
    assert rows(str(game), 1)["bonus"].tolist() == [7]


def played(game):
    each = scenario(game)
    tally = play_noting_reads(each.payload, 0, 1)
    return each.game, tally, tally["sum.bonus"].sum()


@pytest.mark.parametrize(
    "found",
    [
        "(HERE / 'more.txt').exists()",
        "os.path.isfile(HERE / 'more.txt')",
        "len(list(HERE.glob('*.txt')))",
        "len(glob.glob(str(HERE / 'more.txt')))",
        "'more.txt' in os.listdir(HERE)",
        "any('more.txt' in files for _, _, files in os.walk(HERE))",
        "sum(map(os.path.exists, [HERE / 'more.txt']))",
    ],
)
def test_a_file_that_turns_up_is_played_with(tmp_path, found):
    game = small(tmp_path, top=f"{HERE}FOUND = int({found}); bonus = lambda: FOUND", more=BONUS)
    first, tally, before = played(game)
    written(tmp_path / "more.txt", "")
    assert (before, is_current(first, tally), played(game)[2]) == (0, False, 1)


def test_a_helper_counts_wherever_the_game_is_kept(tmp_path):
    (folder := tmp_path / "game-packages").mkdir()
    written(folder / "extra.py", "def bonus(): return 1")
    first, tally, _before = played(game := small(folder, top="from extra import bonus", more=BONUS))
    assert is_current(first, tally)
    written(folder / "extra.py", "def bonus(): return 2")
    assert (is_current(first, tally), played(game)[2]) == (False, 2)


def test_a_module_from_elsewhere_is_never_trusted_and_an_installed_one_is(tmp_path, monkeypatch):
    (shelf := tmp_path / "my-packages").mkdir()
    written(shelf / "shelved_bonus.py", "def bonus(): return 1")
    monkeypatch.syspath_prepend(shelf)
    for top in (
        "from shelved_bonus import bonus",
        "import shelved_bonus; bonus = int",
    ):  # the second time, it is not read
        assert not is_current(*played(small(tmp_path, top=top, more=BONUS))[:2])
    assert is_current(*played(small(tmp_path, top="import numpy, tomllib, xlwt; bonus = int", more=BONUS))[:2])


def test_a_file_of_the_working_folder_is_that_of_the_next_run(tmp_path, monkeypatch):
    game = small(tmp_path, top="BONUS = int(open('bonus.txt').read()); bonus = lambda: BONUS", more=BONUS)
    for number in (1, 2):
        (folder := tmp_path / str(number)).mkdir()
        written(folder / "bonus.txt", str(number))
        monkeypatch.chdir(folder)
        assert played(game)[2] == number


@pytest.mark.parametrize(
    "held", ["[N]", "{'a': N}", "{N}", "types.SimpleNamespace(n=[N])", "lambda n=N: n", "(lambda n: lambda: n)(N)"]
)
def test_machine_code_is_kept_only_while_every_constant_is_the_same(tmp_path, monkeypatch, held):
    small(tmp_path, top=f"import os, types; N = int(os.environ['N']); HELD = {held}; del N")

    def fingerprint(number):
        monkeypatch.setenv("N", number)
        return fingerprint_of(run_game_file(GameFile("small.py", (tmp_path / "small.py").read_text(), tmp_path)))

    assert fingerprint("1") == fingerprint("1") != fingerprint("2")
