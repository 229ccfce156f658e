from pathlib import Path

import pytest

from balance.errors import InputError
from balance.kit.board import Square
from balance.kit.square_tables import SquaresRead, read_squares, squares_file
from balance.tables.sheets import read_sheet


def read(folder: Path, text: str, count: int | None = None, first: int = 1, loop: bool = False) -> SquaresRead:
    (path := folder / "board.csv").write_text(text, "utf-8")
    return read_squares(read_sheet(path, squares_file({"do": ["效果"]}, ["do"])), count, first, loop)


def test_a_count_alone_makes_a_track_or_a_loop() -> None:
    assert read_squares(None, 2).squares == [Square(1, links=(1,)), Square(2)]
    assert read_squares(None, 2, 0, loop=True).squares == [Square(0, links=(1,)), Square(1, links=(0,))]


def test_only_special_squares_need_rows(tmp_path: Path) -> None:
    squares, rows = read(tmp_path, "number,name,leads to,do,toll\n2,,Top,,3\n4,Top,,skip 1,\n", 5)
    assert squares[1:] == [Square(2, "", (2,), 3), Square(3, "", (3,)), Square(4, "Top", (4,)), Square(5)]
    assert [row and (row.cells["do"], row.others) for row in rows] == [
        *(None, ("", {"toll": "3"}), None, ("skip 1", {"toll": ""}), None)
    ]


def test_linked_squares_in_chinese(tmp_path: Path) -> None:
    squares, _rows = read(tmp_path, "名稱,相鄰,x,y\n臺北,台中、3,0,0\n臺中,1 3,0,1.5\n高雄,無,1,2\n")
    assert [(square.links, square.at) for square in squares] == [((1, 2), (0, 0)), ((0, 2), (0, 1.5)), ((), (1, 2))]


@pytest.mark.parametrize(
    ("text", "count", "said"),
    [
        ("square,leads_to\n2,9\n", 5, "line 2: leads_to: It must be a whole number from 1 to 5"),
        ("square,name\n6,End\n", 5, "line 2: square: It must be a whole number from 1 to 5"),
        ("square,name\n401,End\n", None, "from 1 to 400"),
        ("square,name\n2,A\n2,B\n", 5, "line 3: square: This square already has a row, on line 2"),
        ("name,next\nJail,Jial\n", None, 'line 2: next: "Jial" is not known. Did you mean "Jail"'),
        ("name,next\nGo,Luck\nLuck,\nLuck,\n", None, "line 2: next: The squares 2"),
        ("name,next\nGo,\n", 5, "a row for each"),
        ("square,x,y\n1,0,0\n2,1,\n", None, "line 3: y: The value is missing"),
        ("square,x,y\n1,0,0\n", 2, "Square 2 has no row"),
    ],
)
def test_a_mistake_is_placed(tmp_path: Path, text: str, count: int | None, said: str) -> None:
    with pytest.raises(InputError, match=said):
        read(tmp_path, text, count)
