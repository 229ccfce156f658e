"""How a game feels, and games to watch."""

from balance.i18n import N_, _
from balance.report.blocks import Block, Cell, Code, Grid, Heading, Paragraph
from balance.report.numbers import amount
from balance.report.replay_page import replay_page
from balance.report.sections.metrics import metric_grid
from balance.report.view import View
from balance.results.rows import ExampleRow, rows_of

_EXAMPLES = {"typical": N_("A typical game"), "shortest": N_("The shortest"), "longest": N_("The longest")}


def feel(view: View) -> list[Block]:
    watched = [name for name, declared in view.info.metrics.items() if declared.watched]
    counts = [view.value(*case, "lead_changes_mean").games for case in view.cases]
    note = _(
        "These come from the events of each scenario's first games: {fewest} to {most} of them, fewer where games are long.",
        fewest=f"{min(counts):,}",
        most=f"{max(counts):,}",
    )
    if min(counts) == max(counts):
        note = _("These come from the events of each scenario's first {games} games.", games=f"{counts[0]:,}")
    notes = (Paragraph(text, quiet=True) for text in (note, *view.caveats()))
    return [Heading(_("How a game feels")), metric_grid(view, watched), *notes]


def _told(row: ExampleRow) -> str:
    length = amount(row.minutes, "minutes")
    if row.ending == "out":
        return _("game {number}, {length}", number=row.game, length=length)
    return _("game {number}, stopped after {length}", number=row.game, length=length)


def _linked(view: View, variant: str, row: ExampleRow) -> Cell:
    for kept in view.results.replays:
        if (kept["variant"], kept["game"]) == (variant, row.game):
            turns = len(kept["recording"]["steps"]) - 1
            part = "" if kept["recording"]["is_whole"] else _("the first {turns} turns", turns=turns)
            return Cell(_told(row), part, link=kept["file"])
    return Cell(_told(row))


def replay_files(view: View) -> dict[str, bytes]:
    files = {}
    for kept in view.results.replays:
        command = view.command("replay", variant=kept["variant"], game=kept["game"], **view.varying(view.lead))
        files[kept["file"]] = replay_page(kept["recording"], f"{command} --html" if view.info.config else "")
    return files


def examples(view: View) -> list[Block]:
    found = {variant: rows_of(view.rows("examples", variant, view.lead), ExampleRow) for variant in view.variants}
    text = _(
        "Any game can be replayed turn by turn. These are at a table of {table}; examples.csv has every table.",
        table=str(view.lead),
    )
    grid = Grid(
        [_("Variant"), *map(_, _EXAMPLES.values())],
        [[view.name(variant), *(_linked(view, variant, row) for row in rows)] for variant, rows in found.items()],
    )
    blocks: list[Block] = [Heading(_("Games to watch")), Paragraph(text), grid]
    if view.info.config:
        table = view.varying(view.lead)
        commands = [
            view.command("replay", variant=variant, game=row.game, **table)
            for variant, rows in found.items()
            for row in rows
        ]
        advice = _(
            "Add --html to a command for a page that steps through the game. A run writes such pages only for its first variants, and not for players who search or learn, since that would be slow."
        )
        blocks += [Code("\n".join(dict.fromkeys(commands))), Paragraph(advice, quiet=True)]
    return blocks
