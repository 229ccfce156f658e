"""A report's content, apart from any markup. All text in it is plain, and is escaped by whatever writes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from balance.i18n import sentences

if TYPE_CHECKING:  # a histogram words its numbers, and those make cells
    from balance.report.charts.histogram import Histogram
    from balance.report.charts.kinds import Panels


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    quiet: bool = False  # a note on method, in smaller print
    link: tuple[str, str] | None = field(default=None, kw_only=True)  # its words, and a file of the report


@dataclass(frozen=True)
class Lead(Paragraph):
    """The sentence to read if no other is."""

    tone: str = ""


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""  # such as an interval
    number: float | None = None  # what it sorts by
    tone: str = ""  # a verdict, for its colour
    link: str = ""  # a file of the report


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]
    folded: str = ""  # if given, a page may hide the table behind this line
    fits: bool = False  # it has few columns, which share even a phone's width

    @property
    def cells(self) -> list[list[Cell]]:
        return [[cell if isinstance(cell, Cell) else Cell(cell) for cell in row] for row in self.rows]

    def is_numeric(self, column: int) -> bool:
        return any(isinstance(cell := row[column], Cell) and cell.number is not None for row in self.rows)


@dataclass(frozen=True)
class Contents:
    """Where the detail starts. From here a page folds each part behind its heading."""


@dataclass(frozen=True)
class Picture:
    """A chart that is also a file in figures/, which Markdown shows."""

    name: str
    chart: "Histogram | Panels"
    in_page: bool = True  # or else a page has another in its place


@dataclass(frozen=True)
class Chart:
    """What only a page draws, with a template that knows the content as `chart`."""

    template: str
    content: object
    as_text: Sequence["Block"] = ()  # for Markdown


@dataclass(frozen=True)
class Rule:
    text: str
    label: str = ""
    is_house_rule: bool = False
    outline: Sequence[tuple[int, str]] = ()  # more lines of it, each with how far it is indented


@dataclass(frozen=True)
class Rules:
    rules: Sequence[Rule]
    in_columns: bool = False


@dataclass(frozen=True)
class CutOut:
    name: str
    detail: str
    text: str


@dataclass(frozen=True)
class CutOuts:
    cards: Sequence[CutOut]
    is_full_size: bool  # as playing cards, to go into a deck


Block = Rules | CutOuts | Heading | Paragraph | Bullets | Code | Grid | Contents | Picture | Chart


def small_print(*notes: str) -> list[Block]:
    return [Paragraph(note, quiet=True) for note in notes]


def paragraph(said: Sequence[str], quiet: bool = False) -> list[Block]:
    """Of these sentences, if there are any."""
    return [Paragraph(sentences(said), quiet)] if said else []
