"""Neighbours, what each transport card reaches, the die, and map files."""

import pytest

from balance.errors import InputError
from balance.games.china.map import SHIPPED_MAP
from tests.games.china_table import DECK_COLUMNS, MAP_COLUMNS, PROVINCES, Dealt, Table
from tests.games.table import A, B, fits, scenario_of, sheet

NO_RAIL = {"inner_mongolia", "hainan", "tibet", "qinghai", "ningxia", "xinjiang", "taiwan", "macau"}
PORTS = {"liaoning", "hebei", "tianjin", "shandong", "jiangsu", "shanghai", "zhejiang", "fujian", "taiwan"}
PORTS |= {"guangdong", "guangxi", "hainan", "hong_kong", "macau"}
BORDERS_GUANGDONG = {"fujian", "jiangxi", "hunan", "guangxi", "hong_kong", "macau"}


def reach(transport, start, **options):
    return Table(f"{transport} spare", start=start, **options).reached_by(transport)


def within(steps, start, **options):
    """A one-sided die and a divisor of 1 give one step; more steps are set by hand."""
    table = Table("spare", start=start, dice_move=True, dice_sides=1, dice_divisor=1, **options).play("roll")
    table.state.steps = steps
    return table.reached_by("step")


def test_the_map_has_34_provinces_70_land_borders_and_two_sea_links():
    def links(column):
        rows = [row.cells for row in SHIPPED_MAP.rows]
        return {frozenset((row["province"], other)) for row in rows for other in row[column].split()}

    assert len(PROVINCES) == 34
    assert len(links("land_neighbours")) == 70
    assert links("sea_neighbours") == {frozenset(("hainan", "guangdong")), frozenset(("taiwan", "fujian"))}


@pytest.mark.parametrize(
    ("options", "start"),
    [({}, "hong_kong"), ({"start": "Inner Mongolia"}, "inner_mongolia"), ({"start": "台湾"}, "taiwan")],
)
def test_everyone_starts_in_one_province(options, start):
    table = Dealt(scenario_of("china", **options))
    assert {table.where(seat) for seat in table.seats} == {start}


def test_neighbours_share_a_land_border_or_a_sea_link():
    assert within(1, "guangdong") == BORDERS_GUANGDONG | {"hainan", "guangdong"}
    assert within(1, "taiwan") == {"taiwan", "fujian"}


def test_macau_link_joins_hong_kong_and_macau_both_ways():
    assert within(1, "hong_kong") == {"hong_kong", "guangdong"}
    assert within(1, "hong_kong", macau_link=True) == {"hong_kong", "guangdong", "macau"}
    assert within(1, "macau", macau_link=True) == {"hong_kong", "guangdong", "macau"}


def test_a_plane_reaches_every_other_province():
    assert reach("plane", "tibet") == PROVINCES - {"tibet"}


def test_rail_joins_two_rail_provinces():
    assert reach("rail", "hong_kong") == PROVINCES - NO_RAIL - {"hong_kong"}


@pytest.mark.parametrize("start", sorted(NO_RAIL))
def test_nobody_leaves_by_rail_where_there_is_none(start):
    assert reach("rail", start) == set()


def test_a_cruise_joins_two_ports():
    assert reach("cruise", "hong_kong") == PORTS - {"hong_kong"}
    assert reach("cruise", "hunan") == set()


@pytest.mark.parametrize(
    ("start", "options", "reached"),
    [
        ("guangdong", {}, BORDERS_GUANGDONG),
        ("hainan", {}, set()),
        ("hong_kong", {"macau_link": True}, {"guangdong"}),
        ("hong_kong", {"bus_range": 0}, set()),
        ("hong_kong", {"bus_range": 2}, BORDERS_GUANGDONG - {"hong_kong"} | {"guangdong"}),
        ("hong_kong", {"bus_range": 60}, PROVINCES - {"hong_kong", "hainan", "taiwan"}),
    ],
)
def test_a_bus_crosses_up_to_bus_range_land_borders_and_no_sea(start, options, reached):
    assert reach("bus", start, **options) == reached


# The die

ROW = sheet(MAP_COLUMNS, *(f"p{n},no,no,{' '.join(f'p{m}' for m in (n - 1, n + 1) if 0 <= m < 9)}," for n in range(9)))


@pytest.mark.parametrize(
    ("options", "faces_by_steps"),
    [
        ({}, {0: 1, 1: 2, 2: 2, 3: 1}),
        ({"dice_rounding": "up"}, {1: 2, 2: 2, 3: 2}),
        ({"dice_divisor": 1, "dice_sides": 4}, {1: 1, 2: 1, 3: 1, 4: 1}),
        ({"dice_divisor": 3, "dice_sides": 8}, {0: 2, 1: 3, 2: 3}),
        ({"dice_divisor": 100, "dice_sides": 100, "dice_rounding": "up"}, {1: 100}),
    ],
)
def test_steps_are_the_roll_over_the_divisor(options, faces_by_steps):
    """From the end of a row of provinces, n steps reach n others."""
    deck = sheet(DECK_COLUMNS, "gate,,9")
    table = Table(
        "delay*2", "delay", "delay", pile="", map_file=ROW, deck_file=deck, start="p0", dice_move=True, **options
    )
    assert fits(table.outcomes(["roll"], lambda table: len(table.moves) - 1), faces_by_steps)


def test_a_player_may_stop_short_of_his_roll():
    assert within(0, "hong_kong") == {"hong_kong"}
    assert within(2, "hong_kong") == BORDERS_GUANGDONG | {"guangdong", "hainan"}


def test_a_roll_moves_him_and_plays_no_card():
    table = Table("place@guangdong", dice_move=True, dice_sides=1, dice_divisor=1).play("roll")
    assert table.moves == {"step to hong_kong", "step to guangdong"}
    table.play("step to guangdong")
    assert (table.where(A), table.where(B)) == ("guangdong", "hong_kong")
    assert (table.hand(A).total(), table.to_move, table.state.turns) == (1, B, 1)


# Map files


def on_map(*rows, **options):
    options = {"start": rows[0].split(",")[0], "deck_file": sheet(DECK_COLUMNS, "gate,,40")} | options
    return scenario_of("china", map_file=sheet(MAP_COLUMNS, *rows), **options)


def test_a_map_file_replaces_the_map():
    rows = ("home,yes,yes,hill,isle", "hill,no,no,home town,", "town,yes,no,hill,", "isle,no,yes,,home")
    files = {"map_file": sheet(MAP_COLUMNS, *rows), "deck_file": sheet(DECK_COLUMNS, "gate,,9")}
    table = Table("rail bus cruise place@isle place@town", "gate", "gate", pile="", start="home", **files)
    assert table.plays == {"rail to town", "bus to hill", "cruise to isle", "walk with place@isle"}


def test_a_map_file_may_name_provinces_in_any_script():
    scenario = on_map("香港,是,是,广东省,", "Guangdong,yes,no,Hong Kong、澳門,", "Macao,no,no,廣東,")
    assert Dealt(scenario).provinces == ["hong_kong", "guangdong", "macau"]


@pytest.mark.parametrize(
    ("rows", "line", "column", "words"),
    [
        (["a,no,no,,"], None, None, "2 to 60 provinces, not 1"),
        ([f"p{n},no,no,," for n in range(61)], None, None, "2 to 60 provinces, not 61"),
        (["a,no,no,b,", "b,no,no,,"], 2, "land_neighbours", "a lists b, but b does not list a"),
        (["a,no,no,b,", "b,no,no,a,a"], 3, "sea_neighbours", "b lists a, but a does not list b"),
        (["a,no,no,a b,", "b,no,no,a,"], 2, "land_neighbours", "its own neighbour"),
        (["hunan,no,no,hubei,", "hubei,no,no,hunen,"], 3, "land_neighbours", 'Did you mean "hunan"'),
        (["a,no,no,b,", "b,no,no,a,", "c,no,no,,"], 4, "province", "with c cut off"),
        (["hunan,no,no,,", "湖南,no,no,,"], 3, "province", "twice"),
        (["a,no,no,,", ",no,no,,"], 3, "province", "empty"),
        (["a,maybe,no,b,", "b,no,no,a,"], 2, "rail", "yes or no"),
        (["a,no,no,b,", "b,no,,a,"], 3, "port", "yes or no"),
    ],
)
def test_a_faulty_map_is_refused_with_its_place(rows, line, column, words):
    with pytest.raises(InputError, match=words) as refusal:
        on_map(*rows)
    assert (refusal.value.file, refusal.value.line, refusal.value.key) == ("mine.csv", line, column)


@pytest.mark.parametrize("options", [{"start": "hong_kong"}, {"macau_link": True}])
def test_an_option_cannot_name_a_province_that_the_map_lacks(options):
    with pytest.raises(InputError) as refusal:
        on_map("a,no,no,b,", "b,no,no,a,", **options)
    assert refusal.value.key in options
