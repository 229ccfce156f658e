"""What the terminal shows: results on standard output, and progress on standard error."""

import time
from collections.abc import Iterable
from pathlib import Path

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.progress import BarColumn, TaskID, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bar
from rich.table import Table
from rich.text import Text

from balance.i18n import _, bracketed, labelled
from balance.progress import Listener
from balance.report.answer.opening import opening
from balance.report.blocks import Block, Bullets, Code, Grid, Heading, Lead, Paragraph, Rule, Rules
from balance.report.metrics import main_tables
from balance.report.recommendation import recommend
from balance.report.sections.answer import other_findings
from balance.report.view import View
from balance.results import Results
from balance.studies import chapters

PIPED_WIDTH = 160
LOG_SECONDS = 10  # between lines of progress, where there is no terminal to draw a bar on


def _console(stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = PIPED_WIDTH
    return console


def show(blocks: Iterable[Block], stacked: bool = False) -> None:
    """A `stacked` table has a paragraph for each row, for text that would not fit in columns."""
    console = _console()
    for block in blocks:
        match block:
            case Heading(text):
                console.print(text, style="bold underline" if stacked else "bold")
            case Lead(text):
                console.print(text, style="bold", soft_wrap=True)
            case Paragraph(text) | Code(text):
                console.print(text, soft_wrap=True)
            case Bullets(items):
                console.print("\n".join(f"- {item}" for item in items), soft_wrap=True)
            case Rules(rules):
                console.print("\n".join(map(_outlined, rules)), soft_wrap=True)
            case Grid():
                console.print(_stacked(block) if stacked else _table(block))


def _outlined(rule: Rule) -> str:
    first = f"{'★' if rule.is_house_rule else '-'} {rule.label}{rule.text}"
    return "\n".join([first, *("  " * (depth + 1) + text for depth, text in rule.outline)])


def _table(grid: Grid) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for at, name in enumerate(grid.header):
        table.add_column(name, justify="right" if grid.is_numeric(at) else "left", overflow="fold")
    for row in grid.cells:
        # A verdict keeps its figure. A figure's interval is left to the report.
        table.add_row(*(bracketed(cell.text, cell.detail) if cell.tone and cell.detail else cell.text for cell in row))
    return table


def _stacked(grid: Grid) -> Group:
    parts: list[RenderableType] = []
    for name, meaning, *more in grid.cells:
        facts = [labelled(title, cell.text) for title, cell in zip(grid.header[2:], more, strict=True)]
        parts += [Text(name.text, "bold"), Padding(Text("\n".join([meaning.text, *facts])), (0, 0, 0, 4), expand=False)]
    return Group(*parts, "")


def show_main_table(results: Results) -> None:
    view = View(results)
    show([Heading(view.title), *main_tables(view), *map(Paragraph, view.caveats())])


def show_findings(results: Results) -> None:
    """As the brief has it, more shortly."""
    view, studies = View(results), chapters(results)
    advice = recommend(view, studies)
    brief, report = (str(Path(results.out or "", name)) for name in ("brief.html", "report.html"))
    show(
        [
            *opening(view, studies, advice, is_short=True),
            *other_findings(view, studies),
            Paragraph(
                _("The answer on one page is in {brief}, and the full report in {report}", brief=brief, report=report)
            ),
        ]
    )


def progress_line(done: int, total: int, speed: float | None) -> str:
    """The speed is not known until two batches are in, and with `search` it may be under a game a second."""
    if not speed:
        return _("{done} of {total} games", done=f"{done:,}", total=f"{total:,}")
    rate = f"{speed:,.0f}" if speed >= 10 else f"{speed:.2g}"
    return _("{done} of {total} games, {speed} a second", done=f"{done:,}", total=f"{total:,}", speed=rate)


class Terminal(Listener):
    def __init__(self, quiet: bool = False) -> None:
        self.quiet, self.console = quiet, _console(stderr=True)
        self.bar = Bar(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TimeRemainingColumn(),
            TextColumn(_("left"), markup=False),
            console=self.console,
            transient=True,
            redirect_stdout=False,
            disable=quiet or not self.console.is_terminal,
        )
        self.task: TaskID = self.bar.add_task("", total=0)
        self.total = self.done = 0
        self.logged = time.monotonic()

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_error: object) -> None:
        self.bar.live.stop()

    def planned(self, games: int) -> None:
        self.total += games
        self.logged = self.logged if self.done else time.monotonic()
        self.bar.update(self.task, total=self.total)
        if games:
            self.bar.start()

    def played(self, games: int) -> None:
        self.done += games
        task = self.bar.tasks[0]
        text = progress_line(self.done, self.total, task.speed)
        self.bar.update(self.task, advance=games, description=text)
        if not self.console.is_terminal and task.speed and time.monotonic() - self.logged > LOG_SECONDS:
            self.logged = time.monotonic()
            self.note(_("{progress}, {seconds} s left", progress=text, seconds=f"{task.time_remaining or 0:.0f}"))

    def note(self, message: str) -> None:
        if not self.quiet:
            self.console.print(message, soft_wrap=True)

    def warn(self, message: str) -> None:
        self.console.print(message, soft_wrap=True)

    def first_results(self, results: Results) -> None:
        self.bar.live.stop()
        show_main_table(results)
