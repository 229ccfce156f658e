"""Where one `learned` player leaves a script's move, and what he gains each time.

Both moves are played out with the same luck, and with the script in his seat from then on. Over a game, these gains add
up on average to all that he gains over the script (the performance difference lemma of Kakade and Langford, 2002).
"""

from collections.abc import Callable
from enum import IntEnum

from balance.house_rules.running.layout import Question
from balance.kit.game import Game
from balance.kit.house import Fact
from balance.kit.jit import kernel, subroutine
from balance.kit.metrics import Gauge
from balance.kit.records import OfSeat, OfState, copy_into, fields, reset
from balance.kit.state import NOBODY, PLAYING
from balance.kit.streams import mix
from balance.loading.functions import RuleFunctions
from balance.play.lessons import MOST_MOVES, UNIT, Rows, Task, playout
from balance.play.loops import begin
from balance.players.deciding import Decider, dispatcher, policy_now
from balance.players.learning.choosing import AHEAD, Learner, States, seed_evenly
from balance.players.learning.network import LearningState
from balance.players.worth import ending_worth, lead_over_rivals

MOST_NOTED, MOST_READINGS = 300, 16  # decisions of one game; numbers at each


class Column(IntEnum):
    """Of the row for a decision.

    Then come the readings before it, how each differs after the two moves, and how much oftener each rule acts in the turn.
    """

    GAME, TURN, GAIN, LEAD, QUESTION, RULE = range(6)  # the last two if a rule asks him
    OWN, USUAL = 6, 10  # each begins a move's `Part`s


class Part(IntEnum):
    MOVE, KIND = 0, 1
    CARD, SQUARE = 2, 3  # one that only this move plays; one that it surely takes him to


FIRST_READING = Column.USUAL + len(Part)


def readings_of(game: Game) -> list[Gauge | Fact]:
    """The numbers that a seat has, as far as they have names."""
    named: dict[str, Gauge | Fact] = {gauge.name: gauge for gauge in (*game.all_gauges, *game.gauges)}
    for fact in () if game.outline else game.hooks.facts_to_show:
        if not fact.things:
            named.setdefault(fact.name, fact)
    return [*named.values()][:MOST_READINGS]


def _question_of(game: Game) -> Callable[[LearningState], tuple[int, int]]:
    if "house_rules" not in fields(game.state):
        return kernel(lambda state: (Question.MOVE + 0, NOBODY + 0))

    @kernel
    def question(state: LearningState) -> tuple[int, int]:
        rules = state.house_rules  # type: ignore[attr-defined]
        return (Question.MOVE + 0 if rules.asked == NOBODY else rules.question + 0), rules.about + 0

    return question


def _acts_of(game: Game) -> tuple[OfState[int], OfSeat[float]]:
    """The number of rules that are on, and how often one has acted."""
    if "house_rules" not in fields(game.state):
        return kernel(lambda state: 0), kernel(lambda state, rule: 0.0)
    return kernel(lambda state: state.house_code.rules), kernel(lambda state, rule: state.house_rules.memory[rule])


def departure_noter(game: Game, functions: RuleFunctions, learner: Learner, decide: Decider) -> Task:
    set_up, tabulate, to_move = functions.set_up, functions.tabulate, functions.to_move
    by_script, make = learner.by_script, learner.make
    scripted, has_choice = len(functions.policies), functions.has_choice
    lead_of, question_of = lead_over_rivals(functions), _question_of(game)
    read, readings = dispatcher([*(each.read for each in readings_of(game)), lead_of]), len(readings_of(game))
    kind_of = functions.kind_of or kernel(lambda state, move: NOBODY)
    square_of = game.square or kernel(lambda state, seat: NOBODY)
    uses_card = game.uses_card or kernel(lambda state, move, card: False)
    first_change, first_rule = FIRST_READING + readings, FIRST_READING + 2 * readings
    rules_on, times_acted = _acts_of(game)

    @kernel
    def next_move(state: LearningState, states: States, seat: int, key: int) -> int:
        ahead, state.kit_work_done = states[AHEAD], state.kit_work_done + 1
        policy = policy_now(ahead, to_move(ahead))
        return by_script(ahead, policy if policy < scripted else state.kit_rivals_policy)

    play_on = playout(functions, learner, ending_worth(functions, 0), next_move)

    @subroutine
    def note_move(state: LearningState, states: States, key: int, rows: Rows, row: int, side: int) -> None:
        """His own move's worth and readings are added, and the usual one's taken away."""
        seat, move, other = to_move(state), rows[row, side], rows[row, Column.OWN + Column.USUAL - side]
        ahead = states[AHEAD]
        for card in range(state.kit_kinds_of_card if rows[row, Column.QUESTION] == Question.MOVE else 0):
            if uses_card(state, move, card) and not uses_card(state, other, card):
                rows[row, side + Part.CARD] = card
        square, weight = NOBODY + 0, (UNIT if side == Column.OWN else -UNIT) / state.kit_playouts
        for number in range(state.kit_playouts):
            copy_into(ahead, state)
            seed_evenly(ahead, key, number)
            make(ahead, move)
            square = square_of(ahead, seat) + 0 if number == 0 or square == square_of(ahead, seat) else NOBODY
            for at in range(readings):
                rows[row, first_change + at] += round(weight * read(ahead, at, seat))
            for _ in range(MOST_MOVES):
                if ahead.turns != state.turns or ahead.ending != PLAYING:
                    break
                make(ahead, next_move(state, states, seat, key))
            for rule in range(rules_on(state)):
                rows[row, first_rule + rule] += round(weight * (times_acted(ahead, rule) - times_acted(state, rule)))
            rows[row, Column.GAIN] += round(weight * play_on(state, states, mix(key, number))[0])
        rows[row, side + Part.SQUARE] = NOBODY if square == square_of(state, seat) else square

    @subroutine
    def note_decision(state: LearningState, states: States, move: int, rows: Rows, row: int) -> None:
        """The game's own luck is left as it is, so that a replay is the same game."""
        ahead, seat, key = states[AHEAD], to_move(state), mix(state.choice_stream, state.turns)
        for column in range(first_rule + rules_on(state)):
            rows[row, column] = NOBODY if Column.OWN <= column < FIRST_READING else 0
        copy_into(ahead, state)
        ahead.choice_stream = key
        rows[row, Column.GAME], rows[row, Column.TURN] = state.number, state.turns
        rows[row, Column.QUESTION], rows[row, Column.RULE] = question_of(state)
        rows[row, Column.LEAD] = round(UNIT * lead_of(ahead, seat))
        for at in range(readings):
            rows[row, FIRST_READING + at] = round(UNIT * read(ahead, at, seat))
        usual = by_script(ahead, state.kit_rivals_policy)
        rows[row, Column.OWN], rows[row, Column.OWN + Part.KIND] = move, kind_of(state, move)
        rows[row, Column.USUAL], rows[row, Column.USUAL + Part.KIND] = usual, kind_of(state, usual)
        for side in range(Column.OWN, FIRST_READING if move != usual else 0, Column.USUAL - Column.OWN):
            note_move(state, states, key, rows, row, side)

    @subroutine
    def note_departures(states: States, seed: int, first: int, games: int, rows: Rows) -> tuple[int, list[int]]:
        state, row, work = states[0], 0, 0
        tabulate(states[1])
        for number in range(games):
            if row + MOST_NOTED > len(rows):
                return number, [row, first_rule + rules_on(state), work, 0, 0]
            reset(state, states[2])
            begin(state, seed, first + number)
            set_up(state)
            last, state.kit_work_done = row + MOST_NOTED, 0
            for _ in range(MOST_MOVES):
                if state.ending != PLAYING or row == last:
                    break
                move = decide(state, states[1], states)
                if state.policy[to_move(state)] > scripted and has_choice(state):
                    note_decision(state, states, move, rows, row)
                    row += 1
                make(state, move)
            work += state.kit_work_done
        return games, [row, first_rule + rules_on(state), work, 0, 0]

    return note_departures
