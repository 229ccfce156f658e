"""How long games take: the variants at one table, against the goal."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from balance.i18n import _, bracketed, listed, sentences
from balance.kit.metrics import CLASS_FINISHES, OVER_WITHIN, WITHIN, family_of
from balance.report.blocks import Chart
from balance.report.chapter import RuleSet
from balance.report.charts.histogram import Axis, Counts, Histogram, Row, counting_axis, minutes_axis
from balance.report.goals import goal_text
from balance.report.numbers import amount, estimate_text
from balance.report.plain_words import so_many_players
from balance.report.view import Seating, View
from balance.results import MINUTE_STEP
from balance.results.played import Played
from balance.results.rows import Estimated

CUT_OFF = ("time_limit", "unfinished")
_ROOM = 1.1  # past the last goal
_FARTHEST_GOAL = 8  # times the games' own reach: a goal beyond that would squeeze them into one bar


class GoalLength(NamedTuple):
    length: float
    is_least: bool  # games should last longer than this
    words: str


def main_histogram(view: View, variants: Sequence[str], found: Sequence[RuleSet] = ()) -> Chart:
    """In minutes, at the lead table. It needs no script, and names no policy."""
    title, players = _("How long a game takes"), view.lead.players
    title = bracketed(title, so_many_players(players)) if players > 1 else title
    return Chart("histogram.html.jinja", replace(length_histogram(view, variants, view.lead, found=found), title=title))


def lengths_of(view: View, variant: str, table: Seating, unit: str = "minutes") -> tuple[Counts, dict[str, int]]:
    """The games that ended by play, and how many were cut off in each way."""
    rows = view.rows("lengths", variant, table)
    units, endings, lengths, games = (rows[name].to_numpy() for name in ("unit", "ending", "length", "games"))
    ended = (units == unit) & (endings == "out")
    cut = {ending: int(games[(units == unit) & (endings == ending)].sum()) for ending in CUT_OFF}
    return Counts(lengths[ended].astype(float), games[ended].astype(float), int(games[units == unit].sum())), cut


def lengths_in(played: Played) -> tuple[Counts, dict[str, int]]:
    steps, cut = np.flatnonzero(played.ended), {ending: getattr(played, ending) for ending in CUT_OFF}
    return Counts(
        (steps * MINUTE_STEP).astype(float), np.array(played.ended, float)[steps], sum(played.ended) + sum(cut.values())
    ), cut


def goals_on_length(view: View, unit: str = "minutes") -> list[GoalLength]:
    found: list[GoalLength] = []
    for goal in view.each_goal.values():
        family, number = (
            (OVER_WITHIN, view.lesson.minutes_left)
            if view.lesson and goal.metric == CLASS_FINISHES
            else family_of(goal.metric)
        )
        if family in WITHIN and unit == "minutes":
            found.append(GoalLength(number or 0, math.isnan(goal.min), goal_text(view, goal)))
        elif family in (f"{unit}_median", f"{unit}_p90"):
            found += [
                GoalLength(bound, is_least, goal_text(view, goal))
                for bound, is_least in ((goal.min, True), (goal.max, False))
                if not math.isnan(bound)
            ]
    return sorted(found)


def with_goals(reach: float, goals: Sequence[GoalLength]) -> float:
    near = [_ROOM * goal.length for goal in goals if not reach or goal.length <= _FARTHEST_GOAL * reach]
    return max([reach, *near])


def goal_marks(axis: Axis, goals: Sequence[GoalLength], unit: str = "minutes") -> list[tuple[float, str]]:
    marks: dict[float, str] = {}
    for goal in goals:
        if axis.start <= goal.length <= axis.end:
            length = amount(goal.length, "minutes" if unit == "minutes" else "count")
            marks[axis.place(goal.length)] = (
                _("Goal: over {length}", length=length) if goal.is_least else _("Goal: {length}", length=length)
            )
    return list(marks.items())


def apart_labels(axis: Axis) -> dict[str, str]:
    return {
        "longer": _("Over {length}", length=f"{axis.end:,.0f}"),
        "time_limit": _("Time limit"),
        "unfinished": _("Unfinished"),
    }


def length_histogram(
    view: View,
    variants: Sequence[str],
    table: Seating,
    unit: str = "minutes",
    more_notes: Sequence[str] = (),
    found: Sequence[RuleSet] = (),
) -> Histogram:
    """Rules that a study `found` have only minutes."""
    lengths = [lengths_of(view, variant, table, unit) for variant in variants]
    lengths += [lengths_in(rules.played[table]) for rules in found]
    names = [*map(view.name, variants), *(rules.heading for rules in found)]
    colours = [view.style(each).colour for each in variants] + [rules.colour(view) for rules in found]
    figures: list[Callable[[str], Estimated | None]] = [
        *(partial(view.find, each, table) for each in variants),
        *(each.played[table].estimates.get for each in found),
    ]
    real = [_playtests(view, variant, table) if unit == "minutes" else [] for variant in variants] + [[]] * len(found)
    played = [game for games in real for game in games]
    goals = goals_on_length(view, unit)
    reach = max([*(counts.reach for counts, _cut in lengths), *(minutes for minutes, _ended in played)])
    shortest = [counts.values[0] for counts, _cut in lengths if len(counts.values)]
    least = (
        min([*shortest, *(minutes for minutes, _ended in played), *(goal.length for goal in goals)]) if shortest else 0
    )
    if unit == "minutes":
        axis = minutes_axis(with_goals(reach, goals) or view.info.horizon, least)
    else:
        axis = counting_axis(least, with_goals(reach, goals))

    rows = []
    for name, colour, (counts, cut), figure, games_timed in zip(names, colours, lengths, figures, real, strict=True):
        shares, longer = axis.shares(counts)
        apart = {"longer": longer} | {ending: games / counts.total for ending, games in cut.items()}
        said = _summary(view, figure, unit)
        if longer:
            said.append(
                _(
                    "of those that end, the longest {value}",
                    value=amount(counts.values[-1], view.unit(f"{unit}_median")),
                )
            )
        marks = [(min(1, axis.place(minutes)), ended) for minutes, ended in games_timed]
        rows.append(Row(name, colour, " · ".join(said), shares, apart, marks))

    labels = {
        kind: label
        for kind, label in apart_labels(axis).items()
        if kind == "unfinished" or any(row.apart[kind] for row in rows)
    }
    named = dict.fromkeys(_("“{name}”", name=goal.words) for goal in goals)
    notes = [
        _("Each bar is a share of all the games."),
        _("Unfinished games were still going after {horizon} min.", horizon=view.info.horizon),
        *([_("Goals for length: {goals}.", goals=listed(named))] if named else []),
    ]
    key = [
        *([f"▼ {_('A real game')}"] if any(ended for _minutes, ended in played) else []),
        *([f"▷ {_('A real game that was stopped')}"] if not all(ended for _minutes, ended in played) else []),
    ]
    title = _("How long a game takes, in minutes") if unit == "minutes" else _("How long a game takes, in turns")
    return Histogram(
        bracketed(title, str(table)),
        axis,
        _("Minutes") if unit == "minutes" else _("Turns, of all players together"),
        rows,
        labels,
        goal_marks(axis, goals, unit),
        [sentences(notes), *(["  ".join(key)] if key else []), *more_notes, *view.caveats(list(variants))],
    )


def _summary(view: View, figure: Callable[[str], Estimated | None], unit: str) -> list[str]:
    row = figure(median := f"{unit}_median")
    said: list[str] = [_("median {value}", value=estimate_text(row, view.unit(median)))] if row else []
    for metric in [*view.goal_metrics, *view.info.headline] if unit == "minutes" else []:
        family, minutes = family_of(metric)
        if family in WITHIN and (row := figure(metric)):
            return [*said, _("{share} end within {minutes} min", share=estimate_text(row, "share"), minutes=minutes)]
    return said


def _playtests(view: View, variant: str, table: Seating) -> list[tuple[float, bool]]:
    if "playtest_games" not in view.results.tables:
        return []
    rows = view.rows("playtest_games", variant, table)
    return list(zip(rows["minutes"].tolist(), rows["finished"].tolist(), strict=True))
