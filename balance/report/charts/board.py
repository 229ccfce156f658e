"""A value on each square of a board."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from balance.report.charts.drawing import Drawing, Point
from balance.report.charts.kinds import Panels, blue
from balance.report.charts.style import BLACK, GREEN, GREY, VERMILION, Style

_HALF = complex(0.47, 0.35)  # of a square's width and height
_WIDEST, _TALLEST = 9.3, 9.0  # inches
ONWARD, BACK = Style(GREEN, opacity=0.6), Style(VERMILION, opacity=0.6)


class Field(NamedTuple):
    at: complex  # x + iy, with y growing downwards
    label: str
    value: float
    text: str
    links: Sequence[int]
    leads_to: int | None


@dataclass(frozen=True)
class Boards(Panels):
    """Squares are darker where the value is higher, on one scale."""

    panels: Sequence[tuple[str, Sequence[Field]]]
    has_axes = False

    @property
    def _size(self) -> complex:
        corners = [_corners(fields) for _title, fields in self.panels]
        sizes = [most - least for least, most in corners]
        return complex(max(6, *(size.real for size in sizes)), max(size.imag for size in sizes))

    @property
    def height(self) -> float:
        return min(_TALLEST, self._size.imag * min(0.6, _WIDEST / self._size.real))

    def drawings(self) -> list[Drawing]:
        values = [field.value for _title, fields in self.panels for field in fields if math.isfinite(field.value)]
        return [_drawn(title, fields, self._size, max(values, default=0) or 1) for title, fields in self.panels]


def _corners(fields: Sequence[Field]) -> tuple[complex, complex]:
    across, down = [field.at.real for field in fields], [field.at.imag for field in fields]
    return complex(min(across) - 0.5, min(down) - 0.5), complex(max(across) + 0.5, max(down) + 0.5)


def _band(start: complex, end: complex, half_width: float, head: float = 0) -> list[complex]:
    """A line as an area, so that squares can lie over it. An arrow stops short of both squares' words."""
    along = (end - start) / (abs(end - start) or 1)
    clear = min(0.33, abs(end - start) / 3) * along if head else 0
    start, end, side = start + clear, end - clear, along * 1j
    neck = end - 2 * head * along
    edge = [(start, half_width), (neck, half_width), (neck, max(head, half_width))]
    return [*(at + side * out for at, out in edge), end, *(at - side * out for at, out in edge[::-1])]


def _drawn(title: str, fields: Sequence[Field], size: complex, most: float) -> Drawing:
    drawing, middle = Drawing(title, (), label_width=2 * _HALF.real / size.real), sum(_corners(fields)) / 2

    def placed(at: complex) -> Point:
        return 0.5 + (at - middle).real / size.real, 0.5 - (at - middle).imag / size.imag

    for field in fields:
        drawing.areas += [(Style(GREY), [*map(placed, _band(field.at, fields[to].at, 0.012))]) for to in field.links]
    for field in fields:
        depth = field.value / most if field.value > 0 else 0
        (left, top), (right, bottom) = placed(field.at - _HALF), placed(field.at + _HALF)
        drawing.box(Style(blue(0.08 + 0.92 * depth) if depth else "#eeeeee"), left, right, bottom, top)
        for text, down in ((field.label, -0.16j), (field.text, 0.17j)):
            drawing.labels.append((text, placed(field.at + down), "#ffffff" if depth > 0.6 else BLACK))
    for place, field in enumerate(fields):
        if field.leads_to is not None:
            arrow = _band(field.at, fields[field.leads_to].at, 0.025, 0.1)
            drawing.areas.append((ONWARD if field.leads_to > place else BACK, [*map(placed, arrow)]))
    return drawing
