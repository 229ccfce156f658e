"""Playing until the intervals are narrow enough. All scenarios stop together, at one of a fixed list of counts."""

import math

import pandas as pd

from balance.config.experiment import Experiment
from balance.config.sections import GAMES
from balance.config.studies import Bound
from balance.games.declare.metrics import family_of
from balance.i18n import _
from balance.studies.comparison import main_scenarios
from balance.studies.lab import Finding, Lab
from balance.studies.study import Study

FIRST_LOOK, USUAL_CAP, CAP = 1000, 10_000_000, "max_games"


class Precision(Study):
    """It looks after 1,000 games, 2,000, 4,000 and so on, and sets the experiment's number of games."""

    name = "precision"
    tables = ("precision",)

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(experiment)
        given, read, error = dict(experiment.config.precision), experiment.reader.read, experiment.document.error
        if "games" in experiment.config.model_fields_set:
            raise error(
                [self.name], _("precision stands in place of games. Remove one, and set the most games as max_games.")
            )
        self.cap = read(GAMES, given.pop(CAP, USUAL_CAP), (self.name, CAP))
        self.widths: dict[str, float] = {}
        for name, width in given.items():
            for metric in experiment.metrics(name, (self.name, name)):
                if experiment.game.all_metrics[family_of(metric)[0]].watched:
                    raise error(
                        [self.name, name],
                        _("This metric comes from the first games only, so more games do not narrow it."),
                    )
                self.widths[metric] = read(Bound(0, 10**9), width, (self.name, name))
        if not self.widths:
            raise error(
                [self.name],
                _("Name a metric with the width that its interval may have, such as finished_within_30: 0.01."),
            )

    def run(self, lab: Lab) -> Finding:
        experiment, games = self.experiment, min(FIRST_LOOK, self.cap)
        while True:
            played = zip(experiment.cases(), lab.estimates(main_scenarios(experiment), self.widths, games), strict=True)
            rows = [
                {"variant": variant.name, **table.columns, "metric": metric, "target": self.widths[metric]}
                | {"width": width if math.isfinite(width := found.high - found.low) else math.nan, "games": games}
                | {
                    "status": "censored"
                    if math.isnan(found.value)
                    else "met"
                    if width <= self.widths[metric]
                    else "too_wide"
                }
                for (variant, table), estimates in played
                for metric, found in estimates.items()
                if metric in experiment.metric_names(table.players)
            ]
            if games == self.cap or all(row["status"] != "too_wide" for row in rows):
                experiment.config.games = games
                return Finding({"precision": pd.DataFrame(rows)})
            games = min(2 * games, self.cap)
