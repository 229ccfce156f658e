"""How strong `learned` turned out under each variant."""

from itertools import product

import pandas as pd

from balance.analysis.one_seat import Comparison
from balance.analysis.sample import columns_of
from balance.analysis.sampler import Sampler
from balance.analysis.training import invasion, trained_to_beat, training_ground
from balance.config.experiment import Seating
from balance.kit.game import LEARNED
from balance.play.scenario import Seat
from balance.players.learning.network import ITSELF
from balance.results import AMONG_SCRIPTS, SCRIPT_AMONG_LEARNED, SCRIPTS_ALONE
from balance.stats.estimate import difference

TABLE = "learned"


def strength(sampler: Sampler) -> dict[str, pd.DataFrame]:
    experiment, rows = sampler.experiment, []
    sizes = dict.fromkeys(table.players for table in experiment.tables) if sampler.trainings else ()
    for variant, players in product(experiment.variants.values(), sizes):
        ground = training_ground(experiment.scenario(variant.options, Seating((Seat(LEARNED),) * players)))
        grounds = [ground, *(trained_to_beat(ground, Seat(script)) for script in reversed(experiment.game.scripted))]
        for key, rivals in {each.key: each.learning.rivals for each in grounds}.items():
            if not (trained := sampler.trainings.get(key)):
                continue
            where = {"variant": variant.name, "players": players, "policy": trained.against}
            how = {"trained_against": LEARNED if rivals == ITSELF else trained.against}
            plays_as = "" if trained.player.weights else trained.script
            found = {
                SCRIPTS_ALONE: (trained.usual, None),
                AMONG_SCRIPTS: (trained.among_scripts, difference(trained.among_scripts, trained.usual)),
                SCRIPT_AMONG_LEARNED: (
                    trained.script_among_learned,
                    invasion(trained.script_among_learned, trained.usual, trained.learned_alone),
                ),
            }
            for metric, (estimate, gain) in found.items():
                step = Comparison(estimate, trained.usual, gain).step if gain else ""
                rows.append(
                    where | {"metric": metric} | columns_of(estimate) | {"step": step, "plays_as": plays_as} | how
                )
    return {TABLE: pd.DataFrame(rows)} if rows else {}
