import subprocess
import sys

import pytest

from balance.commands.launchers import launcher
from balance.commands.offers import begin, offers
from balance.errors import InputError
from balance.i18n import speaking
from tests.support import invoke, loaded, written


def test_a_new_folder_is_in_her_language_and_is_offered_next_time(tmp_path):
    with speaking("zh-Hant"):
        config = begin(tmp_path, "snakes", offers(tmp_path)["folder"])
        again = offers(tmp_path)
    assert (again["configs"], again["folder"]) == (["我的班級/config.yaml"], "我的班級-2")
    assert (loaded(config).game.title, loaded(config).config.language) == ("蛇梯棋", "zh-Hant")


@pytest.mark.parametrize(("game", "name"), [("china", "../out"), ("china", ""), ("x.py", "new"), ("china", "taken")])
def test_nothing_is_made_elsewhere_or_overwritten(tmp_path, game, name):
    (tmp_path / "here/taken").mkdir(parents=True)
    mine = written(tmp_path / "here/taken/config.yaml", "mine")
    with pytest.raises(InputError):
        begin(tmp_path / "here", game, name)
    assert ([path for path in tmp_path.rglob("*") if path.is_file()], mine.read_text()) == ([mine], "mine")


@pytest.mark.skipif(sys.platform == "win32", reason="runs a shell script")
@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_the_file_to_click_works_with_any_names(tmp_path, system):
    (folder := tmp_path / "我的 $HOME `x` 'a' \"b\" %c%").mkdir()
    (python := written(folder / "python", '#!/bin/sh\nprintf "%s\\n" "$@"')).chmod(0o755)
    name, content = launcher("config.yaml", system, str(python))
    (folder / name).write_bytes(content)
    said = subprocess.check_output(["sh", folder / name, "--no-browser"], encoding="utf-8")
    assert said.splitlines() == ["-P", "-m", "balance", "open", str(folder / "config.yaml"), "--no-browser"]


def test_on_windows_a_percent_sign_in_the_path_is_not_a_variable():
    name, content = launcher("config.yaml", "win32", r"C:\100%\王 & 李\python.exe")
    assert name.endswith(".cmd") and 'set "python=C:\\100%%\\王 & 李\\python.exe"\r\n' in content.decode()


@pytest.mark.parametrize(("name", "said"), [("gone.yaml", "no such file"), (".", "a folder"), ("game.py", "Python")])
def test_what_is_not_a_config_is_refused(tmp_path, name, said):
    written(tmp_path / "game.py", "")
    result = invoke("open", tmp_path / name, "--no-browser")
    assert (result.exit_code, said in result.stderr) == (2, True)
