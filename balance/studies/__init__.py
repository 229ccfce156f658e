"""The studies. A small one is a file: its section of the config, its `Study`, and its `Chapter` of the report.

A large one is a folder, in which `run` plays, `info` is what that leaves, and `report` tells of it.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import cast

from balance.analysis.house_rules import never_on
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.config.model import Config, with_sections
from balance.config.studies import ConfigSection, Schema
from balance.kit.game import Game
from balance.report.chapter import Chapter
from balance.results import Results
from balance.schema import schema_with
from balance.studies import cards, chances, classroom, goals, luck, playtests, precision, restricted, skill
from balance.studies.attribution.report import CHAPTER as ATTRIBUTION
from balance.studies.attribution.run import Attribution
from balance.studies.exploit.report import CHAPTER as EXPLOIT
from balance.studies.exploit.run import Exploit
from balance.studies.sensitivity.report import CHAPTER as SENSITIVITY
from balance.studies.sensitivity.run import Sensitivity
from balance.studies.sweeps.report import CHAPTER as SWEEPS
from balance.studies.sweeps.run import Sweeps
from balance.studies.tune.report import CHAPTER as TUNE
from balance.studies.tune.run import Tune

# In the order in which they are checked and played. Those after Tune have its winner among their variants.
STUDIES: dict[type[Study], Chapter] = {
    goals.Goals: goals.CHAPTER,
    Attribution: ATTRIBUTION,
    Sweeps: SWEEPS,
    Tune: TUNE,
    Sensitivity: SENSITIVITY,
    skill.Skill: skill.CHAPTER,
    Exploit: EXPLOIT,
    cards.Cards: cards.CHAPTER,
    restricted.Restricted: restricted.CHAPTER,
    luck.Luck: luck.CHAPTER,
    chances.Chances: chances.CHAPTER,
    classroom.Classroom: classroom.CHAPTER,
    playtests.Playtests: playtests.CHAPTER,
}


def _sections(studies: Iterable[type[Study]]) -> dict[str, ConfigSection]:
    return {study.name: study.section for study in studies if study.section}


@cache
def _model(*studies: type[Study]) -> type[Config]:
    return with_sections(_sections(studies))


def config_model() -> type[Config]:
    return _model(*STUDIES)


def config_schema(games: Sequence[Game]) -> Schema:
    return schema_with(games, _sections(STUDIES))


def planned(study: type[Study], experiment: Experiment) -> Study:
    plan = cast(Callable[[Experiment, object], Study], study)(experiment, study.asked_for(experiment))
    experiment.warnings[:] = dict.fromkeys(experiment.warnings)  # a run may plan twice
    return plan


def plan_studies(experiment: Experiment) -> list[Study]:
    """Those that the config asks for. Precision is apart, since `--games` sets it aside."""
    studies = [planned(study, experiment) for study in STUDIES if study.asked_for(experiment)]
    experiment.warnings.extend(never_on(experiment, studies))
    experiment.warnings[:] = dict.fromkeys(experiment.warnings)
    return studies


def chapters(results: Results) -> list[Chapter]:
    return list(chapters_by_study(results).values())


def chapters_by_study(results: Results) -> dict[type[Study], Chapter]:
    """Of the studies that were run."""
    known = STUDIES | {precision.Precision: precision.CHAPTER}
    in_order_of_play = list(STUDIES)
    after_tune = in_order_of_play[in_order_of_play.index(Tune) + 1 :]
    return {
        study: known[study].with_found() if study in after_tune else known[study]
        for study in sorted(known, key=lambda study: study.place)
        if study.name in results.about["studies"]
    }
