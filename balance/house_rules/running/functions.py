"""All that a program can call in one game: its facts and effects, and what the code around the formulas needs."""

from collections.abc import Callable, Hashable
from functools import cache

from balance.errors import HouseRuleError
from balance.house_rules.running import components
from balance.house_rules.running.common import (
    COMMON_EFFECTS,
    OfUsual,
    all_points,
    common_facts,
    round_now,
    seats_where,
)
from balance.house_rules.running.events import Told, tell
from balance.house_rules.running.layout import MOST_ANSWERS, Fault, RuledState
from balance.house_rules.running.machine import Function
from balance.house_rules.running.own_order import rely_on_order
from balance.kit.bits import count, has, nth, only, only_if
from balance.kit.chance import pick, roll
from balance.kit.game import Game
from balance.kit.house import Effect, Fact, is_cancelled
from balance.kit.jit import kernel, subroutine
from balance.kit.moves import packed, unpack
from balance.kit.state import NEVER, NOBODY, are_partners, next_player
from balance.kit.state.turns import beside, may_play_again
from balance.kit.streams import STEP, below, mix
from balance.kit.tabletop.storage import Storage

_RESOLUTION = 1 << 52


@kernel
def luck_below(state: RuledState, limit: int) -> int:
    state.house_rule_stream += STEP
    return below(state.house_rule_stream, limit)


def luck(state: RuledState, seat: int, steady: int) -> float:
    """From 0 to 1. With a `steady` number, it is the same all turn for that seat."""
    if steady:
        return below(mix(mix(state.house_rules.turn_luck, steady), seat), _RESOLUTION) / _RESOLUTION
    return luck_below(state, _RESOLUTION) / _RESOLUTION


def luck_of_the_game(state: RuledState) -> float:
    return roll(state, _RESOLUTION) / _RESOLUTION


def own_choice(state: RuledState, choices: int) -> int:
    return pick(state, choices)


@kernel
def any_of(state: RuledState, seats: int) -> int:
    return nth(seats, luck_below(state, count(seats))) if seats else NOBODY


def fail(state: RuledState, reason: int, blamed: int) -> None:
    if state.players:  # Numba cannot type a function that is known never to return
        raise HouseRuleError(reason, blamed)


def note_act(state: RuledState, rule: int, seat: int, before: int, after: int) -> None:
    state.house_rules.memory[rule] += 1
    tell(state, Told.ACTED if before == after else Told.CHANGED, max(0, seat), rule, before, after)


def note_told(state: RuledState, told: int, number: int) -> None:
    if told == Told.ACTED_FOR_ALL:
        state.house_rules.memory[number] += 1
    tell(state, told, state.seat, number)


def end_rule(state: RuledState) -> None:
    state.house_rules.has_acted = True


@kernel
def note_target(state: RuledState, seat: int) -> None:
    rules = state.house_rules
    for other in range(state.players if rules.targeted_in != round_now(state) else 0):
        rules.targeted[other] = 0
    rules.targeted_in = round_now(state)
    rules.targeted[seat] += 1


def take_time(state: RuledState, milliseconds: int) -> None:
    state.clock += milliseconds


def limit_to(state: RuledState, kinds: int) -> None:
    state.house_rules.kinds = kinds


def offer(state: RuledState, kind: int, first: int, second: int, blamed: int) -> None:
    rules, move = state.house_rules, packed(kind, first, second)
    for at in range(rules.listed):
        if rules.answers[at] == move:
            return
    if rules.listed == MOST_ANSWERS:
        raise HouseRuleError(Fault.TOO_MANY, blamed)
    rules.answers[rules.listed], rules.listed = move, rules.listed + 1


def offered(state: RuledState) -> int:
    return state.house_rules.listed


def part_of_answer(state: RuledState, at: int, part: int) -> int:
    kind, first, second = unpack(state.house_rules.answers[at])
    return int(kind if part == 0 else first if part == 1 else second)


def ask(state: RuledState, seat: int, question: int, about: int) -> None:
    rules = state.house_rules
    rules.asked, rules.question, rules.about = seat, question, about


def _about_seats(game: Game) -> list[Callable[..., object]]:
    is_in, standing, still_in = game.hooks.is_in, game.standing, seats_where(game.hooks.is_in)

    def is_still_in(state: RuledState, seat: int) -> bool:
        return is_in(state, seat)

    def everyone(state: RuledState) -> int:
        return still_in(state)

    def rivals(state: RuledState, seat: int) -> int:
        return still_in(state) & ~(only(seat) | state.kit_seat_partners[seat])

    def outermost(state: RuledState, seats: int, sign: int) -> int:
        best, tied = -NEVER, 0
        for seat in range(state.players):
            if has(seats, seat):
                level = sign * standing(state, seat)
                best, tied = max(best, level), (0 if level > best else tied) | only_if(level >= best, seat)
        return any_of(state, tied)

    @kernel
    def next_in(state: RuledState, seat: int, last: int) -> int:
        """It goes no further than `last`, whether he is in or not."""
        seat = next_player(state, seat)
        while seat != last and not is_in(state, seat):
            seat = next_player(state, seat)
        return seat

    @kernel
    def next_rival(state: RuledState, seat: int, whose: int) -> int:
        seat = next_in(state, seat, whose)
        while state.kit_seats_have_partners and are_partners(state, seat, whose):
            seat = next_in(state, seat, whose)
        return seat

    def plays_next(state: RuledState, seat: int) -> int:
        """The rival whom the game has named to follow him, or else the next in the order."""
        rules, named = state.house_rules, state.house_rules.follower
        is_named = named not in (NOBODY, seat) and seat == rules.mover and not state.kit_order.together
        is_kept = rules.chosen != NOBODY or not rules.order_was_needed  # or a rule may have reversed the order
        if is_named and is_kept and is_in(state, named) and not are_partners(state, seat, named):
            return named
        rely_on_order(state)
        return next_rival(state, seat, seat)

    def plays_before(state: RuledState, whose: int) -> int:
        rely_on_order(state)
        seat = beside(state, whose, not state.kit_order.is_reversed)
        while seat != whose and (not is_in(state, seat) or are_partners(state, seat, whose)):
            seat = beside(state, seat, not state.kit_order.is_reversed)
        return seat

    def partner(state: RuledState, whose: int) -> int:
        seat = next_in(state, whose, whose)
        while seat != whose and not are_partners(state, seat, whose):
            seat = next_in(state, seat, whose)
        return seat

    return [is_still_in, everyone, rivals, outermost, next_in, next_rival, plays_next, plays_before, partner]


def is_random(state: RuledState, seat: int) -> bool:
    return state.policy[seat] == 0


def is_given_up(state: RuledState) -> bool:
    return state.house_rules.is_given_up


def stands_cancelled(state: RuledState) -> bool:
    return state.house_rules.is_cancelled


def was_cancelled(state: RuledState) -> bool:
    return is_cancelled(state)


_FOR_ANY_GAME: tuple[Callable[..., object], ...] = (
    *(luck, any_of, fail, note_act, note_told, end_rule, note_target, take_time, limit_to),
    *(offer, offered, ask, is_random, is_given_up, stands_cancelled, may_play_again),
)
_WITHOUT_PYTHON: tuple[Callable[..., object], ...] = (luck_of_the_game, own_choice, part_of_answer, was_cancelled)


def _takes(fact: Fact) -> int:
    return 1 + (len(fact.takes) or bool(fact.argument or isinstance(fact, OfUsual)))


@cache
def functions_called(game: Game) -> dict[Hashable, Function]:
    """By its fact or effect, or else by its name. A game without Python has just those of the build that plays it."""
    hooks = game.hooks
    named = [*_FOR_ANY_GAME, *_about_seats(game), *hooks.functions, *(_WITHOUT_PYTHON if hooks.functions else ())]
    named += components.FUNCTIONS if issubclass(game.state, Storage) else ()
    facts = [*common_facts(game), *hooks.facts, *(detail for point in all_points(game) for detail in point.knows)]
    effects: list[Effect] = [*COMMON_EFFECTS, *hooks.effects]
    found: dict[Hashable, Function] = {
        each.__name__: Function(subroutine(each), each.__code__.co_argcount - 1) for each in named
    }
    found |= {fact: Function(fact.read, _takes(fact)) for fact in facts if fact.is_called}
    found |= {effect: Function(effect.act, 3) for effect in effects if effect.is_called}
    found |= {("most", effect): Function(effect.most, 1) for effect in effects if effect.most}
    if hooks.holds_card and hooks.spend_card:
        found |= {"holds_card": Function(hooks.holds_card, 2), "spend_card": Function(hooks.spend_card, 2)}
    return found
