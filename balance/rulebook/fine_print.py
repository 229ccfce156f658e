"""What people need to play a house rule as it is simulated, and its own text may not say."""

from collections.abc import Iterator, Sequence

from balance.house_rules.formula import Call, Name, Node
from balance.house_rules.rule import Rule
from balance.house_rules.vocabulary import FUNCTIONS
from balance.i18n import Text, _, written
from balance.kit.options import Options
from balance.kit.rulebook import Line
from balance.kit.sheets import fold


def fine_print(rules: Sequence[Rule], options: Options) -> Iterator[tuple[str, Line]]:
    """Each line with its part of the sheet."""
    for rule in rules:
        dice = (die for placed in rule.formulas() for die in _dice(placed.formula.tree))
        for sides in dict.fromkeys(_number(die, rule, options) for die in dice):
            yield "equipment", Line(_die_words(sides, rule))
        if rule.text and rule.limit:  # one without a text is put in words whole
            most = _number(rule.limit.formula.tree, rule, options) or rule.limit.formula.written
            yield "turn", Line(_("Times for each player in a game: at most {most}.", most=most), rule.name)
    if any(getattr(step.effect, "name", "") == "play_again" for rule in rules for step in rule.steps):
        text = _(
            "You get at most one extra turn after a turn, and none after that extra turn. A skip that you owe uses it up."
        )
        yield "turn", Line(text)


def _die_words(sides: str, rule: Rule) -> Text:
    if sides:
        return _("For “{rule}”, a die numbered 1 to {sides}.", rule=rule.name, sides=sides)
    return _("For “{rule}”, dice with as many sides as it asks for.", rule=rule.name)


def _dice(node: Node) -> Iterator[Node]:
    """The number of sides in each roll."""
    if isinstance(node, Call):
        if FUNCTIONS.get(node.name.parts[-1]) == "DIE":
            yield from node.arguments[:1]
        for argument in node.arguments:
            yield from _dice(argument)


def _number(node: Node, rule: Rule, options: Options) -> str:
    """Empty if it is known only in play."""
    if isinstance(node, Name):
        named = (name for name in rule.numbers if fold(name) == fold(str(node)))
        return next((written(options[f"{rule.name}.{name}"]) for name in named), "")
    return written(node) if isinstance(node, int | float) else ""
