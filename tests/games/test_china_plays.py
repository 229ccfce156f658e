"""Drawing, trips, lone rides, shipments and the last card. Everyone starts in Hong Kong, beside Guangdong."""

import pytest

from tests.games.china_table import Table, cards
from tests.games.table import A, B, C, fits

LOCATIONS = ("place", "scenery", "food", "craft", "animal")
FUNCTIONS = ("plane", "rail", "bus", "cruise", "freight", "agency", "agency_express", "banquet", "wildlife")
FUNCTIONS += ("craft_show", "belt_road", "sky_eye", "c919", "quarantine", "delay", "gate", "wall", "question")
PARTNERS = {  # and how many it takes
    "freight": ({"food", "craft", "animal"}, 1),
    "agency": ({"scenery"}, 1),
    "agency_express": ({"scenery"}, 2),
    "banquet": ({"food"}, 1),
    "wildlife": ({"animal"}, 2),
    "craft_show": ({"craft"}, 2),
}


def one_of_each(province):
    return " ".join(f"{kind}@{province}" for kind in LOCATIONS)


# Drawing


def test_play_goes_by_seat():
    table = Table()
    assert [table.play("draw").to_move for _ in range(4)] == [B, C, A, B]


@pytest.mark.parametrize(
    ("hand", "options", "moves"),
    [
        ("spare", {}, {"draw"}),
        ("spare", {"dice_move": True}, {"draw", "roll"}),
        ("place@hong_kong", {}, {"stay with place@hong_kong"}),
        ("place@hong_kong", {"dice_move": True}, {"stay with place@hong_kong", "roll"}),
        ("place@hong_kong", {"free_draw": True}, {"stay with place@hong_kong", "draw"}),
        ("gate spare", {}, {"gate x1"}),
        ("delay quarantine freight", {}, {"draw"}),
    ],
)
def test_he_may_draw_only_with_no_play_unless_free_draw(hand, options, moves):
    assert Table(hand, **options).moves == moves


def test_a_draw_takes_one_card_from_the_pile():
    table = Table("spare", pile="gate", discards="wall").play("draw")
    assert (table.hand(A), table.pile, table.discards) == (cards("spare gate"), cards(""), cards("wall"))


def test_the_discards_are_shuffled_into_an_empty_pile():
    table = Table("delay*2", pile="", discards="wall gate*2")
    assert fits(table.outcomes(["draw"], lambda table: max(table.hand(A))), {"wall": 1, "gate": 2})
    assert (table.pile.total(), table.discards) == (2, cards(""))


def test_with_no_pile_and_no_discards_he_draws_nothing():
    table = Table("spare", pile="").play("draw")
    assert (table.hand(A), table.to_move) == (cards("spare"), B)


# Trips


def test_he_may_stay_with_any_location_card():
    assert Table(one_of_each("hong_kong")).plays == {f"stay with {kind}@hong_kong" for kind in LOCATIONS}


def test_only_place_cards_walk_unless_goods_move():
    hand = f"{one_of_each('guangdong')} {one_of_each('hunan')}"
    assert Table(hand).plays == {"walk with place@guangdong"}
    assert Table(hand, goods_move=True).plays == {f"walk with {kind}@guangdong" for kind in LOCATIONS}


def test_he_may_walk_over_a_sea_link():
    assert Table("place@hainan", start="guangdong").plays == {"walk with place@hainan"}
    assert Table("place@macau").plays == set()
    assert Table("place@macau", macau_link=True).plays == {"walk with place@macau"}


def test_place_cards_do_not_ride_unless_transport_with_place():
    hand = f"plane {one_of_each('tibet')}"
    goods = {f"plane with {kind}@tibet" for kind in LOCATIONS if kind != "place"}
    assert Table(hand, transport_alone=False).plays == goods
    assert Table(hand, transport_alone=False, transport_with_place=True).plays == goods | {"plane with place@tibet"}


def test_a_ride_needs_a_transport_card_that_reaches_the_province():
    table = Table("rail bus cruise food@guangdong food@hunan food@taiwan food@tibet", transport_alone=False)
    to_guangdong = {f"{way} with food@guangdong" for way in ("rail", "bus", "cruise")}
    assert table.plays == to_guangdong | {"rail with food@hunan", "cruise with food@taiwan"}


def test_no_transport_card_reaches_the_province_that_it_starts_from():
    table = Table("plane rail bus cruise food@hong_kong", transport_alone=False, bus_range=2)
    assert table.plays == {"stay with food@hong_kong"}


@pytest.mark.parametrize(
    ("move", "there", "played"),
    [
        ("stay with food@hong_kong", "hong_kong", "food@hong_kong"),
        ("walk with place@guangdong", "guangdong", "place@guangdong"),
        ("plane with food@tibet", "tibet", "plane food@tibet"),
        ("plane with banquet food@tibet", "tibet", "plane banquet food@tibet"),
        ("plane to hainan", "hainan", "plane"),
        ("ship with banquet food@tibet", "hong_kong", "banquet food@tibet"),
    ],
)
def test_a_play_discards_its_cards_and_moves_only_its_player(move, there, played):
    hand = "plane*2 banquet food@hong_kong place@guangdong food@tibet*2"
    table = Table(hand, companion_anywhere=True).play(move)
    assert (table.hand(A), table.discards) == (cards(hand) - cards(played), cards(played))
    assert (table.where(A), table.where(B), table.to_move) == (there, "hong_kong", B)


def test_a_trip_has_one_location_card_unless_multi_play():
    hand = "place@hong_kong*2 food@hong_kong"
    singles = {"stay with place@hong_kong", "stay with food@hong_kong"}
    assert Table(hand).plays == singles
    assert Table(hand, multi_play=True).plays == singles | {
        "stay with place@hong_kong place@hong_kong",
        "stay with food@hong_kong place@hong_kong",
        "stay with food@hong_kong place@hong_kong place@hong_kong",
    }


def test_multi_play_mixes_no_provinces_and_adds_no_card_that_the_way_forbids():
    table = Table("place@hong_kong place@guangdong food@guangdong bus", multi_play=True, transport_alone=False)
    assert table.plays == {"stay with place@hong_kong", "walk with place@guangdong", "bus with food@guangdong"}


# Companions


@pytest.mark.parametrize("companion", PARTNERS)
def test_a_trip_may_carry_a_companion_with_as_many_partners_as_it_takes(companion):
    kinds, most = PARTNERS[companion]
    table = Table(f"{companion} {one_of_each('hong_kong')} {one_of_each('hong_kong')} {one_of_each('hong_kong')}")
    carried = [sorted(play.split()[2:]) for play in table.plays if len(play.split()) > 3]
    expected = [sorted([companion, *[f"{kind}@hong_kong"] * n]) for kind in kinds for n in range(1, most + 1)]
    assert sorted(carried) == sorted(expected)


def test_a_trip_carries_at_most_one_companion_and_only_with_a_partner_in_it():
    assert Table("banquet freight food@hong_kong place@hong_kong", multi_play=True).plays == {
        "stay with place@hong_kong",
        "stay with food@hong_kong",
        "stay with banquet food@hong_kong",
        "stay with food@hong_kong freight",
        "stay with food@hong_kong place@hong_kong",
        "stay with banquet food@hong_kong place@hong_kong",
        "stay with food@hong_kong freight place@hong_kong",
    }


def test_with_multi_play_a_companion_does_not_limit_the_location_cards():
    assert "stay with banquet food@hong_kong food@hong_kong" in Table("banquet food@hong_kong*2", multi_play=True).plays


def test_a_companion_is_no_way_to_travel():
    assert Table("freight food@guangdong").plays == set()


# Lone rides, shipments and the last card


def test_a_transport_card_goes_alone_only_with_transport_alone():
    assert Table("bus spare").moves == {"bus to guangdong"}
    assert Table("bus spare", transport_alone=False).moves == {"draw"}


@pytest.mark.parametrize("companion", PARTNERS)
def test_a_shipment_takes_partners_of_any_provinces(companion):
    kinds, most = PARTNERS[companion]
    hand = f"{companion} {one_of_each('tibet')} {one_of_each('tibet')} {one_of_each('tibet')} {one_of_each('jilin')}"
    provinces = [["tibet"], ["jilin"]] + ([["tibet", "tibet"], ["jilin", "tibet"]] if most == 2 else [])
    loads = [sorted([companion, *(f"{kind}@{name}" for name in names)]) for kind in kinds for names in provinces]
    assert Table(hand, companion_anywhere=True).plays == {f"ship with {' '.join(load)}" for load in loads}
    assert Table(hand).plays == set()


def test_a_shipment_of_two_provinces_discards_both_cards():
    table = Table("wildlife animal@tibet animal@jilin spare", companion_anywhere=True)
    table.play("ship with animal@jilin animal@tibet wildlife")
    assert (table.hand(A), table.discards) == (cards("spare"), cards("wildlife animal@tibet animal@jilin"))


def test_a_companion_without_a_partner_is_not_shipped():
    assert Table("banquet craft@tibet", companion_anywhere=True).plays == set()


@pytest.mark.parametrize("card", FUNCTIONS)
def test_a_last_function_card_goes_alone_with_no_effect_and_cannot_be_blocked(card):
    table = Table(card, "delay quarantine", transport_alone=False, answer_rate=0, finish="all")
    assert table.moves == {"last card"}
    table.play("last card")
    assert (table.winners, table.where(A), table.discards) == ({A}, "hong_kong", cards(card))
    assert (table.hand(B), table.to_move, table.moves) == (cards("delay quarantine"), B, {"draw"})


def test_a_last_location_card_still_needs_a_way():
    assert Table("food@tibet").moves == {"draw"}
