"""What house rules can read and do, for `balance rules` and the docs."""

from collections.abc import Iterable, Iterator

from balance.house_rules.lexicon import effects_of, facts_of, points_of
from balance.house_rules.running.common import COMMON_EFFECTS, all_points
from balance.house_rules.table_facts import AMOUNT, PartFact
from balance.house_rules.vocabulary import (
    AMOUNT_WORDS,
    BLOCK_KEYS,
    CARD_KEYS,
    CHOICE_KEYS,
    EVENT_KEYS,
    FUNCTIONS,
    KEYS,
    LIMIT_KEYS,
    PART_WORDS,
    STEP_KEYS,
    WHO,
    WHOSE,
)
from balance.i18n import N_, _, labelled, listed
from balance.kit.game import Game
from balance.kit.house import Detail, Effect, Fact, Point, Value
from balance.kit.tabletop.components import NO_ONE, NumberPart, Part
from balance.report.blocks import Block, Grid, Heading

FUNCTION_MEANINGS = {
    "IF(test, a, b)": N_("a if the test holds, and otherwise b"),
    "AND(a, b)": N_("Whether all hold"),
    "OR(a, b)": N_("Whether any holds"),
    "NOT(a)": N_("Whether it does not hold"),
    "MIN(a, b)": N_("The least"),
    "MAX(a, b)": N_("The greatest"),
    "SUM(a, b)": N_("Their sum"),
    "COUNT(test)": N_("For how many players, cards or dice the test holds"),
    "ABS(a)": N_("The number without its sign"),
    "MOD(a, b)": N_("What is left when a is divided by b"),
    "ROUND(a)": N_("The nearest whole number"),
    "ROUNDUP(a)": N_("Rounded away from 0"),
    "ROUNDDOWN(a)": N_("Rounded towards 0"),
    "CHOOSE(n, a, b)": N_("a if n is 1, b if n is 2, and so on"),
    "DIE(n)": N_("A roll, from 1 to n"),
    "CHANCE(p)": N_("True with the chance p"),
}


def _grid(title: str, rows: Iterable[list[str]]) -> Grid:
    return Grid([title, _("Meaning"), _("In Chinese")], list(rows))


def brackets(fact: Fact) -> str:
    if fact.takes and not fact.counts:
        return f"({', '.join('ab'[: len(fact.takes)])})"
    return '("…")' if fact.argument or fact.counts or (fact.name == "HOLDS" and not fact.is_called) else ""


def _rows(declared: Iterable[Point | Fact | Effect]) -> Iterator[list[str]]:
    for each in declared:
        if not each.name.startswith((" ", "rules_file_")):
            name = each.name + brackets(each) if isinstance(each, Fact) else each.name
            knows = [*(["rival"] * each.rival), *(fact.name for fact in each.knows)] if isinstance(each, Point) else []
            meaning = _(each.meaning)
            yield [
                name,
                _("{meaning} (also knows: {names})", meaning=meaning, names=listed(knows)) if knows else meaning,
                listed(each.chinese.split()) or "—",
            ]


def own_words(game: Game) -> list[Grid]:
    hooks, facts = game.hooks, facts_of(game)
    drawn = dict.fromkeys(fact.things.at_random for fact in facts if fact.things and fact.things.at_random)
    grids = [
        _grid(_("Value to set"), _rows(hooks.values)),
        _grid(_("Moment"), _rows(hooks.moments)),
        _grid(_("Fact"), _rows([*hooks.facts, *(fact for fact in facts if isinstance(fact, Detail))])),
        _grid(_("Effect of a rule"), _rows(hooks.effects)),
        _grid(_("Function"), ([f"{name}()", _("Any one, by lot"), listed(others) or "—"] for name, *others in drawn)),
    ]
    return [grid for grid in grids if grid.rows]


def _is_own(fact: Fact) -> bool:
    return isinstance(fact, Detail) or (not fact.is_called and fact is not AMOUNT)


def _is_a_component(fact: Fact) -> bool:
    return isinstance(fact, PartFact) and fact.name == fact.part.name


def _uses(part: Part[object]) -> str:
    name = part.name
    if not isinstance(part, NumberPart):
        return listed(
            [name, f'{name}("…")', *([] if part.seen_by == NO_ONE else [f"{name}.top"]), f"COUNT({name}.name = …)"]
        )
    several = [f"{name}(1)", f"MAX({name}.{'face' if part.faces else 'value'})"] if part.length > 1 else []
    return listed([name, *several, f"roll: {name}" if part.faces else f"{name}: …"])


def component_names(game: Game) -> list[Grid]:
    facts = [fact for fact in facts_of(game) if isinstance(fact, PartFact) and _is_a_component(fact)]
    rows = [
        [name, _("{meaning} (as in: {uses})", meaning=meaning, uses=_uses(fact.part)), chinese]
        for fact, (name, meaning, chinese) in zip(facts, _rows(facts), strict=True)
    ]
    for name in getattr(game.state, "kit_columns", ()):
        meaning = _("{meaning} (as in: {uses})", meaning=_("A column of the cards"), uses=f"card.{name}, drawn.{name}")
        rows.append([name, meaning, listed(game.chinese.get(name, "").split()) or "—"])
    return [_grid(_("Component"), rows)] if rows else []


def component_words(game: Game) -> list[Grid]:
    """What it can read and do because it has piles, dice or tracks."""
    facts = (fact for fact in facts_of(game) if not (fact.is_called or fact is AMOUNT or _is_a_component(fact)))
    effects = (effect for effect in effects_of(game) if not effect.is_called)
    grids = [
        _grid(_("Fact"), _rows(fact for fact in facts if fact not in game.hooks.facts)),
        _grid(_("Effect of a rule"), _rows(effect for effect in effects if effect not in game.hooks.effects)),
    ]
    return [grid for grid in grids if grid.rows]


def common_words(game: Game, in_any_game: bool = False) -> list[Grid]:
    """Without those that this game declares for itself. `in_any_game` adds those that it has no use for."""
    facts = (fact for fact in facts_of(game) if fact not in game.hooks.facts and not _is_own(fact))
    hooks = game.hooks
    points = [point for point in points_of(game) if point not in (*hooks.values, *hooks.moments, hooks.cards)]
    effects = [each for each in effects_of(game) if each not in hooks.effects and each.is_called]
    if in_any_game:
        points, effects = [*all_points(game)], [*COMMON_EFFECTS]
    keys = {
        _("Keys of a rule"): KEYS,
        _("Keys of an effect"): STEP_KEYS,
        _("Keys that group effects"): BLOCK_KEYS,
        _("Keys of a choice"): CHOICE_KEYS,
        _("Keys of an event card"): EVENT_KEYS,
        "limit": LIMIT_KEYS,
        "card": CARD_KEYS,
        "who, from, to": WHO,
        _("Before a dot"): WHOSE,
        _("After a dot"): PART_WORDS,
        _("In place of an amount"): AMOUNT_WORDS,
    }
    return [
        _grid(_("Value to set"), _rows(point for point in points if isinstance(point, Value))),
        _grid(_("Moment"), _rows(point for point in points if not isinstance(point, Value))),
        _grid(_("Fact"), _rows(facts)),
        _grid(_("Effect of a rule"), _rows(effects)),
        _grid(
            _("Function"),
            (
                [call, _(meaning), FUNCTIONS.in_chinese(call.split("(")[0])]
                for call, meaning in FUNCTION_MEANINGS.items()
            ),
        ),
        _grid(
            _("Words"),
            (
                [title, listed(names.spellings), listed(map(names.in_chinese, names.spellings))]
                for title, names in keys.items()
            ),
        ),
    ]


def rule_words(game: Game) -> Iterator[Block]:
    grids = [*own_words(game), *component_names(game), *component_words(game), *common_words(game)]
    for title in dict.fromkeys(grid.header[0] for grid in grids):
        yield Heading(labelled(_("House rule"), title))
        alike = [grid for grid in grids if grid.header[0] == title]
        yield Grid(alike[0].header, [row for grid in alike for row in grid.rows])
