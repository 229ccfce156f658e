"""The three rules that neither the box nor the article has: when_stuck, hand_limit and play_after_roll."""

import pytest

from balance.errors import InputError
from tests.games.china_table import Table, cards
from tests.games.table import fits, scenario_of


def choice(table, policy):
    return table.words(table.game.scripted[policy].choose(table.state))


def test_a_stuck_player_passes_in_the_time_of_a_draw():
    table = Table("spare*2", when_stuck="pass")
    assert (table.moves, choice(table, "greedy")) == ({"pass"}, "pass")
    table.play("pass")
    assert (table.hand(0).total(), table.to_move, table.state.clock) == (2, 1, 8000)


def test_a_stuck_player_swaps_a_card_of_his_choice():
    table = Table("place@hunan place@tibet", pile="plane", when_stuck="swap")
    assert table.moves == {"swap place@hunan", "swap place@tibet"}
    assert choice(table, "greedy") == "swap place@tibet"
    table.play("swap place@hunan")
    assert (table.hand(0), table.discards, table.state.clock) == (
        cards("plane place@tibet"),
        cards("place@hunan"),
        11_000,
    )


def test_swapping_the_last_card_is_no_way_out():
    table = Table("place@tibet", pile="", when_stuck="swap").play("swap place@tibet")
    assert (table.playing, table.hand(0)) == (True, cards("place@tibet"))


@pytest.mark.parametrize("rule", ["pass", "swap"])
def test_a_player_who_can_play_is_not_stuck(rule):
    assert Table("place@guangdong spare", when_stuck=rule).moves == {"walk with place@guangdong"}


def test_the_die_and_the_free_draw_stay_open_to_a_stuck_player():
    assert Table("spare*2", preset="house", when_stuck="pass").moves == {"pass", "draw", "roll"}


@pytest.mark.parametrize("policy", ["random", "greedy"])
@pytest.mark.parametrize("rule", ["pass", "swap"])
def test_a_stuck_baseline_with_a_location_card_still_rolls(policy, rule):
    assert Table("spare*2", dice_move=True, when_stuck=rule).picks(policy) == {"roll"}


def test_a_player_ends_his_turn_by_discarding_down_to_the_limit():
    table = Table("place@hunan place@hubei place@tibet", pile="plane", hand_limit=2).play("draw")
    assert (table.to_move, table.state.turns, choice(table, "greedy")) == (0, 0, "discard place@tibet")
    table.play("discard plane", "discard place@hunan")
    assert (table.hand(0), table.to_move, table.state.clock) == (cards("place@hubei place@tibet"), 1, 14_000)


def test_the_limit_holds_after_a_roll():
    table = Table("spare*3", dice_move=True, hand_limit=2).play("roll", "step to hong_kong")
    assert (table.to_move, table.moves) == (0, {"discard place@xinjiang"})


def test_the_limit_holds_for_those_who_play_on_for_rank():
    table = Table("gate", "spare*2", finish="all", hand_limit=2).play("last card", "draw")
    assert (table.to_move, table.moves) == (1, {"discard place@xinjiang"})


def test_random_discards_any_card_by_copy():
    table = Table("place@hunan*2 place@tibet", pile="delay", hand_limit=3).play("draw")
    assert fits(table.choices("random", 400), {"discard place@hunan": 2, "discard place@tibet": 1, "discard delay": 1})


def test_a_skipped_turn_has_no_discarding():
    table = Table("gate spare", "spare*5", hand_limit=2).play("gate x1", "skip")
    assert (table.hand(1).total(), table.to_move) == (5, 2)


def test_nobody_discards_once_a_reaction_has_ended_the_game():
    table = Table("plane spare", "delay", hand_limit=2).play("plane to tibet", "react")
    assert (table.playing, table.hand(0).total()) == (False, 4)


def test_a_limit_below_the_deal_is_refused():
    with pytest.raises(InputError, match="below the 7 cards"):
        scenario_of("china", hand_limit=6)


def test_one_play_may_follow_a_roll():
    options = {"dice_move": True, "dice_sides": 1, "dice_divisor": 1, "play_after_roll": True, "free_draw": True}
    table = Table("place@hunan spare", **options).play("roll", "step to guangdong")
    assert (table.moves, choice(table, "random")) == ({"pass", "walk with place@hunan"}, "walk with place@hunan")
    table.play("walk with place@hunan")
    assert (table.state.turns, table.state.stuck_turns, table.state.clock) == (1, 1, 25_000)
    assert table.deal(0).play("roll", "step to guangdong", "pass").state.clock == 10_000
    assert table.deal(0).play("roll", "step to hong_kong").to_move == 1


def test_a_play_may_follow_a_roll_of_no_steps():
    table = Table("place@guangdong spare", dice_move=True, dice_sides=1, play_after_roll=True)
    assert table.play("roll").moves == {"step to hong_kong"}
    assert table.play("step to hong_kong").moves == {"pass", "walk with place@guangdong"}
