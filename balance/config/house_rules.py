"""A config's `house_rules` and `rules_file`: the game that they make, and the options that they add to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from balance.config.document import Document
from balance.config.games import python_game
from balance.config.model import Config
from balance.config.variants import beside
from balance.errors import InputError
from balance.games import BUILT_IN
from balance.house_rules.book import RuleBook, rule_of
from balance.house_rules.reading import read_rules
from balance.house_rules.rule import MisWritten
from balance.i18n import _
from balance.kit.game import Game
from balance.loading.registry import source_of, stand_in

RESERVED = ("preset", "new_cards", "card_names", "extensions", "house_rules", "teams")


@contextmanager
def placed_in(document: Document) -> Iterator[None]:
    try:
        yield
    except MisWritten as error:
        raise document.error(error.keys, error.problem) from None


def extended_game(game: Game, config: Config, document: Document, note: Callable[[str], None]) -> Game:
    if not config.rules_file:
        return game
    if source_of(game) or game.name not in BUILT_IN:
        raise document.error(
            ["rules_file"], _("A rules file extends a built-in game. Put these rules in your game's own file.")
        )
    try:
        return python_game(beside(document, config.rules_file), note, extends=game.name)
    except InputError as error:
        raise (error if error.line else document.error(["rules_file"], error.placed)) from None


def rule_book(game: Game, config: Config, document: Document) -> RuleBook:
    file = source_of(game)
    taken = {*RESERVED, *(name.split(".")[0] for name in game.all_options)}
    with placed_in(document):
        in_python = [
            rule_of(game, each, at) for at, each in enumerate(file.module.RULES if file and file.extends else ())
        ]
        for rule in in_python:
            if rule.name in taken:
                raise MisWritten(_("An option or a rule already has this name. Choose another."), rule.keys)
            taken.add(rule.name)
        return RuleBook([*in_python, *read_rules(game, config.house_rules, ("house_rules",), taken)], in_python)


def with_options(game: Game, book: RuleBook) -> Game:
    """As studies and reports see it. A scenario is played by the game itself."""
    if not book.rules:
        return game
    chinese = {**game.chinese, **{rule.name: rule.name for rule in book.rules}}
    return stand_in(replace(game, options=[*game.options, *book.options()], chinese=chinese), game)
