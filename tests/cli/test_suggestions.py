"""Suggestions for a name that is not known, and the line of progress."""

import pytest

from balance.cli.terminal import progress_line
from balance.errors import unknown
from balance.i18n import _, bracketed, retold, speaking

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


@pytest.mark.parametrize(
    ("message", "for_one"),
    [
        ("{n} players", "1 player"),
        ("{n} coins a game", "1 coin a game"),
        ("{n} new cards are left", "1 new card is left"),
        ("Takes {n} cherries, {n} boxes and {n} dice.", "Takes 1 cherry, 1 box and 1 die."),
        ("Of these, {n} hold", "Of these, 1 holds"),
        ("Seat {n} wins", "Seat 1 wins"),
        ("{n} beats the ace", "1 beats the ace"),
        ("{n} is less", "1 is less"),
        ("{n} of the rules", "1 of the rules"),
        ("{n} times as long", "1 times as long"),
        ("{n:d} trumps", "1 trumps"),
    ],
)
def test_english_agrees_with_one(message, for_one):
    assert _(message, n=1) == retold(_(message, n=1).stored()) == for_one
    assert _(message, n=21) == message.format(n=21)


def test_chinese_has_no_stray_space_or_nested_bracket():
    with speaking("zh-Hant"):
        assert _("在 {a} 下，{b} 有 {c} 張", a=_("“{name}”", name="ours"), b="我們", c=3) == "在「ours」下，我們有 3 張"
        assert bracketed("達標", bracketed("32%", "3 人")) == "達標（32%，3 人）"
