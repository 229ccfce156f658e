"""Every file of a report, as bytes."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from balance.report.blocks import Picture
from balance.report.brief import brief
from balance.report.chapter import Chapter
from balance.report.charts.histogram import Histogram
from balance.report.charts.kinds import Panels
from balance.report.compose import compose
from balance.report.csv_files import csv_bytes
from balance.report.folder import FORM
from balance.report.html import page
from balance.report.links import links
from balance.report.markdown import markdown
from balance.report.playtest_form import workbook
from balance.report.recommendation import recommend
from balance.report.rule_sheets import all_rulebooks, sheets
from balance.report.sections.in_a_game import replay_files
from balance.report.view import View
from balance.results import Results

Charts = Mapping[str, Histogram | Panels]  # by the name of the file
Drawn = Mapping[str, dict[str, bytes]]  # by that name, then by the file's extension


def render(chart: Histogram | Panels) -> dict[str, bytes]:
    from balance.report import plots  # only now, since another process may have drawn everything

    return plots.render(chart)


def report_files(
    results: Results, chapters: Sequence[Chapter], draw_aside: Callable[[Charts], Drawn] = lambda charts: {}
) -> dict[str, bytes | Path]:
    """What `draw_aside` gives may go on filling, from the first figure on. So figures come last here, and backwards."""
    view = View(results)
    advice = recommend(view, chapters)
    blocks = compose(view, chapters, advice)
    charts = {block.name: block.chart for block in blocks if isinstance(block, Picture)}
    aside = draw_aside(charts)
    files: dict[str, bytes | Path] = {
        f"{name}.csv": csv_bytes(table) for name, table in results.tables.items() if len(table) or name == "comparison"
    }
    for chapter in chapters:
        files |= chapter.files(view)
    files["brief.html"] = brief(view, chapters, advice)
    files["report.md"] = markdown(view.title, blocks).encode()
    files["rule-sheets.html"] = page(view.title, sheets(view), links(view, "rule-sheets.html"), sheets=True)
    if names := [name for name, *_book in all_rulebooks(view)]:
        files[FORM] = workbook(list(dict.fromkeys(names)))
    files |= replay_files(view)
    files["report.html"] = page(view.title, [(view.title, blocks)], links(view, "report.html"))
    drawn = {name: aside.get(name) or render(charts[name]) for name in reversed(charts)}
    return files | {f"figures/{name}.{kind}": content for name in charts for kind, content in drawn[name].items()}
