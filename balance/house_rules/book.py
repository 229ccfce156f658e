"""A config's house rules as options, and what they add to a scenario."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from balance.errors import unknown
from balance.house_rules.formula import names_in, parse
from balance.house_rules.lexicon import lexicon_of, points_of
from balance.house_rules.program import program_of
from balance.house_rules.reading import CARD_COUNT, NUMBER
from balance.house_rules.rule import MisWritten, Placed, Rule, Step
from balance.house_rules.running.extended import own_name
from balance.house_rules.running.instructions import Program
from balance.house_rules.scope import Writing
from balance.house_rules.vocabulary import PLACEHOLDER
from balance.i18n import N_, _
from balance.kit.extension import Extension
from balance.kit.game import Game
from balance.kit.house import CARD_NAMES, Moment, Offer
from balance.kit.options import PROPOSED, STATED, Option, Options, unspoken
from balance.kit.sheets import fold
from balance.kit.values import Switch, Value


@dataclass(frozen=True)
class RuleBook:
    rules: Sequence[Rule] = ()
    in_python: Sequence[Rule] = ()  # those of them that a rules file has
    script: Callable[..., Writing] | None = None  # of a game without Python, which is played by a program too

    @cached_property
    def columns_read(self) -> set[str]:
        """Folded."""
        names = (name for rule in self.rules for each in rule.formulas() for name in names_in(each.formula.tree))
        return {fold(name.parts[-1]) for name in names if name.parts[1:]}

    def options(self) -> Iterator[Option]:
        for rule in self.rules:
            numbers: dict[str, tuple[Value, float]] = {name: (NUMBER, number) for name, number in rule.numbers.items()}
            numbers |= {name: (CARD_COUNT, count) for name, count in rule.counts.items()}
            meaning, status = (
                (N_("A rule of the game."), STATED) if rule.is_the_games_own else (N_("A house rule."), PROPOSED)
            )
            yield Option(rule.name, Switch(), rule.is_the_games_own, meaning, rule.name, status, instruction=unspoken)
            yield from (_number_option(rule, name, *given) for name, given in numbers.items())

    def on(self, options: Options) -> list[Rule]:
        return [rule for rule in self.rules if options.get(rule.name)]

    def for_the_game(self, options: Options) -> dict[str, object]:
        """The options without the rules' own, but with the cards that they add."""
        own = {option.name for option in self.options()}
        cards = [rule for rule in self.on(options) if rule.cards is not None]
        cards.sort(key=lambda rule: not isinstance(rule.when, Offer))  # each of those has the number of its offer
        added = {
            "new_cards": [options[f"{rule.name}.count"] for rule in cards],
            CARD_NAMES: [rule.name for rule in cards],
        }
        return {name: value for name, value in options.items() if name not in own} | (added if self.on(options) else {})

    def program(self, game: Game, options: Options) -> Program | None:
        if not ((rules := self.on(options)) or self.script):
            return None
        if len(cards := [rule for rule in rules if rule.cards is not None]) > game.hooks.most_cards:
            raise MisWritten(
                _("At most {most} new cards can be on at once.", most=game.hooks.most_cards), cards[-1].keys
            )
        unused = [rule.name for rule in self.rules if rule.cards is not None and rule not in rules]
        known = {**options, **self.for_the_game(options), "unused_card_names": unused}
        places = [rules.index(rule) + 1 if rule in rules else 0 for rule in self.in_python]
        writing = (self.script or Writing)(game, lexicon_of(game), known, rules, self.rules)
        return program_of(writing)._replace(places=places if any(places) else ())


def rule_of(game: Game, extension: Extension, number: int) -> Rule:
    """One that calls the Python of a rules file."""
    keys = ("rules_file",)
    points = {point.name: point for point in points_of(game)}
    moments = {name: point for name, point in points.items() if isinstance(point, Moment)}
    if extension.when and extension.when not in moments:
        raise MisWritten(unknown(extension.when, moments), keys)
    sets = {
        value: Placed(parse(own_name(number, value.name)), keys)
        for value in game.hooks.values
        if value.name in extension.set
    }
    steps = [
        Step(effect, Placed(parse(1), keys)) for effect in game.hooks.effects if effect.name == own_name(number, "do")
    ]
    text = PLACEHOLDER.sub(r"(\1)", extension.text or extension.name)
    return Rule(extension.name, keys, text, sets=sets, when=moments.get(extension.when), steps=steps)


def _number_option(rule: Rule, name: str, kind: Value, default: float) -> Option:
    dotted = f"{rule.name}.{name}"
    return Option(
        dotted,
        kind,
        default,
        N_("A number of a house rule."),
        status=STATED if rule.is_the_games_own else PROPOSED,
        matters=lambda options: bool(options[rule.name]),
        instruction=unspoken,
    )
