"""How strong `learned` turned out. A weak one is called weak."""

from dataclasses import dataclass

from balance.i18n import _, sentences
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph
from balance.report.numbers import estimate_cell
from balance.report.view import View
from balance.results import AMONG_SCRIPTS, SCRIPT_AMONG_LEARNED, SCRIPTS_ALONE
from balance.results.rows import MetricRow, rows_of


@dataclass(frozen=True, kw_only=True)
class StrengthRow(MetricRow):
    step: str


def _rows(view: View, metric: str) -> list[StrengthRow]:
    table = view.results.tables.get("learned")
    return [] if table is None else rows_of(table[table["metric"] == metric], StrengthRow)


def headline(view: View) -> list[str]:
    if not (alone := _rows(view, AMONG_SCRIPTS)):
        return []
    script, said = alone[0].policy, []
    weak = [*dict.fromkeys(row.variant for row in alone if row.step != "up")]
    open_to_scripts = [*dict.fromkeys(row.variant for row in _rows(view, SCRIPT_AMONG_LEARNED) if row.step == "up")]
    if weak:
        text = _(
            "Under {variants}, learned did not turn out clearly stronger than {script}, so its games do not show what a clever player could do.",
            variants=view.all_quoted(weak),
            script=script,
        )
        said.append(text)
    if open_to_scripts:
        text = _(
            "Under {variants}, one {script} player gains at a table of learned ones, so their play is not the last word.",
            variants=view.all_quoted(open_to_scripts),
            script=script,
        )
        said.append(text)
    if script == "random":
        said.append(_("learned was tested only against random, which is easy to beat."))
    if any("learned" in table.policy for table in view.tables):
        said.append(
            _(
                "The intervals for learned leave out the luck of its training, which can move a figure by several points. Try another seed before you trust a close verdict."
            )
        )
    return [sentences(said)] if said else []


def section(view: View) -> list[Block]:
    columns = [_rows(view, metric) for metric in (SCRIPTS_ALONE, AMONG_SCRIPTS, SCRIPT_AMONG_LEARNED)]
    if not columns[0]:
        return []
    unit, script = "count" if view.info.has_payoffs else "share", columns[0][0].policy
    header = [
        _("Variant"),
        _("Players"),
        *(
            _("One {policy} among {others}", policy=one, others=others)
            for one, others in ((script, script), ("learned", script), (script, "learned"))
        ),
    ]
    rows: list[list[Cell | str]] = [
        [
            view.name(found[0].variant),
            Cell(str(found[0].players), number=found[0].players),
            *(estimate_cell(row, unit) for row in found),
        ]
        for found in zip(*columns, strict=True)
    ]
    method = _(
        "What one player gets, taking each seat in turn: his side's share of the wins in all games, or his payoff. Training used none of these games."
    )
    return [
        Heading(_("How strong learned turned out")),
        *map(Paragraph, headline(view)),
        Grid(header, rows),
        Paragraph(method, quiet=True),
    ]
