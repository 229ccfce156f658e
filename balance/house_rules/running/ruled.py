"""A game with house rules is another game, whose functions wrap the first one's."""

from dataclasses import replace
from typing import NamedTuple

from balance.house_rules.running.common import GAME_START
from balance.house_rules.running.events import EVENTS, Told, tell
from balance.house_rules.running.instructions import Program
from balance.house_rules.running.layout import BLOCKS, MOST_RULES, RuledState
from balance.house_rules.running.machine import Machine, link
from balance.house_rules.running.moments import moments_of
from balance.house_rules.running.points import bind_points
from balance.house_rules.running.questions import is_move, questions_of, take_answer
from balance.house_rules.running.turns import Stage, is_unsettled, settler, tell_turn
from balance.kit.bits import all_below
from balance.kit.game import Game, Policy, Shortcuts
from balance.kit.jit import kernel, seldom, subroutine
from balance.kit.records import OfState
from balance.kit.state import NOBODY, PLAYING


def put_program(state: RuledState, program: Program, pace_scale: float, first_event: int) -> None:
    code = state.house_code
    for name in ("entries", "heads", "offers", "memory", "tables"):
        values = getattr(program, name)
        getattr(code, name)[: len(values)] = values
    code.cells, code.rules, code.changes_order = len(program.memory), program.rules, program.changes_order
    code.pace_scale, code.first_event, code.has_rounds = pace_scale, first_event, program.has_rounds
    if isinstance(state, RuledState):
        vars(code)["machine"] = Machine(program.instructions)


@subroutine
def _clear(state: RuledState) -> None:
    rules, code = state.house_rules, state.house_code
    link(state)
    rules.stage, rules.asked, rules.follower = Stage.BEFORE_TURN, NOBODY, NOBODY
    rules.queued = rules.untaken = rules.head = rules.holds = rules.entry = rules.listed = 0
    rules.winners = rules.put_out = rules.were_in = rules.direction = rules.begun = 0
    rules.round = rules.targeted_in = rules.idle_turns = 0
    rules.has_acted = rules.waiting = rules.is_over = rules.is_acting = rules.turn_is_given = False
    rules.has_ended = rules.is_last_round = rules.is_cancelled = rules.is_given_up = False
    rules.order_is_unknown = rules.order_was_needed = rules.end_is_open = False
    rules.turn_luck, rules.round_is_over = state.house_rule_stream - 1, True
    for cell in range(code.cells):
        rules.memory[cell] = code.memory[cell]


@kernel
def _is_asking(state: RuledState) -> bool:
    return seldom(state.house_rules.asked != NOBODY)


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


class Supplied(NamedTuple):
    """What the loops would take for the functions that a game leaves out."""

    winners: OfState[int]
    winners_if_ended: OfState[int]  # by a rule, and so not as the game expects
    has_choice: OfState[bool]
    sets_seat: bool


def with_rules(game: Game, mark: str, supplied: Supplied) -> Game:
    """`mark` tells its states from those of any other game."""
    winners, winners_if_ended, has_choice, sets_seat = supplied
    bind_points(game, mark)
    settle, go_straight_on = settler(game, mark, moments_of(game), sets_seat)
    answers, has_answers, answer = questions_of(game)
    set_up, apply, moves, to_move, measure = game.set_up, game.apply, game.moves, game.to_move, game.measure
    tabulate, kind_of, all_win_together = _tabulator(game), game.kind_of, bool(game.table_wins)

    @subroutine
    def ruled_set_up(state: RuledState) -> None:
        tabulate(state)
        state.logged = 0
        _clear(state)
        for rule in range(MOST_RULES if state.traced else 0):
            if state.house_rules.memory[rule]:
                tell(state, Told.ACTED, 0, rule)
        set_up(state)
        GAME_START.happens(state, NOBODY)
        if not state.house_code.has_rounds:
            tell_turn(state, False)
        settle(state)

    @subroutine
    def ruled_winners(state: RuledState) -> int:
        by_rule = state.house_rules.winners
        if by_rule:
            return all_below(state.players) if all_win_together else by_rule
        return winners_if_ended(state) if state.house_rules.has_ended else winners(state)

    @kernel
    def ruled_apply(state: RuledState, move: int) -> None:
        rules = state.house_rules
        rules.idle_turns = 0
        if _is_asking(state):
            take_answer(state, move)
        else:
            rules.mover = state.seat
            apply(state, move)
        if is_unsettled(state):
            go_straight_on(state)
            if seldom(is_unsettled(state) or rules.stage != Stage.IN_TURN or state.ending != PLAYING):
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

    def ruled_policy(number: int, policy: Policy) -> Policy:
        choose = policy.choose
        chooser = kernel(lambda state: answer(state, number) if _is_asking(state) else choose(state))
        vars(chooser)["__wrapped__"] = choose
        return replace(policy, choose=chooser)

    return replace(
        game,
        state=type(
            game.state.__name__, (game.state, RuledState), {"__mark__": mark, "__module__": game.state.__module__}
        ),
        set_up=ruled_set_up,
        apply=ruled_apply,
        moves=subroutine(lambda state: answers(state) if _is_asking(state) else moves(state)),
        shortcuts=Shortcuts(
            has_choice=kernel(lambda state: has_answers(state) if _is_asking(state) else has_choice(state))
        ),
        to_move=kernel(lambda state: state.house_rules.asked if _is_asking(state) else to_move(state)),
        outcome=None,
        kind_of=kernel(lambda state, move: kind_of(state, move) if is_move(state) else NOBODY),
        winners=ruled_winners,
        measure=ruled_measure,
        policies=[ruled_policy(*each) for each in enumerate(game.scripted.values())],
        hooks=replace(game.hooks, tabulate=tabulate),
        events=[*game.events, *EVENTS],
    )
