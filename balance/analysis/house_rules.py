"""How often each house rule acted, and warnings of those that a config leaves idle."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import pandas as pd

from balance.analysis.rule_evidence import Case, counted_rules
from balance.analysis.sample import Sample, metric_rows
from balance.analysis.sampler import Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment, Seating
from balance.errors import InputError
from balance.i18n import Text, _, written
from balance.kit.options import Options, each_value
from balance.play.scenario import Scenario
from balance.results import SHARE_ACTED, TIMES_ACTED
from balance.stats.estimate import Estimate, ratio, share

TABLE = "house_rules"


def never_on(experiment: Experiment, studies: Sequence[Study]) -> Iterator[Text]:
    in_studies = _only_in_studies(experiment, studies)
    for name in _in_no_variant(experiment):
        if name not in in_studies:
            yield _(
                "No variant or study turns on the house rule “{rule}”, so it is not played. Set it to true in a variant.",
                rule=name,
            )


def varied_while_off(experiment: Experiment, options: Options, tries: Mapping[str, Sequence[object]]) -> Iterator[Text]:
    for rule in experiment.book.rules:
        if not any(map(_is_on, tries.get(rule.name, [options[rule.name]]))):
            for name in (f"{rule.name}.{number}" for number in (*rule.numbers, *rule.counts)):
                if name in tries:
                    yield _(
                        "Varying {option} changes nothing while “{rule}” is off. Turn the rule on in the variant, or vary it too, as [true].",
                        option=name,
                        rule=rule.name,
                    )


def _is_on(switch: object) -> bool:
    """At any table."""
    return any(each_value(switch))


def _in_no_variant(experiment: Experiment) -> list[str]:
    variants = experiment.variants.values()
    return [
        rule.name for rule in experiment.book.rules if not any(_is_on(each.options[rule.name]) for each in variants)
    ]


def _only_in_studies(
    experiment: Experiment, studies: Sequence[Study]
) -> dict[str, list[tuple[Study, Options, Mapping[str, object]]]]:
    """For each rule that no variant has, the changes that turn it on."""
    found = {
        name: [(study, *change) for study in studies for change in study.changes() if _is_on(change[1].get(name))]
        for name in _in_no_variant(experiment)
    }
    return {name: changes for name, changes in found.items() if changes}


def _cases(
    experiment: Experiment, studies: Sequence[Study]
) -> Iterator[tuple[str, Options, Seating, Scenario, int, str]]:
    """Each with its games, and the one rule that it is played for, if so: a study's last valid setting stands for all."""
    for variant, table in experiment.cases():
        scenario = experiment.scenario(variant.options, table)
        if not (scenario.learns and variant.name in experiment.found):  # that would take another training
            yield variant.name, variant.options, table, scenario, experiment.config.games, ""
    for rule, found in _only_in_studies(experiment, studies).items():
        for table in experiment.tables:
            for study, options, changes in (each for each in reversed(found) if table in each[0].seatings):
                with suppress(InputError):  # the study itself tells of it
                    scenario = experiment.scenario({**options, **changes}, table)
                    setting = ", ".join(f"{name}: {written(value)}" for name, value in changes.items())
                    yield f"{study.name} ({setting})", {**options, **changes}, table, scenario, study.games, rule
                    break


def times_acted(sample: Sample, rule: int) -> Estimate:
    return ratio(sample.blocks("acts.times")[:, rule], sample.blocks("sum.games"), sample.games)


def acts(sampler: Sampler, studies: Sequence[Study]) -> tuple[dict[str, pd.DataFrame], list[Case]]:
    """The table, and where to look for evidence."""
    rows, cases = [], []
    for variant, options, table, scenario, games, only in _cases(sampler.experiment, studies):
        rules = {name: at for name, at in counted_rules(sampler.experiment, scenario).items() if only in ("", name)}
        if not rules:
            continue
        (sample,) = sampler.samples([scenario], games)
        played, acted_in = sample.blocks("sum.games"), sample.blocks("acts.games")
        cases.append(Case(variant, options, sampler.ready(scenario), sample.games, acted_in, rules))
        for rule, at in rules.items():
            estimates = {TIMES_ACTED: times_acted(sample, at), SHARE_ACTED: share(acted_in[:, at], played)}
            rows += metric_rows({"variant": variant, **table.columns, "rule": rule}, estimates)
    tables = {TABLE: pd.DataFrame(rows).assign(low=lambda table: table["low"].clip(lower=0))} if rows else {}
    return tables, cases
