"""The presets and defaults of 《桌遊識中國》, as the rules list them."""

import pytest

from balance.games.china import GAME
from tests.games.table import scenario_of

HOUSE_RULES = (
    "dice_move",
    "free_draw",
    "goods_move",
    "transport_with_place",
    "multi_play",
    "companion_anywhere",
    "macau_link",
    "blocked_companion_returns",
    "quarantine_any_play",
    "quarantine_keeps_move",
)
SHARED = {
    "hand_size": 7,
    "penalty_cards": 3,
    "start": "hong_kong",
    "dice_sides": 6,
    "dice_divisor": 2,
    "dice_rounding": "down",
    "transport_alone": True,
    "bus_range": 1,
    "answer_rate": 0.5,
    "reaction_rate": 1,
    "finish": "first",
    "when_stuck": "draw",
    "hand_limit": None,
    "play_after_roll": False,
    "pace.play": 15,
    "pace.extra_card": 3,
    "pace.roll": 10,
    "pace.draw": 8,
    "pace.skip": 2,
    "pace.reaction": 10,
    "pace.question": 20,
    "pace_scale": 1,
}


@pytest.mark.parametrize(
    ("preset", "house_rules", "minutes"),
    [("original", False, None), ("house", True, None), ("original_timed", False, 60)],
)
def test_a_preset_is_its_column_of_the_table(preset, house_rules, minutes):
    options = {
        name: value for name, value in GAME.preset(preset).items() if not name.startswith(("deck", "map", "teams"))
    }
    assert options == SHARED | dict.fromkeys(HOUSE_RULES, house_rules) | {"time_limit": minutes}


def test_the_box_has_the_original_rules():
    assert GAME.box_preset == "original"


def test_two_to_twelve_may_play_and_a_table_beyond_the_box_is_noted():
    noted = [players for players in GAME.players if GAME.about.beyond_box(scenario_of("china").settings, players)]
    assert list(GAME.players) == list(range(2, 13))
    assert noted == [2, 9, 10, 11, 12]


def test_cards_that_the_box_lacks_are_noted():
    assert GAME.about.beyond_box(scenario_of("china", deck={"delay": 0}).settings, 4) == []
    (note,) = GAME.about.beyond_box(scenario_of("china", deck={"transport": 88, "delay": 0}).settings, 4)
    assert "44 cards" in note
