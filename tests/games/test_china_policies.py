"""The exact definitions of `random` and `greedy` in 《桌遊識中國》."""

import pytest

from tests.games.china_table import DECK_COLUMNS, PROVINCES, Table
from tests.games.table import fits, sheet

both = pytest.mark.parametrize("policy", ["random", "greedy"])
ONE_STEP = {"dice_move": True, "dice_sides": 1, "dice_divisor": 1}
AROUND_GUANGDONG = {"fujian", "jiangxi", "hunan", "guangxi", "hong_kong", "macau"}


# The options that both list


@both
@pytest.mark.parametrize(
    ("hand", "options", "move"),
    [
        ("plane", {"preset": "house"}, "last card"),
        ("spare delay", {"preset": "house"}, "roll"),
        ("delay freight", {"preset": "house"}, "draw"),
        ("spare delay", {}, "draw"),
        ("rail spare", {"start": "tibet", "transport_with_place": True, "dice_move": True}, "walk with place@xinjiang"),
        ("rail spare", {"start": "macau"}, "draw"),
        ("place@macau spare", {"preset": "house"}, "walk with place@macau"),
        ("gate*3 spare", {}, "gate x3"),
        ("c919 food@tibet", {"players": 2}, "c919 at B with food@tibet"),
        ("c919 food@tibet*3", {"players": 2}, "c919 at B with food@tibet food@tibet"),
        ("wildlife animal@tibet", {"preset": "house"}, "ship with animal@tibet wildlife"),
        ("wildlife animal@tibet*3", {"preset": "house"}, "ship with animal@tibet animal@tibet wildlife"),
        ("banquet food@tibet*3", {"preset": "house"}, "ship with banquet food@tibet"),
        ("place@guangdong*2 food@guangdong", {"multi_play": True}, "walk with place@guangdong place@guangdong"),
    ],
)
def test_a_position_with_one_option_or_none(policy, hand, options, move):
    assert Table(hand, **options).picks(policy) == {move}


@both
@pytest.mark.parametrize(
    ("hand", "multi_play", "trip"),
    [
        # The order of location cards.
        ("place scenery animal craft food", False, "food"),
        ("place scenery animal craft", False, "craft"),
        ("place scenery animal", False, "animal"),
        ("place scenery*2", False, "scenery"),
        # One that a held companion could partner comes first.
        ("food craft scenery agency", False, "agency scenery"),
        ("food craft animal wildlife craft_show", False, "craft craft_show"),
        ("food place agency", False, "food"),
        # The order of companions, and a second partner only if that one takes two.
        ("food*2 freight banquet", False, "banquet food"),
        ("animal*3 freight wildlife", False, "animal animal wildlife"),
        ("craft*2 freight craft_show", False, "craft craft craft_show"),
        ("scenery*2 agency_express agency", False, "agency scenery"),
        ("scenery*2 agency_express", False, "agency_express scenery scenery"),
        ("food animal*2 wildlife freight", False, "food freight"),
        # With multi_play, every card and the first companion that fits.
        ("food animal place wildlife banquet", True, "animal banquet food place"),
        ("craft animal craft_show wildlife", True, "animal craft wildlife"),
        ("craft scenery agency craft_show banquet", True, "craft craft_show scenery"),
        ("food scenery freight agency_express", True, "agency_express food scenery"),
    ],
)
def test_the_fullest_trip(policy, hand, multi_play, trip):
    def here(text):
        parts = [word.partition("*") for word in text.split()]
        locations = ("place", "scenery", "food", "craft", "animal")
        return " ".join(kind + "@hong_kong" * (kind in locations) + star + n for kind, star, n in parts)

    assert Table(here(hand), multi_play=multi_play).picks(policy) == {f"stay with {here(trip)}"}


@both
def test_both_always_react_when_ready(policy):
    assert Table("bus spare", "delay spare").play("bus to guangdong").picks(policy) == {"react"}


@both
def test_free_draw_cannot_matter_to_them(policy):
    def game(free_draw):
        return Table(
            "plane gate spare", pile="bus*5 food@hunan*5 place@guangdong*5", policy=policy, free_draw=free_draw
        )

    assert game(True).play_on(60) == game(False).play_on(60)


@both
def test_a_walled_rival_is_not_eligible(policy):
    table = Table("wall*2 spare", "spare", "spare*5").play("wall at B", "skip", "draw")
    assert table.picks(policy) == {"wall at C"}


@both
def test_the_fullest_trip_of_a_huge_hand_is_among_the_legal_moves(policy):
    """A hand of 30 that validation allows, with more trips than are ever listed."""
    kinds = ("place", "scenery", "food", "craft", "animal")
    deck = sheet(DECK_COLUMNS, *(f"{kind},hong_kong,50" for kind in kinds))
    table = Table(" ".join(f"{kind}@hong_kong*6" for kind in kinds), preset="house", deck_file=deck)
    is_listed = table.choose(policy) in table.game.moves(table.state)
    assert is_listed


# random


def test_random_picks_each_option_equally_however_many_copies_or_cards_it_has():
    table = Table("food@hong_kong*3 place@guangdong food@guangdong bus*2 gate*2 sky_eye", players=2)
    trips = {"stay with food@hong_kong", "walk with place@guangdong", "bus with food@guangdong"}
    assert fits(table.choices("random"), trips | {"bus to guangdong", "gate x2", "sky_eye at B"})


def test_random_picks_the_option_first_and_then_the_destination_or_rival():
    table = Table("bus question place@hunan", "spare", "spare*5", start="guangdong")
    rides = {f"bus to {province}": 1 for province in AROUND_GUANGDONG}
    assert fits(table.choices("random"), rides | {"question at B": 3, "question at C": 3, "walk with place@hunan": 6})


def test_random_has_one_shipment_for_each_kind_of_companion_and_picks_partners_by_copy():
    table = Table("banquet*3 freight food@tibet*3 craft@hunan", companion_anywhere=True)
    expected = {
        "ship with banquet food@tibet": 4,
        "ship with food@tibet freight": 3,
        "ship with craft@hunan freight": 1,
    }
    assert fits(table.choices("random"), expected)


def test_random_picks_two_cards_by_copy():
    """Of the six pairs among four cards."""
    table = Table("c919 food@tibet*2 craft@hunan animal@jilin", players=2)
    pairs = {"food@tibet food@tibet": 1, "craft@hunan food@tibet": 2, "animal@jilin food@tibet": 2}
    pairs["animal@jilin craft@hunan"] = 1
    assert fits(table.choices("random"), {f"c919 at B with {pair}": weight for pair, weight in pairs.items()})


def test_random_gives_any_card_but_the_belt_road_that_it_plays():
    table = Table("belt_road*2 delay*2 food@tibet", players=2)
    gifts = {"belt_road": 1, "delay": 2, "food@tibet": 1}
    assert fits(table.choices("random"), {f"belt_road at B with {card}": weight for card, weight in gifts.items()})


def test_after_a_roll_random_goes_anywhere_within_reach_or_stays():
    table = Table("food@guangdong", macau_link=True, **ONE_STEP).play("roll")
    assert fits(table.choices("random"), {"step to hong_kong", "step to guangdong", "step to macau"})


# greedy


@pytest.mark.parametrize(
    ("hand", "best"),
    [
        ("place@hong_kong rail food@hunan", {"rail with food@hunan"}),
        ("place@hong_kong*3 rail food@hunan", {"stay with place@hong_kong place@hong_kong place@hong_kong"}),
        ("place@macau*2 rail agency scenery@hunan", {"rail with agency scenery@hunan"}),
        ("gate*3 rail food@hunan", {"gate x3"}),
        ("gate*2 c919 food@tibet*2", {"c919 at B with food@tibet food@tibet"}),
        ("gate*2 wildlife animal@tibet*2", {"ship with animal@tibet animal@tibet wildlife"}),
        ("belt_road gate*2 spare", {"gate x2"}),
        (
            "gate*2 place@macau*2 c919 banquet food@tibet sky_eye",
            {
                "gate x2",
                "walk with place@macau place@macau",
                "c919 at B with food@tibet",
                "ship with banquet food@tibet",
            },
        ),
        (
            "belt_road gate wall bus*2 place@macau",
            {"belt_road at B with place@macau", "gate x1", "wall at B", "bus to guangdong", "walk with place@macau"},
        ),
    ],
)
def test_greedy_shrinks_its_hand_the_most_and_breaks_ties_evenly(hand, best):
    table = Table(hand, "delay quarantine", preset="house", players=2)
    assert fits(table.choices("greedy", 200 * len(best)), best)


def test_greedy_weighs_the_listed_trip_and_not_a_bigger_one_that_is_legal():
    """The listed trip has the agency and one scenery card, so it only ties with the gates."""
    table = Table("agency agency_express scenery@hong_kong*2 gate*2")
    assert fits(table.choices("greedy", 400), {"stay with agency scenery@hong_kong", "gate x2"})


@pytest.mark.parametrize(
    ("hand", "start", "nearest"),
    [
        ("plane place@tibet*3 place@jilin", "hong_kong", {"tibet", "jilin"}),
        ("rail place@tibet", "hong_kong", {"sichuan", "yunnan"}),
        ("bus place@taiwan place@beijing", "guangdong", {"fujian"}),  # a sea link is one step
        ("bus place@tibet", "guangdong", {"guangxi"}),  # Yunnan, then Tibet
        ("cruise place@xinjiang", "hong_kong", {"hebei", "liaoning", "guangxi"}),  # three steps each
        ("bus delay", "guangdong", AROUND_GUANGDONG),
    ],
)
def test_on_a_lone_ride_greedy_goes_nearest_to_a_card_that_it_holds(hand, start, nearest):
    table = Table(hand, start=start)
    assert fits(table.choices("greedy", 600), {f"{hand.split()[0]} to {province}" for province in nearest})


def test_greedy_flies_anywhere_when_it_holds_no_location_card():
    assert fits(Table("plane delay").choices("greedy"), {f"plane to {name}" for name in PROVINCES - {"hong_kong"}})


@pytest.mark.parametrize(
    ("hand", "nearest"),
    [
        ("food@tibet", {"guangxi"}),
        ("food@hubei", {"hunan", "jiangxi"}),
        ("food@hubei food@hainan", {"hainan"}),
        ("food@guangdong food@tibet", {"guangdong"}),
        ("delay*2", AROUND_GUANGDONG | {"guangdong", "hainan"}),
    ],
)
def test_after_a_roll_greedy_goes_nearest_to_a_card_that_it_holds_and_may_stay(hand, nearest):
    table = Table(hand, start="guangdong", **ONE_STEP).play("roll")
    assert fits(table.choices("greedy", 600), {f"step to {province}" for province in nearest})


# From Hong Kong, Hunan and Fujian are 2 steps, Hubei and Taiwan 3, Tibet 4 and Beijing 6.
@pytest.mark.parametrize(
    ("hand", "moves"),
    [
        ("banquet food@hunan food@tibet craft@beijing", {"ship with banquet food@tibet": 1}),
        ("wildlife animal@hunan animal@tibet animal@beijing", {"ship with animal@beijing animal@tibet wildlife": 1}),
        ("c919 food@hunan craft@tibet*2 scenery@beijing", {"c919 at B with craft@tibet craft@tibet": 1}),
        ("freight food@hubei*3 craft@taiwan", {"ship with food@hubei freight": 3, "ship with craft@taiwan freight": 1}),
        (
            "c919 food@tibet craft@hunan*2 animal@fujian",
            {"c919 at B with craft@hunan food@tibet": 2, "c919 at B with animal@fujian food@tibet": 1},
        ),
        ("belt_road delay*5 place@tibet food@hunan", {"belt_road at B with place@tibet": 1}),
        ("belt_road*2 delay*2", {"belt_road at B with belt_road": 1, "belt_road at B with delay": 2}),
    ],
)
def test_greedy_parts_with_the_farthest_cards_by_copy(hand, moves):
    assert fits(Table(hand, players=2, companion_anywhere=True).choices("greedy", 300 * len(moves)), moves)


def test_farthest_is_measured_from_where_greedy_stands():
    table = Table("banquet food@hunan food@tibet", start="yunnan", companion_anywhere=True)
    assert table.picks("greedy") == {"ship with banquet food@hunan"}


@pytest.mark.parametrize("action", ["wall", "sky_eye", "question", "c919", "belt_road"])
def test_greedy_aims_at_the_rival_with_the_fewest_cards(action):
    table = Table(f"{action} food@tibet", "spare*4", "spare*3", "spare*5", "spare*3")
    gift = " with food@tibet" if action in ("c919", "belt_road") else ""
    assert fits(table.choices("greedy", 300), {f"{action} at C{gift}", f"{action} at E{gift}"})


def test_greedy_does_not_aim_at_a_player_who_is_out():
    table = Table("gate", "question spare", "spare*5", "spare*4", finish="all").play("last card")
    assert table.picks("greedy") == {"question at D"}
