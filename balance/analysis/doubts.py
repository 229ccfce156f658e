"""Reasons not to take a verdict at its word: playtests refute it, or it rests on games that were cut off."""

import math
from dataclasses import replace

from balance.analysis.goal import QUANTILES, Goal
from balance.analysis.paces import estimates_over_paces
from balance.analysis.sampler import Sampler
from balance.config.experiment import Seating
from balance.kit.metrics import CLASS_FINISHES, FINISHED_WITHIN, OVER_WITHIN, family_of
from balance.play.scenario import Scenario
from balance.play.tallies import MAX_MINUTES
from balance.results import MET, MISSED

NO_DOUBTS = {"refuted": False, "cut_off": False}
UNCUT_GAMES = 1000
UNCUT_REACH, UNCUT_MINUTES = 4, 180  # games play on for so many horizons, and at least so long


def doubts(sampler: Sampler, goal: Goal, verdict: str, variant: str, scenario: Scenario, games: int) -> dict[str, bool]:
    """The columns that go beside a verdict."""
    return {
        "refuted": verdict in (MET, MISSED) and _is_refuted(sampler, goal, verdict, variant, scenario, games),
        "cut_off": verdict == MET and _rests_on_cut_games(sampler, goal, scenario, games),
    }


def _is_refuted(sampler: Sampler, goal: Goal, verdict: str, variant: str, scenario: Scenario, games: int) -> bool:
    if not (pace := sampler.experiment.unapplied_paces.get((variant, Seating(scenario.seats)))):
        return False
    (found,) = estimates_over_paces(sampler, [scenario], [goal.metric], games, pace)
    return goal.verdict(found[goal.metric]) != verdict


def _rests_on_cut_games(sampler: Sampler, goal: Goal, scenario: Scenario, games: int) -> bool:
    """Whether the figure leaves the goal when it moves as far as it does in the first games, once they are played on."""
    metric, family = goal.metric, family_of(goal.metric)[0]
    allows_for_cuts = family in (*QUANTILES, "turns_median", "time_limit_share", OVER_WITHIN, CLASS_FINISHES)
    if allows_for_cuts or (family == FINISHED_WITHIN and goal.most == math.inf):
        return False
    if not next(sampler.samples([scenario], games)).censored:
        return False
    longer = min(MAX_MINUTES, max(UNCUT_MINUTES, UNCUT_REACH * scenario.horizon))
    uncut = replace(without_time_limit(scenario), horizon=scenario.horizon if metric == "unfinished_share" else longer)
    before, after = (found[metric] for found in sampler.estimates([scenario, uncut], [metric], min(games, UNCUT_GAMES)))
    moved = sampler.estimates([scenario], [metric], games)[0][metric].value + after.value - before.value
    return goal.verdict(after) == MISSED if math.isnan(moved) else not goal.least <= moved <= goal.most


def without_time_limit(scenario: Scenario) -> Scenario:
    return replace(scenario, settings={**scenario.settings, "time_limit": None}) if scenario.time_limit else scenario
