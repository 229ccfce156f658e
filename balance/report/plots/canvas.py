"""A figure as shapes and texts, in inches from its top left corner.

They go straight to matplotlib's renderers. Its axes, ticks and legends took most of the time, in laying out each format anew.
"""

import io
import textwrap
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, fontManager, get_font
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image
from rich.cells import cell_len, chop_cells

from balance.report.charts.drawing import Point
from balance.report.charts.style import CIRCLE, TICK, Style
from balance.report.fonts import FAMILY, font_file

WIDTH = 10.0
POINT = 1 / 72
_DPI = 130
_CELLS_AN_INCH = 13  # of 9-point text, with some to spare
_ASCENT, _DESCENT, _LEADING = 0.76, 0.24, 1.2  # of the font's size
_FAMILIES = ["DejaVu Sans", FAMILY]
_EM = 100  # the size at which outlines are taken
_glyphs: dict[str, Any] = {}  # the points and codes of each that has been met
_drawing = threading.RLock()  # matplotlib's settings and fonts belong to the whole process


@cache
def _add_chinese_font() -> None:
    fontManager.addfont(font_file())


@contextmanager
def style() -> Iterator[None]:
    """Whatever the user's own matplotlib settings are. One thread draws at a time."""
    with _drawing, matplotlib.rc_context():
        _add_chinese_font()
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({"font.family": _FAMILIES, "svg.hashsalt": "balance"})
        # Such as an emoji in a name. The filter stays, since putting the old ones back would undo another thread's.
        warnings.filterwarnings("ignore", "Glyph .* missing", module=r"balance\.")
        yield


@dataclass(frozen=True)
class Shape:
    """A line if its style has one, marks if it has a shape, and otherwise an area."""

    style: Style
    points: Sequence[Point]
    within: Bbox | None = None
    hatch: str | None = None

    def paint(self, renderer: RendererBase, dpi: float, to_pixels: Affine2D) -> None:
        style, path, pen = self.style, Path(np.reshape(self.points, (-1, 2))), renderer.new_gc()
        pen.set_foreground(style.colour)
        if self.within is not None:
            pen.set_clip_rectangle(self.within.transformed(to_pixels))
        if style.line is not None:
            pen.set_linewidth(style.width)
            pen.set_dashes(0, [length * style.width for length in style.line] or None)
            renderer.draw_path(pen, path, to_pixels)
        elif style.shape:
            mark, size = MarkerStyle(style.shape), (12 if style.shape == TICK else 5) * POINT * dpi
            pen.set_joinstyle(mark.get_joinstyle())
            pen.set_snap(style.shape != CIRCLE)
            fill = to_rgba("white" if style.hollow else style.colour)
            renderer.draw_markers(
                pen,
                mark.get_path(),
                mark.get_transform() + Affine2D().scale(size),
                path,
                to_pixels,
                fill,
            )
        else:
            pen.set_linewidth(0)
            pen.set_hatch(self.hatch)
            pen.set_hatch_color(to_rgba("white"))
            renderer.draw_path(pen, path, to_pixels, to_rgba(style.colour, style.opacity))


@dataclass(frozen=True)
class Words:
    """One line."""

    text: str
    start: Point  # of its baseline
    size: float
    colour: str
    angle: float = 0

    def paint(self, renderer: RendererBase, dpi: float, to_pixels: Affine2D) -> None:
        pen, (x, y) = renderer.new_gc(), self.start
        pen.set_foreground(self.colour)
        if isinstance(renderer, RendererSVG):  # which writes each glyph's outline only once
            renderer.draw_text(pen, x * dpi, y * dpi, self.text, FontProperties(size=self.size), self.angle)
            return
        pen.set_linewidth(0)
        pen.set_snap(False)
        placed = Affine2D().scale(self.size * POINT * dpi).rotate_deg(self.angle)
        placed.translate(*to_pixels.transform(self.start).round())
        renderer.draw_path(pen, _outline(self.text), placed, to_rgba(self.colour))


@dataclass
class Canvas:
    height: float
    shapes: list[Shape] = field(default_factory=list)
    words: list[Words] = field(default_factory=list)  # which lie over the shapes

    def draw(self, style: Style, *points: Point, within: Bbox | None = None, hatch: str | None = None) -> None:
        self.shapes.append(Shape(style, points, within, hatch))

    def write(
        self, text: str, x: float, y: float, size: float = 9, colour: str = "black", across: float = 0, down: float = 0
    ) -> None:
        """`across` and `down` are the shares of the text that lie to the left of the place, and above it."""
        lines = text.split("\n")
        top = y - down * (_LEADING * (len(lines) - 1) + _ASCENT + _DESCENT) * size * POINT
        for at, line in enumerate(lines):
            if line.strip():
                start = (
                    x - (across and across * line_inches(line, size)),
                    top + (_ASCENT + at * _LEADING) * size * POINT,
                )
                self.words.append(Words(line, start, size, colour))

    def png(self) -> bytes:
        size = int(WIDTH * _DPI), int(self.height * _DPI)
        self._paint(renderer := RendererAgg(*size, _DPI), _DPI)
        image = Image.frombytes("RGB", size, renderer.buffer_rgba(), "raw", "RGBX")
        image.save(file := io.BytesIO(), "png", dpi=(_DPI, _DPI), compress_level=1)  # higher saves few bytes
        return file.getvalue()

    def svg(self) -> bytes:
        undated = {"Date": None, "Creator": None}
        renderer = RendererSVG(WIDTH / POINT, self.height / POINT, file := io.StringIO(), metadata=undated)
        self._paint(renderer, 1 / POINT)
        renderer.finalize()
        return file.getvalue().encode()

    def _paint(self, renderer: RendererBase, dpi: float) -> None:
        to_pixels = Affine2D().scale(dpi, -dpi).translate(0, renderer.get_canvas_width_height()[1])
        parts: list[Shape | Words] = [Shape(Style("white"), box(0, WIDTH, 0, self.height)), *self.shapes, *self.words]
        for part in parts:
            part.paint(renderer, dpi, to_pixels)


def box(left: float, right: float, top: float, bottom: float) -> list[Point]:
    return [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)]


@lru_cache(maxsize=1024)
def _outline(line: str) -> Path:
    """At a size of 1. Agg's own text is slower, and is fitted to pixels, so that its width differs from the SVG's."""
    font = get_font([fontManager.findfont(family) for family in _FAMILIES])
    font.set_size(_EM, 72)
    placed, _all, _rules = text_to_path.get_glyphs_with_font(font, line, _glyphs)
    parts = [Path((_glyphs[name][0] + (x, y)) / _EM, _glyphs[name][1]) for name, x, y, _scale in placed]
    return Path.make_compound_path(*parts)


def line_inches(line: str, size: float) -> float:
    """As the font has it. `text_inches` is a quick bound."""
    return float(np.asarray(_outline(line).vertices)[:, 0].max(initial=0)) * size * POINT


def wrapped(text: str, inches: float, most_lines: int = 2) -> str:
    cells = max(4, int(inches * _CELLS_AN_INCH))
    lines = [
        part for given in text.split("\n") for line in textwrap.wrap(given, cells) for part in chop_cells(line, cells)
    ]
    return "\n".join(lines[:most_lines]) + ("…" if len(lines) > most_lines else "")


def text_inches(texts: Sequence[str]) -> float:
    return max((cell_len(line) for text in texts for line in text.split("\n")), default=0) / _CELLS_AN_INCH
