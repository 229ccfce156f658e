"""The winner of the search, as something to recommend."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from balance.i18n import _, retold
from balance.report.chapter import RuleSet
from balance.report.numbers import estimate_text
from balance.report.plain_words import setting_words
from balance.report.rulebooks import marked_rules
from balance.report.view import View
from balance.results.rows import GoalRow, rows_of
from balance.studies.tune.info import CandidateInfo, TuneInfo
from balance.studies.tune.report_best import score


def _settings(view: View, changes: str) -> list[tuple[str, str]]:
    """They are stored as one line of text, in which a value may have commas."""
    names = "|".join(map(re.escape, [*view.info.options, *view.info.house_rules]))
    _before, *parts = re.split(rf"(?:^|, )({names}): ", changes)
    return list(zip(parts[::2], parts[1::2], strict=True))


def _from_its_sheet(view: View, study: TuneInfo) -> tuple[list[str], list[str]]:
    """Its changes, with the new ones first, and where to find them. Older runs have no sheet for the winner."""
    if not (study.rulebooks and view.info.rulebooks):
        return [], []
    (name,), before = study.rulebooks.books, marked_rules(view, view.info.rulebooks, study.start)
    changes = sorted(marked_rules(view, study.rulebooks, name), key=lambda rule: rule in before)
    return changes, [_("Its rule sheet is the one called “{name}”.", name=name)]


def _merit(view: View, study: TuneInfo, winner: CandidateInfo, name: str) -> str:
    if not (objective := study.objective) or math.isnan((row := score(view, objective, winner)).known):
        return ""
    return _(
        "Of {count} rule sets tried, the choice for {aim} “{metric}” is {name}, with {value}.",
        count=study.tried,
        aim=_("the highest") if objective.highest else _("the lowest"),
        metric=view.label(objective.metric),
        name=name,
        value=estimate_text(row, view.unit(objective.metric)),
    )


def offers(view: View, variants: Sequence[RuleSet]) -> list[RuleSet]:
    study, table = view.study("tune", TuneInfo), view.results["tune"]
    if (winner := next((each for each in study.candidates if each.role == "winner"), None)) is None:
        return []
    start, settings = variants[view.variants.index(study.start)], _settings(view, winner.changes)
    if not winner.changes:
        return [replace(start, merit=_merit(view, study, winner, start.name))]
    name = _("the tuned version of {name}", name=start.name)
    changes, where = _from_its_sheet(view, study)
    is_goal = table["min"].notna() | table["max"].notna()
    return [
        RuleSet(
            name=name,
            heading=_("{name}, tuned", name=start.heading),
            variant=study.start,
            goals=rows_of(table[is_goal & (table["candidate"] == winner.candidate)], GoalRow),
            changes=changes or [*(setting_words(view, *each) for each in settings), *start.changes],
            size=start.size + len(settings),
            notes=[*where, *map(retold, winner.notes)],
            is_found=True,
            merit=_merit(view, study, winner, name),
        )
    ]
