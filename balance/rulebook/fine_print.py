"""What house rules take for granted, and people need in order to play them as they are simulated."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from balance.house_rules.formula import Call, Node, function_of, names_in
from balance.house_rules.lexicon import facts_of
from balance.house_rules.rule import Placed, Rule, players_in
from balance.house_rules.running.common import END_GAME, PLAY_AGAIN
from balance.house_rules.types import Types
from balance.house_rules.vocabulary import names_of
from balance.i18n import Text, _, bracketed, listed, ngettext, written
from balance.kit.game import Game
from balance.kit.house import MAY_TARGET
from balance.kit.options import Options
from balance.kit.rulebook import Line
from balance.kit.sheets import yes_or_no
from balance.rulebook.house_rules import DURING_PLAY, columns_read, is_in_python
from balance.rulebook.names import Column, Context
from balance.rulebook.steps import in_both


def fine_print(game: Game, rules: Sequence[Rule], options: Options) -> Iterator[tuple[str, Line]]:
    """Each line comes with its part of the sheet."""
    for rule in rules:
        yield from (("equipment", Line(text)) for text in _equipment(game, rule, options))
    for title in columns_read(game, rules, options):
        yield "equipment", Line(in_both(partial(_listing, game, rules, options, title)))
    yield from ((DURING_PLAY, Line(text)) for text in understood(game, rules))
    if any((rule.text and not is_in_python(rule)) or any(event.text for event in rule.events) for rule in rules):
        yield "notes", Line(_("Where an author's summary differs from the rule before it, play the rule."))


def dice_for(rule: str, formulas: Iterable[Placed], types: Types) -> Iterator[Text]:
    for sides in dict.fromkeys(types.constant(die) for placed in formulas for die in _dice(placed.formula.tree)):
        if sides:
            yield _("For “{rule}”, a die numbered 1 to {sides}.", rule=rule, sides=written(sides))
        else:
            yield _("For “{rule}”, dice with as many sides as it asks for.", rule=rule)


def _equipment(game: Game, rule: Rule, options: Options) -> Iterator[Text]:
    yield from dice_for(rule.name, rule.formulas(), Types(Context.of(game, rule, options).numbers))
    if count := sum(options[f"{rule.name}.{event.name}"] for event in rule.events):
        yield ngettext(
            "For “{rule}”, a deck of {count} event card, shuffled and face down.",
            "For “{rule}”, a deck of {count} event cards, shuffled and face down.",
            count,
            rule=rule.name,
            count=count,
        )


def understood(game: Game, rules: Sequence[Rule]) -> Iterator[Text]:
    effects = [step.effect for rule in rules for step in rule.effects]
    facts = names_of(facts_of(game))
    names = (name for rule in rules for placed in rule.formulas() for name in names_in(placed.formula.tree))
    used = {facts.get(name.parts[-1]) for name in names} | {who for rule in rules for who in players_in(rule.all_steps)}
    if game.outline:  # whose own steps may give any number of extra turns
        for rule in (rule for rule in rules if any(step.effect is PLAY_AGAIN for step in rule.effects)):
            yield _(
                "By “{rule}” you get at most one extra turn, and none after that extra turn. A skip that you owe uses it up.",
                rule=rule.name,
            )
    elif PLAY_AGAIN in effects:
        yield _(
            "You get at most one extra turn after a turn, and none after that extra turn. A skip that you owe uses it up."
        )
    if any(getattr(rule.when, "name", "") in ("round_start", "round_end") for rule in rules):
        yield _("A new round starts when play comes back to the first seat.")
    if any(not isinstance(effect, str) and effect.name == "pay" and not effect.is_called for effect in effects):
        yield _("Whoever cannot pay in full pays what he has.")
    if "targeted" in used or any(MAY_TARGET in rule.sets for rule in rules):
        yield _("A player is aimed at when a rival picks him for a card or a rule, or draws him by lot.")
    is_ranked = END_GAME in effects or used & {"rivals_ahead", "rivals_behind", "leader", "last"}
    if game.hooks.phrases.standing and is_ranked:
        yield _(game.hooks.phrases.standing)


def _listing(game: Game, rules: Sequence[Rule], options: Options, title: str) -> str:
    column: Column = columns_read(game, rules, options)[title]
    if column.is_yes_or_no:
        marked = listed(name for name, cell in column.cells.items() if yes_or_no(cell or "0"))
        return _("Marked “{column}”: {things}.", column=column.title, things=marked or _("none"))
    groups: dict[str, list[str]] = {}
    for name, cell in column.cells.items():
        groups.setdefault(cell or (_("none") if column.is_text else "0"), []).append(name)
    each = (bracketed(cell, listed(names)) for cell, names in groups.items())
    return _("The “{column}” of each: {things}.", column=column.title, things=listed(each))


def _dice(node: Node) -> Iterator[Node]:
    """The number of sides in each roll."""
    if isinstance(node, Call):
        if function_of(node) == "DIE":
            yield from node.arguments[:1]
        for argument in node.arguments:
            yield from _dice(argument)
