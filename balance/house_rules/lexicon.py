"""All that rules may name in a game: what every game has, what its components bring, and its own."""

from functools import cache

from balance.house_rules.running.common import (
    CANCEL,
    COMMON_EFFECTS,
    END_TURN,
    INSTEAD_OF_TURN,
    all_points,
    can_give_up_turns,
    common_facts,
)
from balance.house_rules.scope import Lexicon
from balance.house_rules.table_effects import component_effects
from balance.house_rules.table_facts import AMOUNT, component_facts
from balance.kit.game import Game
from balance.kit.house import Effect, Fact, Point


@cache
def points_of(game: Game) -> list[Point]:
    has_its_own = any(moment.name == INSTEAD_OF_TURN.name for moment in game.hooks.moments)
    lacking = [INSTEAD_OF_TURN] if has_its_own or not can_give_up_turns(game) else []
    return [point for point in all_points(game) if point not in lacking and not point.name.startswith(" ")]


@cache
def facts_of(game: Game) -> list[Fact]:
    """Where two have one name, what every game has comes before a component, and the game's own before both."""
    common = {fact.name: fact for fact in common_facts(game)}
    supplied = {fact.name: fact for fact in (AMOUNT, *component_facts(game)) if fact.name not in common}
    own = {fact.name for fact in game.hooks.facts}
    named = [*(fact for name, fact in (common | supplied).items() if name not in own), *game.hooks.facts]
    return [*named, *dict.fromkeys(detail for point in all_points(game) for detail in point.knows)]


@cache
def effects_of(game: Game) -> list[Effect]:
    """One of the game's own stands in for another of its name."""
    can_cancel = any(getattr(point, "can_be_cancelled", False) for point in all_points(game))
    lacking = [*([] if can_cancel else [CANCEL]), *([] if can_give_up_turns(game) else [END_TURN])]
    common = (effect for effect in COMMON_EFFECTS if effect not in lacking)
    return list({effect.name: effect for effect in (*common, *component_effects(game), *game.hooks.effects)}.values())


def lexicon_of(game: Game) -> Lexicon:
    return Lexicon(points_of(game), facts_of(game), effects_of(game))
