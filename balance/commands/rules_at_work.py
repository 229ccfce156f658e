"""For `balance check` and the page: what each house rule does, from the first games of each variant that has it."""

from collections.abc import Iterator
from dataclasses import replace

from balance.analysis.rule_evidence import Case, counted_rules, evidence, first_games, turns_for
from balance.config.experiment import Experiment
from balance.i18n import _, ngettext, retold, sentences
from balance.kit.options import Options, options_at
from balance.loading.registry import stand_in
from balance.play.agreement import scripted
from balance.report.blocks import Block
from balance.report.sections.house_rules import evidence_told, rule_told, rules_heading
from balance.results.info import RuleEvidence
from balance.rulebook.house_rules import in_words, what_it_does

GAMES = 200  # and more, while a rule has yet to act
GLANCE_TURNS = 300


def rules_at_work(experiment: Experiment) -> Iterator[Block]:
    """At the usual table, and at the others until every rule has acted. A script stands in for a slower player."""
    usual, cases = experiment.usual_table(experiment.tables), list[Case]()
    how_often: dict[tuple[str, str], str] = {}
    for name, variant in experiment.variants.items():
        for table in dict.fromkeys([usual, *experiment.tables]):
            scenario = scripted(experiment.scenario(variant.options, table))
            rules = counted_rules(experiment, scenario)
            if not (rules := {each: at for each, at in rules.items() if (name, each) not in how_often}):
                continue
            turns = turns_for(scenario, len(experiment.cases()))
            games, acts = first_games(scenario, experiment.config.games, turns, [*rules.values()], GAMES)
            cases.append(Case(name, variant.options, scenario, games, acts["acts.games"], rules))
            for each, at in rules.items():
                if acted := int(acts["acts.games"][:, at].sum()):
                    how_often[name, each] = _how_often(cases[-1], acted, acts["acts.times"][:, at].sum() / games)

    found, facts = evidence(experiment, cases), dict[tuple[str, str, str], list[str]]()
    for name, variant in experiment.variants.items():
        at_tables = [options_at(variant.options, table.players) for table in (*experiment.tables, usual)]
        for rule, options in {rule: each for each in at_tables for rule in experiment.book.on(each)}.items():
            game = experiment.extended_game if rule in experiment.book.in_python else experiment.plain_game
            said = facts.setdefault((rule.name, what_it_does(game, rule, options), in_words(game, rule, options)), [])
            said += evidence_told(name, found.get(name, {}).get(rule.name, RuleEvidence()))
            said += filter(None, [how_often.get((name, rule.name))])
    if facts:
        yield rules_heading(any(rule.is_the_games_own for rule in experiment.book.rules))
    for words, said in facts.items():
        yield from rule_told(*words, said)


def at_a_glance(experiment: Experiment, rule: str, variant: str, options: Options) -> list[str]:
    """Of one rule, from a few games in plain Python, so that nothing waits for the compiler."""
    scenario = scripted(experiment.scenario(options, experiment.usual_table(experiment.tables)))
    scenario = replace(scenario, game=stand_in(replace(scenario.game, compiled=False), scenario.game))
    if (at := counted_rules(experiment, scenario).get(rule)) is None:
        return []
    games, acts = first_games(scenario, GAMES, GLANCE_TURNS, [at])
    case = Case(variant, options, scenario, games, acts["acts.games"], {rule: at})
    found = evidence(experiment, [case], GLANCE_TURNS)[variant][rule]
    if found.why_never:
        return [sentences([retold(found.why_never), _("So few games can miss a rule that seldom acts.")])]
    return evidence_told(variant, found)


def _how_often(case: Case, acted: int, times: float) -> str:
    return ngettext(
        "In “{variant}”, it acted in {acted} of {games} game. Times a game: {times}.",
        "In “{variant}”, it acted in {acted} of {games} games. Times a game: {times}.",
        case.games,
        variant=case.variant,
        acted=f"{acted:,}",
        games=f"{case.games:,}",
        times=f"{times:,.1f}" if times >= 1 else f"{times:.2g}",
    )
