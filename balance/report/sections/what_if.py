"""What if: the games already played, under another mix of the rules, pace or lesson. what-if.js does the sums."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from balance.i18n import _, bracketed, sentences
from balance.kit.metrics import CLASS_FINISHES
from balance.report.blocks import Block, Chart, Heading, Paragraph
from balance.report.chapter import Chapter, Mixes, RuleSet
from balance.report.charts.histogram import TOPS, Axis, Histogram, minutes_axis
from balance.report.charts.lengths import (
    apart_labels,
    goal_marks,
    goals_on_length,
    length_histogram,
    lengths_of,
    with_goals,
)
from balance.report.charts.limits import MOST_CHOICES, drawn_tables, drawn_variants, left_out
from balance.report.charts.style import GREY
from balance.report.goals import VERDICTS, goal_text, marked
from balance.report.pace import at_refuted_pace, pace_fits
from balance.report.recommendation import Recommendation
from balance.report.view import CAVEAT_MARK, Seating, View
from balance.results import BEST_FIRST, MET, MINUTE_STEP
from balance.results.lesson import Lesson
from balance.results.played import Played, packed
from balance.results.rows import Estimated, GoalRow

# At each of these, a quarter of an hour is a whole number of the run's own MINUTE_STEPs.
PACES = (0.5, 0.6, 0.75, 0.8, 1, 1.2, 1.25, 1.5, 2, 2.5, 3, 4)
MOST_BYTES = 1_200_000  # of mixes, over all the tables
USUAL_LESSON = Lesson(tables=1, minutes=40, set_up=0)  # where the config has no class


@dataclass(frozen=True)
class WhatIf:
    histogram: Histogram  # one row, which the script redraws
    data: dict[str, object]
    words: dict[str, str]
    notes: Sequence[str]


def section(view: View, chapters: Sequence[Chapter], advice: Recommendation) -> list[Block]:
    mixes = next(filter(None, (chapter.mixes(view) for chapter in chapters)), None)
    tables = drawn_tables(view, most=MOST_CHOICES)
    offered = [rules for rules in advice.in_order if not rules.is_found or rules.played.keys() >= set(tables)]
    mixed = _that_fit(view, mixes, tables)
    first = mixes.end if mixes else next((each.variant for each in offered if _passes(each)), view.baseline)
    is_found_best = advice.best.is_found and advice.best in offered and not mixes
    axes = {table: _axes(view, table) for table in tables}
    distinct = list(dict.fromkeys(axis for own in axes.values() for axis in own))
    lesson = view.lesson or USUAL_LESSON
    data: dict[str, object] = {
        "lesson": {"tables": lesson.tables, "minutes": lesson.minutes, "setUp": lesson.set_up},
        "horizon": view.info.horizon,
        "step": MINUTE_STEP,
        "paces": PACES,
        "tops": TOPS,
        "verdicts": {name: _(VERDICTS[name]) for name in BEST_FIRST},
        "bestFirst": BEST_FIRST,
        "variants": [rules.heading for rules in offered],
        "colours": [*(rules.colour(view) for rules in offered), GREY],
        "variant": offered.index(advice.best) if is_found_best else view.variants.index(first),
        "table": tables.index(view.lead),
        "parts": mixes.labels if mixes else [],
        "ends": [view.variants.index(name) for name in (mixes.start, mixes.end)] if mixes else [],
        "axes": [_axis_data(view, axis) for axis in distinct],
        "tables": [
            {
                "name": str(table),
                "axes": [distinct.index(axis) for axis in axes[table]],
                "figures": _figures(view, table),
                "classes": _classes(lesson, table, tables),
                "limits": [
                    limit if math.isfinite(limit := view.time_limit(rules.variant, table.players)) else None
                    for rules in offered
                ],
                "doubts": [_doubts(rules.goals, table) for rules in offered],
                "variants": packed(rules.played.get(table) or _played(view, rules.variant, table) for rules in offered),
                "mixes": mixes.tables[table] if mixes and table in mixed else None,
            }
            for table in tables
        ],
    }
    histogram = length_histogram(view, [first], view.lead)
    apart = apart_labels(histogram.axis)
    content = WhatIf(replace(histogram, apart=apart, notes=()), data, _words(view, mixes), _notes(view, len(tables)))
    elsewhere = Paragraph(_("In report.html, the histogram and the goals can be redrawn at another pace."))
    return [Heading(_("What if?")), Chart("what-if.html.jinja", content, [elsewhere])]


def _that_fit(view: View, mixes: Mixes | None, tables: Sequence[Seating]) -> list[Seating]:
    if not mixes:
        return []
    lead_first = sorted(tables, key=lambda table: table != view.lead)
    sizes = np.cumsum([len(str(mixes.tables[table])) for table in lead_first])
    return lead_first[: max(1, int((sizes <= MOST_BYTES).sum()))]


def _axes(view: View, table: Seating) -> list[Axis]:
    """For each pace. It is the same while the games fit on it, so that they are seen to move."""
    reach = max(lengths_of(view, variant, table)[0].reach for variant in drawn_variants(view))
    goals, horizon = goals_on_length(view), view.info.horizon
    return [minutes_axis(with_goals(max(reach, min(reach * pace, horizon)), goals) or horizon) for pace in PACES]


def _axis_data(view: View, axis: Axis) -> dict[str, object]:
    goals = goal_marks(axis, goals_on_length(view))
    return {"bars": axis.bars, "width": axis.width, "ticks": axis.ticks, "goals": goals, "apart": apart_labels(axis)}


def _passes(rules: RuleSet) -> bool:
    return not rules.is_found and all(row.verdict == MET and not row.refuted for row in rules.goals)


def _classes(lesson: Lesson, table: Seating, tables: Sequence[Seating]) -> list[list[tuple[int, int]]]:
    """Each mix of tables that a class of such players may have, as places in `tables` with their counts."""
    places = {each.players: at for at, each in enumerate(tables) if each.policy == table.policy}
    mixes = lesson.mixes([table.players] if lesson is USUAL_LESSON else list(places))
    return [[(places[size], count) for size, count in mix.items()] for mix in mixes if mix.keys() <= places.keys()]


def _doubts(goals: Sequence[GoalRow], table: Seating) -> dict[str, dict[str, str]]:
    """For each goal, the verdict that is in doubt, with its words."""
    return {
        row.metric: {row.verdict: marked([row]).text}
        for row in goals
        if (row.players, row.policy) == table and (row.refuted or row.cut_off)
    }


def _plain_metrics(view: View, table: Seating) -> list[str]:
    """What stands in for the goals where there are none."""
    named = dict.fromkeys(["minutes_median", "minutes_p90", *view.info.headline])
    return [metric for metric in named if view.find(view.baseline, table, metric)]


def _figures(view: View, table: Seating) -> list[dict[str, object]]:
    goals = {row.metric: row for row in view.goals if (row.players, row.policy) == table}.values()
    lines = [
        (goal.metric, goal_text(view, goal), [None if math.isnan(end) else end for end in (goal.min, goal.max)])
        for goal in goals
    ]
    plain = [(metric, view.label(metric), None) for metric in _plain_metrics(view, table)]
    figures: list[dict[str, object]] = [
        {"metric": metric, "label": label, "unit": view.unit(metric), "goal": bounds}
        for metric, label, bounds in lines or plain
    ]
    if all(figure["metric"] != CLASS_FINISHES for figure in figures):
        label = view.label(CLASS_FINISHES) if view.lesson else _("One table is over in time")
        figures.append({"metric": CLASS_FINISHES, "label": label, "unit": "share", "goal": None})
    return figures


def _played(view: View, variant: str, table: Seating) -> Played:
    counts, cut = lengths_of(view, variant, table)
    ended = np.bincount(np.rint(counts.values / MINUTE_STEP).astype(int), counts.games).astype(int)
    estimates: dict[str, Estimated] = {name: view.value(variant, table, name) for name in _plain_metrics(view, table)}
    estimates |= {row.metric: row for row in view.goals_of(variant) if (row.players, row.policy) == table}
    about = view.info.variants[variant]
    feels = about.feels_the_pace
    if feels is None:  # an older run does not say whether a house rule reads the clock
        feels = bool(about.options.get("time_limit") or about.house_rules)
    return Played(ended.tolist(), cut["time_limit"], cut["unfinished"], feels, estimates)


def _notes(view: View, tables: int) -> list[str]:
    said = [
        _("Nothing is played again: the pace stretches the games of this run."),
        _("They are kept to the quarter minute, so a figure in a real run may differ slightly."),
        _("The pace here multiplies the config's own, so × 1 is this run as reported."),
        _("The verdicts are for this table alone."),
        *([_("The figure for the class is for all its tables, with such players.")] if view.lesson else []),
    ]
    if any(fit.applied for fit in pace_fits(view)):
        said.append(
            _("A pace of × 1 is the one fitted to the playtests. Intervals here may leave out its uncertainty.")
        )
    elif not all(fit.agrees for fit in pace_fits(view)):
        said.append(_("The playtests refute a pace of × 1."))
    return [sentences(said), *left_out(view, "summary.csv", tables=tables), *view.caveats(list(view.described))]


def _words(view: View, mixes: Mixes | None) -> dict[str, str]:
    """The script fills in what is left in braces."""
    low, high, number = "{low}", "{high}", "{number}"
    return {
        "table": _("Table"),
        "rules": _("Variant"),
        "mix": _("A mix of the changes")
        + (f" {CAVEAT_MARK}" if mixes and view.caveats([mixes.start, mixes.end]) else ""),
        "lesson": _("Minutes in the lesson"),
        "setUp": _("Of those, for set-up"),
        "noTime": _("The set-up leaves no time to play."),
        "refuted": sentences(at_refuted_pace(view)),
        "changes": _("Changes from {start} to {end}", start=view.quoted(mixes.start), end=view.quoted(mixes.end))
        if mixes
        else "",
        "pace": _("Every turn takes"),
        "title": bracketed(_("How long a game takes, at × {number}", number=number), "{table}"),
        "noScript": _("This part needs JavaScript, in a browser from 2023 or later."),
        "allGoals": _("All goals"),
        "median": _("median {value}", value=number),
        "minutes": _("{number} min", number=number),
        "range": _("{low} to {high}", low=low, high=high),
        "between": _("between {low} and {high}", low=low, high=high),
        "more": _("more than {low}", low=low),
        "less": _("less than {high}", high=high),
        "unknown": _("not known"),
        "nearlyNone": _("under 0.1%"),
        "nearlyAll": _("over 99.9%"),
        "about": _("about {number}", number=number),
        "untraced": _("not measured for a mix"),
        "horizon": _("Unfinished games were still going after {horizon} min.", horizon=view.info.horizon),
        "faster": _(
            "At this pace the unfinished games were followed for only {number} min. Some might end later, so their bar is an upper bound.",
            number=number,
        ),
        "asCut": _(
            "* Some games are cut off. This figure counts them as they stood at × 1, and may differ if they are cut off elsewhere."
        ),
        "ofFirst": _(
            "All {all} games of this mix were played for up to {number} min, and only the first {first} for longer. The histogram stands on those, and a figure with a ‡ needs them.",
            first="{first}",
            all="{all}",
            number=number,
        ),
        "clocked": _(
            "The pace is held at × 1: a time limit or a house rule may read the clock, so another pace needs another run."
        ),
        "noMixes": _("To keep the page small, the mixes at this table are left out."),
    }
