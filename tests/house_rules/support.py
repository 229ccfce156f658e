"""Rules in a line, and what they have done."""

from balance.config.document import parse
from balance.config.reading import load
from tests.games import china_table, marrakech_table


def named(rules):
    """Each rule is a line of YAML, or what that stands for. They are called r0, r1 and so on."""
    return {f"r{at}": parse(f"{{{rule}}}").data if isinstance(rule, str) else rule for at, rule in enumerate(rules)}


def china(rules, *hands, **options):
    return china_table.Table(*hands, house_rules=named(rules if isinstance(rules, list) else [rules]), **options)


def marrakech(rules, *board, **options):
    """The die always shows 1."""
    rules = named(rules if isinstance(rules, list) else [rules])
    return marrakech_table.Table(*board, house_rules=rules, **{"die": [1]} | options)


def probe(moment, condition="TRUE"):
    """A rule that acts, and changes nothing."""
    return {"when": moment, "if": condition, "seconds": 0}


def times(table):
    """How often each rule has acted."""
    return [int(count) for count in table.state.house_rules.memory[: len(table.scenario.house_rules)]]


def answer(table):
    """Let each player's policy answer whatever the rules ask him."""
    while table.state.house_rules.asked >= 0:
        table.apply(table.choose())
    return table


def hand_sizes(table):
    return [table.state.player[seat].cards for seat in table.seats]


def loaded(text, path=None):
    if path:
        path.write_text(text, encoding="utf-8")
    return load(parse(text, path))


def scenario_in(text, variant="ours", path=None):
    experiment = loaded(text, path)
    return experiment.scenario(experiment.variants[variant].options, experiment.tables[0])
