"""Every file of a report, as bytes."""

from collections.abc import Mapping, Sequence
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
from balance.report.sections.in_a_game import replay_files
from balance.report.view import View
from balance.results import Results


def pictures(results: Results, chapters: Sequence[Chapter]) -> list[Picture]:
    view = View(results)
    return [block for block in compose(view, chapters, recommend(view, chapters)) if isinstance(block, Picture)]


def report_files(
    results: Results, chapters: Sequence[Chapter], drawn_aside: Mapping[str, dict[str, bytes]] | None = None
) -> dict[str, bytes | Path]:
    """`drawn_aside` may be filling meanwhile, from the first figure on. So figures come last here, and backwards."""
    view = View(results)
    advice = recommend(view, chapters)
    blocks = compose(view, chapters, advice)
    files: dict[str, bytes | Path] = {
        f"{name}.csv": csv_bytes(table) for name, table in results.tables.items() if len(table) or name == "comparison"
    }
    for chapter in chapters:
        files |= chapter.files(view)
    files["brief.html"] = brief(view, chapters, advice)
    files["report.md"] = markdown(view.title, blocks).encode()
    files["rule-sheets.html"] = page(view.title, sheets(view), sheets=True)
    if names := [name for name, *_book in all_rulebooks(view)]:
        files[FORM] = workbook(list(dict.fromkeys(names)))
    files |= replay_files(view)
    figures = {block.name: block for block in blocks if isinstance(block, Picture)}
    drawn = {name: (drawn_aside or {}).get(name) or render(figures[name]) for name in reversed(figures)}
    files |= {f"figures/{name}.{kind}": content for name in figures for kind, content in drawn[name].items()}
    files["report.html"] = page(
        view.title, [(view.title, blocks)], {name: kinds["png"] for name, kinds in drawn.items()}
    )
    return files
