"""The answer, in a few plain sentences."""

import math
from itertools import product

from balance.i18n import N_, _, labelled, listed, sentences
from balance.report.blocks import Block, Bullets, Heading, Paragraph
from balance.report.numbers import amount, estimate_text
from balance.report.sections.goals import clearly_misses
from balance.report.sections.winning import how_it_ends, payoff_metrics, plays_as_one, team_metrics, who_wins
from balance.report.view import Seating, View

SPELLED_OUT = 6  # with more variants than this, those that differ little share one sentence
SMALL_POINTS, SMALL_RATIO = 0.02, 0.1
_GREATEST = N_("“{metric}” goes from {before} under {baseline} to {after} under {variant}, the greatest change here.")
_GREATEST_PASSING = N_(
    "“{metric}” goes from {before} under {baseline} to {after} under {variant}, the greatest change that meets every goal."
)


def answer(view: View) -> list[Block]:
    others = [variant for variant in view.variants if variant != view.baseline]
    alike = [variant for variant in others if len(view.variants) > SPELLED_OUT and _differs_little(view, variant)]
    told = [variant for variant in view.variants if variant not in alike]
    bullets = [labelled(view.quoted(variant), _finding(view, variant)) for variant in told]
    if alike:
        bullets.append(
            _(
                "These differ little from {baseline}, by under 2 points or 10% in every column of the main table: {variants}.",
                baseline=view.quoted(view.baseline),
                variants=listed(map(view.quoted, alike)),
            )
        )
    opening = _(
        "These figures are from {games} games of each variant, at a table of {table}.",
        table=str(view.lead),
        games=f"{view.games:,}",
    )
    closing = [_other_tables(view, [variant for variant in told if variant != view.baseline]), *view.caveats()]
    return [
        Heading(_("The answer")),
        Paragraph(sentences([opening, *_greatest_change(view, others)])),
        Bullets(bullets),
        *(Paragraph(text) for text in closing if text),
    ]


def _greatest_change(view: View, others: list[str]) -> list[str]:
    metric = view.key_metric
    eligible = [variant for variant in others if variant in view.passing]
    known = [variant for variant in eligible if not math.isnan(view.change(variant, view.lead, metric).value)]
    if not known:
        return []
    variant = max(known, key=lambda variant: abs(view.change(variant, view.lead, metric).value))
    if direction(view, variant, view.lead, metric) == 0:
        if eligible != others:
            return []
        return [
            _(
                "No variant clearly differs from {baseline} in “{metric}”.",
                baseline=view.quoted(view.baseline),
                metric=view.label(metric),
            )
        ]
    before, after = (
        estimate_text(view.value(name, view.lead, metric), view.unit(metric)) for name in (view.baseline, variant)
    )
    return [
        _(
            _GREATEST if eligible == others else _GREATEST_PASSING,
            metric=view.label(metric),
            before=before,
            baseline=view.quoted(view.baseline),
            after=after,
            variant=view.quoted(variant),
        )
    ]


def _finding(view: View, variant: str) -> str:
    texts = {
        metric: estimate_text(row, view.unit(metric))
        for metric in view.info.metrics
        if (row := view.find(variant, view.lead, metric))
    }
    told_later = ["table_win_share"] if plays_as_one(view, variant, view.lead) else []
    told_later += [*view.info.endings, *payoff_metrics(view), *([] if view.teams(variant) else team_metrics(view))]
    parts: list[str] = [
        _("“{metric}” is {value}.", metric=view.label(metric), value=texts[metric])
        for metric in view.goal_metrics
        if not metric.startswith("win_share_seat_")
        and f"{{{metric}}}" not in (view.info.answer or "")
        and metric not in told_later
    ]
    if view.info.answer:
        parts.append(_(view.info.answer, **texts))
    elif set(view.goal_metrics) <= {"finished_within_30", "minutes_median"} or not parts:
        parts = [
            _(
                "{finished_within_30} of games finish within 30 minutes, and the median game takes {minutes_median}.",
                **texts,
            )
        ]
    if variant not in view.passing:
        is_clear = clearly_misses(view, variant)
        parts.insert(0, _("It misses a goal.") if is_clear else _("It is not shown to meet every goal."))
    if view.value(variant, view.lead, "unfinished_share").value > 0:
        parts.append(_("After {horizon} min, {unfinished_share} are still going.", horizon=view.info.horizon, **texts))
    if view.value(variant, view.lead, "time_limit_share").value > 0:
        parts.append(_("The time limit stops {time_limit_share} of games.", **texts))
    return sentences([*parts, *how_it_ends(view, variant), *who_wins(view, variant)])


def direction(view: View, variant: str, table: Seating, metric: str) -> int:
    """1 or -1 where the interval of the difference from the baseline leaves out 0."""
    change = view.change(variant, table, metric)
    return 1 if change.low > 0 else -1 if change.high < 0 else 0


def _differs_little(view: View, variant: str) -> bool:
    if view.teams(variant) != view.teams(view.baseline):
        return False
    own = [*view.info.endings, *payoff_metrics(view), *team_metrics(view)[: len(view.teams(variant))]]
    for metric, table in product([*view.info.headline, *view.goal_metrics, *own], view.tables):
        if not view.find(variant, table, metric):  # the payoff of a seat that this table lacks
            continue
        change, base = view.change(variant, table, metric), view.value(view.baseline, table, metric)
        small = SMALL_POINTS if view.unit(metric) == "share" else SMALL_RATIO * abs(base.value)
        if not (abs(change.low) <= small and abs(change.high) <= small):
            return False
    return True


def _other_tables(view: View, variants: list[str]) -> str:
    """Whether what the lead table shows of the key metric holds at the others."""
    metric, unit = view.key_metric, view.unit(view.key_metric)
    clear = [variant for variant in variants if direction(view, variant, view.lead, metric)]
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
    values = [value for table in view.tables if not math.isnan(value := view.value(view.baseline, table, metric).value)]
    spread = _(
        "Over all the tables, “{metric}” under {baseline} runs from {low} to {high}.",
        metric=view.label(metric),
        baseline=view.quoted(view.baseline),
        low=amount(min(values, default=0), unit),
        high=amount(max(values, default=0), unit),
    )
    if exceptions:
        holds = _(
            "The differences from the baseline in “{metric}” point the same way at the other tables, except: {exceptions}.",
            metric=view.label(metric),
            exceptions=listed(exceptions),
        )
    else:
        holds = _(
            "Each clear difference from the baseline in “{metric}” points the same way at every table.",
            metric=view.label(metric),
        )
    return sentences([spread, holds] if len(values) == len(view.tables) else [holds])
