"""All that a run stores beside its tables, but for what the studies leave."""

from dataclasses import asdict

from balance.about.rulebooks import beyond_box, from_the_box, rulebooks, unedited_copies
from balance.about.worth_trying import worth_trying
from balance.analysis.comparison import main_scenarios
from balance.analysis.study import plain
from balance.config.experiment import Experiment
from balance.config.variants import Variant
from balance.kit.game import Game
from balance.kit.metrics import FINISHED_WITHIN, ending_metric, family_of
from balance.kit.options import options_at
from balance.results.info import (
    FigureInfo,
    GameInfo,
    MetricInfo,
    NamesWinners,
    OptionInfo,
    RunInfo,
    TableInfo,
    VariantInfo,
)
from balance.rulebook.house_rules import what_it_does
from balance.rulebook.lines import has_own_cards
from balance.version import VERSION


def describe(experiment: Experiment) -> RunInfo:
    game, config, path = experiment.game, experiment.config, experiment.path
    names = experiment.metric_names()
    return RunInfo(
        version=VERSION,
        title=config.title,
        config=path.as_posix() if path else None,
        game=GameInfo(name=game.name, title=game.title or game.name, rules_version=game.rules_version),
        names_winners=NamesWinners(alone=game.names_winner_alone, together=game.names_winners),
        language=config.language,
        seed=config.seed,
        horizon=config.horizon,
        baseline=experiment.baseline,
        tables=[TableInfo(**table.columns) for table in experiment.tables],
        usual_table=TableInfo(**experiment.usual_table(experiment.tables).columns),
        variants={variant.name: describe_variant(experiment, variant) for variant in experiment.variants.values()},
        options={
            name: OptionInfo(label=option.label, meaning=option.meaning, status=option.status, source=option.source)
            for name, option in game.all_options.items()
        },
        assumptions=[list(assumption) for assumption in game.about.assumptions],
        policies=game.all_policies,
        chinese=dict(game.chinese),
        metrics={name: _metric(game, name) for name in names},
        headline=headline(experiment),
        answer=game.about.answer,
        figures=[FigureInfo.model_validate({"shape": "histogram"} | asdict(figure)) for figure in game.figures],
        studies={},
        found={},
        every_variant={name: plain(experiment.box[name]) for name in experiment.every_variant.given},
        house_rules=[rule.name for rule in experiment.book.rules],
        games_own_rules=[rule.name for rule in experiment.book.rules if rule.is_the_games_own],
        only_scripts=not getattr(config, "exploit", None)
        and all(seat.policy in game.scripted for table in experiment.tables for seat in table.seats),
        gauges={gauge.name: gauge.label for gauge in game.all_gauges},
        has_payoffs=bool(game.payoff),
        endings=[ending_metric(ending.name, ending.words).name for ending in game.endings],
        move_kinds={kind.name: kind.words for kind in game.move_kinds},
        rulebooks=rulebooks(
            experiment, {name: variant.options for name, variant in experiment.variants.items()}, experiment.tables
        ),
        cards_from_table=has_own_cards(game),
        warnings=[warning.stored() for warning in experiment.warnings],
    )


def _metric(game: Game, name: str) -> MetricInfo:
    family, number = family_of(name)
    declared = asdict(metric := game.all_metrics[family])
    del declared["seat"], declared["team"]
    return MetricInfo(**declared, number=number or metric.seat or metric.team or None)


def headline(experiment: Experiment) -> list[str]:
    """The game's choice, or else the usual ones and its own; then those that the config names and every table has."""
    game, config = experiment.game, experiment.config
    own = [metric.name for metric in game.metrics] if game.headline is Game.headline else []
    named = {*own, *(config.goals or ()), *(config.precision or ())}
    shared = experiment.metric_names(min(table.players for table in experiment.tables))
    main = list(game.headline)
    if any(scenario.time_limit for scenario in main_scenarios(experiment)):  # so games may be over, yet not finished
        main += [f"over_within_{minutes}" for family, minutes in map(family_of, main) if family == FINISHED_WITHIN]
    return list(dict.fromkeys([*main, *(name for name in shared if {name, family_of(name)[0]} & named)]))


def describe_variant(experiment: Experiment, variant: Variant) -> VariantInfo:
    game = experiment.game
    scenarios = {table: experiment.scenario(variant.options, table) for table in experiment.tables}
    usual = experiment.usual_table(experiment.tables)
    lacking = (note for table, scenario in scenarios.items() for note in beyond_box(experiment, scenario, table))
    caveat = game.about.caveat(scenarios[usual].settings)
    return VariantInfo(
        preset=variant.preset,
        options={name: plain(value) for name, value in variant.options.items()},
        guesses=guesses(experiment, variant),
        worth_trying=worth_trying(experiment, variant),
        changes={name: text.stored() for name, text in from_the_box(experiment, variant.options).items()},
        house_rules={
            name: words.stored()
            for table in (*experiment.tables, usual)
            for name, words in scenarios[table].house_rules
        },
        what_rules_do={
            rule.name: what_it_does(game, rule, options).stored()
            for options in (options_at(variant.options, table.players) for table in (*experiment.tables, usual))
            for rule in experiment.book.on(options)
        },
        teams_at={str(table.players): [*map(list, each.teams)] for table, each in scenarios.items()},
        feels_the_pace=any(scenario.feels_the_pace for scenario in scenarios.values()),
        reads_the_clock=any(scenario.reads_the_clock for scenario in scenarios.values()),
        teams=[*map(list, scenarios[usual].teams)],
        caveat=caveat.stored() if caveat else None,
        beyond_box=[note.stored() for note in dict.fromkeys(lacking)],
    )


def guesses(experiment: Experiment, variant: Variant) -> list[str]:
    """The options that a variant's results rest on and that nobody stated. What the config sets is a decision."""
    copies = unedited_copies(experiment, variant.options)
    return [
        name
        for name, option in experiment.game.all_options.items()
        if option.is_guess(variant.preset)
        and any(map(option.matters, experiment.at_each_size(variant.options)))
        and (name not in variant.given or name in copies)
    ]
