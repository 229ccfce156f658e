"""The form for playtests, on paper and as a workbook that `playtests:` reads back."""

import io
import re
from collections.abc import Sequence
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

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


def workbook(names: Sequence[str]) -> bytes:
    """Not CSV, in which Excel takes a name such as 1-2 for a date."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook()
    sheet = book.active
    sheet.title = "playtests"
    sheet.append(_titles())
    for name in names:
        for _game in range(max(2, _ROWS // len(names))):
            sheet.append([re.sub("[\x00-\x1f\ufffe\uffff]", " ", name)])
    for cell in sheet["A"]:
        cell.data_type = "s"  # or a name such as =1+1 would be a formula
    for column in "ABCD":
        sheet.column_dimensions[column].width = 24
    # No part is dated by the clock, so that the same run gives the same bytes.
    book.properties.created = book.properties.modified = datetime(*ZipInfo().date_time)
    ExcelWriter(book, ZipFile(dated := io.BytesIO(), "w")).save()
    with ZipFile(dated) as parts, ZipFile(content := io.BytesIO(), "w") as archive:
        for part in parts.namelist():
            archive.writestr(ZipInfo(part), parts.read(part), ZIP_DEFLATED)
    return content.getvalue()
