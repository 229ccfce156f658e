"""How often each kind of move is made, and chosen over another kind."""

import pandas as pd

from balance.analysis.comparison import main_scenarios
from balance.analysis.sample import metric_rows
from balance.analysis.sampler import Sampler, tracing
from balance.results import SHARE_CHOSEN, TIMES_ACTED
from balance.stats.estimate import within_0_and_1

TABLE = "moves"


def moves_by_kind(sampler: Sampler) -> dict[str, pd.DataFrame]:
    experiment, rows = sampler.experiment, []
    if not experiment.game.move_kinds:
        return {}
    samples = sampler.samples(tracing(main_scenarios(experiment)))
    for (variant, table), sample in zip(experiment.cases(), samples, strict=True):
        for kind in experiment.game.move_kinds:
            found = {
                TIMES_ACTED: sample.noted("moves.made", kind),
                SHARE_CHOSEN: within_0_and_1(sample.noted("moves.preferred", kind, per="moves.offered")),
            }
            rows += metric_rows({"variant": variant.name, **table.columns, "move": kind.name}, found)
    return {TABLE: pd.DataFrame(rows)}
