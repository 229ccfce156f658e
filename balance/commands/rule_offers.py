"""What the page offers to one who invents a rule: this game's words, and the cookbook's rules that fit it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from balance import house_rules
from balance.commands.rule_words import FUNCTION_MEANINGS, brackets
from balance.config.document import RULES, RULES_IN_CHINESE, parse
from balance.config.experiment import Experiment
from balance.errors import InputError
from balance.house_rules.lexicon import effects_of, facts_of, points_of
from balance.house_rules.reading import read_rules
from balance.house_rules.table_effects import part_names
from balance.house_rules.table_facts import AMOUNT, parts_of_game
from balance.house_rules.vocabulary import AMOUNT_WORDS, ANY_WORD, FUNCTIONS, WHO, WHOSE, WORDS, names_of
from balance.i18n import N_, _, language
from balance.kit.game import Game
from balance.kit.house import Detail, Effect, Fact, Point, Value
from balance.kit.options import options_at
from balance.kit.sheets import Names
from balance.kit.tabletop.components import NumberPart, Part, PilePart

Json = dict[str, Any]
_PLAYERS = {
    "me": N_("the player himself"),
    "rival": N_("the rival concerned"),
    "next": N_("the next player"),
    "previous": N_("the previous player"),
    "partner": N_("his partner"),
    "rivals": N_("all his rivals"),
    "everyone": N_("all the players"),
    "leader": N_("the player who leads"),
    "last": N_("the player who is last"),
    "random": N_("a rival drawn by lot"),
    "chosen": N_("a rival of his choice"),
    "each": N_("each player whom it hits"),
}


def _spelt(names: Names, name: str) -> str:
    return name if language() == "en" else names.in_chinese(name)


def _word(declared: Point | Fact | Effect, **more: object) -> Json:
    word = _spelt(names_of([declared]), declared.name)
    return {"name": declared.name, "word": word, "meaning": str(_(declared.meaning)), **more}


def _point(point: Point) -> Json:
    more: Json = {"knows": [detail.name for detail in point.knows], "rival": point.rival}
    more["can_be_cancelled"] = getattr(point, "can_be_cancelled", False)
    return _word(
        point, of_table=getattr(point, "of_table", False), is_switch=getattr(point, "yes_or_no", False), **more
    )


def _first_amount(effect: Effect, game: Game) -> str:
    """With which it makes sense, until she types her own."""
    parts = parts_of_game(game)
    kinds = {"shuffle": [name for name, part in parts.items() if isinstance(part, PilePart)]}
    kinds["roll"] = [name for name, part in parts.items() if isinstance(part, NumberPart) and part.faces]
    if not effect.is_called and kinds.get(effect.name):
        return _spelt(part_names(game, Part), kinds[effect.name][0])
    return "true" if effect.is_switch else _spelt(ANY_WORD, "any") if effect.things else "1"


def _effect(effect: Effect, game: Game) -> Json:
    sides = ["from", "to"] if effect.with_rival else [] if effect.of_table else ["who"]
    more = [key for key in ("from", "to") if key in getattr(effect, "keys", ()) and key not in sides]
    return _word(effect, is_switch=effect.is_switch, sides=sides, more=more, amount=_first_amount(effect, game))


def _fact(fact: Fact) -> Json:
    is_switch = fact.meaning.startswith("Whether")
    return _word(
        fact,
        is_call=bool(brackets(fact)),
        is_detail=isinstance(fact, Detail),
        of_table=fact.of_table,
        is_switch=is_switch,
    )


def words_of(game: Game) -> Json:
    """Each has its `name` in English, the `word` to type in this language, and its `meaning`."""

    def shown(declared: list[Any]) -> list[Any]:
        """The game's own come first."""
        hooks = game.hooks
        own = (*hooks.moments, *hooks.values, *hooks.effects, *hooks.facts)
        named = (each for each in declared if not each.name.startswith((" ", "rules_file_")))
        return sorted((each for each in named if each not in (hooks.cards, AMOUNT)), key=lambda each: each not in own)

    points, effects = shown(points_of(game)), [_effect(each, game) for each in shown(effects_of(game))]
    numbers, piles = part_names(game, NumberPart), part_names(game, PilePart)
    counters = [name for name in numbers.spellings if name not in (effect["name"] for effect in effects)]
    functions = {call.split("(")[0]: meaning for call, meaning in FUNCTION_MEANINGS.items()}
    return {
        "moments": [_point(point) for point in points if not isinstance(point, Value)],
        "values": [_point(point) for point in points if isinstance(point, Value)],
        "effects": effects,
        "counters": [{"name": name, "word": _spelt(numbers, name)} for name in counters],
        "piles": [{"name": _spelt(piles, name), "meaning": _spelt(piles, name)} for name in piles.spellings],
        "facts": [*map(_fact, shown(facts_of(game)))],
        "players": [{"name": name, "meaning": str(_(_PLAYERS[name]))} for name in WHO.spellings],
        "whose": [{"word": _spelt(WHOSE, name), "meaning": str(_(_PLAYERS[name]))} for name in WHOSE.spellings],
        "functions": [
            {"name": name, "word": _spelt(FUNCTIONS, name), "meaning": str(_(meaning)), "is_call": True}
            for name, meaning in functions.items()
        ],
        "others": [
            {"word": _spelt(names, name), "meaning": ""} for names in (WORDS, AMOUNT_WORDS) for name in names.spellings
        ],
        "takes_cards": bool(game.hooks.takes_new_cards or game.hooks.cards),
    }


def cookbook_parts(lang: str) -> list[str]:
    """Each is a config."""
    name = "cookbook.yaml" if lang == "en" else "cookbook.zh_Hant.yaml"
    return Path(house_rules.__file__).with_name(name).read_text("utf-8").split("---\n")[1:]


@cache
def _recipes(lang: str) -> dict[str, Any]:
    configs = (parse(part).data for part in cookbook_parts(lang))
    return {name: body for config in configs for name, body in (config.get(RULES) or config[RULES_IN_CHINESE]).items()}


def recipes_for(experiment: Experiment) -> Iterator[tuple[str, Any]]:
    """Those that could be added to the config as it is."""
    game, book = experiment.extended_game, experiment.book
    options = options_at(experiment.variants[experiment.baseline].options, experiment.tables[0].players)
    for name, body in _recipes(language()).items():
        with suppress(InputError):
            larger = replace(book, rules=[*book.rules, *read_rules(game, {name: body}, (), set(), book.rules)])
            larger.program(game, {each.name: each.default for each in larger.options()} | {**options, name: True})
            yield name, body
