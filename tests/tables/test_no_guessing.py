"""A cell is read as it was meant, and where that cannot be known, the message says what to type."""

import io
import re
from datetime import datetime, time

import odfdo
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from balance import InputError
from balance.analysis.comparison import main_scenarios
from balance.i18n import speaking
from balance.kit.tabletop.card_tables import CARD_ROWS
from balance.studies.tune.as_yaml import as_yaml
from tests.kit.tabletop.support import scenario, small
from tests.support import fault, invoke, loaded, read_playtests, written
from tests.tables.test_nothing_left_unread import HEADER, ods, playtests, xlsx


def cards(config, *columns, variant=0):
    rows = main_scenarios(loaded(config))[variant].settings[CARD_ROWS]
    return [tuple(card[name] for name in columns) for card in rows]


def powers(folder, table):
    return [card["power"] for card in scenario(small(folder, table)).settings[CARD_ROWS]]


def log(config):
    return read_playtests(loaded(config), next(config.parent.glob("plays.*")).name)


def deck(folder, table):
    written(folder / "deck.csv", table)
    return main_scenarios(loaded({"game": "china", "every_variant": {"deck_file": str(folder / "deck.csv")}}))[0].key


@pytest.mark.parametrize(
    ("name", "columns", "expected"),
    [
        ("simplified-names", ["name"], [("大米",), ("茶叶",), ("丝绸",)]),
        ("western-names", ["name"], [("Château",), ("Forêt",), ("Rivière",)]),
        ("thin-space", ["points"], [(400,), (1200,)]),
        ("true-minus", ["points"], [(1,), (-5,)]),
        (
            "same-name-two-decks",
            ["name", "count"],
            [("Coin (town)", 6), ("Market", 2), ("Coin (forest)", 3), ("Stag", 5)],
        ),
    ],
)
def test_an_ordinary_table_of_cards(tmp_path, name, columns, expected):
    assert cards(fault(name, tmp_path), *columns) == expected


def test_a_merged_cell_counts_for_each_column_and_a_format_is_no_part_of_a_number(tmp_path):
    assert (6, 6) in cards(fault("merged-cell", tmp_path), "attack", "defence")
    assert (2,) in cards(fault("unit-format", tmp_path), "points")


def test_a_sign_or_a_point_is_part_of_a_name(tmp_path):
    assert cards(fault("minus-cards", tmp_path), "name", "count", variant=1) == [("-1", 9), ("0", 15), ("1", 10)]
    names = ["1.5", "15", "1-5", "A-", "A", "Coin −1", "Coin 1"]
    game = small(tmp_path, "name,count,power\n" + "".join(f"{name},1,1\n" for name in names))
    rows = scenario(game, variants={"a": {"count": {"1.5": 2, "a-": 3, "coin -1": 4}}}).settings[CARD_ROWS]
    assert [card["count"] for card in rows] == [2, 1, 1, 3, 1, 4, 1]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ('name,power\nA,"1,200"\nB,1 200\nC,1\'200\nD,–5', [1200, 1200, 1200, -5]),
        ("name;power\nA;2.000\nB;3,0\nC;1.200,00", [2000, 3, 1200]),
        ("name;power\nA;2,000\nB;3.0", [2000, 3]),
        ("name,power\nA,2.000\nB,0.000", [2, 0]),
    ],
)
def test_the_rest_of_a_table_tells_thousands_from_decimals(tmp_path, table, expected):
    assert powers(tmp_path, table) == expected


@pytest.mark.parametrize("row", ["A;2.000", "A;2,000", "A,2.000", "A\t2,000"])
def test_where_it_does_not_the_cell_is_quoted(tmp_path, row):
    with pytest.raises(InputError, match=f'line 2: power: "{row[2:]}".* 2000 or as 2\\.'):
        powers(tmp_path, f"name{row[1]}power\n{row}")


@pytest.mark.parametrize(("name", "players"), [("names-with-and", [3, 4]), ("empty-seats", [3, 4])])
def test_players_are_counted(tmp_path, name, players):
    experiment = loaded(fault(name, tmp_path))
    assert [test.players for test in read_playtests(experiment, "plays.csv")] == players
    assert "not read" not in " ".join(experiment.warnings)


@pytest.mark.parametrize(
    "names",
    ["Ada, Ben, and Sandy", "Ada\nBen\nCleo", "小明、小華和小美", "Ada (red, won), Ben & Cleo, -", "陳和平、甲、乙"],
)
def test_three_names_in_a_cell(tmp_path, names):
    assert playtests(tmp_path, f'players,minutes\n"{names}",9')[0] == [("a", 3, 9, True)]


@pytest.mark.parametrize(
    "names", ["甲、乙和丙", "Lee, Ada; Ng, Ben", "Ada, Ben, etc.", "Ada and 2 others", "Ada, Bo und Cy"]
)
def test_names_that_cannot_be_counted(tmp_path, names):
    with pytest.raises(InputError, match="unclear how many"):
        playtests(tmp_path, f'players,minutes\n"{names}",9')


def test_a_comment_that_mentions_a_variant_does_not_name_it(tmp_path):
    assert [(test.variant, test.minutes) for test in log(fault("comment-as-variant", tmp_path))] == [("house", 7)]


def test_a_time_cell_needs_a_title_that_says_what_it_is(tmp_path):
    with pytest.raises(InputError, match='"2:45" could be hours and minutes'):
        log(fault("time-cell", tmp_path))
    for title, minutes in [("minutes (m:ss)", 2.75), ("minutes (h:mm)", 165)]:
        assert playtests(tmp_path, xlsx(["players", title], [4, time(2, 45)]))[0] == [("a", 4, minutes, True)]
    with pytest.raises(InputError, match="could be hours and minutes"):
        playtests(tmp_path, "players,minutes\n4,02:45:00")


def test_dates_counted_from_1904(tmp_path):
    rows = ["date", *HEADER], [datetime(2024, 3, 2), "a", 4, time(0, 22, 30), True]
    (tmp_path / "log").write_bytes(xlsx(*rows, change=lambda sheet: setattr(sheet.parent, "epoch", CALENDAR_MAC_1904)))
    (test,) = read_playtests(loaded({"game": "marrakech", "variants": {"a": {}}}), str(tmp_path / "log"))
    assert (test.row.cells["date"], test.minutes) == ("2024-03-02", 22.5)


@pytest.mark.parametrize(
    ("cell", "message"),
    [('t:formula="of:=1/0" o:value-type="string"><x:p>#DIV/0!</x:p>', "#DIV/0!"), ('t:formula="of:=1">', "Open the")],
)
def test_a_broken_cell_of_an_ods_file(tmp_path, cell, message):
    with pytest.raises(InputError, match=message):
        playtests(tmp_path, ods(f"<t:table-row><t:table-cell {cell}</t:table-cell></t:table-row>"))


@pytest.mark.parametrize(
    "grid",
    [
        "province,place,food,plane\nhunan,6,,\nguangxi,7,4,-\n,,,20",
        "My deck\n,地方卡,food,plane,Total\n湖南,6,0,,6\n廣西,7,4,,11\n,,,20,20\nTotal,13,4,20,37",
        "kind,Hunan,Guangxi,-\nplace,6,7,\nfood,,4,\nplane,,,20",
    ],
)
def test_a_deck_as_a_grid(tmp_path, grid):
    rows = "kind,province,count\nplace,hunan,6\nplace,guangxi,7\nfood,guangxi,4\nplane,,20"
    assert deck(tmp_path, grid) == deck(tmp_path, rows)


def test_a_slip_in_a_grid_loses_no_cards(tmp_path):
    assert (
        sum(
            int(row.cells["count"])
            for row in loaded(fault("provinces-by-kinds", tmp_path)).variants["grid"].options["deck_file"].rows
        )
        == 51
    )
    with pytest.raises(InputError, match=r'"fod" is not known. Did you mean "food"'):
        deck(tmp_path, "province,place,fod\nhunan,60,3")


ODD_TITLES = {
    "deck_file": ("china", "kind,province,count\nplace,hunan,2\n" + "plane,,2\n" * 60, "count"),
    "map_file": ("china", None, "sea_neighbours"),
    "cards_file": ("marrakech", "grey,yellow,blue_dot\n2,any,yes\n3,left 2,no", "blue_dot"),
    "playtests": ("marrakech", "players,minutes,finished\n4,9,no", "finished"),
}


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
@pytest.mark.parametrize("key", ODD_TITLES)
def test_the_line_that_a_refusal_shows_reads_the_table(tmp_path, key, language):
    game, table, column = ODD_TITLES[key]
    if not table:
        invoke("init", "china", tmp_path)
        table = (tmp_path / "map.csv").read_text("utf-8-sig")
    written(tmp_path / "usual.csv", table)
    written(tmp_path / "my table.csv", table.replace(column, "#"))

    def read(line):
        top = f"game: {game}\nvariants:\n  a:\n    pace_scale: 1\n" + ("" if key == "playtests" else "    ")
        experiment = loaded(written(tmp_path / "c.yaml", top + line))
        if spec := experiment.config.playtests:
            return [test[:4] for test in read_playtests(experiment, spec.file, spec.columns)]
        return [row.cells for row in experiment.variants["a"].options[key].rows]

    with speaking(language), pytest.raises(InputError) as refusal:
        read(f"{key}: my table.csv")
    it_is, *_opposite, there_is_none = re.findall(rf"{key}: {{.*}}", str(refusal.value))
    assert ("欄位" in it_is) == (language != "en")
    assert read(it_is) == read(f"{key}: usual.csv")
    if key != "map_file":  # which is then in pieces
        assert read(there_is_none) != read(it_is)


def test_the_columns_of_a_games_own_table(tmp_path):
    config = fault("count-title", tmp_path)
    with pytest.raises(InputError, match="under every_variant") as refusal:
        loaded(config)
    line = re.search("deck_file: {.*}", str(refusal.value))[0]
    written(config, f"{config.read_text()}every_variant:\n  {line}\n")
    assert cards(config, "count") == [(12,), (6,), (2,)]
    experiment = loaded(config)
    assert line in as_yaml("best", experiment.variant("", ()), {}, experiment)


def test_a_game_says_what_its_columns_are(tmp_path):
    written(tmp_path / "more.csv", "Who,Amt,Might\nElf,5,3")
    parts = 'more = Deck({"file": "more.csv", "columns": {"name": "Who", "count": "Amt", "power": "Might"}})'
    last = scenario(small(tmp_path, parts=parts)).settings[CARD_ROWS][-1]
    assert (last["name"], last["count"], last["power"]) == ("Elf", 5, 3)
    invoke("init", tmp_path / "small.py", tmp_path / "new")
    assert cards(tmp_path / "new" / "config.yaml", "name", "count")[-1] == ("Elf", 5)


def test_a_configs_table_does_in_place_of_one_that_is_refused(tmp_path):
    game, other = small(tmp_path, "name,#,power\nAnt,6,1"), written(tmp_path / "other.csv", "name,power\nBee,2")
    assert cards({"game": game, "players": 2, "every_variant": {"deck_file": str(other)}}, "name") == [("Bee",)]


def test_variants_take_their_counts_from_different_columns_of_one_file(tmp_path):
    file = str(written(tmp_path / "sets.csv", "name,Base,Big,power\nAnt,6,9,1"))
    variants = {title: {"deck_file": {"file": file, "columns": {"count": title}}} for title in ("Base", "Big")}
    config = {"game": small(tmp_path), "players": 2, "variants": variants}
    assert [cards(config, "count", variant=at) for at in (0, 1)] == [[(6,)], [(9,)]]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"columns": {"count": "Amnt"}}, 'count: "Amnt" is not known. Did you mean "Amt"'),
        ({"columns": {"cont": "Amt"}}, 'Did you mean "count"'),
        ({"column": {"count": "Amt"}}, 'Did you mean "columns"'),
        ({"columns": {"count": None}}, "in quotes"),
        ({"columns": ["Amt"]}, "in quotes"),
        ({"columns": {"count": "Amt", "power": "Amt"}}, "twice"),
        ({"columns": {"power": "none"}}, "power"),
    ],
)
def test_a_slip_in_columns(tmp_path, value, message):
    file = str(written(tmp_path / "t.csv", "name,Amt,power\nAnt,6,1"))
    with pytest.raises(InputError, match=message):
        scenario(small(tmp_path), every_variant={"deck_file": {"file": file, **value}})


def test_an_ods_file_with_a_hidden_sheet_and_merged_cells(tmp_path):
    document = odfdo.Document("spreadsheet")
    document.body.clear()
    for name, length in [("Old", 5), ("New", 9)]:
        table = odfdo.Table(name)
        table.set_values([["a note", "", "", *HEADER], ["x", "", "", "a", 4, length, True]])
        table.set_span("A2:C2")
        document.body.append(table)
    document.set_table_displayed("Old", False)
    document.save(content := io.BytesIO())
    found, said = playtests(tmp_path, content.getvalue())
    assert found == [("a", 4, 9, True)] and '"Old" (hidden)' in said


@pytest.mark.parametrize(
    ("log", "said", "unsaid"),
    [
        ("Players,Minutes,Stopped by bell?\n4,12,no\n4,15,yes", 'columns: {incomplete: "Stopped by bell?"}', "Start"),
        ("Players,Start,End\n4,10:05,10:17", "these columns: minutes (分鐘).", "Start"),
        ("人數,用時,結束,有冇玩完\n4,12,10:17,冇", "columns: {finished: 有冇玩完}", "none"),
    ],
)
def test_the_line_to_type_cannot_turn_a_log_into_another(tmp_path, log, said, unsaid):
    experiment = loaded({"game": "china", "variants": {"house": "house"}})
    with pytest.raises(InputError) as raised:
        read_playtests(experiment, str(written(tmp_path / "log.csv", log)))
    assert said in str(raised.value)
    assert unsaid not in str(raised.value)


def test_a_log_may_call_a_default_variant_by_its_chinese_name(tmp_path):
    log = written(tmp_path / "log.csv", "版本,人數,分鐘\n補充規則,4,12")
    assert read_playtests(loaded({"game": "china"}), str(log))[0].variant == "house"
