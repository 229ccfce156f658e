"""Every file of a report, as bytes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from balance.report.blocks import Picture
from balance.report.brief import brief
from balance.report.chapter import Chapter
from balance.report.compose import closing, compose
from balance.report.csv_files import csv_bytes
from balance.report.folder import FORM
from balance.report.html import page
from balance.report.links import links
from balance.report.markdown import markdown
from balance.report.playtest_form import form_rows
from balance.report.plots import render
from balance.report.recommendation import recommend
from balance.report.rule_sheets import all_rulebooks, sheets
from balance.report.sections.in_a_game import replay_files
from balance.report.view import View
from balance.report.workbook import workbook
from balance.results import Results

# Each makes a file in its formats, with a library that is slow to import.
Jobs = Mapping[str, Callable[[], dict[str, bytes]]]
Done = Mapping[str, dict[str, bytes]]
Aside = Callable[[Jobs], Callable[[], Done]]  # begins them elsewhere, and later gives those that are done


def report_files(
    results: Results,
    chapters: Sequence[Chapter],
    aside: Aside = lambda jobs: dict,
    meanwhile: Callable[[], Mapping[str, bytes | Path]] = dict,
) -> dict[str, bytes | Path]:
    """What `aside` gives may go on filling, from the first job on. So the jobs come last here, and backwards.

    `meanwhile` may add replays to the results, and gives more files.
    """
    view = View(results)
    advice = recommend(view, chapters)
    blocks = compose(view, chapters, advice)
    names = list(dict.fromkeys(name for name, *_book in all_rulebooks(view)))
    jobs = {Path(FORM).stem: partial(workbook, form_rows(names))} if names else {}
    jobs |= {f"figures/{block.name}": partial(render, block.chart) for block in blocks if isinstance(block, Picture)}
    collect = aside(jobs)
    more = meanwhile()
    blocks += closing(view, chapters)
    files: dict[str, bytes | Path] = {
        f"{name}.csv": csv_bytes(table) for name, table in results.tables.items() if len(table) or name == "comparison"
    }
    for chapter in chapters:
        files |= chapter.files(view)
    files["brief.html"] = brief(view, chapters, advice)
    files["report.md"] = markdown(view.title, blocks).encode()
    files["rule-sheets.html"] = page(view.title, sheets(view), links(view, "rule-sheets.html"), sheets=True)
    files |= replay_files(view)
    files["report.html"] = page(view.title, [(view.title, blocks)], links(view, "report.html"))
    done = collect()
    made = {name: done.get(name) or jobs[name]() for name in reversed(jobs)}
    files |= {f"{name}.{kind}": content for name in jobs for kind, content in made[name].items()}
    return {**files, **more}
