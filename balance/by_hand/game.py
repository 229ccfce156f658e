"""A game that waits for one seat's moves, and keeps its story as that seat knows it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from balance.by_hand.rivals import thought_out
from balance.by_hand.sight import Sight, copy_of
from balance.house_rules.rule import Rule
from balance.i18n import N_
from balance.kit.game import Event
from balance.kit.scene import Panel
from balance.kit.state import PLAYING
from balance.play.binding import decider_for
from balance.play.layout import lone_state
from balance.play.loops import MAX_MOVES, begin
from balance.play.scenario import Scenario
from balance.play.simulator import stalled
from balance.replays.story import Happening, Replay, Turn

_SEALED = Event("sealed", N_("Player {seat} chooses in secret."))
_SHOWN = Event("shown", N_("You see: {card}."), ("card",))


@dataclass
class Told:
    turn: int
    seat: int  # whose turn it is, from 1
    happening: Happening


class HandGame(Replay):
    def __init__(self, scenario: Scenario, number: int, variant: str, seat: int, rules: Sequence[Rule]) -> None:
        """`seat` is from 0, and `rules` are the house rules that are on."""
        super().__init__(scenario, number, variant, state=lone_state(scenario))
        self.seat, self.rules = seat, rules
        unseen = [rule.name for rule in rules if any(value.steady for value in rule.sets)]
        self.sight = Sight(scenario.game, self.state, seat, unseen)
        self.made: list[int] = []  # by everyone
        self.legal: list[int] = []  # for her, now
        self.story: list[Told] = []
        self.thoughts: dict[int, int] = {}  # a slow rival's move after those with this hash, to take one back quickly
        self.pause: Callable[[], None] = lambda: None  # before each move of a rival
        self._turn, self._sealed = Turn(0, 0), list[Happening]()

    @property
    def is_over(self) -> bool:
        return bool(self.state.ending != PLAYING)

    def start(self) -> None:
        with self.scenario.blaming(self.state):
            begin(self.state, self.scenario.seed, self.number - 1)
            self.scenario.played.set_up(self.state)
            self._tell([], [Counter() for _hand in self.sight.hands(self.state)])
            self._let_rivals_move()

    def make(self, move: int) -> None:
        with self.scenario.blaming(self.state):
            self._apply(move)
            self._let_rivals_move()

    def scripted_move(self) -> int:
        """For her, by the game's usual policy. It is made on a copy, so that the rivals' luck stays as it is."""
        game, thinking = self.scenario.played, copy_of(self.state)
        thinking.choice_stream += len(self.made)
        with self.scenario.blaming(self.state):
            return int(
                [*game.scripted.values()][self.scenario.number_of(self.scenario.game.default_policy)].choose(thinking)
            )

    def _let_rivals_move(self) -> None:
        game, state = self.scenario.played, self.state
        while not self.is_over and game.to_move(state) != self.seat:
            self.pause()
            if len(self.made) > MAX_MOVES:
                raise stalled(self.number)
            move = self._rivals_move()
            state.logged = 0  # what he only thought of
            self._apply(move)
        self.legal = [] if self.is_over else [*map(int, game.moves(state))]
        self._tell([], self.sight.hands(state))

    def _rivals_move(self) -> int:
        if not (self.scenario.searches or self.scenario.learns):
            return decider_for(self.scenario)(self.state, None)
        if (key := hash(tuple(self.made))) not in self.thoughts:
            self.thoughts[key] = thought_out(self.scenario, self.number, self.made)
        return self.thoughts[key]

    def _apply(self, move: int) -> None:
        state, hands, seat = self.state, self.sight.hands(self.state), self.scenario.played.to_move(self.state)
        said = [*filter(None, [self.move_in_words(move)])]
        self.scenario.played.apply(state, move)
        self.made.append(move)
        if not getattr(state, "kit_is_choosing", False):
            said, self._sealed = [*self._sealed, *said], []
        elif seat != self.seat:
            said, self._sealed = [Happening(_SEALED, seat + 1, {})], [*self._sealed, *said]
        self._tell(said, hands)

    def _tell(self, said: list[Happening], hands_before: list[Counter[int]]) -> None:
        turns = self.noted(replace(self._turn, happenings=said))
        for turn in turns:
            for happening in self.sight.of_move(turn.happenings, hands_before):
                self.story += [Told(turn.number, turn.seat, each) for each in (happening, *self._shown(happening))]
        self._turn = turns[-1]

    def _shown(self, happening: Happening) -> list[Happening]:
        built_in, scene = self.sight.built_in, self.scenario.game.scene
        if not (built_in and scene and happening.event.name in built_in.looks and happening.seat == self.seat + 1):
            return []
        panels = (each for each in scene(self.state) if isinstance(each, Panel) and each.look == "cards")
        cards = (card for panel in panels if panel.seat == happening.numbers["rival"] for card in panel.items)
        return [Happening(_SHOWN, happening.seat, {"card": self.name("card", int(str(card)))}) for card in cards]
