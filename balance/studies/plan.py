"""The studies that a config asks for."""

from balance.config.experiment import Experiment
from balance.studies.attribution import Attribution
from balance.studies.classroom import Classroom
from balance.studies.goals import Goals
from balance.studies.paces import finding_over_paces
from balance.studies.playtests import Playtests
from balance.studies.sampler import Finding, Sampler
from balance.studies.sensitivity import Sensitivity
from balance.studies.skill import Skill
from balance.studies.study import Study
from balance.studies.sweeps import Sweeps
from balance.studies.tune import Tune

STUDIES = (Goals, Attribution, Sweeps, Sensitivity, Tune, Skill, Classroom, Playtests)


def plan_studies(experiment: Experiment) -> list[Study]:
    studies: list[Study] = [
        study(experiment, spec) for study in STUDIES if (spec := getattr(experiment.config, study.name))
    ]
    experiment.warnings[:] = dict.fromkeys(experiment.warnings)  # a run may plan twice
    return studies


def run_study(study: Study, sampler: Sampler) -> Finding:
    """The studies that give verdicts allow for a fitted pace's uncertainty themselves."""
    return finding_over_paces(sampler, study.run) if isinstance(study, Attribution | Classroom) else study.run(sampler)
