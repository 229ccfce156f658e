"""Writes a game's own steps into the program, with the rules that are on acting at their moments."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from balance.errors import InputError
from balance.house_rules.acting import write_body, write_condition
from balance.house_rules.assembly import Label, Table
from balance.house_rules.blocks import details_in, with_nothing_drawn, write_steps
from balance.house_rules.effects import stop_if_halted
from balance.house_rules.expressions import Expression
from balance.house_rules.finishing import leave
from balance.house_rules.players import GO_ON
from balance.house_rules.program import begin, end
from balance.house_rules.rule import Place, Rule, Step, Steps, at, formulas_in
from balance.house_rules.running.common import ROUND_START, WIN
from balance.house_rules.running.instructions import Op
from balance.house_rules.running.layout import HALTED
from balance.house_rules.scope import Held, Scope, Writing
from balance.house_rules.table_effects import pile_at
from balance.house_rules.table_facts import cards_of
from balance.house_rules.values import for_rule, with_rules
from balance.house_rules.vocabulary import names_of
from balance.i18n import _
from balance.kit.house import CARD_NAMES, Fact, Moment, Point, Value
from balance.kit.sheets import Names
from balance.kit.square_tables import SquaresRead, place_of
from balance.kit.tabletop.card_tables import CardTables
from balance.yaml_games.build import BEST, READING, SCORE, SET_UP, TURN
from balance.yaml_games.cells import Cells
from balance.yaml_games.choices import name_a_word, name_of_step, words_to_name
from balance.yaml_games.idle import check_idle
from balance.yaml_games.outline import DISCARD, DO, ENDS, HAND
from balance.yaml_games.policies import pile_of_kind, write_best
from balance.yaml_games.readings import write_readings, write_score
from balance.yaml_games.squares import is_for_several_squares, set_on_squares
from balance.yaml_games.written import Written


def may(choice: str) -> str:
    """The name of the value that says whether it may be made."""
    return f"may_{choice}" if choice.isascii() else f"可以{choice}"


class Script(Writing):
    def __init__(self, written: Written, cells: Cells, *given: Any) -> None:
        super().__init__(*given)
        self.written, self.cells, self.outline = written, cells, written.outline
        self.points = {point.name: point for point in self.lexicon.points}
        self.kind_of_answer(*GO_ON)  # the first answer, which the build offers too
        self._put_off: list[tuple[int, Callable[[Scope], None]]] = []

    # The game's own entries

    def own_entry(self, point: Point, is_real: bool = True) -> int:
        if point is SCORE:
            return write_score(self, self.written, is_real)
        if point is READING and is_real:
            return write_readings(self, self.written)
        if point is BEST and is_real:
            self._best = self.code.new_entry()
            return self._best
        own: dict[Point, Callable[[Scope], None]] = {SET_UP: self._set_up, TURN: self._turn}
        if not (write := self._end if point is ROUND_START and self._reads_the_round else own.get(point)):
            return 0
        entry, scope, _usual = begin(self, point)
        write(with_nothing_drawn(scope))
        end(scope)
        return entry

    def _steps(self, scope: Scope, steps: Steps) -> None:
        self.code.store(Table(HALTED), self.code.constant(0))
        with self.code.section() as done:
            write_steps(replace(scope, stop=done, no_rival=done), steps)

    def _set_up(self, scope: Scope) -> None:
        self._steps(scope, self.written.set_up)
        self.call("note_dealt")

    def _turn(self, scope: Scope) -> None:
        self._steps(replace(scope, must_ask=self.outline.asks_first), self.written.turn)
        self._end(scope)

    def _end(self, outer: Scope) -> None:
        """Each way to end is tried for all the players before the next, so that a dead heat is shared."""
        code = self.code
        with code.section() as decided:
            for step in self.written.end:
                code.jump_if(self.call("is_decided"), decided)
                with outer.among(self.call("everyone")) as (seat, onward):
                    write_steps(Scope(self, TURN, seat, onward, onward), [step])

    @cached_property
    def _reads_the_round(self) -> bool:
        """Then the end is also tried as a round begins."""
        own = names_of(fact for fact in self.lexicon.facts if fact.name == "round")
        return any(own.get(name.parts[-1]) for name in self.written.names_read(formulas_in(self.written.end)))

    @contextmanager
    def acting(self, scope: Scope) -> Iterator[None]:
        yield
        self._end(scope)

    # Steps that may set each other off

    def subroutine(self, name: Hashable, steps: Steps, has_card: bool = False) -> int:
        """Its entry, or 0 if there is nothing to do."""

        def write(scope: Scope) -> None:
            write_steps(scope if has_card else replace(scope, card=None), steps)

        def made() -> int:
            self._put_off.append((entry := self.code.new_entry(), write))
            return entry

        return self.once(("subroutine", name, has_card), made) if steps else 0

    def enter(self, scope: Scope, entry: int) -> None:
        """`entry` is a register."""
        nobody = self.code.constant(-1)
        with self.code.when(entry):
            rival = nobody if scope.rival is None else scope.rival
            self.code.enter(entry, [scope.me, rival, *(scope.card or (nobody, nobody))], scope.blamed)
            stop_if_halted(scope)

    def finish(self) -> None:
        while self._put_off:
            entry, write = self._put_off.pop(0)
            me, rival, card, pile = self.code.begin(entry)[1]
            with self.code.section() as done:
                write(with_nothing_drawn(Scope(self, TURN, me, done, done, rival=rival, card=Held(card, pile))))
            leave(self.code)
        write_best(self, self.written, self._best)
        if self.written.idle:
            apart = Script(self.written, self.cells, self.game, self.lexicon, self.options, (), self.declared)
            check_idle(apart, self.written, self.cells.all_steps(self.options))

    def writes_itself(self, scope: Scope, step: Step) -> bool:
        with at(step.amount.keys):
            if is_for_several_squares(scope, step):
                set_on_squares(scope, step)
            elif words_to_name(self.outline, step):
                name_a_word(scope, self.outline, step)
            else:
                return False
        return True

    # Moments and values

    def _rules_act(self, outer: Scope, moment: str) -> bool:
        """Give whether there are any. A rule's own effects start no moments."""
        point = self.points.get(moment)
        rules = [rule for rule in self.rules if isinstance(point, Moment) and rule.when is point and not outer.rule]
        for rule in rules:
            with self.code.section() as idle, at(rule.keys):
                scope = replace(
                    for_rule(outer, rule, point or TURN, idle), card=outer.drawn if moment == "drew" else outer.card
                )
                if moment == "hit":
                    self.code.jump_on(Op.JUMP_IF_EQUAL, scope.me, scope.rival or 0, idle)
                write_condition(scope, rule)
                write_body(scope, rule)
            stop_if_halted(outer)
        return bool(rules)

    def before(self, scope: Scope, moment: str, if_cancelled: Label) -> None:
        if self._rules_act(scope, moment):
            self.code.jump_if(self.call("was_cancelled"), if_cancelled)

    def after(self, scope: Scope, moment: str) -> None:
        self._rules_act(scope, moment)

    def allows(self, scope: Scope, choice: str, usual: int) -> int:
        if scope.card and choice == "play" and self.options.get(CARD_NAMES):  # a new card has its own moment
            usual = self.code.result(
                Op.MULTIPLY, usual, self.code.result(Op.LESS, scope.card.card, self._new_card(None))
            )
        value = self.points.get(may(choice))
        if not isinstance(value, Value) or scope.rule:
            return usual
        return with_rules(scope, value, Expression(scope).one_or_zero(usual))

    def after_effect(self, scope: Scope, step: Step) -> None:
        if name_of_step(step) in ENDS:
            number = self.outline.endings.index(step.ending) + 1 if step.ending in self.outline.endings else 0
            if step.ending and not number:
                raise InputError(_("Only the game's own file can name an ending."))
            self.call("name_ending", self.code.constant(number))
        if step.effect is WIN and self.outline.is_cooperative:
            self.call("all_win")

    def call(self, function: Hashable, *given: int) -> int:
        needs_score = function == "outermost" or (isinstance(function, Fact) and function.reads_values)
        if needs_score and not self.outline.has_score:
            raise InputError(_("Nothing says who is ahead. Give the game a score, as in score: -cards."))
        return super().call(function, *given)

    def kind_of_answer(self, name: str, words: str) -> int:
        for kind in self.game.move_kinds:
            if kind.name == name and [*kind.fields] == details_in(words):
                return int(kind)
        return super().kind_of_answer(name, words)

    # Cards

    def card_acts(self, scope: Scope) -> None:
        if DO in self.outline.columns and scope.card:
            texts = cards_of(self.game).columns(self.options)[DO]
            steps = self.cells.of_cards(self.options)
            entries = [self.subroutine(text, steps.get(text, ()), has_card=True) for text in texts]
            self.enter(scope, self.code.look_up(self.code.column("cards do", lambda: [*entries, 0]), scope.card.card))

    @cached_property
    def _reads_the_top(self) -> bool:
        return self.written.reads_the_top(self.cells.all_steps(self.options))

    def refill(self, scope: Scope, part: str, seat: int | None) -> None:
        if source := self.written.refills.get(part):
            piles = (pile_at(scope, Place(part=name), "", seat)[1] for name in (source, part))
            self.call("shuffle_in", *piles, self.code.constant(self._reads_the_top and source == DISCARD))

    def discards_of(self, pile: str) -> str:
        return self.written.discards.get(pile, "")

    def note_pile(self, scope: Scope, kind: int, pile: int) -> None:
        if self.written.policies:
            self.code.store(pile_of_kind(self, kind), pile)

    def _new_card(self, rule: Rule | None) -> int:
        """With none, the first. They follow the cards of the tables."""
        names: Sequence[str] = self.options[CARD_NAMES]
        cards = self.once("kinds", lambda: len(CardTables(self.game.state).cards(self.options, 1)))  # type: ignore[arg-type]
        return self.code.constant(cards - len(names) + (names.index(rule.name) if rule else 0))

    def holds_new_card(self, scope: Scope, rule: Rule) -> int:
        if not self.game.hand:
            raise InputError(_("This game has no deck that a rule can add a card to."))
        return self.call("place_of_card", self._new_card(rule), pile_at(scope, Place(), HAND, scope.me)[1])

    def spend_new_card(self, scope: Scope, rule: Rule) -> None:
        self.call(
            "put_under", self._new_card(rule), *(pile_at(scope, Place(), pile, scope.me)[1] for pile in (HAND, DISCARD))
        )

    # The board

    @cached_property
    def board(self) -> SquaresRead:
        return self.outline.board.read(self.options) if self.outline.board else SquaresRead([], [])

    def named_number(self, word: str) -> int | None:
        squares = self.board.squares
        is_a_name = Names({square.name: () for square in squares if square.name}).get(word)
        return squares[place_of(squares, word)].number if is_a_name else None
