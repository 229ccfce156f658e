"""The catalogues have no gap, and Chinese reaches everything that a reader sees."""

import re
from string import Formatter

import pytest

import balance
from balance.games import BUILT_IN
from balance.i18n import _, speaking
from balance.loading.registry import find_game
from balance.report.plots import canvas
from scripts.messages import messages_by_catalogue, translations
from tests.support import invoke, report_of, written


def placeholders(text):
    return {name for _text, name, *_format in Formatter().parse(text) if name}


def test_every_message_is_translated_with_its_placeholders():
    for path, messages in messages_by_catalogue().items():
        translated = translations(path)
        assert set(translated) == set(messages), "run make messages"
        assert [message for message in messages if not translated[message]] == []
        assert {message for message in messages if placeholders(message) != placeholders(translated[message])} <= {
            "{english}"
        }


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_declaration_is_marked_for_translation(name):
    game = find_game(name)
    declared = [text for each in (*game.options, *game.metrics) for text in (each.label, each.meaning)]
    with speaking("zh-Hant"):
        texts = [
            _(text) for text in (*declared, *game.all_policies.values(), *(event.sentence for event in game.events))
        ]
    assert [text for text in texts if text and text.isascii()] == []


def test_a_report_a_rule_sheet_and_a_replay_have_no_english_sentence(tmp_path, undrawn):
    config = written(
        tmp_path / "c.yaml",
        "game: china\nlanguage: zh-Hant\ngames: 50\nvariants: {原版: original, 新版: {preset: house, deck: {plane: 20}}}",
    )
    results = balance.run(config, out=tmp_path / "out")
    sheets = re.sub(
        r"<style>.*</style>|<[^>]*>", "", (results.out / "rule-sheets.html").read_text("utf-8"), flags=re.DOTALL
    )
    replay = invoke("replay", config, "--variant", "新版", "--game", 1).stdout
    for text in (re.sub("balance r.*", "", report_of(results)), sheets, replay):
        assert re.findall(r"[A-Za-z]+ [a-z]+ [a-z]+", text) == []
        assert "地方卡" in text
    assert "陝西的地方卡" in replay
    assert "The answer" in report_of(balance.redraw(results.out, lang="en"))
    assert _("The answer") == "The answer"


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("language: zh-TW\ngame: chna", []),
        ("language: zh-Hant\ngame：china", []),
        ("{game: chna, language: zh-Hant}", []),
        ("game: chna", ["--lang", "zh-Hant"]),
    ],
)
def test_errors_are_in_chinese_too(tmp_path, text, flags):
    message = invoke("check", written(tmp_path / "c.yaml", text), *flags).stderr
    assert message.startswith("錯誤")
    assert re.findall(r"[A-Za-z]+ [a-z]+ [a-z]+", message) == []


def test_both_scripts_have_glyphs_in_a_figure():
    """Missing ones would all be the same box."""
    characters = "桌遊識中國过路费嘅$x"
    with canvas.style():
        assert len({canvas._outline(each).vertices.tobytes() for each in characters}) == len(characters)
