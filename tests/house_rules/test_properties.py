"""What holds under any house rules, with any options."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, reject

from balance.errors import InputError
from balance.games import BUILT_IN
from balance.games.marrakech.state import Told
from balance.kit.state import FINISHED, TIME_LIMIT, UNFINISHED, logged_event
from balance.loading.registry import find_game
from balance.play.scenario import Seat
from tests.games import china_table, marrakech_table
from tests.games.strategies import examples, tables_of
from tests.games.table import rows_of, scenario_of
from tests.games.test_properties import SEEDS, check_china_cards, next_move
from tests.house_rules.strategies import any_rules


def ruled(name, options, seed, horizon=60):
    try:
        return scenario_of(name, horizon=horizon, house_rules=any_rules(find_game(name), Random(seed)), **options)
    except InputError as error:  # only for being too large
        assert "Too much" in error.problem or "deck" in error.problem
        reject()


@examples(30)
@given(tables_of("china"), SEEDS)
@pytest.mark.slow
def test_china_keeps_its_cards_and_every_policy_moves_legally(options, seed):
    table, random = china_table.Dealt(ruled("china", options, seed), seed), Random(seed)
    for _ in range(40):
        if not table.playing or len(table.game.moves(table.state)) > 1000:
            break
        assert table.to_move in table.still_in
        table.apply(next_move(table, random))
        if table.state.house_rules.asked < 0:  # in the midst of a rule a hand may be empty
            check_china_cards(table)


@examples(40)
@given(tables_of("marrakech"), SEEDS)
def test_marrakech_accounts_for_its_coins_and_every_policy_moves_legally(options, seed):
    table, random = marrakech_table.Dealt(ruled("marrakech", options, seed), seed), Random(seed)
    for _ in range(40):
        if not table.playing:
            break
        assert table.to_move in table.still_in
        coins = sum(table.coins)
        table.apply(next_move(table, random))
        events = [logged_event(table.state, at) for at in range(table.state.logged)]
        coins += sum(event[2] for event in events if event[0] in (Told.GAINED, Told.LOST_COINS))
        assert sum(table.coins) == coins + sum(event[3] - event[4] for event in events if event[0] == Told.PAID_BANK)
        assert min(*table.coins, *table.rugs_left) >= 0


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.slow
def test_every_game_ends_and_compiling_changes_nothing(name):
    @examples(25)
    @given(tables_of(name), SEEDS)
    def check(options, seed):
        scenario = ruled(name, options, seed, horizon=10)
        seats = [
            Seat("greedy" if seat.policy == "planner" else seat.policy, seat.mistake_rate) for seat in scenario.seats
        ]
        scenario = replace(scenario, seats=tuple(seats))
        rows = rows_of(scenario, 20, seed=seed, compiled=True)
        assert set(rows[0]) <= {FINISHED, TIME_LIMIT, UNFINISHED}
        assert rows[:, 19:].tolist() == rows_of(scenario, 1, first=19, seed=seed).tolist()

    check()
