"""The built-in games' sheets read rightly where a number is 1."""

import re

import pytest

from tests.report.test_rule_sheets import printed

CHINA = ("hand_size", "penalty_cards", "bus_range", "time_limit", "hand_limit", "dice_sides")


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("china", {"preset": "house"} | dict.fromkeys(CHINA, 1), "down to 1 card."),
        ("marrakech", {"movement": "yellow", "hand": "all", "coins": 1, "rugs": 1, "wild_steps": 1}, "with 1 coin."),
    ],
)
def test_no_plural_follows_one(game, options, words):
    text = str(printed({"game": game, "variants": {"a": options}}))
    assert words in text
    assert re.findall(r"\b1 (?:cards|coins|rugs|steps|sides|minutes|land borders|are)\b", text) == []
