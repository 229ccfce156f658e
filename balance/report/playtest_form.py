"""The form for playtests, on paper and as a workbook that `playtests:` reads back."""

from collections.abc import Sequence

from balance.i18n import _, labelled, listed
from balance.report.blocks import Grid, Paragraph
from balance.report.folder import FORM
from balance.report.html import Article

_ROWS, _MOST_NAMED = 20, 12


def _titles() -> list[str]:
    return [_("Rule set"), _("Player count"), _("Minutes played"), _("Finished (yes/no)")]


def paper_form(game: str, names: Sequence[str]) -> Article:
    how = _(
        "Write a row for each game. Time it from the first turn. If it is stopped early, or by a time limit, write the minutes so far, and “no”."
    )
    back = _(
        "Then type the rows into {file}, save it beside your config, and add “playtests: {file}” to the config. The next run compares the simulation with your games.",
        file=FORM,
    )
    named = [Paragraph(labelled(_("Rule set"), listed(names)))] if len(names) <= _MOST_NAMED else []
    header = [*_titles(), _("Remarks")]
    return labelled(game, _("Playtest form")), [
        Paragraph(how),
        *named,
        Grid(header, [[""] * len(header)] * _ROWS),
        Paragraph(back, quiet=True),
    ]


def form_rows(names: Sequence[str]) -> list[list[str]]:
    """The titles, and a few rows for each rule set."""
    return [[*map(str, _titles())], *([name] for name in names for _game in range(max(2, _ROWS // len(names))))]
