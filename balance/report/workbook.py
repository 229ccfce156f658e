"""The playtest form as a workbook. Not CSV, in which Excel takes a name such as 1-2 for a date."""

import io
import re
from collections.abc import Sequence
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def workbook(rows: Sequence[Sequence[str]]) -> dict[str, bytes]:
    """By the file's extension."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook()
    sheet = book.active
    sheet.title = "playtests"
    for row in rows:
        sheet.append([re.sub("[\x00-\x1f\ufffe\uffff]", " ", text) for text in row])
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
    return {"xlsx": content.getvalue()}
