"""Whether each variant keeps within the goals."""

import pandas as pd

from balance.analysis.comparison import main_scenarios
from balance.analysis.goals import goals_of, judged, with_doubts
from balance.analysis.paces import estimates_over_paces
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.config.studies import GoalSpec
from balance.studies.goals.info import GoalsInfo
from balance.studies.goals.out_of_reach import out_of_reach


class Goals(Study):
    name = "goals"
    tables = ("goals",)
    place = 80

    def __init__(self, experiment: Experiment, spec: dict[str, GoalSpec]) -> None:
        super().__init__(experiment)
        self.goals = goals_of(experiment)
        self.out_of_reach = list(out_of_reach(experiment, self.goals))
        experiment.warnings.extend(self.out_of_reach)

    def run(self, sampler: Sampler) -> Finding:
        scenarios = main_scenarios(self.experiment)
        estimates = estimates_over_paces(sampler, scenarios, [goal.metric for goal in self.goals])
        rows = [
            {"variant": variant.name} | row
            for (variant, table), scenario, found in zip(self.experiment.cases(), scenarios, estimates, strict=True)
            for row in with_doubts(
                sampler, self.goals, judged(self.goals, table, found), variant.name, scenario, sampler.games
            )
        ]
        return Finding(
            {"goals": pd.DataFrame(rows)}, GoalsInfo(out_of_reach=[text.stored() for text in self.out_of_reach])
        )
