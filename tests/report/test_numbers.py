"""A figure never reads on the wrong side of its goal, and a value reads as words."""

import pytest

from balance.i18n import in_words, policy_name, speaking
from balance.report.numbers import estimate_text, interval_text
from balance.results.rows import Estimated


@pytest.mark.parametrize(
    ("value", "unit", "goal", "text"),
    [
        (0.8996, "share", {"min": 0.9}, "89.96%"),
        (0.899996, "share", {"min": 0.9}, "89.9996%"),
        (0.9004, "share", {"max": 0.9}, "90.04%"),
        (0.9, "share", {"min": 0.9}, "90.0%"),
        (0.8996, "share", {"min": 0.5}, "90.0%"),
        (0.8996, "share", {}, "90.0%"),
        (0.9997, "share", {"min": 0.9999}, "99.97%"),
        (30.02, "minutes", {"max": 30}, "30.02 min"),
        (119.7, "minutes", {"min": 120}, "119.7 min"),
        (-0.004, "count", {"min": -0.0039}, "−0.004"),
    ],
)
def test_a_figure_has_the_decimals_that_its_goal_needs(value, unit, goal, text):
    assert estimate_text(Estimated(value, **goal), unit) == text


def test_an_interval_that_is_too_close_is_seen_to_cross_the_goal():
    assert interval_text(Estimated(0.91, 0.8998, 0.92, min=0.9), "share") == "89.98% to 92.0%"


def test_values_and_policies_are_read_as_words():
    values = [True, "false", None, "after_forced", [31, 30], "my_deck.csv", 0.5]
    assert [*map(in_words, values)] == ["on", "off", "none", "after forced", "31, 30", "my_deck.csv", "0.5"]
    assert policy_name("greedy+random(mistake_rate=0.2)") == "greedy+random (mistake rate 0.2)"
    with speaking("zh-Hant"):
        assert [*map(in_words, values[:3])] == ["啟用", "不啟用", "無"]
