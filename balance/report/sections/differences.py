"""What differs between the variants, whatever the goals."""

import math
from functools import lru_cache
from itertools import product

from balance.i18n import _, labelled, listed, sentences
from balance.report.blocks import Block, Bullets, Heading, Paragraph
from balance.report.numbers import amount, estimate_text
from balance.report.plain_words import a_few
from balance.report.sections.assumptions import differences
from balance.report.sections.winning import how_it_ends, main_metrics, payoff_metrics, team_metrics, who_wins
from balance.report.view import Seating, View
from balance.stats.estimate import Estimate, sign_among

SPELLED_OUT = 6  # with more variants than this, those that differ little share one sentence
MOST_TOLD = 20
SMALL_POINTS, SMALL_RATIO = 0.02, 0.1


def direction(view: View, variant: str, table: Seating, metric: str) -> int:
    """1 or -1 where the interval of the difference from the baseline leaves out 0."""
    change = view.change(variant, table, metric)
    return 1 if change.low > 0 else -1 if change.high < 0 else 0


def _figures(view: View) -> list[str]:
    teams = team_metrics(view)[: len(view.teams(view.baseline))]
    main = [*view.goal_metrics, *payoff_metrics(view)[:1], *main_metrics(view), *teams, *view.info.endings]
    return list(dict.fromkeys(main))


@lru_cache(maxsize=1)
def _compared(view: View) -> int:
    """The differences among which a sentence may pick. One that is exactly 0 could not have misled."""
    rows = (view.find(*case, metric, change=True) for metric in _figures(view) for case in view.cases)
    return sum(row is not None and abs(row.value) > 0 for row in rows)


def beyond_chance(view: View, variant: str, table: Seating, metric: str) -> int:
    """Like `direction`, but where nothing differs, only one run in twenty has any at all."""
    if not (row := view.find(variant, table, metric, change=True)):
        return 0
    return sign_among(Estimate(row.value, row.low, row.high, row.games), _compared(view))


def _small(view: View, table: Seating, metric: str) -> float:
    base = view.value(view.baseline, table, metric)
    return SMALL_POINTS if view.unit(metric) == "share" else SMALL_RATIO * abs(base.known)


def size_of_change(view: View, variant: str, metric: str) -> float:
    """At the lead table, and 0 unless it is clear. From 1 up it is not small."""
    if not beyond_chance(view, variant, view.lead, metric):
        return 0
    size = abs(view.change(variant, view.lead, metric).known)
    return size / small if (small := _small(view, view.lead, metric)) > 0 else 1 + size


def telling_metrics(view: View) -> list[str]:
    """The main ones, led by those in which the variants differ. One that is alike and at its limit for all comes last."""

    def rank(metric: str) -> tuple[bool, bool, bool]:
        size = max(size_of_change(view, variant, metric) for variant in view.variants)
        values = [view.value(variant, view.lead, metric).known for variant in view.variants]
        is_dull = view.unit(metric) == "share" and (min(values) > 0.99 or max(values) < 0.01)
        return size < 1, is_dull or all(map(math.isnan, values)), size == 0

    known = (name for name in _figures(view) if all(view.find(each, view.lead, name) for each in view.variants))
    return sorted(known, key=rank)


def most_changed(view: View, metric: str) -> list[str]:
    others = [variant for variant in view.variants if variant != view.baseline]
    return sorted(others, key=lambda variant: -size_of_change(view, variant, metric))


def credited(view: View, metric: str) -> str:
    """Of the variants that move it practically as far as any, the one with the fewest changes."""
    farthest, *others = most_changed(view, metric)
    most, way = size_of_change(view, farthest, metric), direction(view, farthest, view.lead, metric)
    as_far = [
        each
        for each in others
        if size_of_change(view, each, metric) > (1 - SMALL_RATIO) * most
        and direction(view, each, view.lead, metric) == way
    ]
    return min([farthest, *as_far], key=lambda each: len(differences(view, each, view.baseline)))


def clearly_apart(view: View, one: str, other: str, metric: str) -> bool:
    """Only differences from the baseline are stored, so this asks that the two intervals do not meet."""
    first, second = (view.value(each, view.lead, metric) for each in (one, other))
    return first.high < second.low or second.high < first.low


def finding(view: View, variant: str) -> str:
    """How it plays at the lead table."""
    texts = {
        metric: estimate_text(row, view.unit(metric))
        for metric in view.info.metrics
        if (row := view.find(variant, view.lead, metric))
    }
    if view.info.answer:
        parts = [_(view.info.answer, **texts)]
    elif view.value(variant, view.lead, "minutes_p90").value < 30:
        parts = [_("Half the games are over in {minutes_median}, and nine in ten in {minutes_p90}.", **texts)]
    else:
        parts = [
            _(
                "{finished_within_30} of games finish within 30 minutes, and the median game takes {minutes_median}.",
                **texts,
            )
        ]
    if view.value(variant, view.lead, "unfinished_share").value > 0:
        parts.append(_("After {horizon} min, {unfinished_share} are still going.", horizon=view.info.horizon, **texts))
    if view.value(variant, view.lead, "time_limit_share").value > 0:
        parts.append(_("The time limit stops {time_limit_share} of games.", **texts))
    return sentences([*parts, *how_it_ends(view, variant), *who_wins(view, variant)])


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
    opening = _(
        "These figures are from {games} games of each variant, at a table of {table}.",
        table=str(view.lead),
        games=f"{view.games:,}",
    )
    closing = [_other_tables(view, [variant for variant in told if variant != view.baseline]), *view.caveats()]
    return [
        Heading(_("How each variant plays")),
        Paragraph(opening),
        Bullets(bullets),
        *(Paragraph(text) for text in closing if text),
    ]


def _differs_little(view: View, variant: str) -> bool:
    if view.teams(variant) != view.teams(view.baseline):
        return False
    own = [*view.info.endings, *payoff_metrics(view), *team_metrics(view)[: len(view.teams(variant))]]
    for metric, table in product([*view.info.headline, *view.goal_metrics, *own], view.tables):
        if not view.find(variant, table, metric):  # the payoff of a seat that this table lacks
            continue
        change, small = view.change(variant, table, metric), _small(view, table, metric)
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
            exceptions=a_few(exceptions),
        )
    else:
        holds = _(
            "Each clear difference from the baseline in “{metric}” points the same way at every table.",
            metric=view.label(metric),
        )
    return sentences([spread, holds] if len(values) == len(view.tables) else [holds])
