"""Playing until the intervals are narrow enough. All scenarios stop together, at one of a fixed list of counts."""

import math

import pandas as pd

from balance.analysis.comparison import main_scenarios
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.config.sections import GAMES
from balance.i18n import N_, _, listed, sentences
from balance.kit.metrics import family_of
from balance.kit.values import Amount
from balance.report.chapter import Chapter
from balance.report.metrics import never_seen
from balance.report.view import View
from balance.stats.estimate import Estimate

FIRST_LOOK, USUAL_CAP, CAP = 1000, 10_000_000, "max_games"
GAMES_IF_NEVER_SEEN = 100_000  # the bound on a mean that was always 0 cannot know how large a rare event is


class Precision(Study):
    """It looks after 1,000 games, 2,000, 4,000 and so on, and sets the experiment's number of games."""

    name = "precision"
    tables = ("precision",)
    place = 90

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(experiment)
        given, read = dict(experiment.config.precision), experiment.document.read
        if "games" in experiment.config.model_fields_set:
            raise self.error(_("precision stands in place of games. Remove one, and set the most games as max_games."))
        self.cap = read(GAMES, given.pop(CAP, USUAL_CAP), (self.name, CAP))
        self.widths: dict[str, float] = {}
        for name, width in given.items():
            for metric in experiment.metrics(name, (self.name, name)):
                if experiment.game.all_metrics[family_of(metric)[0]].watched:
                    problem = _("This metric comes from the first games only, so more games do not narrow it.")
                    raise self.error(problem, name)
                self.widths[metric] = read(Amount(0, 10**9), width, (self.name, name))
        if not self.widths:
            problem = _("Name a metric with the width that its interval may have, such as over_within_30: 0.01.")
            raise self.error(problem)

    def run(self, sampler: Sampler) -> Finding:
        experiment, games = self.experiment, min(FIRST_LOOK, self.cap)
        while True:
            played = zip(
                experiment.cases(), sampler.estimates(main_scenarios(experiment), self.widths, games), strict=True
            )
            estimates = [
                ({"variant": variant.name, **table.columns, "metric": metric}, self.widths[metric], found)
                for (variant, table), by_metric in played
                for metric, found in by_metric.items()
                if metric in experiment.metric_names(table.players)
            ]
            rows = [where | _judged(found, target, games) for where, target, found in estimates]
            waits = games < GAMES_IF_NEVER_SEEN and any(_never_seen(found) for *_where, found in estimates)
            if games == self.cap or not (waits or any(row["status"] == "too_wide" for row in rows)):
                experiment.config.games = games
                return Finding({"precision": pd.DataFrame(rows)})
            games = min(2 * games, self.cap)


def _never_seen(found: Estimate) -> bool:
    return found.value == 0 and found.replicates is not None and not (found.is_share or found.replicates.any())


def _judged(found: Estimate, target: float, games: int) -> dict[str, object]:
    width = found.high - found.low
    status = "censored" if math.isnan(found.value) else "met" if width <= target else "too_wide"
    return {"target": target, "width": width if math.isfinite(width) else math.nan, "games": games, "status": status}


# What the report says.

_AT_THE_CAP = N_("The run stopped at its cap of {games} games, with these intervals still wider than asked: {metrics}.")
_AS_ASKED = N_("The run stopped after {games} games of each scenario, when every interval was as narrow as asked.")


def headline(view: View) -> list[str]:
    table, games = view.results["precision"], f"{view.games:,}"
    wide, censored = (
        listed(map(view.label, table["metric"][table["status"] == status].unique()))
        for status in ("too_wide", "censored")
    )
    said = [_(_AT_THE_CAP if wide else _AS_ASKED, games=games, metrics=wide)]
    if censored:
        said.append(_("Where at most a bound is known, it counts as settled: {metrics}.", metrics=censored))
    return [sentences([*said, *never_seen(view, list(table["metric"].unique()))])]


CHAPTER = Chapter(headline)
