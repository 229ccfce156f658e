"""The studies. Each is a folder: `spec` is its section of the config, `run` plays it, and `report` tells of it."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import cast

from balance.analysis.house_rules import never_on
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.config.model import Config, with_sections
from balance.config.schema import schema_with
from balance.config.studies import ConfigSection, Schema
from balance.kit.game import Game
from balance.report.chapter import Chapter
from balance.results import Results
from balance.studies.attribution.run import Attribution
from balance.studies.cards.run import Cards
from balance.studies.chances.run import Chances
from balance.studies.classroom.run import Classroom
from balance.studies.exploit.run import Exploit
from balance.studies.goals.run import Goals
from balance.studies.luck.run import Luck
from balance.studies.playtests.run import Playtests
from balance.studies.precision.run import Precision
from balance.studies.restricted.run import Restricted
from balance.studies.sensitivity.run import Sensitivity
from balance.studies.skill.run import Skill
from balance.studies.sweeps.run import Sweeps
from balance.studies.tune.run import Tune

# In the order in which they are checked and played. Those after Tune have its winner among their variants.
STUDIES: list[type[Study]] = [
    Goals,
    Attribution,
    Sweeps,
    Tune,
    Sensitivity,
    Skill,
    Exploit,
    Cards,
    Restricted,
    Luck,
    Chances,
    Classroom,
    Playtests,
]


def _sections(studies: Sequence[type[Study]]) -> dict[str, ConfigSection]:
    return {study.name: study.section for study in studies if study.section}


@cache
def _model(*studies: type[Study]) -> type[Config]:
    return with_sections(_sections(studies))


def config_model() -> type[Config]:
    return _model(*STUDIES)


def config_schema(games: Sequence[Game]) -> Schema:
    return schema_with(games, _sections(STUDIES))


def planned(study: type[Study], experiment: Experiment) -> Study:
    return cast(Callable[[Experiment, object], Study], study)(experiment, study.asked_for(experiment))


def plan_studies(experiment: Experiment) -> list[Study]:
    """Those that the config asks for. Precision is apart, since `--games` sets it aside."""
    studies = [planned(study, experiment) for study in STUDIES if study.asked_for(experiment)]
    experiment.warnings.extend(never_on(experiment, studies))
    experiment.warnings[:] = dict.fromkeys(experiment.warnings)  # a run may plan twice
    return studies


def chapters(results: Results) -> list[Chapter]:
    """Of the studies that were run. They are imported only here, since they need matplotlib."""
    known: list[type[Study]] = [*STUDIES, Precision]
    found: dict[type[Study], Chapter] = {
        study: import_module("..report", study.__module__).CHAPTER
        for study in sorted(known, key=lambda study: study.place)
        if study.name in results.about["studies"]
    }
    after_tune = STUDIES[STUDIES.index(Tune) + 1 :]
    return [chapter.with_found() if study in after_tune else chapter for study, chapter in found.items()]
