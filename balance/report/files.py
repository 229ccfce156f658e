"""Every file of a report, as bytes."""

import re

import pandas as pd

from balance.report.blocks import Picture
from balance.report.compose import compose
from balance.report.figures.canvas import render
from balance.report.markdown import markdown
from balance.report.view import View
from balance.results import Results


def inert(cell: object) -> object:
    """A spreadsheet takes text that starts with = + - or @ for a formula, unless an apostrophe comes first."""
    is_formula = (
        isinstance(cell, str) and re.match(r"[=+\-@＝＋－＠\t\r]", cell) and not re.fullmatch(r"-\d+(\.\d+)?", cell)
    )
    return f"'{cell}" if is_formula else cell


def csv_text(table: pd.DataFrame, header: bool = True) -> str:
    safe = table.assign(
        **{str(name): table[name].map(inert) for name in table if not pd.api.types.is_numeric_dtype(table[name])}
    )
    return safe.to_csv(index=False, header=header, float_format="%.10g", lineterminator="\n")


def report_files(results: Results) -> dict[str, bytes]:
    view = View(results)
    blocks = compose(view)
    # The byte order mark is what makes Excel read Chinese.
    files = {
        f"{name}.csv": csv_text(table).encode("utf-8-sig")
        for name, table in results.tables.items()
        if len(table) or name == "comparison"
    }
    for block in blocks:
        if isinstance(block, Picture):
            files |= {f"figures/{block.name}.{extension}": content for extension, content in render(block).items()}
    if snippet := results.about["studies"].get("tune", {}).get("variant"):
        files["tuned.yaml"] = f"{snippet}\n".encode()
    files["report.md"] = markdown(view.title, blocks).encode()
    return files
