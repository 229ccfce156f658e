"""Every row, sheet, column and unit of a user's table is used, or named in a message."""

import io
import zipfile
from datetime import time, timedelta
from pathlib import Path

import odfdo
import openpyxl
import pytest
import xlwt

from balance import InputError
from balance.analysis.comparison import main_scenarios
from balance.games.china.map import MAP_FILE, read_map, real_provinces
from balance.games.marrakech.cards import CARDS_FILE, read_cards
from balance.tables.durations import minutes_in, unit_in
from balance.tables.sheets import read_sheet
from tests.support import fault, invoke, loaded, read_playtests

HEADER = ["variant", "players", "minutes", "finished"]
TOP = ",".join(HEADER) + "\n"


def saved(folder, content):
    (path := folder / "t").write_bytes(content.encode() if isinstance(content, str) else content)
    return str(path)


def playtests(folder, content, variants=("a",)):
    experiment = loaded({"game": "marrakech", "variants": {name: {} for name in variants}})
    return [test[:4] for test in read_playtests(experiment, saved(folder, content))], " ".join(experiment.warnings)


def xlsx(*rows, change=lambda sheet: None, **more_sheets):
    book = openpyxl.Workbook()
    for sheet, its_rows in [(book.active, rows), *((book.create_sheet(name), r) for name, r in more_sheets.items())]:
        for row in its_rows:
            sheet.append(row)
    change(book.active)
    book.save(content := io.BytesIO())
    return content.getvalue()


def zipped(parts):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def edited(workbook, *changes):
    archive = zipfile.ZipFile(io.BytesIO(workbook))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in changes:
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


def ods(rows):
    words = "".join(f"<t:table-cell><x:p>{title}</x:p></t:table-cell>" for title in HEADER)
    body = f'<o:body><o:spreadsheet><t:table t:name="S"><t:table-row>{words}</t:table-row>{rows}</t:table></o:spreadsheet></o:body>'
    names = " ".join(
        f'xmlns:{name[0] if name != "text" else "x"}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    document = odfdo.Document("spreadsheet")
    document.set_part("content.xml", f"<o:document-content {names}>{body}</o:document-content>".encode())
    document.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "minutes"),
    [
        ("row-named-average", [6, 7, 24, 28, 31]),
        ("hidden-sheet", [9, 11]),
        ("hours-in-header", [15, 30, 24]),
        ("durations", [22.5, 65, 18.5]),
        ("row-for-each-player", [12, 17]),
    ],
)
def test_playtests_that_were_misread(tmp_path, name, minutes):
    config = fault(name, tmp_path)
    found = read_playtests(loaded(config), next(config.parent.glob("playtests.*")).name)
    assert [test.minutes for test in found] == minutes


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("open-quote", "line 2: A quotation mark"),
        ("uncalculated-row", "line 3: .*Open the file"),
        ("island-line", "taiwan cut off.*sea link"),
    ],
)
def test_a_faulty_table_names_its_cause(tmp_path, name, message):
    config = fault(name, tmp_path)
    with pytest.raises(InputError, match=message):
        read_playtests(loaded(config), next(config.parent.glob("[pm]*.*")).name)


@pytest.mark.parametrize(
    "name", ["deck-on-two-sheets", "deck-qty", "deck-row-for-each-card", "official-province-names"]
)
def test_another_way_to_write_the_built_in_table(tmp_path, name):
    configs = fault(name, tmp_path), {"game": "china", "variants": {"mine": "house"}}
    mine, built_in = (main_scenarios(loaded(config))[0].key for config in configs)
    assert mine == built_in


@pytest.mark.parametrize(
    ("title", "minutes", "cells"),
    [
        (
            "minutes",
            65,
            ["1h05", "1:05:00", "1小時5分", "1 hr, 5 mins", "一小时零五分钟", "1 hour and 5 minutes", "PT1H5M"],
        ),
        (
            "time",
            22.5,
            ["22 min 30 s", "22m30", "22'30\"", "0:22:30", "22,5", "22,500", "22分半", "1350 s", "22.5min."],
        ),
        ("rounds time", 90, ["1.5h", "1個半小時", "90分鐘", "九十分鐘", "90"]),
        ("Duration (h)", 7.5, ["0,125", "0.125", "7.5 min"]),
        ("时长/小时", 65, ["1:05"]),
        ("Time [mm:ss]", 22.5, ["22:30", "22:30:00", "0:22:30"]),
        ("length_in_seconds", 22.5, ["1350", "1,350"]),
        ("length", 30, ["30"]),
        ("minutes (teacher's watch, 1 hour at most)", 30, ["30"]),
        ("PlayTimeHours", 30, ["0.5"]),
        ("用時", 30, ["30", "半小時"]),
    ],
)
def test_a_duration_however_it_is_typed(title, minutes, cells):
    assert [minutes_in(cell, unit_in(title)) for cell in cells] == [minutes] * len(cells)


@pytest.mark.parametrize(
    "cell", ["1:05", "22:30:00", "1,250", "20-30", "5 min 1 h", "-5", "3 days", "1 2", "nan", "9" * 400]
)
def test_a_doubtful_duration_is_refused(cell):
    with pytest.raises(InputError, match=cell[:20]):
        minutes_in(cell, "minutes")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("My log\n" + TOP + "a,4,9,yes", "above the header): 1."),
        (TOP + "a,4,9,yes\nTotal,4,9,", "a total or an average): 3."),
        (TOP + "# a,4,5,yes\na,4,9,yes", "a comment): 2."),
        (TOP + "a,4,9,yes\n" + TOP, "the header again): 3."),
        (TOP + "a,4,9,yes,,fun", "no title, and are not read: 6."),
        (TOP + "a,4,9,yes" + "," * 200 + "x", "after the first 100"),
        ("variant,players,time (about),finished\na,4,9,yes", "whatever its brackets say"),
        ("time,variant,players,minutes,finished\n14:30,a,4,9,yes", 'not read: "time"'),
        ("編號,版本,玩家,分鐘,完成\n1,a,4,9,是", 'not read: "編號"'),
        ("variant,players,time\n,,hours\na,4,0.15", "counts as finished"),
        ("Player count,Duration (seconds)\n4,540", "every game counts as finished"),
        ("game,player,minutes\n1,A,9\n,B,\n,C,\n,D,", "each game counts once: 2–5."),
        ("版本,玩家,人數,分鐘,完成\n" + "".join(f"a,{name},4,9,是\n" for name in "甲乙丙丁"), "counts once"),
        ('players,minutes\n"Ann, Bo, Cy, Di",9', 'games of "a": 2.'),
        (xlsx(HEADER, ["a", 4, 9, True], Notes=[["fun"]]), 'not read: "Notes"'),
        (xlsx(HEADER, ["a", 4, 9, True], Means=[["variant", "minutes"], ["a", 9]]), 'not read: "Means"'),
        (xlsx(HEADER, ["a", 4, 9, True], change=lambda s: setattr(s.row_dimensions[2], "hidden", True)), "read: 2."),
        (xlsx(HEADER, ["a", 4, 9, True], change=lambda s: s.cell(1048576, 16384, "x")), "after the first 100"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "xlsx",
)
def test_what_is_left_out_or_assumed_is_named(tmp_path, content, message):
    found, said = playtests(tmp_path, content)
    assert found == [("a", 4, 9, True)]
    assert message in said


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TOP.strip() + ',note\na,4,9,yes,"fun\na,4,8,yes,"slow\n', "line 2: A quotation"),
        (xlsx(HEADER, ["a", 4, 9, True], ["#REF!"]), "line 3: .*#REF!"),
        (edited(xlsx(HEADER, ["a", 4, "=4+5", True]), ("</f><v></v>", "</f><v>0</v>")), "Open the file"),
        (xlsx(HEADER, ["a", 4, 9, True], Copy=[HEADER, ["a", 4, 9, True]]), '"Sheet" and "Copy"'),
        (xlsx(HEADER, ["a", 4, time(22, 30), True]), "could be hours and minutes"),
        ("play id,player,minutes\n1,A,9\n1,B,12", "line 3: minutes: Line 2 is of the same game"),
        ("players,hours,minutes\n4,1,5\n4,0,90", "Part of the length"),
        ("players,minutes\n4," + "9" * 3001, "limit of 3000 characters"),
        ("variant,minutes\na,9", "how many played"),
        ("game name,players,length\nGo,2,9\nHex,2,9", "several games"),
        ('<?xml version="1.0"?><!DOCTYPE plays [<!ENTITY a "b">]><plays/>', "XML cannot be read"),
        (
            ods(
                '<t:table-row t:number-rows-repeated="999999999"><t:table-cell o:value-type="float" o:value="1"/></t:table-row>'
            ),
            "limit of 5000 rows",
        ),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "workbook",
)
def test_a_doubtful_log_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        playtests(tmp_path, content)


def test_like_games_stay_apart_and_a_note_may_have_lines(tmp_path):
    found, _said = playtests(tmp_path, TOP.strip() + ',note\na,4,9,yes,"fun,\nand quick"\na,4,9,yes,')
    assert len(found) == 2


def as_xls():
    sheet = (book := xlwt.Workbook()).add_sheet("S")
    for column, title in enumerate(HEADER):
        sheet.write(0, column, title)
    sheet.write_merge(1, 2, 0, 0, "a")
    for line, (length, style, finished) in enumerate([(22.5 / 1440, "mm:ss", True), (0.5, '0.0 "h"', False)], 1):
        sheet.write(line, 1, 4)
        sheet.write(line, 2, length, xlwt.easyxf(num_format_str=style))
        sheet.write(line, 3, finished)
    book.save(content := io.BytesIO())
    return content.getvalue()


PLAIN = xlsx(
    HEADER,
    ["a", 4, timedelta(minutes=22.5), True],
    [None, 4, time(0, 30), False],
    change=lambda s: s.merge_cells("A2:A3"),
)
WORKBOOKS = {
    "xlsx": PLAIN,
    "strict": edited(
        PLAIN,
        ("schemas.openxmlformats.org/spreadsheetml/2006/main", "purl.oclc.org/ooxml/spreadsheetml/main"),
        (
            "schemas.openxmlformats.org/officeDocument/2006/relationships",
            "purl.oclc.org/ooxml/officeDocument/relationships",
        ),
        ('t="n"><v>0.015625', 't="d"><v>00:22:30.000'),
    ),
    "xls": as_xls(),
    "ods": ods(
        '<t:table-row><t:table-cell t:number-rows-spanned="2"><x:p>a</x:p></t:table-cell><t:table-cell o:value-type="float" o:value="4"/>'
        '<t:table-cell o:value-type="time" o:time-value="PT00H22M29.999999S"/><t:table-cell o:value-type="boolean" o:boolean-value="true"/></t:table-row>'
        '<t:table-row><t:covered-table-cell/><t:table-cell o:value-type="float" o:value="4"/><t:table-cell o:value-type="float" o:value="30"/>'
        '<t:table-cell><x:p>no</x:p></t:table-cell></t:table-row><t:table-row t:number-rows-repeated="1048573">'
        '<t:table-cell t:number-columns-repeated="16384"/></t:table-row>'
    ),
}


@pytest.mark.parametrize("kind", WORKBOOKS)
def test_each_kind_of_workbook(tmp_path, kind):
    assert playtests(tmp_path, WORKBOOKS[kind])[0] == [("a", 4, 22.5, True), ("a", 4, 30, False)]


PLAYS = [("Marrakech", 25, 0, "quick rules"), ("Go", 90, 0, ""), ("Marrakech", 0, 0, ""), ("Marrakech", 40, 1, "Slow")]
EXPORTS = {
    "xml": '<?xml version="1.0" encoding="utf-8"?><plays total="4">'
    + "".join(
        f'\n<play id="{n}" quantity="1" length="{length}" incomplete="{stopped}"><item name="{game}"/>'
        f'<comments>{said}</comments><players><player name="A"/><player name="B"/></players></play>'
        for n, (game, length, stopped, said) in enumerate(PLAYS)
    )
    + "</plays>",
    "csv": "play ID,game ID,game name,length,incomplete,comments,player 1 username,player 1 name,player 2 name,player 3 name\n"
    + "".join(
        f"{n},7,{game},{length},{stopped},{said},ann,A,B,\n" for n, (game, length, stopped, said) in enumerate(PLAYS)
    ),
}


@pytest.mark.parametrize("kind", EXPORTS)
def test_plays_from_board_game_geek(tmp_path, kind):
    found, said = playtests(tmp_path, EXPORTS[kind], variants=("quick", "slow"))
    assert found == [("quick", 2, 25, True), ("slow", 2, 40, False)]
    assert "(another game): 3." in said and "(no length): 4." in said


def test_official_names_of_provinces():
    names = {
        "CN-HA": "henan",
        "cn-sn": "shaanxi",
        "Beijing Municipality": "beijing",
        "Xinjiang Uygur Autonomous Region": "xinjiang",
        "宁夏回族自治区": "ningxia",
        "澳門特別行政區": "macau",
        "Macao SAR, China": "macau",
    }
    assert {name: real_provinces().get(name) for name in names} == names
    spellings = real_provinces().spellings
    assert all(real_provinces().get(word) == name for name in spellings for word in spellings[name])


@pytest.mark.parametrize("name", ["x/y", "x, y", "x;y", "甲、乙", "x | y", "one two three four five"])
def test_a_name_may_hold_a_separator_and_a_row_keeps_its_other_cells(tmp_path, name):
    text = f'province,rail,port,neighbours,Coast\n"{name}",no,no,b/c,1\nb,no,no,"{name}, c",\nc,no,no,"b/{name}",'
    sheet = read_sheet(Path(saved(tmp_path, text)), MAP_FILE)
    assert [place.land for place in read_map(sheet)[0]] == [0b110, 0b101, 0b011]
    assert sheet.rows[0].others == {"Coast": "1"}


def test_movement_cards_may_have_a_count(tmp_path):
    sheet = read_sheet(Path(saved(tmp_path, "Grey side,Yellow side,Qty\n2,any,3\n1,left 2,1")), CARDS_FILE)
    assert [card.grey for card in read_cards(sheet)] == [2, 2, 2, 1]


@pytest.fixture
def untimed(monkeypatch):
    monkeypatch.setattr("balance.commands.checking._seconds", lambda *work: 5)


def test_check_shows_what_it_understood(tmp_path, untimed):
    said = " ".join(invoke("check", fault("hours-in-header", tmp_path)).stdout.split())
    assert "時長(小時) minutes (written in hours)" in said
    assert "4 house 4 24 yes" in said


def test_check_takes_games_in_place_of_precision(tmp_path, untimed):
    result = invoke("check", fault("check-games-flag", tmp_path), "--games", 100)
    assert result.exit_code == 0
    assert "greedy 100" in " ".join(result.stdout.split())
