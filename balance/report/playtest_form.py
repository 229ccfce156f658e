"""The form for playtests, on paper and as a workbook that `playtests:` reads back."""

import io
import re
import zipfile
from collections.abc import Sequence
from html import escape

from balance.i18n import _, labelled, listed
from balance.report.blocks import Grid, Paragraph
from balance.report.folder import FORM
from balance.report.html import Article

_ROWS, _MOST_NAMED = 20, 12
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN, _RELATIONS = f"{_SCHEMAS}/spreadsheetml/2006/main", f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-"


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


def _relation(kind: str, target: str) -> str:
    relation = f'<Relationship Id="r1" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{relation}</Relationships>'


def _row(line: int, cells: Sequence[str]) -> str:
    texts = (escape(re.sub("[\x00-\x1f\ufffe\uffff]", " ", cell)) for cell in cells)
    written = (
        f'<c r="{column}{line}" t="inlineStr"><is><t>{text}</t></is></c>'
        for column, text in zip("ABCD", texts, strict=False)
    )
    return f'<row r="{line}">{"".join(written)}</row>'


def workbook(names: Sequence[str]) -> bytes:
    """Not CSV, in which Excel takes a name such as 1-2 for a date. Not by openpyxl, which is slow to import."""
    rows = [_titles(), *([name] for name in names for _game in range(max(2, _ROWS // len(names))))]
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
        f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}officedocument.spreadsheetml.sheet.main+xml"/>'
        f'<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}officedocument.spreadsheetml.worksheet+xml"/></Types>',
        "_rels/.rels": _relation("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": _relation("worksheet", "worksheets/sheet1.xml"),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">'
        '<sheets><sheet name="playtests" sheetId="1" r:id="r1"/></sheets></workbook>',
        "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{_MAIN}"><cols><col min="1" max="4" width="24" customWidth="1"/></cols>'
        f"<sheetData>{''.join(_row(line, row) for line, row in enumerate(rows, start=1))}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(
                zipfile.ZipInfo(name), '<?xml version="1.0" encoding="UTF-8"?>' + xml, zipfile.ZIP_DEFLATED
            )
    return content.getvalue()
