"""What is in the deck, how totals change it, deck files, and the deal."""

from collections import Counter
from random import Random

import pytest

from balance.errors import InputError
from balance.games.china.deck import other_split
from tests.games.china_table import DECK_COLUMNS, PROVINCES, Dealt, cards, deck_of
from tests.games.table import A, fits, scenario_of, sheet

GROUPS = {
    "place": {"place": 72},
    "scenery": {"scenery": 45},
    "product": {"food": 13, "craft": 12, "animal": 12},
    "transport": {"plane": 11, "rail": 11, "bus": 11, "cruise": 11},
    "freight": {"freight": 10},
    "express": {"agency": 3, "agency_express": 2, "banquet": 4, "wildlife": 4, "craft_show": 4}
    | {"belt_road": 3, "sky_eye": 2, "c919": 2},
    "blocker": {"quarantine": 2, "delay": 3, "gate": 4, "wall": 2},
    "question": {"question": 7},
}
BOX = Counter({kind: copies for kinds in GROUPS.values() for kind, copies in kinds.items()})


def by_kind(deck):
    return Counter(card.partition("@")[0] for card in deck.elements())


def box_with(**copies):
    return +Counter({**BOX, **copies})


def from_file(*rows, **totals):
    return deck_of(deck_file=sheet(DECK_COLUMNS, *rows), deck=totals, hand_size=1)


def test_the_deck_has_the_250_cards_of_the_rules():
    deck = deck_of()
    assert deck.total() == 250
    assert by_kind(deck) == BOX


@pytest.mark.parametrize("group", ["place", "scenery", "product"])
def test_location_cards_are_spread_evenly_over_the_provinces(group):
    deck = deck_of()
    copies = [sum(deck[f"{kind}@{province}"] for kind in GROUPS[group]) for province in PROVINCES]
    assert max(copies) - min(copies) <= 1


@pytest.mark.parametrize("group", GROUPS)
def test_doubling_a_group_doubles_its_every_card_and_no_other(group):
    box = deck_of()
    extra = Counter({card: n for card, n in box.items() if card.partition("@")[0] in GROUPS[group]})
    assert deck_of(deck={group: 2 * sum(GROUPS[group].values())}) == box + extra


@pytest.mark.parametrize("kind", BOX)
@pytest.mark.parametrize("total", [0, 17])
def test_the_total_of_a_kind_can_be_set(kind, total):
    assert by_kind(deck_of(deck={kind: total})) == box_with(**{kind: total})


@pytest.mark.parametrize(
    ("totals", "changed"),
    [
        ({"transport": 88, "delay": 0}, {"plane": 22, "rail": 22, "bus": 22, "cruise": 22, "delay": 0}),
        # The rows end at 2.5, 5, 7.5 and 10, and a half rounds up.
        ({"transport": 10}, {"plane": 3, "rail": 2, "bus": 3, "cruise": 2}),
        ({"transport": 1}, {"plane": 0, "rail": 1, "bus": 0, "cruise": 0}),
        # In file order, 5 * (2, 5, 9, 11) / 11 rounds to 1, 2, 4, 5.
        ({"blocker": 5}, {"quarantine": 1, "delay": 1, "gate": 2, "wall": 1}),
        # Groups come first, whichever is written first.
        ({"plane": 5, "transport": 0}, {"plane": 5, "rail": 0, "bus": 0, "cruise": 0}),
        ({"transport": "auto"}, {}),
    ],
)
def test_a_new_total_is_shared_in_file_order(totals, changed):
    assert by_kind(deck_of(deck=totals)) == box_with(**changed)


def test_a_new_total_is_shared_over_provinces_in_proportion():
    """5 * (1, 3, 6) / 6 rounds to 1, 3, 5."""
    rows = ("food,tibet,1", "food,hunan,2", "food,beijing,3")
    assert from_file(*rows, food=5) == cards("food@tibet food@hunan*2 food@beijing*2")


def test_a_kind_is_shared_by_the_counts_in_the_file_and_not_by_those_that_its_group_left():
    rows = ("food,tibet,1", "food,hunan,3", "craft,hunan,4")
    assert from_file(*rows, product=0, food=8) == cards("food@tibet*2 food@hunan*6")


def test_rows_that_are_all_zero_count_as_one_each():
    assert from_file("food,tibet,0", "food,hunan,0", food=5) == cards("food@tibet*3 food@hunan*2")


def test_a_function_card_that_the_file_lacks_can_be_added():
    assert from_file("gate,,2", wall=3) == cards("gate*2 wall*3")


def test_a_deck_file_may_use_the_printed_names_and_repeat_a_row():
    rows = ("風味特產,四川省,1", "food,Sichuan,2", "高铁,,2", "萬里長城,-,1", "中國旅行社(快證),,1", "中國旅行社,,2")
    assert from_file(*rows) == cards("food@sichuan*3 rail*2 wall agency_express agency*2")


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [
        ("plain,,1", "kind", 'Did you mean "plane"'),
        (",,1", "kind", "empty"),
        ("food,,1", "province", "empty"),
        ("food,atlantis,1", "province", "not known"),
        ("plane,hunan,1", "province", "names no province"),
        ("plane,,-1", "count", "whole number"),
        ("plane,,1.5", "count", "whole number"),
        ("plane,,2501", "count", "whole number"),
        ("plane,,", "count", "missing"),
    ],
)
def test_a_faulty_row_is_refused_with_its_place(row, column, words):
    with pytest.raises(InputError, match=words) as refusal:
        from_file("gate,,9", row)
    assert (refusal.value.file, refusal.value.line, refusal.value.key) == ("mine.csv", 3, column)


@pytest.mark.parametrize(
    ("rows", "totals", "key", "words"),
    [
        ([], {}, "deck", "0 cards, too few"),
        (["gate,,1"], {}, "deck", "too few to deal 1 to each of 2"),
        (["gate,,2500", "wall,,1"], {}, "deck", "2501 cards; the limit is 2500"),
        (["food,hunan,250", "place,hunan,1"], {}, "deck", "hunan has 251 cards"),
        (["gate,,9"], {"food": 1}, "deck.food", "no row of food"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused(rows, totals, key, words):
    with pytest.raises(InputError, match=words) as refusal:
        from_file(*rows, **totals)
    assert refusal.value.key == key


def test_another_plausible_split_keeps_the_stated_group_totals():
    kinds = by_kind(deck_of(deck_file=other_split(Random(1))))
    assert set(kinds) == set(BOX)
    assert [sum(kinds[kind] for kind in group) for group in GROUPS.values()] == [72, 45, 37, 44, 10, 24, 11, 7]


@pytest.mark.parametrize(("players", "options", "size"), [(4, {}, 7), (12, {}, 7), (10, {"hand_size": 25}, 25)])
def test_each_is_dealt_hand_size_cards_and_the_rest_are_the_pile(players, options, size):
    table = Dealt(scenario_of("china", players=players, **options))
    assert [table.hand(seat).total() for seat in table.seats] == [size] * players
    assert sum((table.hand(seat) for seat in table.seats), table.pile) == deck_of()
    assert (table.to_move, table.discards) == (A, Counter())


def test_the_deal_is_shuffled_fairly():
    deck = sheet(DECK_COLUMNS, "gate,,1", "wall,,1", "plane,,2")
    table = Dealt(scenario_of("china", players=2, hand_size=1, deck_file=deck))
    seen = Counter(" ".join([*table.deal(index).hand(0), *table.hand(1)]) for index in range(600))
    with_a_plane = dict.fromkeys(["gate plane", "wall plane", "plane gate", "plane wall", "plane plane"], 2)
    assert fits(seen, {"gate wall": 1, "wall gate": 1} | with_a_plane)
