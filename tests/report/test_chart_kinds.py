"""What each kind of chart gives the renderers."""

import math

import pytest

from balance.report.charts.kinds import BarPanel, Bars, Entry, Heat, LinePanel, Lines, Series, Tile
from balance.report.charts.scale import Scale
from balance.report.charts.style import CIRCLE, SOLID, Style

LINE = Style(line=SOLID)


@pytest.mark.parametrize(
    ("scale", "values", "ticks"),
    [
        (Scale(0, is_share=True), [0.29], ["0%", "10%", "20%", "30%"]),
        (Scale(), [-2100, 1900, math.nan, math.inf], ["−2,000", "−1,000", "0", "1,000", "2,000"]),
        (Scale(is_whole=True), [1, 2], ["1", "2"]),
        (Scale(4, 60, is_log=True), [], ["5", "10", "20", "50"]),
        (Scale(0, is_whole=True), [], ["0"]),
    ],
)
def test_a_scale_has_round_ticks(scale, values, ticks):
    assert [text for _value, text in scale.fitted(values).ticks] == ticks


def drawn(series):
    (drawing,) = Lines("", [LinePanel("", [series], Scale(0, 4))], Scale(0, 4)).drawings()
    return drawing


def test_a_step_holds_its_value_until_the_next():
    ((_style, points),) = drawn(Series(LINE, [0, 2], [1, 4], has_steps=True)).strokes
    assert points == [(0, 0.25), (0.5, 0.25), (0.5, 1)]


def test_a_line_breaks_at_a_bound_which_has_a_hollow_mark():
    drawing = drawn(Series(LINE, [0, 1, 2, 3], [1, 1, math.nan, 1], [0, 0, 3, 0], [2, 2, math.nan, 2]))
    assert [len(points) for _style, points in drawing.strokes] == [2, 1]
    assert [(style.hollow, point) for style, point in drawing.dots] == [(True, (0.5, 0.75))]


def test_a_goal_with_one_bound_is_shaded_to_the_edge():
    panel = BarPanel("", ["a", "b"], [Entry(0, Style(shape=CIRCLE), 1)], Scale(0, 4), goal=(2, math.nan))
    (drawing,) = Bars("", [panel]).drawings()
    assert {x for x, _y in drawing.areas[0][1]} == {0.5, 1}
    assert [point for _style, point in drawing.dots] == [(0.25, 0.75)]


def test_heat_maps_share_one_scale_and_leave_a_missing_value_blank():
    panels = [("", [Tile(0, 0, value)]) for value in (1, 9, math.nan)]
    fills = [[style.colour for style, _box in each.areas] for each in Heat("", ["x"], ["y"], panels).drawings()]
    assert fills == [["#f7fbff"], ["#08306b"], []]
