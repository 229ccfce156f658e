"""A built-in game with the rules of a rules file wrapped round it. Each does nothing unless it is on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated

from balance.errors import RuleError, unknown
from balance.house_rules.running.common import OfUsual
from balance.house_rules.running.events import Told, tell
from balance.house_rules.running.layout import RuledState
from balance.i18n import N_
from balance.kit.chance import pick
from balance.kit.extension import USUAL, Extension
from balance.kit.game import Game, Policy, Shortcuts
from balance.kit.house import Effect
from balance.kit.jit import kernel, subroutine
from balance.kit.records import Fixed, Ints, fields
from balance.kit.state import NOBODY, State

MOST_EXTENSIONS = 8
_NEGATIVE = N_("The moves of a rules file are whole numbers from 0, not {move}.")


class ExtendedState(State):
    extension_place: Fixed[Annotated[Ints, MOST_EXTENSIONS]]


def own_name(number: int, point: str) -> str:
    """Of the fact or the effect through which a rule reaches its Python."""
    return f"rules_file_{number}_{point}"


def extended(game: Game, rules: Sequence[Extension]) -> Game:
    if len(rules) > MOST_EXTENSIONS:
        raise ValueError(f"a rules file has at most {MOST_EXTENSIONS} rules")
    values, facts, effects = {value.name: value for value in game.hooks.values}, [], []
    states = list(dict.fromkeys(rule.state for rule in rules if rule.state))
    own = [name for state in states for name in vars(state).get("__annotations__", ())]
    if taken := [name for name in own if name in fields(game.state) or own.count(name) > 1]:
        raise ValueError(f"the state already has a field {taken[0]!r}; choose another name")
    for number, rule in enumerate(rules):
        if bool(rule.moves) != bool(rule.apply) or bool(rule.when) != bool(rule.do):
            raise ValueError(f"in {rule.name!r}, moves needs apply, and when needs do")
        if strange := [name for name in rule.set if name not in values]:
            raise ValueError(unknown(strange[0], values))
        facts += [
            OfUsual(own_name(number, name), "", read, things=values[name].things) for name, read in rule.set.items()
        ]
        effects += [_as_effect(number, rule.do)] if rule.do else []
        game = _wrapped(game, rule, number)
    bases = (*states, *([] if any(issubclass(state, game.state) for state in states) else [game.state]), ExtendedState)
    return replace(
        game,
        state=type(game.state.__name__, bases, {"__module__": __name__}),
        guarded=True,
        hooks=replace(game.hooks, facts=[*game.hooks.facts, *facts], effects=[*game.hooks.effects, *effects]),
    )


def _as_effect(number: int, do: Callable[..., None]) -> Effect:
    return Effect(own_name(number, "do"), "", kernel(lambda state, seat, rival, amount: do(state, seat, rival)))


def _wrapped(game: Game, rule: Extension, number: int) -> Game:
    set_up, redeal, to_move, moves, apply = game.set_up, game.redeal, game.to_move, game.moves, game.apply
    idle, idle_for = kernel(lambda state: None), kernel(lambda state, seat: None)
    own_set_up, own_redeal, own_apply = rule.set_up or idle, rule.redeal or idle_for, rule.apply or idle_for
    listed: Callable[[State], list[int]] = rule.moves or kernel(lambda state: [0][:0])
    own_mover = rule.to_move or to_move
    comes_first, own_choice, kind_of = rule.comes_first, rule.choose, game.kind_of

    @subroutine
    def own_moves(state: ExtendedState) -> list[int]:
        """As negative numbers, so that they are told from the game's."""
        found = [0][:0]
        if state.extension_place[number]:
            for move in listed(state):
                if move < 0:
                    raise RuleError(_NEGATIVE, 0, move)
                found.append(-1 - number - MOST_EXTENSIONS * move)
        return found

    @subroutine
    def all_moves(state: ExtendedState) -> list[int]:
        own = own_moves(state)
        return own if comes_first and len(own) > 0 else moves(state) + own

    @subroutine
    def make(state: RuledState, move: int) -> None:
        if move >= 0 or (-1 - move) % MOST_EXTENSIONS != number:
            apply(state, move)
            return
        place = state.extension_place[number] - 1  # type: ignore[attr-defined]
        state.house_rules.memory[place] += 1
        tell(state, Told.ACTED, mover(state), place)
        own_apply(state, (-1 - move) // MOST_EXTENSIONS)

    @subroutine
    def both_set_up(state: ExtendedState) -> None:
        set_up(state)
        if state.extension_place[number]:
            own_set_up(state)

    @subroutine
    def both_redeal(state: ExtendedState, seat: int) -> None:
        redeal(state, seat)
        if state.extension_place[number]:
            own_redeal(state, seat)

    def wrapped_policy(policy: Policy) -> Policy:
        choose, by_lot = policy.choose, own_choice is None or policy.name == "random"
        choice = own_choice or kernel(lambda state, usual: USUAL)

        @subroutine
        def chooser(state: ExtendedState) -> int:
            own = own_moves(state)
            usual = USUAL if comes_first and len(own) > 0 else choose(state)
            if len(own) == 0:
                return usual
            if by_lot:
                place = pick(state, len(own) + (not comes_first))
                return own[place] if place < len(own) else usual
            chosen = choice(state, usual)
            return usual if chosen == USUAL else -1 - number - MOST_EXTENSIONS * chosen

        vars(chooser)["__wrapped__"] = own_choice or choose
        return replace(policy, choose=chooser)

    mover: Callable[[State], int] = kernel(
        lambda state: own_mover(state) if comes_first and len(own_moves(state)) > 0 else to_move(state)
    )
    policies = [wrapped_policy(policy) for policy in game.scripted.values()]
    return replace(
        game,
        set_up=both_set_up,
        redeal=both_redeal,
        to_move=mover,
        moves=all_moves,
        shortcuts=Shortcuts(),
        apply=make,
        kind_of=kernel(lambda state, move: kind_of(state, move) if move >= 0 else NOBODY),
        policies=policies,
    )
