"""Every file of a report, as bytes."""

from collections.abc import Sequence
from pathlib import Path

from balance.report.blocks import Picture
from balance.report.brief import brief
from balance.report.chapter import Chapter
from balance.report.compose import compose
from balance.report.csv_files import csv_bytes
from balance.report.figures.canvas import render
from balance.report.folder import FORM
from balance.report.html import page
from balance.report.markdown import markdown
from balance.report.playtest_form import workbook
from balance.report.recommendation import recommend
from balance.report.rulebooks import all_rulebooks, sheets
from balance.report.sections.feel import replay_files
from balance.report.view import View
from balance.results import Results


def report_files(results: Results, chapters: Sequence[Chapter]) -> dict[str, bytes | Path]:
    view = View(results)
    advice = recommend(view, chapters)
    blocks = compose(view, chapters, advice)
    files: dict[str, bytes | Path] = {
        f"{name}.csv": csv_bytes(table) for name, table in results.tables.items() if len(table) or name == "comparison"
    }
    drawn = {block.name: render(block) for block in blocks if isinstance(block, Picture)}
    files |= {f"figures/{name}.{kind}": content for name, kinds in drawn.items() for kind, content in kinds.items()}
    for chapter in chapters:
        files |= chapter.files(view)
    files["brief.html"] = brief(view, chapters, advice)
    files["report.md"] = markdown(view.title, blocks).encode()
    files["report.html"] = page(
        view.title, [(view.title, blocks)], {name: kinds["png"] for name, kinds in drawn.items()}
    )
    files["rule-sheets.html"] = page(view.title, sheets(view), sheets=True)
    if names := [name for name, *_book in all_rulebooks(view)]:
        files[FORM] = workbook(list(dict.fromkeys(names)))
    return files | replay_files(view)
