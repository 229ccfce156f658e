"""The rows of tune.csv, and what the report says beside each candidate."""

import math

from balance.about.rulebooks import beyond_box
from balance.about.run import headline
from balance.analysis.distributions import played_of
from balance.analysis.doubts import NO_DOUBTS
from balance.analysis.goal import Goal
from balance.analysis.goals import judged
from balance.analysis.sample import columns_of
from balance.analysis.sampler import Sampler
from balance.config.experiment import Seating
from balance.i18n import Text, _, written
from balance.play.scenario import Scenario
from balance.results.played import as_plain
from balance.results.rows import Columns
from balance.stats.estimate import difference
from balance.studies.tune.candidate import Candidate
from balance.studies.tune.info import CandidateInfo, WinnerAt
from balance.studies.tune.judge import Judge
from balance.studies.tune.objective import Objective


def described(
    judge: Judge, start: str, shown: list[tuple[str, Candidate]]
) -> tuple[list[Columns], list[CandidateInfo]]:
    """`start` names the variant that was changed, and `shown` has each candidate with its role."""
    rows, infos = [], []
    for number, (role, candidate) in enumerate(shown, start=1):
        where: Columns = {
            "candidate": number,
            "role": role,
            "changes": ", ".join(f"{name}: {written(value)}" for name, value in candidate.changes.items()),
            "distance": candidate.distance,
            "seeds": candidate.seeds,
        }
        rows += [where | row for table in candidate.scenarios for row in _rows(judge, start, candidate, table)]
        policies = dict.fromkeys(table.policy for table in candidate.scenarios)
        games = sorted({own for own, _estimates in candidate.figures.values()})
        about = {
            "worst_table": judge.objective.worst_table(candidate).columns if judge.objective else None,
            "holds_for": [policy for policy in policies if candidate.meets(policy)],
            "notes": [note.stored() for note in _notes(judge, role, candidate)],
            "games": games,
            "has_fewer_games": games[0] < max(candidate.games, judge.games),
        }
        infos.append(CandidateInfo.model_validate({**where, **about}))
    return rows, infos


def at_each_table(sampler: Sampler, winner: Candidate) -> list[WinnerAt]:
    """How long its games are, so that the report can show it as it does a variant."""
    named = ["minutes_median", "minutes_p90", *headline(sampler.experiment)]
    metrics = [name for name in named if not sampler.needs_tracing(name)]
    samples = sampler.samples(list(winner.scenarios.values()), winner.games)
    return [
        WinnerAt.model_validate(
            {**table.columns, **as_plain(played_of(sample, {name: sample.estimate(name) for name in metrics}))}
        )
        for table, sample in zip(winner.scenarios, samples, strict=True)
    ]


def _rows(judge: Judge, start: str, candidate: Candidate, table: Seating) -> list[Columns]:
    sampler, objective = judge.sampler, judge.objective
    games, estimates = candidate.figures[table]
    # At another pace, too few games would leave the verdict open, and so seem to refute it.
    games = candidate.games if sampler.experiment.unapplied_paces else games
    rows = list(judged(sampler, judge.goals, start, table, candidate.scenarios[table], (games, estimates)))
    if objective and table in candidate.scores and all(goal.metric != objective.metric for goal in judge.goals):
        no_bounds = Goal(objective.metric, -math.inf, math.inf).columns
        rows.append(table.columns | no_bounds | columns_of(candidate.scores[table]) | {"verdict": "", **NO_DOUBTS})
    return rows


def _notes(judge: Judge, role: str, candidate: Candidate) -> list[Text]:
    game = judge.sampler.experiment.game
    notes = [
        note
        for table, scenario in candidate.scenarios.items()
        for note in (
            *beyond_box(judge.sampler.experiment, scenario, table),
            game.about.caveat(scenario.settings),
            _weakness(judge.sampler, scenario),
        )
    ]
    if judge.objective and role == "winner":
        notes.append(_cut_off(judge.sampler, judge.objective, candidate))
    return [note for note in dict.fromkeys(notes) if note]


def _weakness(sampler: Sampler, scenario: Scenario) -> Text | None:
    trained = sampler.training(scenario) if scenario.learns else None
    if not trained or difference(trained.among_scripts, trained.usual).low > 0:
        return None
    return _(
        "With this change, learned did not turn out clearly stronger than {script}, so its games do not show what a clever player could do.",
        script=trained.against,
    )


def _cut_off(sampler: Sampler, objective: Objective, candidate: Candidate) -> Text | None:
    """A search for the most of something finds the games that never end."""
    scenario = candidate.scenarios[objective.worst_table(candidate)]
    unfinished = next(sampler.samples([scenario], candidate.games)).estimate("unfinished_share").value
    if unfinished < 0.01:
        return None
    return _("At its worst table, {share} of its games are cut off unfinished.", share=f"{unfinished:.0%}")
