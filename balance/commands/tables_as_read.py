"""What `balance check` understood of each of the user's tables."""

from collections.abc import Iterator

from balance.config.experiment import Experiment
from balance.errors import quoted
from balance.i18n import _, bracketed, labelled, listed
from balance.kit.sheets import Header, TableFile
from balance.report.blocks import Block, Bullets, Cell, Grid, Heading, Paragraph
from balance.tables.playtests import COLUMNS, Playtest


def tables_as_read(experiment: Experiment) -> Iterator[Block]:
    for layout, sheet in list(experiment.files.sheets.values()):
        name = sheet.name
        yield Heading(_("How {file} is read", file=name.file))
        playtests, idle = experiment.log(name.file, name.columns) if layout.columns is COLUMNS else ([], [])
        for header in sheet.headers:
            found = _("The header is on line {line}. Rows read: {rows}.", line=header.line, rows=header.rows)
            yield Paragraph(labelled(_("Sheet {name}", name=quoted(header.sheet)), found) if header.sheet else found)
            yield Grid([_("Column"), _("Read as")], [row for row in _meanings(header, layout) if row[0] not in idle])
        unread = [labelled(_("Columns not read"), listed(map(quoted, sheet.unread)))] if sheet.unread else []
        if notes := [*unread, *experiment.files.notes[name.file]]:
            yield Bullets(notes)
        if playtests:
            yield _playtests(playtests)


def _meanings(header: Header, layout: TableFile) -> Iterator[list[str]]:
    for name, title in header.titles.items():
        unit = layout.unit(name, title)
        meaning = layout.spelt("minutes" if unit else name)
        yield [
            title,
            bracketed(meaning, _("written in {unit}", unit=_(unit))) if unit and unit != "minutes" else meaning,
        ]


def _playtests(playtests: list[Playtest]) -> Grid:
    return Grid(
        [_("Line"), _("Variant"), _("Players"), _("Minutes"), _("Finished")],
        [
            [
                Cell(str(test.row.line), number=test.row.line),
                test.variant,
                Cell(str(test.players), number=test.players),
                Cell(f"{round(test.minutes, 2):g}", number=test.minutes),
                _("yes") if test.finished else _("no"),
            ]
            for test in playtests
        ],
    )
