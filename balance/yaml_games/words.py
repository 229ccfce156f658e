"""The facts, effects, values and moments that a game's file brings, for its own steps and for house rules."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from balance.errors import InputError
from balance.house_rules.blocks import write_steps
from balance.house_rules.effects import Hit, WrittenEffect, grant
from balance.house_rules.expressions import number
from balance.house_rules.names import Asked, Naming, WrittenFact
from balance.house_rules.rule import Placed, Step, at
from balance.house_rules.running.common import PLAY_AGAIN
from balance.house_rules.running.instructions import Op
from balance.house_rules.scope import Scope, Worked
from balance.house_rules.types import is_test
from balance.house_rules.values import with_rules
from balance.i18n import N_, _
from balance.kit.game import Game
from balance.kit.house import LARGEST, Hooks, Value
from balance.yaml_games.board import MOVES
from balance.yaml_games.build import BUILD
from balance.yaml_games.points import STEPS, WrittenMoment, WrittenValue, moments_of
from balance.yaml_games.script import Script, may
from balance.yaml_games.squares import board_facts
from balance.yaml_games.written import Written


@contextmanager
def _inside(scope: Scope, name: str) -> Iterator[Scope]:
    if name in scope.expanding:
        raise InputError(_("{name} uses itself, and so would never end. To do something again, use repeat.", name=name))
    try:
        yield replace(scope, expanding=(*scope.expanding, name))
    except RecursionError:
        if scope.expanding:
            raise
        raise InputError(_("{name} has too many formulas or actions, one inside another.", name=name)) from None


def _read_named(value: Value, placed: Placed | None, naming: Naming, asked: Asked) -> Worked:
    """A number of the game, or a formula with a name."""
    if asked.rest or asked.arguments:
        raise InputError(
            _("{name} has no columns.", name=value.name)
            if asked.rest
            else _("{name} takes nothing in brackets.", name=value.name)
        )
    with _inside(replace(naming.scope, usual=None, own_numbers={}, reached={}, pins_ranges=False), value.name) as scope:
        if placed:
            with at(placed.keys):
                usual = type(naming)(scope).work(placed.formula.tree, asked.expected)
        else:
            usual = Worked(scope.writing.number(value.name))
        return Worked(with_rules(scope, value, usual.cell, usual.kind), usual.kind)


def _act(name: str, scope: Scope, hit: Hit) -> None:
    script = scope.writing
    assert isinstance(script, Script)
    grant(scope)
    is_for_another = hit.step.who != "me"
    rival = scope.me if is_for_another and scope.has_me else scope.rival
    with _inside(replace(scope, me=hit.seat, has_me=scope.has_me or is_for_another, rival=rival), name) as inner:
        write_steps(replace(inner, each=None, stop=hit.done, no_rival=hit.done), script.written.actions[name])


def _lose(scope: Scope, hit: Hit) -> None:
    scope.code.jump_unless(scope.call("is_still_in", hit.seat), hit.done)
    scope.writing.before(replace(scope, me=hit.seat, has_me=True), "out", hit.done)
    grant(scope)
    scope.call("put_out", hit.seat)
    with scope.code.when(scope.call("is_decided")):
        scope.writing.after_effect(scope, hit.step)


def _play_next(scope: Scope, hit: Hit) -> None:
    if not scope.has_me:
        raise InputError(_("Only during a turn can a rule say who plays next."))
    grant(scope)
    scope.call("choose_next", hit.seat)


def _milliseconds(scope: Scope, step: Step) -> int:
    return scope.code.whole(
        scope.code.result(Op.MULTIPLY, number(scope, step.amount), scope.code.constant(1000)), 0, 1000 * LARGEST
    )


def _take_time(scope: Scope, hit: Hit) -> None:
    grant(scope)
    scope.call("take_time", hit.amount)


# Unlike a house rule's, the game's own may follow an extra turn.
OWN_PLAY_AGAIN = WrittenEffect(
    PLAY_AGAIN.name, PLAY_AGAIN.meaning, chinese=PLAY_AGAIN.chinese, is_switch=True, write=_play_next
)
EFFECTS = (
    WrittenEffect("lose", N_("He is out of the game."), chinese="出局 落敗", is_switch=True, write=_lose),
    WrittenEffect("plays_next", N_("He plays next."), chinese="下一個玩", is_switch=True, write=_play_next),
    WrittenEffect(
        "seconds", N_("So many seconds pass."), chinese="秒數", of_table=True, write=_take_time, amount=_milliseconds
    ),
)


def _named(written: Written, numbers: Collection[str]) -> Iterator[tuple[WrittenFact, Value]]:
    for name, placed in (dict.fromkeys(numbers) | written.formulas).items():
        is_score, is_yes_or_no = name == "score", bool(placed and is_test(placed.formula.tree))
        meaning, chinese = (N_("His score"), "分數") if is_score else (name.replace("_", " "), "")
        value = WrittenValue(
            name, meaning, chinese, least=-LARGEST, fractional=True, yes_or_no=is_yes_or_no, steady=True, inner=is_score
        )
        yield (
            WrittenFact(name, meaning, chinese=chinese, of_table=True, write=partial(_read_named, value, placed)),
            value,
        )


def hooks_of(game: Game, written: Written, numbers: Collection[str], choices: Mapping[str, bool] = {}) -> Hooks:
    """`choices` says of each whether it has steps of its own, after which is its moment."""
    outline, named = written.outline, [*_named(written, numbers)]
    actions = (
        WrittenEffect(name, name.replace("_", " "), is_switch=True, write=partial(_act, name), keys=("table",))
        for name in written.actions
    )
    allowing = (
        WrittenValue(may(name), N_("Whether he may make this choice"), yes_or_no=True, rival=True) for name in choices
    )
    chosen = (WrittenMoment(name, N_("After he has made this choice"), rival=True) for name in choices if choices[name])
    return replace(
        BUILD.hooks,
        facts=[
            *(board_facts(game, outline.board) if outline.board or outline.words else ()),
            *(fact for fact, _value in named),
        ],
        effects=[*EFFECTS, *(MOVES if outline.board else ()), *actions],
        values=[
            *BUILD.hooks.values,
            *([STEPS] if outline.board else []),
            *(value for _fact, value in named),
            *allowing,
        ],
        moments=[*BUILD.hooks.moments, *moments_of(outline), *chosen],
    )
