"""A game with house rules is another game, whose functions wrap the first one's."""

from collections.abc import Callable
from dataclasses import replace

from balance.house_rules.running.common import effects_of
from balance.house_rules.running.layout import ANSWER, BLOCKS, MOST_RULES, RuledState
from balance.house_rules.running.machine import ACTED, by_number
from balance.house_rules.running.moments import OPTIONAL, moments_of
from balance.house_rules.running.points import bind_points
from balance.house_rules.running.turns import Stage, settler, tell_turn
from balance.i18n import N_
from balance.kit.bits import all_below
from balance.kit.chance import pick
from balance.kit.game import Event, Game, Policy, Shortcuts
from balance.kit.house import Effect
from balance.kit.jit import kernel, subroutine
from balance.kit.records import OfState
from balance.kit.state import NOBODY, PLAYING, emit

DECLINE, ACCEPT = range(2)
TURN_PASSED = Event("turn_passed", "")  # rules may end several turns in one move, and begin the next
EVENTS = (
    Event("house_rule", N_("For player {seat}, the house rule {rule}"), ("rule",)),
    Event(
        "house_rule_set",
        N_("For player {seat}, the house rule {rule} ({before} → {after})"),
        ("rule", "before", "after"),
    ),
    Event("house_rule_skipped", N_("Player {seat} loses this turn.")),
    TURN_PASSED,
)


@subroutine
def _clear(state: RuledState) -> None:
    rules, code = state.house_rules, state.house_code
    rules.stage, rules.asked, rules.follower = Stage.BEFORE_TURN, NOBODY, NOBODY
    rules.queued = rules.untaken = rules.rule = rules.holds = rules.place = 0
    rules.winners = rules.put_out = rules.direction = rules.begun = 0
    rules.has_acted = rules.waiting = rules.is_over = rules.is_acting = False
    rules.order_is_unknown = rules.order_was_needed = False
    rules.turn_luck = state.house_rule_stream - 1
    for cell in range(code.cells):
        rules.memory[cell] = code.memory[cell]


def _tabulator(game: Game) -> OfState[None]:
    tabulate = game.hooks.tabulate

    @subroutine
    def before_the_games(state: RuledState) -> None:
        """A rule that changes a table acts once in every game."""
        if state.house_code.is_tabulated:
            return
        state.house_code.is_tabulated = True
        _clear(state)
        tabulate(state)
        for rule in range(MOST_RULES):
            state.house_code.memory[rule] = min(1.0, state.house_rules.memory[rule])

    return before_the_games


def _questions(game: Game) -> tuple[OfState[list[int]], Callable[[RuledState, bool], int]]:
    """What the player who is asked may answer, and what a scripted one does."""

    def choices_of(effect: Effect) -> Callable[..., list[int]]:
        choices = effect.choices
        return (
            kernel(lambda state, seat, a, b: choices(state, seat)) if choices else kernel(lambda state, seat, a, b: [0])
        )

    def answer_to(effect: Effect) -> Callable[..., float]:
        choose, choices = effect.choose, effect.choices
        if choose:
            return kernel(lambda state, seat, careful, b: choose(state, seat, careful))
        if choices:
            return kernel(lambda state, seat, careful, b: _any_of(state, choices(state, seat)))
        return kernel(lambda state, seat, careful, b: 0)

    listed = by_number([choices_of(each) for each in effects_of(game)])
    chosen = by_number([answer_to(each) for each in effects_of(game)])

    @subroutine
    def answers(state: RuledState) -> list[int]:
        rules = state.house_rules
        return [ACCEPT, DECLINE] if rules.question == OPTIONAL else listed(state, rules.question, rules.asked, 0, 0)

    @subroutine
    def answer(state: RuledState, careful: bool) -> int:
        rules = state.house_rules
        if rules.question == OPTIONAL:
            return ACCEPT if careful else pick(state, 2)
        return int(chosen(state, rules.question, rules.asked, careful, 0))

    return answers, answer


@kernel
def _any_of(state: RuledState, choices: list[int]) -> int:
    return choices[pick(state, len(choices))]


def with_rules(game: Game, mark: str, winners: OfState[int], has_choice: OfState[bool], sets_seat: bool) -> Game:
    """`mark` tells its states from those of any other game."""
    settle = settler(game, mark, moments_of(game, bind_points(game, mark)), sets_seat)
    answers, answer = _questions(game)
    set_up, apply, moves, to_move, measure = game.set_up, game.apply, game.moves, game.to_move, game.measure
    tabulate, kind_of, all_win_together = _tabulator(game), game.kind_of, bool(game.table_wins)

    @subroutine
    def ruled_set_up(state: RuledState) -> None:
        tabulate(state)
        state.logged = 0
        _clear(state)
        for rule in range(MOST_RULES if state.traced else 0):
            if state.house_rules.memory[rule]:
                emit(state, state.house_code.first_event + ACTED, 0, rule, 0, 0)
        set_up(state)
        tell_turn(state, False)
        settle(state)

    @subroutine
    def ruled_winners(state: RuledState) -> int:
        by_rule = state.house_rules.winners
        return all_below(state.players) if by_rule and all_win_together else by_rule or winners(state)

    @kernel
    def ruled_apply(state: RuledState, move: int) -> None:
        rules = state.house_rules
        if rules.asked == NOBODY:
            rules.mover = state.seat
            apply(state, move)
        else:
            rules.memory[ANSWER], rules.asked = move, NOBODY
        if state.turns > rules.turns or rules.queued or rules.waiting:
            settle(state)
            if state.traced and state.ending != PLAYING:
                ruled_winners(state)  # so that a rule for the score is told

    @subroutine
    def ruled_measure(state: RuledState) -> tuple[int, ...]:
        first = (state.number - 1) % BLOCKS * MOST_RULES
        for rule in range(state.house_code.rules):
            times = int(state.house_rules.memory[rule])
            state.house_acts.times[first + rule] += times
            state.house_acts.games[first + rule] += times > 0
        return measure(state)

    def ruled_policy(policy: Policy) -> Policy:
        choose, careful = policy.choose, policy.name != "random"
        chooser = kernel(lambda state: choose(state) if state.house_rules.asked == NOBODY else answer(state, careful))
        vars(chooser)["__wrapped__"] = choose
        return replace(policy, choose=chooser)

    return replace(
        game,
        state=type(
            game.state.__name__, (game.state, RuledState), {"__mark__": mark, "__module__": game.state.__module__}
        ),
        set_up=ruled_set_up,
        apply=ruled_apply,
        moves=subroutine(lambda state: moves(state) if state.house_rules.asked == NOBODY else answers(state)),
        shortcuts=Shortcuts(
            has_choice=kernel(
                lambda state: has_choice(state) if state.house_rules.asked == NOBODY else len(answers(state)) > 1
            )
        ),
        to_move=kernel(lambda state: to_move(state) if state.house_rules.asked == NOBODY else state.house_rules.asked),
        outcome=None,
        kind_of=kernel(lambda state, move: kind_of(state, move) if state.house_rules.asked == NOBODY else NOBODY),
        winners=ruled_winners,
        measure=ruled_measure,
        policies=[ruled_policy(policy) for policy in game.scripted.values()],
        hooks=replace(game.hooks, tabulate=tabulate),
        events=[*game.events, *EVENTS],
    )
