"""The tables of metrics, and what each metric means."""

from collections.abc import Sequence

from balance.i18n import _
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph
from balance.report.numbers import estimate_cell
from balance.report.view import Table, View


def table_header(view: View) -> list[str]:
    return [_("Players") if name == "players" else _("Policy") for name in view.varying(view.lead)]


def table_cells(view: View, table: Table) -> list[Cell]:
    return [
        Cell(str(value), number=value if name == "players" else None) for name, value in view.varying(table).items()
    ]


def metric_grid(view: View, metrics: Sequence[str], change: bool = False, folded: str = "") -> Grid:
    find = view.change if change else view.value
    rows: list[list[Cell | str]] = [
        [
            view.name(variant),
            *table_cells(view, table),
            *(
                estimate_cell(row, view.unit(metric), change) if (row := find(variant, table, metric)) else ""
                for metric in metrics
            ),
        ]
        for variant, table in view.cases
        if not (change and variant == view.baseline)
    ]
    return Grid([_("Variant"), *table_header(view), *map(view.label, metrics)], rows, folded)


def main_table(view: View) -> Grid:
    return metric_grid(view, view.about["headline"])


def results(view: View) -> list[Block]:
    caveats = [Paragraph(caveat, quiet=True) for caveat in view.caveats()]
    note = _(
        "With each figure is its 95% interval. An interval covers sampling error only; the assumptions below matter more. Turns are simulated, and minutes come from an assumed pace."
    )
    blocks: list[Block] = [Heading(_("The main table")), main_table(view), *caveats, Paragraph(note, quiet=True)]
    if len(view.variants) > 1:
        heading = Heading(_("Each variant minus {baseline}", baseline=view.quoted(view.baseline)), 3)
        blocks += [heading, metric_grid(view, view.about["headline"], change=True), *caveats]
    return blocks


def glossary(view: View) -> list[Block]:
    metrics = [
        name for name in view.about["metrics"] if name == "win_share_seat_1" or not name.startswith("win_share_seat_")
    ]
    rows = [[view.label(metric), view.label(metric, "meaning"), metric] for metric in metrics]
    return [
        Heading(_("What each metric means")),
        Grid([_("Metric"), _("Meaning"), _("Name in summary.csv")], rows),
        Paragraph(
            _(
                "A game that is cut off unfinished is never dropped, and the horizon is never taken for its length: all that is known is that it is longer."
            ),
            quiet=True,
        ),
    ]
