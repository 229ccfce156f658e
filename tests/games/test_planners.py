"""The stronger policies: what they do in telling positions, that they win, and that they see nothing hidden."""

import numpy as np
import pytest

from balance.games import BUILT_IN
from balance.kit.chance import seed_streams
from balance.loading.registry import find_game
from balance.play.binding import decider_for
from balance.play.layout import new_states
from balance.play.scenario import Seat
from tests.games import china_table, marrakech_table
from tests.games.table import rows_of, scenario_of
from tests.games.test_contract import GAMES, copy_of, mixed_table, positions


def house(*held, **options):
    return china_table.Table(*held, **{"preset": "house"} | options)


def test_it_walks_first_and_saves_the_plane_for_the_far_card():
    table = house("plane place@guangdong place@tibet", "spare*5", "spare*5")
    assert table.picks("planner") == {"walk with place@guangdong"}
    assert table.picks("greedy") <= {"plane with place@guangdong", "plane with place@tibet"}


def test_it_flies_to_the_end_of_a_chain_that_it_can_then_walk():
    table = house("plane place@heilongjiang place@jilin place@liaoning")
    assert table.picks("planner") <= {"plane with place@heilongjiang", "plane with place@liaoning"}


def test_it_ships_the_lonely_card_and_travels_to_the_other():
    assert house("banquet craft@guangdong food@tibet").picks("planner") == {"walk with craft@guangdong"}
    assert house("banquet food@tibet sky_eye").picks("planner") == {"ship with banquet food@tibet"}


def test_it_keeps_a_function_card_for_last_unless_a_rival_is_nearly_out():
    assert house("question place@tibet").picks("planner") == {"roll"}
    assert house("question place@tibet", "spare").picks("planner") == {"question at B"}


def test_it_draws_by_choice_for_two_companions_with_no_partner():
    assert house("banquet wildlife place@guangdong").picks("planner") == {"draw"}
    assert house("banquet wildlife place@guangdong", free_draw=False).picks("planner") == {"walk with place@guangdong"}


def test_it_waits_for_a_chance_to_block_but_not_for_ever():
    table = house("delay quarantine")
    assert table.picks("planner") == {"roll"}
    table.state.turns = 1000
    assert table.picks("planner") == {"draw"}


@pytest.mark.parametrize(("others", "choice"), [("spare*2", "react"), ("spare*9", "let pass")])
def test_it_saves_a_blocker_when_the_mover_is_far_behind(others, choice):
    table = house(f"plane place@tibet {others}", "delay spare*4", "spare*2").play("plane with place@tibet")
    assert table.picks("planner") == {choice}


def test_pile_on_covers_the_weakest_and_the_planner_the_leader():
    table = marrakech_table.Table("b:22 b:23 c:42 c:43 b:00,01 b:60,61 d:06,16 d:66", to_lay=True)
    assert table.picks("pile_on") == {"42,43"}
    assert table.picks("planner") == {"22,23"}


def test_the_marrakech_planner_joins_its_regions():
    (rug,) = marrakech_table.Table("a:11,21 a:41,51", to_lay=True).picks("planner")
    assert rug == "31,32"


def test_the_marrakech_planner_saves_the_wild_card():
    table = marrakech_table.Table(preset="yellow", hand_of_a=["any", "left 2"])
    assert table.picks("planner") == {"[left 2] left 2"}


def win_share(name, preset, stronger, weaker, games, **options):
    wins = 0
    for seat in range(4):
        seats = [stronger if at == seat else weaker for at in range(4)]
        winners = rows_of(scenario_of(name, preset, policy=seats, **options), games, compiled=True)[4]
        wins += ((winners >> seat & 1) / np.maximum(1, np.bitwise_count(winners))).mean()
    return wins / 4


@pytest.mark.parametrize(("name", "preset", "least"), [("china", "house", 0.32), ("marrakech", "dice", 0.40)])
def test_the_planner_beats_three_greedy_players(name, preset, least):
    assert win_share(name, preset, Seat("planner"), Seat("greedy"), 5000) > least


@pytest.mark.slow
def test_search_beats_the_planner_and_gains_with_its_budget():
    small, large = (win_share("marrakech", "dice", Seat("search", budget=n), Seat("planner"), 40) for n in (4, 400))
    assert large > max(0.36, small)


@pytest.mark.parametrize(
    ("name", "policy"), [(name, p) for name in BUILT_IN for p in (*find_game(name).scripted, "search")]
)
@pytest.mark.slow
def test_no_policy_sees_hidden_cards_or_luck_to_come(name, policy):
    secrets, searches = GAMES[name], policy == "search"
    seated = scenario_of(name, **secrets.eventful | {"policy": [Seat(policy, budget=16 * searches)] * 2})
    decide, (thinker, spare, _fresh) = decider_for(seated), new_states(seated, compiled=False)

    def choice(table, key):
        table.state.policy, table.state.budget, table.state.choice_stream = (
            thinker.policy[:1] * 12,
            thinker.budget[:1] * 12,
            key,
        )
        return decide(table.state, spare)

    differed = 0
    for key, table in enumerate(positions(secrets.table(mixed_table(name, **secrets.eventful)), 8 if searches else 60)):
        other_world = copy_of(table)
        seed_streams(other_world.state, key + 99)
        table.game.redeal(other_world.state, table.to_move)
        differed += any(other_world.hand(seat) != table.hand(seat) for seat in table.seats)
        assert choice(other_world, key) == choice(copy_of(table), key)
    assert differed
