"""Which variants and tables the figures show, so that a report of any run stays small and quick."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from balance.i18n import _
from balance.report.view import Seating, View

MOST_VARIANTS, MOST_TABLES = 12, 6
MOST_CHOICES = 20  # of tables, where a page shows one at a time

Item = TypeVar("Item")


def at_most(most: int, items: Sequence[Item], first: Iterable[Item] = ()) -> list[Item]:
    """In their own order. Those of `first` are the last to be left out."""
    kept = list(dict.fromkeys([*(item for item in first if item in items), *items]))[:most]
    return [item for item in items if item in kept]


def drawn_variants(view: View, most: int = MOST_VARIANTS) -> list[str]:
    return at_most(most, view.variants, [view.baseline, *view.passing])


def drawn_tables(view: View, among: Sequence[Seating] = (), most: int = MOST_TABLES) -> list[Seating]:
    """Of too many, the lead table and those most like it."""
    alike = sorted(view.tables, key=lambda table: (table != view.lead, table.policy != view.lead.policy))
    return at_most(most, among or view.tables, alike)


def left_out(view: View, file: str, variants: int | None = None, tables: int | None = None) -> list[str]:
    """The note under a figure that shows so many of each, if that is not all."""
    said: list[str] = []
    if variants is not None and variants < len(view.variants):
        said.append(
            _(
                "Drawn: {some} of the {all} variants. All are in {file}.",
                some=variants,
                all=len(view.variants),
                file=file,
            )
        )
    if tables is not None and tables < len(view.tables):
        said.append(
            _("Drawn: {some} of the {all} tables. All are in {file}.", some=tables, all=len(view.tables), file=file)
        )
    return said
