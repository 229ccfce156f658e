"""The teacher's pages in Chinese keep step with the English."""

from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.house_rules.test_cookbook import AIRPORTS, RECIPES, map_rows
from tests.manual.test_docs import blocks
from tests.support import ROOT, loaded, written

FOLDER = ROOT / "docs" / "zh-Hant"
CONFIGS = [YAML(typ="safe").load(code) for _language, _file, code in blocks(FOLDER / "cookbook.md")]
TWINS = [(config["遊戲"], name, rule) for config in CONFIGS for name, rule in config["家規"].items()]


def as_played(game, name, rule, column, yes, no):
    """The rule's program, without its counters' names, and how many cards it adds."""
    header, *rows = map_rows()
    rows = [f"{row},{yes if row.split(',')[0] in AIRPORTS else no}" for row in rows]
    written(Path(f"{column}.csv"), "\n".join([f"{header},{column}", *rows]))
    own_map = {"preset": "house", "map_file": f"{column}.csv"} if game in ("china", "桌遊識中國") else {}
    experiment = loaded({"game": game, "house_rules": {name: rule}, "variants": {"it": {name: True, **own_map}}})
    program = experiment.scenario(experiment.variants["it"].options, experiment.tables[0]).program
    cells = [cell for _name, cell in program.counters]
    return experiment.game.name, program._replace(counters=cells), experiment.book.rules[0].cards


@pytest.mark.parametrize(("name", "twin"), list(zip(RECIPES, TWINS, strict=True)), ids=list(RECIPES))
def test_a_cookbook_rule_makes_the_same_program_as_its_english_twin(name, twin, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game, rule = RECIPES[name]
    assert as_played(*twin, "機場", "是", "否") == as_played(game, name, rule, "airport", "yes", "no")


@pytest.mark.parametrize("page", sorted(FOLDER.glob("*.md")), ids=lambda page: page.name)
def test_a_page_says_that_it_is_model_made_and_has_the_sections_and_examples_of_the_english(page):
    [english] = [each for each in (ROOT / "docs").rglob(page.name) if each != page]
    text = page.read_text("utf-8")
    assert text.count("由模型翻譯") == 1
    assert text.count("\n#") == english.read_text("utf-8").count("\n#")
    assert [block[0] for block in blocks(page)] == [block[0] for block in blocks(english)]
