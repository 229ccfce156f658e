"""Writes what is read of a game from outside: its score, its measures, its gauges, and what `learned` knows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from balance.house_rules.assembly import UNUSED
from balance.house_rules.expressions import Expression, number, test
from balance.house_rules.formula import Formula, Name, Node, call
from balance.house_rules.program import begin, end
from balance.house_rules.rule import Placed
from balance.house_rules.running.instructions import Op
from balance.house_rules.scope import Scope, Writing
from balance.house_rules.types import is_test
from balance.i18n import N_
from balance.kit.house import Point
from balance.kit.metrics import MAX_GAUGES, STANDING
from balance.kit.sheets import fold
from balance.yaml_games.build import FIRST_FEATURE, FIRST_GAUGE, MEASURE_UNIT, READING, SCORE
from balance.yaml_games.outline import HAND, Outline
from balance.yaml_games.written import Written

MOST_FEATURES = 48
_LARGEST = 1e12


def _begin(writing: Writing, point: Point, placed: Placed, is_real: bool = False) -> tuple[int, Scope]:
    entry, scope, _usual = begin(writing, point)
    blamed = writing.blame(placed.keys)
    return entry, replace(scope, me=scope.rival or 0, rival=None, blamed=blamed, is_real=is_real, may_ask=False)


def write_score(writing: Writing, written: Written, is_real: bool) -> int:
    if not written.score:
        return 0
    entry, scope = _begin(writing, SCORE, written.score, is_real)
    score = number(replace(scope, is_inner=True), written.score)
    code = scope.code
    end(scope, code.result(Op.MAX, code.constant(-_LARGEST), code.result(Op.MIN, code.constant(_LARGEST), score)))
    return entry


def _of_each(name: str) -> Iterator[Node]:
    yield from (Name((name,)), Name(("next", name)), call("MAX", Name(("rivals", name))))


def features_of(outline: Outline) -> list[Node]:
    """They are read from a copy in which all that is hidden has been dealt again."""
    found: list[Node] = [Name(("seat",)), *(_of_each("score") if outline.has_score else ())]
    for part in (each for each in outline.parts if not getattr(each, "words", ())):
        found += _of_each(part.name) if part.for_each else [Name((part.name,))]
    for column, (kind, _title) in outline.columns.items():
        found += [call("SUM", Name((pile.name, column))) for pile in outline.piles if kind != "str"]
    return [*islice(dict.fromkeys(found), MOST_FEATURES)]


def with_readings(written: Written) -> Outline:
    """The score has a gauge, unless it is just a counter or the hand."""
    outline, score = written.outline, written.formulas.get("score")
    counts = [each for each in outline.numbers if not (each.faces or each.words or each.is_of_squares)]
    gauges = {each.name: each.label for each in sorted(counts, key=lambda each: not each.for_each)}
    if score and fold(score.formula.written.lstrip("-= ")) not in map(fold, (*gauges, "cards", "手牌數")):
        gauges = {STANDING: N_("Mean score"), **gauges}
    return outline._replace(
        measures={name: is_test(placed.formula.tree) for name, placed in written.measures.items()},
        gauges=dict(islice(gauges.items(), MAX_GAUGES - any(pile.name == HAND for pile in outline.piles))),
        features=len(features_of(outline)),
    )


def _measure(writing: Writing, placed: Placed, is_share: bool) -> int:
    entry, scope = _begin(writing, READING, placed)
    code, scope = scope.code, replace(scope, has_me=False)
    if is_share:
        end(scope, Expression(scope).one_or_zero(test(scope, placed)))
    else:
        scaled = code.result(Op.MULTIPLY, number(scope, placed), code.constant(MEASURE_UNIT))
        end(scope, code.whole(code.plus(scaled, 0.5), -_LARGEST, _LARGEST))
    return entry


def _reading(writing: Writing, node: Node) -> int:
    entry, scope = _begin(writing, READING, placed := Placed(Formula("", node), ("game",)))
    end(scope, number(scope, placed))
    return entry


def write_readings(writing: Writing, written: Written) -> int:
    code, outline = writing.code, written.outline
    gauges = [
        *([HAND] if writing.game.hand else []),
        *("score" if name == STANDING else name for name in outline.gauges),
    ]
    entries = dict(
        enumerate(_measure(writing, placed, outline.measures[name]) for name, placed in written.measures.items())
    )
    entries |= enumerate((_reading(writing, Name((name,))) for name in gauges), FIRST_GAUGE)
    entries |= enumerate((_reading(writing, node) for node in features_of(outline)), FIRST_FEATURE)
    entry, scope, _usual = begin(writing, READING)
    table = code.column("readings", lambda: [entries.get(number, 0) for number in range(max(entries) + 1)])
    code.jump_unless(own := code.look_up(table, scope.detail), scope.no_rival)
    code.put(Op.GO_TO_ENTRY, UNUSED, own)
    end(scope)
    return entry
