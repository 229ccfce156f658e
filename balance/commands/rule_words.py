"""What house rules can read and do, for `balance rules` and the docs."""

from collections.abc import Iterable, Iterator

from balance.house_rules.lexicon import effects_of, facts_of, points_of
from balance.house_rules.vocabulary import CARD_KEYS, FUNCTIONS, KEYS, STEP_KEYS, WHO
from balance.i18n import N_, _, labelled, listed
from balance.kit.game import Game
from balance.kit.house import Detail, Effect, Fact, Point, Value
from balance.report.blocks import Block, Grid, Heading

_FUNCTIONS = {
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


def _rows(declared: Iterable[Point | Fact | Effect]) -> Iterator[list[str]]:
    for each in declared:
        if not each.name.startswith((" ", "rules_file_")):
            name = f'{each.name}("…")' if isinstance(each, Fact) and each.argument else each.name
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


def common_words(game: Game) -> list[Grid]:
    """Without those that this game declares for itself."""
    facts = (fact for fact in facts_of(game) if fact not in game.hooks.facts and not isinstance(fact, Detail))
    hooks = game.hooks
    points = [point for point in points_of(game) if point not in (*hooks.values, *hooks.moments, hooks.cards)]
    keys = {_("Keys of a rule"): KEYS, _("Keys of an effect"): STEP_KEYS, "card": CARD_KEYS, "who, from, to": WHO}
    return [
        _grid(_("Value to set"), _rows(point for point in points if isinstance(point, Value))),
        _grid(_("Moment"), _rows(point for point in points if not isinstance(point, Value))),
        _grid(_("Fact"), _rows(facts)),
        _grid(_("Effect of a rule"), _rows(each for each in effects_of(game) if each not in game.hooks.effects)),
        _grid(
            _("Function"),
            ([call, _(meaning), FUNCTIONS.in_chinese(call.split("(")[0])] for call, meaning in _FUNCTIONS.items()),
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
    grids = [*own_words(game), *common_words(game)]
    for title in dict.fromkeys(grid.header[0] for grid in grids):
        yield Heading(labelled(_("House rule"), title))
        yield from (grid for grid in grids if grid.header[0] == title)
