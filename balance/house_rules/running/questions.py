"""What a player who is asked by a rule may answer, and what a scripted one does."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from balance.house_rules.running.layout import Question, RuledState
from balance.house_rules.running.moments import go_on_at
from balance.kit.chance import pick
from balance.kit.game import Game
from balance.kit.house import Effect
from balance.kit.jit import kernel, subroutine
from balance.kit.moves import unpack
from balance.kit.records import OfSeat, OfState
from balance.kit.state import NOBODY, has_rules

DECLINE, ACCEPT = range(2)

T = TypeVar("T")


def asking_effects(game: Game) -> list[Effect]:
    """Each is the question of its place here."""
    return [effect for effect in game.hooks.effects if effect.choices]


@kernel
def is_move(state: RuledState) -> bool:
    """Whether the seat to move has the game's own moves to choose from."""
    return state.house_rules.asked == NOBODY or state.house_rules.question == Question.MOVE


@kernel
def is_in_an_effect(state: Any) -> bool:
    """Whether someone must say how an effect is carried out, such as which card he discards."""
    return has_rules(state) and state.house_rules.asked != NOBODY and state.house_rules.question >= 0


@kernel
def take_answer(state: RuledState, move: int) -> None:
    rules = state.house_rules
    kind, first, second = unpack(move) if rules.question <= Question.LISTED else (move + 0, 0, 0)
    go_on_at(state, rules.entry, kind, first, second)
    rules.asked, rules.listed = NOBODY, 0


def _by_question(functions: Sequence[Callable[..., T]], first: int = 0) -> Callable[[RuledState, int, bool], T]:
    """Tests on its number, since a function passed as an argument defeats the disk cache."""
    this = functions[0]
    if len(functions) == 1:
        return this
    later = _by_question(functions[1:], first + 1)
    return kernel(
        lambda state, seat, careful: (
            this(state, seat, careful) if state.house_rules.question == first else later(state, seat, careful)
        )
    )


@kernel
def _any_of(state: RuledState, choices: list[int]) -> int:
    return choices[pick(state, len(choices))]


def _of_effect(effect: Effect) -> tuple[Callable[..., list[int]], Callable[..., int]]:
    choices: OfSeat[list[int]] = effect.choices or (lambda state, seat: [0])
    by_lot = kernel(lambda state, seat, careful: _any_of(state, choices(state, seat)))
    return kernel(lambda state, seat, careful: choices(state, seat)), effect.choose or by_lot


def questions_of(game: Game) -> tuple[OfState[list[int]], OfState[bool], OfSeat[int]]:
    """The answers, whether there are two, and that of the policy with some number."""
    none = kernel(lambda state, seat, careful: [0]), kernel(lambda state, seat, careful: 0)
    listed, chosen = map(_by_question, zip(*[*map(_of_effect, asking_effects(game))] or [none], strict=True))
    best_answer = game.hooks.best_answer or kernel(lambda state, policy: pick(state, state.house_rules.listed))

    @subroutine
    def answers(state: RuledState) -> list[int]:
        rules = state.house_rules
        if rules.question <= Question.LISTED:
            return [rules.answers[at] + 0 for at in range(rules.listed)]
        return [ACCEPT, DECLINE] if rules.question < 0 else listed(state, rules.asked, False)

    @kernel
    def has_answers(state: RuledState) -> bool:
        rules = state.house_rules
        return rules.listed > 1 if rules.question <= Question.LISTED else len(answers(state)) > 1

    @subroutine
    def answer(state: RuledState, policy: int) -> int:
        rules = state.house_rules
        if rules.question <= Question.LISTED:
            return rules.answers[best_answer(state, policy) if rules.listed > 1 else 0]
        if rules.question < 0:
            return ACCEPT if policy and rules.question == Question.OPTIONAL else pick(state, 2)
        return int(chosen(state, rules.asked, policy != 0))

    return answers, has_answers, answer
