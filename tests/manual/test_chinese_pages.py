"""The teacher's pages in Chinese keep step with the English."""

from pathlib import Path

import pytest
from ruamel.yaml import YAML

from balance.kit.sheets import FIRST_WORD
from tests.house_rules.test_cookbook import EVERY_RECIPE, GOES_WITH, own_map
from tests.manual.test_docs import blocks
from tests.support import ROOT, loaded, written

FOLDER = ROOT / "docs" / "zh-Hant"
CONFIGS = [YAML(typ="safe").load(code) for _language, _file, code in blocks(FOLDER / "cookbook.md")]
IN_CHINESE = [(config["遊戲"], name, rule) for config in CONFIGS for name, rule in config["家規"].items()]
TWINS = dict(zip(EVERY_RECIPE, IN_CHINESE, strict=True))


def as_played(recipes, *words_of_the_map):
    """The rules' program, without its names or the numbers that stand for them, and how many cards they add."""
    game, rules = recipes[0][0], {name: rule for _game, name, rule in recipes}
    path = written(Path(f"map{len(words_of_the_map)}.csv"), own_map(*words_of_the_map))
    options = {"preset": "house", "map_file": str(path)} if game in ("china", "桌遊識中國") else {}
    experiment = loaded({"game": game, "house_rules": rules, "variants": {"it": dict.fromkeys(rules, True) | options}})
    program = experiment.scenario(experiment.variants["it"].options, experiment.tables[0]).program.played
    constants = [min(each, FIRST_WORD) for each in program.instructions.constants]
    program = program._replace(instructions=program.instructions._replace(constants=constants))
    return experiment.game.name, program, [rule.cards for rule in experiment.book.rules]


@pytest.mark.parametrize("name", EVERY_RECIPE)
def test_a_cookbook_rule_makes_the_same_program_as_its_english_twin(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = dict.fromkeys((GOES_WITH.get(name, name), name))
    english = [(EVERY_RECIPE[each][0], each, EVERY_RECIPE[each][1]) for each in names]
    assert as_played([TWINS[each] for each in names], "機場", "區域", "是", "否") == as_played(english)


@pytest.mark.parametrize("page", sorted(FOLDER.glob("*.md")), ids=lambda page: page.name)
def test_a_page_says_that_it_is_model_made_and_has_the_sections_and_examples_of_the_english(page):
    [english] = [each for each in (ROOT / "docs").rglob(page.name) if each != page]
    text = page.read_text("utf-8")
    assert text.count("由模型翻譯") == 1
    assert text.count("\n#") == english.read_text("utf-8").count("\n#")
    assert [block[0] for block in blocks(page)] == [block[0] for block in blocks(english)]
