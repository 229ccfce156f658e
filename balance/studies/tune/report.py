"""What the report says of `tune`."""

import pandas as pd

from balance.i18n import N_, _, listed, ngettext, policy_name, retold, sentences
from balance.report.blocks import Block, Cell, Code, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.charts.goals import goal_chart
from balance.report.goals import doubts, goal_text, goals_in, verdict_cell
from balance.report.numbers import estimate_cell
from balance.report.skipped import skipped
from balance.report.view import View
from balance.results import MET, MISSED, worst
from balance.studies.tune.info import CandidateInfo, TuneInfo
from balance.studies.tune.offer import offers
from balance.studies.tune.report_best import against_goals, changes_text, quoted_changes, score, the_best, ties

_ROLES = {
    "winner": N_("the smallest fix"),
    "failed": N_("failed on fresh games"),
    "failed_for_learned": N_("tried with learned, and not confirmed"),
    "for_some_policies": N_("for some policies only"),
    "nearest": N_("the nearest"),
    "runner_up": N_("runner-up"),
    "tied": N_("tied with the winner"),
    "start": N_("for comparison"),
}
_SENTENCES = {
    "failed": N_("{changes} passed in the search, but failed on fresh games."),
    "for_some_policies": N_("{changes} meets them only for these players: {policies}."),
    "nearest": N_("The nearest of them is {changes}, which is not shown to meet them."),
    "failed_for_learned": N_("{changes} passes with the scripts, but with learned it is not shown to meet {goals}."),
}
_IF_IT_MISSES = {
    "nearest": N_("The nearest of them is {changes}, which still misses."),
    "failed_for_learned": N_("{changes} passes with the scripts, but with learned it misses {goals}."),
}
_NONE = N_("None of the {count} rule sets tried from {start} is confirmed to meet every goal at every table.")
_EQUALS = N_("With as few changes, these also passed the search: {changes}.")
_UNTRIED = N_("With as few changes, these passed with the scripts, but were not tried with learned: {changes}.")


def _result(study: TuneInfo, candidate: CandidateInfo, rows: pd.DataFrame) -> str:
    if candidate.role == "winner" and study.objective:
        return _("the choice")
    if candidate.role == "runner_up":  # in tune.csv, any other that is shown
        if (verdict := worst(rows["verdict"])) != MET:
            return _("misses the goals") if verdict == MISSED else _("not shown to meet the goals")
        if not set(study.finalists_only) <= set(candidate.holds_for):
            return _("not tried with learned")
    return _(_ROLES[candidate.role])


def _of_the_winner(view: View, study: TuneInfo, winner: CandidateInfo) -> list[str]:
    start, changes = view.quoted(study.start), changes_text(view, winner)
    if study.objective:
        said = the_best(view, study, study.objective, winner)
    else:
        said = [
            _("The smallest change to {start} that meets every goal is “{changes}”.", start=start, changes=changes)
            if winner.changes
            else _("{start} meets every goal with no change.", start=start),
            _("It was confirmed on fresh games, for these players: {policies}.", policies=listed(winner.holds_for)),
        ]
    said += doubts(against_goals(view, winner), quoted_changes(view, winner))
    said += [*map(retold, winner.notes), *ties(view, study)]
    searched = [policy for policy in winner.holds_for if policy not in study.finalists_only]
    equals = [each for each in study.candidates if each.role == "runner_up" and each.holds_for == searched]
    if equals and not study.objective:
        others = listed(quoted_changes(view, each) for each in equals)
        said.append(_(_UNTRIED if study.finalists_only else _EQUALS, changes=others))
    return said


def _of_another(view: View, candidate: CandidateInfo) -> list[str]:
    rows = against_goals(view, candidate)
    unmet, missed = rows[rows["verdict"] != MET], rows[rows["verdict"] == MISSED]
    sentence = _SENTENCES[candidate.role]
    if len(missed):
        sentence, unmet = _IF_IT_MISSES.get(candidate.role, sentence), missed
    goals = listed(_("“{name}”", name=goal_text(view, goal)) for goal in goals_in(unmet))
    said = _(sentence, changes=quoted_changes(view, candidate), policies=listed(candidate.holds_for), goals=goals)
    return [said] if candidate.role == "failed_for_learned" else [said, *map(retold, candidate.notes)]


def headline(view: View) -> list[str]:
    study = view.study("tune", TuneInfo)
    winner, candidates = study.winner, study.candidates
    said = (
        _of_the_winner(view, study, winner) if winner else [_(_NONE, count=study.tried, start=view.quoted(study.start))]
    )
    said += [text for each in candidates if each.role in _SENTENCES for text in _of_another(view, each)]
    if winner is None and study.skipped:
        said.append(_("Some changes were not tried, because they are not valid at every table."))
    helped = {policy for candidate in candidates for policy in candidate.holds_for}
    tried = dict.fromkeys(table.policy for table in view.tables if table.policy not in study.finalists_only)
    if helped and (left := [policy for policy in tried if policy not in helped]):
        said.append(_("Nothing tried meets them for these players: {policies}.", policies=listed(left)))
    if study.finalists_only and winner is None:
        said.append(_("Only a change that passes with the scripts is tried with learned."))
    return [sentences(said)]


def _method(study: TuneInfo) -> str:
    if study.objective:
        return ngettext(
            "{count} rule set was tried, and ranked at its worst table, leaving out any that is not shown to meet a goal. Of those that cannot be told from the best, the least change wins. Its figures come from fresh seeds, since a search flatters what it picks; those of tied and lesser rule sets come from the search.",
            "{count} rule sets were tried, and ranked at their worst table, leaving out any that is not shown to meet a goal. Of those that cannot be told from the best, the least change wins. Its figures come from fresh seeds, since a search flatters what it picks; those of tied and lesser rule sets come from the search.",
            study.tried,
            count=study.tried,
        )
    return ngettext(
        "{count} rule set was tried, by increasing number of changes. Among equals, the least change within the listed ranges wins, and then the most room to spare. Those that the search picked were played again on fresh seeds; the others have their figures from the search.",
        "{count} rule sets were tried, by increasing number of changes. Among equals, the least change within the listed ranges wins, and then the most room to spare. Those that the search picked were played again on fresh seeds; the others have their figures from the search.",
        study.tried,
        count=study.tried,
    )


def _fewer_games(study: TuneInfo) -> list[str]:
    said = _(
        "Those that could not win were given fewer games. Their intervals are wider, and they may suit more players than is shown."
    )
    return [said] if any(each.has_fewer_games for each in study.candidates) else []


def _games_cell(candidate: CandidateInfo) -> Cell:
    fewest, most = (f"{games:,}" for games in (candidate.games[0], candidate.games[-1]))
    return Cell(most if fewest == most else _("{low} to {high}", low=fewest, high=most), number=candidate.games[0])


def _left_out(study: TuneInfo) -> list[str]:
    if (shown := len(study.candidates)) >= study.tried:
        return []
    return [_("Only {shown} are listed: the best, and any that is there for comparison.", shown=shown)]


def _to_paste(snippet: str) -> list[Block]:
    *shared, variants, _winner = snippet.split("\n")
    said = [
        _(
            "To use it, copy only the last line below into your config, under {key}, lined up with the other variants. If the config has no such key, add it, and list there every variant that you want.",
            key=_("“{name}”", name=variants.removesuffix(":")),
        ),
        *([_("Your config already has what the first line says.")] if shared else []),
        _("These lines are also in tuned.yaml."),
    ]
    return [Paragraph(sentences(said)), Code(snippet)]


def section(view: View) -> list[Block]:
    study = view.study("tune", TuneInfo)
    groups = [(candidate, against_goals(view, candidate)) for candidate in study.candidates]
    goals, objectives = goals_in(groups[0][1]), [study.objective] if study.objective else []
    fewer = _fewer_games(study)
    rows: list[list[Cell | str]] = [
        [
            changes_text(view, candidate),
            _result(study, candidate, own),
            *(estimate_cell(score(view, each, candidate), view.unit(each.metric)) for each in objectives),
            *(verdict_cell(view, own[own["metric"] == goal.metric]) for goal in goals),
            *([listed(map(policy_name, candidate.holds_for)) or "—"] if goals else []),
            *([_games_cell(candidate)] if fewer else []),
            sentences(map(retold, candidate.notes)) or "—",
        ]
        for candidate, own in groups
    ]
    header = [
        _("Change"),
        _("Result"),
        *(_("{metric}, at the worst table", metric=view.label(each.metric)) for each in objectives),
        *(goal_text(view, goal) for goal in goals),
        *([_("Holds for")] if goals else []),
        *([_("Games at a table")] if fewer else []),
        _("Notes"),
    ]
    title = _("The candidates against each goal")
    named = [(changes_text(view, candidate), own) for candidate, own in groups]
    return [
        Heading(_("The best rules tried") if study.objective else _("The smallest fix")),
        Paragraph(headline(view)[0]),
        *(_to_paste(study.variant) if study.variant else []),
        Grid(header, rows),
        Paragraph(sentences([_method(study), *fewer, *_left_out(study)]), quiet=True),
        *([Picture("tune", goal_chart(view, title, named))] if goals else []),
        *skipped(view, study.skipped),
    ]


def _files(view: View) -> dict[str, bytes]:
    snippet = view.study("tune", TuneInfo).variant
    return {"tuned.yaml": f"{snippet}\n".encode()} if snippet else {}


CHAPTER = Chapter(headline, section, files=_files, offers=offers)
