"""What the report says of a `tune` that maximises or minimises a metric."""

import math
import re

import pandas as pd

from balance.i18n import _, listed
from balance.report.changes import settings_text
from balance.report.numbers import estimate_text, with_interval
from balance.report.view import Seating, View
from balance.results.rows import GoalRow
from balance.studies.tune.info import CandidateInfo, ObjectiveInfo, TuneInfo


def settings_of(view: View, candidate: CandidateInfo) -> list[tuple[str, str]]:
    """They are stored as one line of text, in which a value may have commas."""
    names = "|".join(map(re.escape, [*view.info.options, *view.info.house_rules]))
    _before, *parts = re.split(rf"(?:^|, )({names}|[\w.]+): (?![^{{]*}})", candidate.changes)
    return list(zip(parts[::2], parts[1::2], strict=True))


def changes_text(view: View, candidate: CandidateInfo) -> str:
    return settings_text(view, settings_of(view, candidate)) or _("no change")


def quoted_changes(view: View, candidate: CandidateInfo) -> str:
    return _("“{name}”", name=changes_text(view, candidate))


def against_goals(view: View, candidate: CandidateInfo) -> pd.DataFrame:
    """Without the rows of a metric that is only maximised or minimised."""
    table = view.results["tune"]
    return table[(table["candidate"] == candidate.candidate) & (table["min"].notna() | table["max"].notna())]


def score(view: View, objective: ObjectiveInfo, candidate: CandidateInfo) -> GoalRow:
    """At its worst table."""
    assert candidate.worst_table
    where = {"players": candidate.worst_table.players, "policy": candidate.worst_table.policy}
    return view.select("tune", GoalRow, candidate=candidate.candidate, metric=objective.metric, **where)[0]


def the_best(view: View, study: TuneInfo, objective: ObjectiveInfo, winner: CandidateInfo) -> list[str]:
    row, unit, metric = score(view, objective, winner), view.unit(objective.metric), view.label(objective.metric)
    if math.isnan(row.value) and not math.isfinite(row.low if objective.highest else row.high):
        return [_("“{metric}” is not known well enough at every table to rank the rule sets tried.", metric=metric)]
    names = {
        "count": study.tried,
        "start": view.quoted(study.start),
        "changes": quoted_changes(view, winner) if winner.changes else _("no change"),
        "metric": metric,
        "aim": _("the highest") if objective.highest else _("the lowest"),
    }
    said: list[str] = [
        _(
            "Of {count} rule sets tried from {start}, the choice for {aim} “{metric}” within the goals is {changes}.",
            **names,
        )
        if "goals" in view.results.tables
        else _("Of {count} rule sets tried from {start}, the choice for {aim} “{metric}” is {changes}.", **names)
    ]
    value, table = with_interval(row, unit), str(Seating(row.players, row.policy))
    said.append(
        _("On fresh games it gives {value} at its worst table, with {table}.", value=value, table=table)
        if len(view.tables) > 1
        else _("On fresh games it gives {value}.", value=value)
    )
    return said + with_no_change(view, study, objective, winner)


def with_no_change(view: View, study: TuneInfo, objective: ObjectiveInfo, winner: CandidateInfo) -> list[str]:
    start = next((each for each in study.candidates if not each.changes), winner)
    if start is winner or study.finalists_only:
        return []
    value = estimate_text(score(view, objective, start), view.unit(objective.metric))
    if start.holds_for == winner.holds_for:
        return [_("With no change it is {value}.", value=value)]
    return [_("With no change it is {value}, but the goals are not shown to be met.", value=value)]


def ties(view: View, study: TuneInfo) -> list[str]:
    tied = [quoted_changes(view, each) for each in study.candidates if each.role == "tied"]
    said = _(
        "It is a tie for the best, settled by the least change. The ties include {changes}.", changes=listed(tied[:3])
    )
    return [said] if tied else []
