"""The winner of the search, as something to recommend."""

import math
from collections.abc import Sequence
from dataclasses import replace

from balance.i18n import _, bracketed, ngettext, retold, sentences
from balance.report.changes import changes_of, setting
from balance.report.chapter import RuleSet
from balance.report.numbers import estimate_text
from balance.report.view import Seating, View
from balance.results.played import Played
from balance.results.rows import GoalRow, rows_of
from balance.studies.tune.info import CandidateInfo, TuneInfo, WinnerAt
from balance.studies.tune.report_best import against_goals, score, settings_of, with_no_change


def _changes(view: View, variant: str, start: RuleSet, settings: list[tuple[str, str]]) -> list[str]:
    """As a variant's, led by what the search changed."""
    own = changes_of(view, variant)
    new = [text for text in own if text not in start.changes]
    # An older run did not describe the winner, and there are no words for a guess or a return to the box's rule.
    return [*(new or (setting(view, *each) for each in settings)), *(text for text in start.changes if text in own)]


def _merit(view: View, study: TuneInfo, winner: CandidateInfo, name: str) -> str:
    if not (objective := study.objective) or math.isnan((row := score(view, objective, winner)).known):
        return ""
    choice = ngettext(
        "Of {count} rule set tried, the choice for {aim} “{metric}” is {name}, with {value}.",
        "Of {count} rule sets tried, the choice for {aim} “{metric}” is {name}, with {value}.",
        study.tried,
        count=study.tried,
        aim=_("the highest") if objective.highest else _("the lowest"),
        metric=view.label(objective.metric),
        name=name,
        value=estimate_text(row, view.unit(objective.metric)),
    )
    return sentences([choice, *with_no_change(view, study, objective, winner)])


def _with_goals(there: WinnerAt, goals: Sequence[GoalRow]) -> Played:
    own = {row.metric: row for row in goals if (row.players, row.policy) == (there.players, there.policy)}
    return (played := there.played)._replace(estimates={**played.estimates, **own})


def offers(view: View, variants: Sequence[RuleSet]) -> list[RuleSet]:
    study = view.study("tune", TuneInfo)
    if not (winner := study.winner):
        return []
    start, settings = variants[view.variants.index(study.start)], settings_of(view, winner)
    if not winner.changes:
        return [replace(start, merit=_merit(view, study, winner, start.name))]
    name = _("the tuned version of {name}", name=start.name)
    heading = _("{name}, tuned", name=start.heading)
    own_name = ""
    if study.rulebooks:  # as its sheet and the form call it; an older run has neither
        (own_name,) = study.rulebooks.books
        name, heading = _("“{name}”", name=own_name), bracketed(own_name, heading)
    variant = own_name if own_name in view.info.found else study.start
    goals = rows_of(against_goals(view, winner), GoalRow)
    return [
        RuleSet(
            name=name,
            heading=heading,
            variant=variant,
            goals=goals,
            changes=_changes(view, variant, start, settings),
            size=start.size + len(settings),
            notes=[*map(retold, winner.notes)],
            is_found=True,
            played={Seating(each.players, each.policy): _with_goals(each, goals) for each in study.winner_at},
            merit=_merit(view, study, winner, name),
        )
    ]
