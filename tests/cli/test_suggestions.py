"""Suggestions for a name that is not known, and the line of progress."""

import pytest

from balance.cli.terminal import progress_line
from balance.errors import unknown
from balance.i18n import _, bracketed, ngettext, retold, speaking

NAMES = ["policy", "rounds", "dice_move", "house", "香港"]


@pytest.mark.parametrize(("typed", "meant"), [("huose", "house"), ("dice", "dice_move"), ("香巷", "香港")])
def test_a_slip_gets_a_suggestion(typed, meant):
    assert f'Did you mean "{meant}"' in unknown(typed, NAMES)


@pytest.mark.parametrize("typed", ["turns", "police_car_7", "horizon", "cheese", ""])
def test_another_word_gets_none(typed):
    assert "Did you mean" not in unknown(typed, NAMES)


@pytest.mark.parametrize(("speed", "end"), [(None, ""), (0.04, ", 0.04 a second"), (1234.5, ", 1,234 a second")])
def test_progress_never_reads_0_a_second(speed, end):
    assert progress_line(5, 1000, speed) == "5 of 1,000 games" + end


@pytest.mark.parametrize(("coins", "english"), [(0, "0 coins"), (1, "1 coin"), ("1", "1 coin"), (21, "21 coins")])
def test_a_counted_message_is_retold_in_either_language(coins, english):
    forms = "Each player starts with {value} coin.", "Each player starts with {value} coins."
    with speaking("zh-Hant"):
        chinese = ngettext(*forms, coins, value=coins)
        assert chinese == _(forms[1], value=coins) and "玩家" in chinese
    assert retold(chinese.stored()) == f"Each player starts with {english}."


def test_chinese_has_no_stray_space_or_nested_bracket():
    with speaking("zh-Hant"):
        assert _("在 {a} 下，{b} 有 {c} 張", a=_("“{name}”", name="ours"), b="我們", c=3) == "在「ours」下，我們有 3 張"
        assert bracketed("達標", bracketed("32%", "3 人")) == "達標（32%，3 人）"
