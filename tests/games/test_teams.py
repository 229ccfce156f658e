"""Partners share the win, and do not toll, block or aim at each other."""

from dataclasses import replace

import numpy as np
import pytest

from balance.kit.state import PLAYING
from balance.play import loops
from balance.play.batches import play_batch
from balance.play.layout import new_states
from balance.play.scenario import LEND, TRACE
from balance.replays.story import Replay
from tests.games.table import rows_of, scenario_of

PAIRS = [[1, 2], [3, 4]]
CHINA, MARRAKECH = ("china", "house"), ("marrakech", "grey")


def aimed(scenario, games=6):
    told = (record for number in range(games) for record in Replay(scenario, number + 1, "").records())
    return {frozenset((record["seat"], record["rival"])) for record in told if "rival" in record}


@pytest.mark.parametrize("policy", ["random", "planner"])
@pytest.mark.parametrize("game", [CHINA, MARRAKECH])
def test_nothing_passes_between_partners(game, policy):
    pairs = {*map(frozenset, PAIRS)}
    met = aimed(scenario_of(*game, policy=policy, teams=PAIRS))
    assert met and not met & pairs
    assert aimed(scenario_of(*game, policy="random")) & pairs


@pytest.mark.parametrize("game", [CHINA, MARRAKECH])
def test_partners_win_together_and_compiled_play_agrees(game):
    scenario = scenario_of(*game, policy="greedy", teams=PAIRS)
    rows = rows_of(scenario, 12)
    assert {0b0011, 0b1100} <= set(rows[4]) <= {0b0011, 0b1100, 0b1111}
    assert (rows == rows_of(scenario, 12, compiled=True)).all()


@pytest.mark.parametrize("teams", [[[1, 2, 3, 4]], [[1], [2, 3, 4]], PAIRS])
def test_a_game_that_plays_on_ends_with_any_teams(teams):
    assert (rows_of(scenario_of(*CHINA, policy="greedy", teams=teams, finish="all"), 10)[0] == 1).all()


def test_a_house_rule_knows_the_team_and_spares_partners():
    rule = {"when": "turn_end", "if": "team = 2", "do": {"pay": 1, "from": "rivals", "to": "me"}}
    scenario = scenario_of("marrakech", teams=PAIRS, house_rules={"dues": rule})
    handed = {(each["seat"], each["rival"]) for each in Replay(scenario, 1, "").records() if each["event"] == "handed"}
    assert handed == {(1, 3), (2, 3), (1, 4), (2, 4)}


def test_a_lent_card_is_in_his_hand_and_the_deck_is_whole():
    scenario = scenario_of(*CHINA)
    for number in range(12):
        state = new_states(scenario, compiled=False)[0]
        state.kit_card_to_lend = 1 + (kind := 2 * number)
        loops.begin(state, 1, number)
        scenario.game.set_up(state)
        assert state.ending == PLAYING and state.kit_card_was_lent and state.player[number % 4].copies[kind] > 0
        held = np.sum([player.copies[:23] for player in state.player[:4]], axis=0)
        in_pile = np.bincount(np.array(state.pile[: state.pile_size]) // 64, minlength=23)
        assert list(held + in_pile) == [card.copies for card in scenario.game.cards(scenario.settings)]


def test_cards_and_kinds_of_move_are_counted():
    scenario = scenario_of(*MARRAKECH, policy="greedy", bankruptcy="stay")
    traced = play_batch(replace(scenario, mode=TRACE).payload, 0, 10)
    assert list(traced["moves.made"].sum(axis=0)[:3]) == [0, 480, 480]
    assert traced["cards.drawn"].sum() == traced["cards.played"].sum() == 480
    assert play_batch(replace(scenario, mode=LEND).payload, 0, 10)["cards.lent"].sum(axis=0).min() == 10
