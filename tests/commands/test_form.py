"""The form shows a config, and changes it only into one that is valid."""

import json

import pytest

from balance.commands.editing import edited_file
from balance.commands.form import form
from balance.commands.form_changes import form_changes
from balance.i18n import speaking
from balance.progress import Listener

CONFIG = """\
game: marrakech
classroom: {pupils: 32, sets: 8, minutes: 40}   # 5B
house_rules:
  again: {with: {sides: 6}, when: turn_end, if: DIE(sides) = 1, do: {play_again: true}}
variants:
  dice:
  mine:
    again: {sides: 4}
    pace: {turn: 20}
    rugs: {3: 10, 4: 9}
"""


class Form:
    def __init__(self, path, text):
        self.path = path
        path.write_text(text, "utf-8")

    @property
    def text(self):
        return self.path.read_text("utf-8")

    def fields(self, variant=None):
        shown = json.loads(json.dumps(form(self.path, Listener(), variant)))
        numbers = [number for rule in shown["rules"] for number in rule["numbers"]]
        parts = (*(shown[part] for part in ("lesson", "tables", "rules", "options")), numbers)
        return {field["name"]: field for part in parts for field in part}

    def do(self, act, variant="mine", values=()):
        outcome = form_changes(self.path, Listener(), self.text, act, variant, dict(values))
        if "changes" in outcome:
            changes = json.loads(json.dumps(outcome["changes"]))
            self.path.write_text(edited_file(self.path, Listener(), self.path.name, self.text, changes), "utf-8")
        return outcome


@pytest.fixture
def hers(tmp_path):
    return Form(tmp_path / "config.yaml", CONFIG)


def test_each_kind_of_value_has_its_control(hers):
    fields = hers.fields()
    expected = {
        "pupils": ("number", "32"),
        "players": ("checks", ["4"]),
        "again": ("switch", True),
        "again.sides": ("text", "4"),
        "movement": ("choice", "die"),
        "die": ("text", "1, 2, 2, 3, 3, 4"),
        "rugs": ("fixed", "10 with 3 players, 9 with 4 players"),
        "cards_file": ("fixed", "marrakech-cards.csv"),
    }
    assert {name: (fields[name]["control"], fields[name]["value"]) for name in expected} == expected
    assert (fields["pace.turn"]["box"], fields["pace.turn"]["is_changed"]) == ("35", True)


@pytest.mark.parametrize(
    ("act", "variant", "values", "old", "new"),
    [
        ("lesson", "mine", {"pupils": "40", "sets": "10"}, "32, sets: 8", "40, sets: 10"),
        ("option", "mine", {"pace.toll": "7.5"}, "turn: 20", "turn: 20, toll: 7.5"),
        ("back", "mine", {"pace.turn": ""}, "    pace: {turn: 20}\n", ""),
        ("back", "mine", {"again.sides": ""}, "again: {sides: 4}", "again: true"),
        ("option", "dice", {"die": "1，2,6"}, "dice:", "dice: {preset: dice, die: [1, 2, 6]}"),
        ("option", "dice", {"teams": "[1,3],[2,4]"}, "dice:", "dice: {preset: dice, teams: [[1, 3], [2, 4]]}"),
        ("option", "dice", {"coins": "30"}, "", ""),
        ("preset", "dice", {"preset": "grey"}, "dice:", "dice: {preset: grey}"),
        ("rename", "dice", {"name": "a: b"}, "dice:", "'a: b': dice"),
        ("remove", "dice", {}, "  dice:\n", ""),
        ("copy", "dice", {}, "9}\n", "9}\n  dice 2: dice\n"),
        ("baseline", "mine", {}, "9}\n", "9}\nbaseline: mine\n"),
        ("option", "every_variant", {"pace_scale": "2"}, "9}\n", "9}\nevery_variant: {pace_scale: 2}\n"),
    ],
)
def test_an_act_changes_only_its_own_words(hers, act, variant, values, old, new):
    assert "refused" not in hers.do(act, variant, values)
    assert hers.text == CONFIG.replace(old, new)


def test_a_class_is_begun_and_ended_and_its_tables_are_played(tmp_path):
    hers = Form(tmp_path / "config.yaml", "game: marrakech\nplayers: 2\n")
    assert hers.do("lesson", "dice", {"pupils": "9"})["refused"] == "Give the minutes of the lesson too."
    hers.do("lesson", "dice", {"pupils": "9", "sets": "3", "minutes": "40"})
    assert hers.text == "game: marrakech\nplayers: [2, 3]\nclassroom: {pupils: 9, sets: 3, minutes: 40}\n"
    hers.do("lesson", "dice", {"pupils": "", "sets": "", "minutes": ""})
    assert hers.text == "game: marrakech\nplayers: [2, 3]\n"


def test_a_rule_that_is_switched_off_keeps_its_numbers(hers):
    hers.do("option", values={"again": False})
    assert [hers.fields()[name]["value"] for name in ("again", "again.sides")] == [False, "4"]


def test_the_way_back_to_the_box_overrides_a_preset(hers):
    hers.do("preset", values={"preset": "grey"})
    hers.do("back", values={"movement": "grey"})
    assert hers.fields()["movement"]["value"] == "die"


@pytest.mark.parametrize(
    ("act", "values", "words"),
    [
        ("lesson", {"pupils": "60"}, "That makes a table of 8"),
        ("lesson", {"set_up": "40"}, "The set-up leaves no time"),
        ("lesson", {"policy": []}, "Tick at least one"),
        ("option", {"wild_steps": "many"}, "It must be a whole number"),
        ("option", {"die": "[1"}, "It must be a list"),
        ("option", {"coins": "1, 2"}, "The list has 2 numbers"),
        ("option", {"rugs": "5"}, "cannot be changed from here"),
        ("rename", {"name": "dice"}, "already taken"),
    ],
)
def test_what_is_refused_is_not_saved(hers, act, values, words):
    assert words in hers.do(act, values=values)["refused"]
    assert hers.text == CONFIG


def test_a_study_follows_a_new_name_and_keeps_its_variant(tmp_path):
    hers = Form(tmp_path / "config.yaml", CONFIG + "baseline: mine\nattribution: {from: dice, to: mine}\n")
    hers.do("rename", values={"name": "ours"})
    assert hers.text.endswith("baseline: ours\nattribution: {from: dice, to: ours}\n")
    assert hers.do("remove", "ours")["refused"].startswith("attribution")


@pytest.mark.parametrize("game", ["china", "marrakech"])
def test_every_field_takes_its_own_value_and_a_chinese_config_stays_chinese(tmp_path, game):
    hers = Form(tmp_path / "config.yaml", before := f"遊戲: {game}\n版本:\n  甲: {{}}\n")
    with speaking("zh-Hant"):
        fields = [field for field in hers.fields().values() if "box" in field and field["control"] != "fixed"]
        assert "refused" not in hers.do("option", "甲", {field["name"]: field["value"] for field in fields})
        assert hers.text == before
        switches = {field["name"]: not field["value"] for field in fields if field["control"] == "switch"}
        hers.do("option", "甲", switches)
        assert {name: hers.fields()[name]["value"] for name in [*switches][:2]}.items() <= switches.items()
    assert not any(letter.isascii() and letter.isalpha() for letter in hers.text.replace(game, ""))


def test_the_starting_province_is_shown_and_typed_in_chinese(tmp_path):
    hers = Form(tmp_path / "config.yaml", "遊戲: china\n版本:\n  甲: {}\n")
    with speaking("zh-Hant"):
        start = hers.fields()["start"]
        assert (start["value"], start["box"], start["is_changed"]) == ("香港", "香港", False)
        assert ["北京"] in start["choices"]
        hers.do("option", "甲", {"start": "北京"})
        assert hers.fields()["start"]["is_changed"] and "北京" in hers.text
        hers.do("option", "甲", {"start": "香港"})
        assert "北京" not in hers.text and "香港" not in hers.text
