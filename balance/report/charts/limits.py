"""Which variants and tables the figures show, so that a report of any run stays small and quick."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from balance.i18n import N_, _
from balance.report.view import Seating, View
from balance.results import BEST_FIRST

MOST_VARIANTS, MOST_TABLES = 12, 6
LARGE_RUN = 72  # scenarios, past which figures show half as many of each
MOST_CHOICES = 20  # of tables, where a page shows one at a time

Item = TypeVar("Item")


def at_most(most: int, items: Sequence[Item], first: Iterable[Item] = ()) -> list[Item]:
    """In their own order. Those of `first` are the last to be left out."""
    kept = list(dict.fromkeys([*(item for item in first if item in items), *items]))[:most]
    return [item for item in items if item in kept]


def pages(name: str, items: Sequence[Item], most: int) -> Iterator[tuple[str, Sequence[Item]]]:
    """Too many panels for one figure go on several: name, name-2 and so on."""
    for start in range(0, len(items), most):
        yield (f"{name}-{start // most + 1}" if start else name), items[start : start + most]


def _room(view: View, most: int) -> int:
    return most // 2 if len(view.cases) > LARGE_RUN else most


def drawn_variants(view: View) -> list[str]:
    """Of too many, the baseline and those nearest to meeting the goals."""

    def shortfall(variant: str) -> tuple[int, int]:
        places = [BEST_FIRST.index(row.verdict) for row in view.goals_of(variant)]
        return max(places, default=len(BEST_FIRST)), sum(places)

    return at_most(_room(view, MOST_VARIANTS), view.variants, [view.baseline, *sorted(view.variants, key=shortfall)])


def drawn_tables(view: View, among: Sequence[Seating] = (), most: int = 0) -> list[Seating]:
    """Of too many, the lead table and those most like it."""
    alike = sorted(view.tables, key=lambda table: (table != view.lead, table.policy != view.lead.policy))
    return at_most(most or _room(view, MOST_TABLES), among or view.tables, alike)


def left_out(view: View, file: str, variants: int | None = None, tables: int | None = None) -> list[str]:
    """The note under a figure that shows so many of each, if that is not all."""
    counts = {
        N_("Drawn: {some} of the {all} variants. All are in {file}."): (variants, len(view.variants)),
        N_("Drawn: {some} of the {all} tables. All are in {file}."): (tables, len(view.tables)),
    }
    return [
        _(message, some=some, all=every, file=file)
        for message, (some, every) in counts.items()
        if some is not None and some < every
    ]
