"""How each variant plays, and what it changes."""

from itertools import product

from balance.i18n import _, labelled, listed, ngettext, retold, sentences
from balance.report.blocks import Block, Bullets, Grid, Heading, Paragraph
from balance.report.changes import change_of, setting
from balance.report.differences import (
    beyond_chance,
    differences,
    direction,
    finding,
    small_change,
    telling_metrics,
)
from balance.report.numbers import estimate_text
from balance.report.plain_words import a_few
from balance.report.view import View
from balance.report.winning import payoff_metrics, team_metrics

SPELLED_OUT = 6  # with more variants than this, those that differ little share one sentence
MOST_TOLD = 20


def section(view: View) -> list[Block]:
    others = [variant for variant in view.variants if variant != view.baseline]
    alike = [variant for variant in others if len(view.variants) > SPELLED_OUT and _differs_little(view, variant)]
    told = [variant for variant in view.variants if variant not in alike]
    bullets = [labelled(view.quoted(variant), finding(view, variant)) for variant in told[:MOST_TOLD]]
    if rest := told[MOST_TOLD:]:
        bullets.append(_("summary.csv has the others: {variants}.", variants=a_few(map(view.quoted, rest))))
    if alike:
        bullets.append(
            _(
                "These differ little from {baseline}, by under 2 points or 10% in every column of the main table: {variants}.",
                baseline=view.quoted(view.baseline),
                variants=listed(map(view.quoted, alike)),
            )
        )
    opening = ngettext(
        "These figures are from {games} game of each variant, at a table of {table}.",
        "These figures are from {games} games of each variant, at a table of {table}.",
        view.games,
        table=str(view.lead),
        games=f"{view.games:,}",
    )
    closing = [_other_tables(view, [variant for variant in told if variant != view.baseline]), *view.caveats()]
    return [
        Heading(_("How each variant plays")),
        Paragraph(opening),
        Bullets(bullets),
        *(Paragraph(text) for text in closing if text),
        *_what_each_changes(view),
    ]


def _differs_little(view: View, variant: str) -> bool:
    if view.teams(variant) != view.teams(view.baseline):
        return False
    own = [*view.info.endings, *payoff_metrics(view), *team_metrics(view)[: len(view.teams(variant))]]
    for metric, table in product([*view.info.headline, *view.goal_metrics, *own], view.tables):
        if not view.find(variant, table, metric):  # the payoff of a seat that this table lacks
            continue
        change, small = view.change(variant, table, metric), small_change(view, table, metric)
        if not (abs(change.low) <= small and abs(change.high) <= small):
            return False
    return True


def _other_tables(view: View, variants: list[str]) -> str:
    """Whether what the lead table shows of the key metric holds at the others."""
    unit = view.unit(metric := telling_metrics(view)[0])
    clear = [variant for variant in variants if beyond_chance(view, variant, view.lead, metric)]
    if len(view.tables) == 1 or not clear:
        return ""
    exceptions = [
        _(
            "{variant} with {table} ({change})",
            variant=view.quoted(variant),
            table=str(table),
            change=estimate_text(view.change(variant, table, metric), unit, True),
        )
        for variant in clear
        for table in view.tables
        if direction(view, variant, table, metric) != direction(view, variant, view.lead, metric)
    ]
    if not exceptions:
        return _(
            "Each clear difference from the baseline in “{metric}” points the same way at every table.",
            metric=view.label(metric),
        )
    return _(
        "The differences from the baseline in “{metric}” point the same way at the other tables, except: {exceptions}.",
        metric=view.label(metric),
        exceptions=a_few(exceptions),
    )


def _under_every_variant(view: View) -> list[Block]:
    said = sentences(setting(view, *each) for each in view.info.every_variant.items())
    return [Paragraph(labelled(_("Under every variant that does not set its own"), said))] if said else []


def _from_the_baseline(view: View) -> list[Block]:
    """Each change is said once, however many variants make it."""
    makers: dict[str, list[str]] = {}
    for variant in (each for each in view.variants if each != view.baseline):
        changes = [change_of(view, variant, option) for option in differences(view, variant, view.baseline)]
        for change in changes or [_("nothing")]:
            makers.setdefault(change, []).append(view.name(variant))
    header = [_("Variant"), _("How it differs from {baseline}", baseline=view.quoted(view.baseline))]
    return [Grid(header, [[listed(names), change] for change, names in makers.items()], fits=True)] if makers else []


def _what_each_changes(view: View) -> list[Block]:
    notes = [
        labelled(view.quoted(variant), retold(note))
        for variant in view.variants
        for note in view.info.variants[variant].beyond_box
    ]
    notes += map(retold, view.info.warnings)
    sheets = Paragraph(_("rule-sheets.html has a page for each variant, to print for the table."), quiet=True)
    return [
        Heading(_("The variants"), 3),
        *_from_the_baseline(view),
        *_under_every_variant(view),
        *([Bullets(notes)] if notes else []),
        sheets,
    ]
