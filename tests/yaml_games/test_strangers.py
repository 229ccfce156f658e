"""A game from a stranger runs no code and reads nothing outside its folder, and its words stay words."""

import csv
import json
from pathlib import Path

import pytest

import balance
from balance.errors import InputError
from tests.support import invoke, loaded, written
from tests.yaml_games.support import config_of

PLANTED = "open('planted', 'w')"


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        (f'turn: !!python/object/apply:eval ["{PLANTED}"]', ""),
        (f'turn:\n  skip: "{PLANTED}"', ""),
        ("turn:\n  skip: seat.__class__.__name__", ""),
        ("turn: win\nrules_file: rules.py", ""),
        ("turn: win\npiles: {more: rules.py}", ""),
        ("turn: {turn_up: 1}", f'"skip: {PLANTED}"'),
    ],
)
def test_no_code_is_run(text, cell):
    tables = {"cards.csv": f"name,do\na,{cell}\n", "rules.py": PLANTED}
    with pytest.raises(InputError):
        loaded(config_of(f"cards: cards.csv\n{text}", tables))
    assert not Path("planted").exists()


@pytest.mark.parametrize("name", ["../secret.csv", "..\\secret.csv", "{folder}/secret.csv", "link.csv"])
@pytest.mark.parametrize(
    "line",
    [
        "cards: NAME",
        "piles: {p: {cards: {file: NAME}}}",
        "board: {table: NAME}",
        "board: {last: 5, table: NAME}",
        "rules: {r: {when: turn_end, events: NAME}}",
    ],
)
def test_no_table_is_read_outside_its_folder(line, name, tmp_path):
    Path("game").mkdir()
    Path("game/link.csv").symlink_to(written(tmp_path / "secret.csv", "name,square\nsecret,1\n"))
    written(Path("game/game.yaml"), "turn: win\n" + line.replace("NAME", json.dumps(name.format(folder=tmp_path))))
    with pytest.raises(InputError, match="lie in the folder of its file") as raised:
        loaded({"game": "game/game.yaml"})
    assert raised.value.line == 2


ODD = "=a/../{0}{x}<img src=x onerror=alert(1)></script>\"'$\\"
GAME = f"""
name: {json.dumps(ODD)}
text: {json.dumps(ODD)}
cards: cards.csv
board: {{table: board.csv, past_the_end: round}}
dice: {{die: [{json.dumps(ODD)}, plain]}}
counters: {{side: [{json.dumps(ODD)}, plain], coins: 0}}
set_up: {{draw: 2, who: everyone}}
turn:
  - roll: die
  - side: any
  - choose:
      {json.dumps(ODD)}: {{text: walks, move: 1}}
      other: {{text: "}}{{ <img src=x onerror=alert(1)> {{card}}", card: hand, play: card}}
end: {{if: square = 2, win: true, ending: {json.dumps(ODD)}}}
rules:
  {json.dumps(ODD)}: {{when: landed, do: {{coins: coins + 1}}}}
policies: {{keen: {{text: {json.dumps(ODD)}, other: 1}}}}
measures: {{{json.dumps(ODD[:40])}: round}}
"""


@pytest.fixture
def config():
    cell = '"' + ODD.replace('"', '""') + '"'
    tables = {
        "cards.csv": f"name,{cell},count,do\n{cell},{cell},9,skip: 1\nb,c,9,\n",
        "board.csv": f"square,name\n1,{cell}\n3,\n",
    }
    return written(Path("config.yaml"), json.dumps(config_of(GAME, tables, games=200, cards={}, restricted={})))


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_odd_words_are_told_as_they_were_written(config, language):
    story = invoke("replay", config, "--game", 1, "--lang", language)
    assert story.exit_code == 0 and story.stdout.count(ODD) > 5
    assert invoke("rules", "game.yaml", "--lang", language).exit_code == 0
    assert invoke("init", "game.yaml", "new", "--lang", language).exit_code == 0
    assert ODD in loaded(Path("new/config.yaml")).config.title


@pytest.mark.slow
def test_odd_words_stay_text_in_pages_tables_and_file_names(config, browser):
    before = {*Path().iterdir()}
    balance.run(config, out="out", jobs=1, keep_games="csv")
    balance.redraw("out", lang="zh-Hant")
    assert {*Path().iterdir()} - before == {Path("out")}
    assert not [path for path in Path("out").rglob("*") if {*path.name} & {*"<>=\"'{}$\\"}]
    for table in Path("out").glob("*.csv"):
        with table.open(encoding="utf-8-sig") as file:
            assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")], table
    page, faults, shown = browser.new_page(), [], 0
    page.on("dialog", lambda dialog: faults.append(dialog.dismiss()))
    page.on("pageerror", lambda error: faults.append(error))
    for file in Path("out").rglob("*.html"):
        page.goto(file.resolve().as_uri())
        page.keyboard.press("End")
        assert not page.locator("img[src=x]").count() and not faults, file
        shown += ODD in page.inner_text("body")
    assert shown >= 4
