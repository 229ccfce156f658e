"""What `search` does with one choice whose odds are known, and with a whole game."""

from typing import NamedTuple

import numpy as np
import pytest

import balance
from balance.kit import Game, Policy, State, end_turn, roll, shuffled
from balance.play.binding import decider_for
from balance.play.layout import new_states
from balance.play.loops import begin
from balance.play.scenario import Scenario, Seat
from balance.players import evidence
from tests.games.table import scenario_of
from tests.support import fault

ME, RIVAL, BOTH, NOBODY = [0], [1], [0, 1], []
BUDGETS = (1, 4, 25, 100, 400)


class Way(NamedTuple):
    """Where a first move leads: `good` wins so many times in 100, and otherwise `bad`."""

    odds: int
    good: list = ME
    bad: list = RIVAL
    lead: int = 1  # of the first seat, after the good end
    lag: int = 1
    moves: int = 2
    lead_meanwhile: int = 0


class Fork(State):
    way: int
    hidden: int
    lead: int
    winners: list


def choices(*ways, budget=400, players=2, times=4, hidden=None, imagined=None):
    """The script always takes the first way. With `hidden`, the luck is a card that has been dealt.

    `imagined` is given the way of each imagined game that goes beyond its first move.
    """

    def set_up(fork):
        fork.way, fork.lead, fork.hidden = -1, 0, hidden

    def redeal(fork, seat):
        fork.hidden = shuffled(fork, 100)

    def apply(fork, move):
        fork.way = move if fork.way < 0 else fork.way
        way = ways[fork.way]
        end_turn(fork, fork.turns + 1 == way.moves)
        fork.lead = way.lead_meanwhile
        if imagined is not None and fork.turns == 2:
            imagined.append(fork.way)
        if fork.turns == way.moves:
            luck = [roll(fork, 100) for _ in range(fork.way + 1)][-1] if hidden is None else fork.hidden
            fork.winners, fork.lead = (way.good, way.lead) if luck < way.odds else (way.bad, -way.lag)

    game = Game(
        name="fork",
        players=range(1, 3),
        state=Fork,
        set_up=set_up,
        moves=lambda fork: list(range(len(ways))) if fork.way < 0 else [0],
        apply=apply,
        redeal=redeal,
        outcome=lambda fork: fork.winners,
        standing=lambda fork, seat: 0 if seat else fork.lead,
        policies=[Policy("greedy", lambda fork: 0)],
    )
    scenario = Scenario(game, game.preset("standard"), (Seat("search", budget=budget),) * players, 180, 1)
    decide, (state, spare, _fresh) = decider_for(scenario), new_states(scenario, compiled=False)
    made = []
    for index in range(times):
        begin(state, 1, index)
        set_up(state)
        made.append(decide(state, spare))
    return made


@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize(("players", "good", "bad"), [(2, ME, RIVAL), (2, BOTH, NOBODY), (1, ME, NOBODY)])
def test_a_certain_win_is_taken_from_among_many_moves(budget, players, good, bad):
    likely = [Way(95, good, bad, lead=99, moves=1)] * 30
    assert choices(*likely, Way(100, good, bad, moves=1), budget=budget, players=players, times=1) == [30]


def test_a_certain_tie_is_not_mistaken_for_a_win():
    assert set(choices(Way(90), Way(100, BOTH, moves=1))) == {0}


@pytest.mark.parametrize(("budget", "times"), [(1, 50), (4, 100), (25, 60), (100, 20), (400, 40)])
def test_luck_seldom_draws_it_to_a_worse_move(budget, times):
    assert choices(Way(55), *[Way(40)] * 11, budget=budget, times=times).count(0) >= 0.95 * times


@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize(("safe", "showy"), [(100, 97), (60, 40)])
def test_a_wide_margin_does_not_outweigh_winning(budget, safe, showy):
    assert set(choices(Way(safe, lag=999), Way(showy, lead=999), budget=budget)) == {0}


def test_it_finds_the_better_move_though_the_standing_points_the_other_way():
    assert set(choices(Way(20, lead=-50, lag=-50), Way(10), Way(80, lead=-50, lag=-50), Way(30))) == {2}


@pytest.mark.parametrize("moves", [300, 10**9])
def test_a_long_game_is_judged_by_its_end_or_not_at_all(moves):
    slow_win, early_lead = Way(100, moves=moves, lead_meanwhile=-99), Way(0, moves=moves, lead_meanwhile=99)
    assert choices(slow_win, early_lead, budget=100, times=1) == [0]
    assert choices(early_lead, slow_win, budget=100, times=1) == [int(moves == 300)]


@pytest.mark.parametrize(("players", "table"), [(1, ME), (2, BOTH)])
def test_it_plays_for_the_tables_win(players, table):
    selfish, helpful = Way(30, table, NOBODY, lead=99, lag=-99), Way(70, table, NOBODY, lead=-99, lag=99)
    assert set(choices(selfish, helpful, players=players)) == {1}
    assert set(choices(helpful, selfish, players=players)) == {0}


@pytest.mark.parametrize("drawn", [NOBODY, BOTH])
def test_a_draw_lies_between_a_loss_and_a_win(drawn):
    loss, draw, win = Way(0), Way(100, drawn), Way(100)
    assert [choices(*ways, budget=25, times=1) for ways in [(loss, draw), (draw, win)]] == [[1], [1]]
    assert [choices(*ways, budget=25, times=1) for ways in [(draw, loss), (win, draw)]] == [[0], [0]]


@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize("moves", [2, 20])
def test_the_budget_is_the_most_imagined_games(budget, moves):
    close = [Way(50, lead=20, lag=20, moves=moves, lead_meanwhile=way % 2) for way in range(12)]
    choices(*close, budget=budget, times=1, imagined=(imagined := []))
    assert min(budget // 2, 20) <= len(imagined) <= budget


@pytest.mark.parametrize("ways", [(Way(100), Way(100)), (Way(90), Way(10)), (Way(10), Way(90))])
def test_an_easy_decision_takes_little_of_the_budget(ways):
    made = choices(*ways, times=1, imagined=(imagined := []))
    assert made == [ways[1].odds > ways[0].odds] and len(imagined) < 200


def test_the_lead_on_the_way_tells_apart_moves_that_the_results_alone_do_not():
    """A race of coin tosses, with a head start for the second move."""
    lots = np.random.default_rng(1)

    def found(with_leads):
        table = np.zeros((3, evidence.COLUMNS))
        for _game in range(40):
            leads = lots.choice([-1, 1], (3, 15)).cumsum(axis=1) + np.array([[0], [0], [2]])
            won, held = 1.0 * (leads[:, -1] > 0), with_leads * leads.mean(axis=1)
            for row in (1, 2):
                evidence.note(table, row, won[row] - won[0], won[row] - won[0], held[row] - held[0])
        return evidence.weigh(table, 1)[0] == 2

    with_leads, without = (sum(not found(each) for _ in range(400)) for each in (True, False))
    assert 2 * with_leads < without


def test_a_wide_early_lead_does_not_outweigh_losing():
    patient, hasty = Way(70, moves=40), Way(30, moves=40, lead_meanwhile=3)
    assert set(choices(patient, hasty)) == {0}
    assert set(choices(hasty, patient)) == {1}


@pytest.mark.parametrize(("players", "table"), [(1, ME), (2, BOTH)])
def test_a_long_game_with_no_rival_is_judged_by_its_wins(players, table):
    selfish, helpful = Way(20, table, NOBODY, moves=100, lead_meanwhile=1), Way(80, table, NOBODY, moves=100)
    assert set(choices(selfish, helpful, players=players)) == {1}


def test_a_new_method_is_a_new_scenario_only_where_someone_searches(monkeypatch):
    def keys():
        return [scenario_of("marrakech", policy=policy).key for policy in ("search", "planner")]

    before = keys()
    monkeypatch.setattr("balance.play.scenario.SEARCH_VERSION", 1)
    assert [old == new for old, new in zip(before, keys(), strict=True)] == [False, True]


def test_a_hidden_card_that_would_win_is_not_seen():
    assert set(choices(Way(80), Way(10, moves=1), hidden=5)) == {0}


def test_with_a_small_budget_it_is_as_good_as_its_script_at_pig(tmp_path):
    game = fault("search-below-script", tmp_path).with_name("game.py")
    game.write_text(game.read_text().replace("compiled=True", "compiled=False"))
    skill = {"policies": ["greedy", {"name": "search", "budget": 4}], "games": 20}
    config = {"game": str(game), "players": 2, "games": 10, "variants": {"short": {"target": 40}}, "skill": skill}
    assert balance.run(config, write=False, jobs=1).skill.value.item() == 0.5
