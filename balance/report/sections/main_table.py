"""The main figures of every variant at every table, and what each metric means."""

from balance.i18n import _, sentences
from balance.report.blocks import Block, Grid, Heading, Paragraph, small_print
from balance.report.metrics import main_tables, never_seen
from balance.report.view import View
from balance.report.winning import main_metrics


def section(view: View) -> list[Block]:
    note = _(
        "With each figure is its 95% interval. It leaves out the assumptions below, which matter more. Turns are simulated; minutes come from a pace that is assumed, or fitted to playtests."
    )
    notes = small_print(*view.caveats(), sentences([note, *never_seen(view, main_metrics(view))]))
    blocks: list[Block] = [Heading(_("The main table")), *main_tables(view), *notes]
    if len(view.variants) > 1:
        heading = Heading(_("Each variant minus {baseline}", baseline=view.quoted(view.baseline)), 3)
        blocks += [heading, *main_tables(view, change=True)]
    return [*blocks, *_glossary(view)]


def _glossary(view: View) -> list[Block]:
    numbered = ("win_share_seat_", "win_share_team_", "payoff_seat_")
    metrics = [name for name in view.info.metrics if name.endswith("_1") or not name.startswith(numbered)]
    rows = [[view.label(metric), view.label(metric, "meaning"), metric] for metric in metrics]
    return [
        Grid([_("Metric"), _("Meaning"), _("Name in summary.csv")], rows, folded=_("What each metric means")),
        Paragraph(
            _(
                "A game that is cut off unfinished is never dropped, and the horizon is never taken for its length: all that is known is that it is longer."
            ),
            quiet=True,
        ),
    ]
