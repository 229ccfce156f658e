"""The study that every run makes: each variant's metrics, and how they differ from the baseline's."""

import pandas as pd

from balance.analysis.sample import columns_of
from balance.analysis.sampler import Finding, Sampler
from balance.config.experiment import Experiment
from balance.play.scenario import Scenario
from balance.stats.estimate import difference

SUMMARY_COLUMNS = ["variant", "players", "policy", "metric", "value", "low", "high", "games"]


def main_scenarios(experiment: Experiment) -> list[Scenario]:
    return [experiment.scenario(variant.options, table) for variant, table in experiment.cases()]


def compare(sampler: Sampler, watched: bool = True) -> Finding:
    """Without `watched` it leaves out the metrics that need events, and so is ready sooner."""
    experiment = sampler.experiment
    cases = [(variant.name, table) for variant, table in experiment.cases()]
    names = experiment.metric_names(watched=watched)
    estimates = dict(zip(cases, sampler.estimates(main_scenarios(experiment), names), strict=True))
    summary, comparison = [], []
    for variant, table in cases:
        for name in experiment.metric_names(table.players, watched):
            where, estimate = {"variant": variant, **table.columns, "metric": name}, estimates[variant, table][name]
            summary.append(where | columns_of(estimate))
            if variant != experiment.baseline:
                change = difference(estimate, estimates[experiment.baseline, table][name])
                comparison.append(where | columns_of(change) | {"baseline": experiment.baseline})
    return Finding(
        {
            "summary": pd.DataFrame(summary, columns=SUMMARY_COLUMNS),
            "comparison": pd.DataFrame(comparison, columns=[*SUMMARY_COLUMNS, "baseline"]),
        }
    )
