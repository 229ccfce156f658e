"""What is noted of how a game feels, in scripted games of 《桌遊識中國》."""

import pytest

from balance.games.china.cards import KIND_NUMBER
from balance.games.china.state import Told
from balance.kit.metrics import TRACED
from balance.kit.records import blank
from balance.kit.state import WHOLE_WIN, emit
from balance.loading.functions import functions_of
from balance.play.tracing import TraceStats, tracer
from tests.games.china_table import Table
from tests.games.table import A, C

MINUTE_TURNS = {"draw": 60, "play": 60}


class Watched(Table):
    """A position that is watched as the loop watches a game, as if its hands had just been dealt."""

    def __init__(self, *held, **options):
        super().__init__(*held, **options)
        after_deal, self.before_move, _count_kinds, self.after_move, self.trace_results = tracer(
            functions_of(self.game)
        )
        self.feel, self.made, self.leaders, self.history = blank(TraceStats), [], [], []
        self.state.logged = 0
        for seat in self.seats:
            for card in self.held(seat):
                emit(self.state, Told.DEALT, seat, card)
        after_deal(self.state, self.feel, self.made, self.leaders, self.history)

    def apply(self, move):
        self.before_move(self.state, self.feel)
        super().apply(move)
        self.after_move(self.state, self.feel, move, self.made, self.leaders, self.history)

    def felt(self, name):
        return self.trace_results(self.state, self.feel, self.game.winners(self.state), self.leaders, self.history)[
            TRACED.index(name)
        ]

    def noted(self, name, kind):
        return getattr(self.state.notes, name)[KIND_NUMBER[kind]]


@pytest.mark.parametrize(("free_draw", "turns"), [(False, 0), (True, 1)])
def test_a_rivals_choice_to_react_is_no_choice_for_the_player_whose_turn_it_is(free_draw, turns):
    table = Watched("bus spare", "delay spare", free_draw=free_draw).play("bus to guangdong", "react")
    assert table.felt("turns_with_choice") == turns


def test_a_forced_move_does_not_end_a_wait():
    """B's first choice comes after three forced draws of 8 seconds, one of them his own."""
    table = Watched("delay*2", "food@tibet food@jilin", players=2, pile="c919*3").play("draw", "draw", "draw")
    table.play("c919 at A with food@tibet")
    assert table.felt("longest_wait") == 24_000


@pytest.mark.parametrize(("options", "counted"), [({"time_limit": 2}, 1), ({"horizon": 2}, 0)])
def test_only_a_game_with_a_winner_counts_towards_comebacks(options, counted):
    """A leads by two cards to three after the first turn, and B by one card to two after the second."""
    table = Watched("spare", "gate*2 spare", players=2, pace=MINUTE_TURNS, **options).play("draw", "gate x2")
    assert not table.playing
    assert (table.felt("led_at_half"), table.felt("won_from_behind")) == (counted, counted)


def test_a_card_that_is_thrown_away_is_not_played():
    table = Watched("gate*3 wall spare", hand_limit=2).play("gate x1", "discard gate", "discard wall")
    assert (table.noted("played", "gate"), table.noted("played", "wall")) == (1, 0)


def test_a_shared_win_is_split_among_the_opening_hands():
    table = Watched("delay*2", "freight*4", "quarantine*3", time_limit=1, pace=MINUTE_TURNS).play("draw")
    assert table.winners == {A, C}
    table.game.review.measure(table.state)
    wins = [table.noted("won_with", kind) / WHOLE_WIN for kind in ("delay", "freight", "quarantine")]
    assert wins == [0.5, 0, 0.5]
