"""A table from a user's file, such as a deck, and the names written in it."""

import csv
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from balance.errors import InputError, quoted, unknown
from balance.i18n import Text, _
from balance.kit.values import Switch, Value, Words, tidy

# The characters of the built-in names that the two scripts write differently.
_TRADITIONAL = "內遼龍蘇東廣慶貴雲陝肅寧臺灣門風產藝動飛機鐵郵輪運輸聯遞國證滿漢館護覽禮帶衛檢誤關萬裡長問題類種數張稱鄰陸區別點藍黃轉後體則變鐘時間結戲遊長壯維爾車稀遞線級規計總個頭歷參與號場編學組額塊側雙圓鄉連"
_SIMPLIFIED = "内辽龙苏东广庆贵云陕肃宁台湾门风产艺动飞机铁邮轮运输联递国证满汉馆护览礼带卫检误关万里长问题类种数张称邻陆区别点蓝黄转后体则变钟时间结戏游长壮维尔车稀递线级规计总个头历参与号场编学组额块侧双圆乡连"
_MARKS = dict.fromkeys("1✓✔√✅☑", "yes") | dict.fromkeys([*"0✗✘×❌☐", "沒有", "没有"], "no")
_ONE_SCRIPT = str.maketrans(_TRADITIONAL, _SIMPLIFIED)


@lru_cache(maxsize=4096)  # each table looks up the same few hundred names
def fold(name: str) -> str:
    """A name without its case, spacing, punctuation or script: `Hong Kong` is `hong_kong`, and 臺灣 is 台湾."""
    return re.sub(r"[\s_\-'’.()]", "", tidy(name).casefold()).translate(_ONE_SCRIPT)


COUNT_TITLES = (
    *("count", "數量", "張數", "copies", "quantity", "qty", "amount", "number of cards", "no of cards", "how many"),
    *("number of copies", "數目", "份數", "卡牌數量", "牌數"),
)


def yes_or_no(cell: str) -> bool:
    """A table may also have a tick or a cross, or 1 or 0."""
    try:
        return Switch().read(_MARKS.get(re.sub(r"\.0+$|\ufe0f", "", cell), cell))
    except InputError:
        raise InputError(_("It must be yes or no, not {value}.", value=quoted(cell))) from None


@dataclass(frozen=True)
class Row:
    file: str
    line: int
    cells: Mapping[str, str]
    titles: Mapping[str, str] = field(default_factory=dict)  # of the columns, as the file has them
    others: Mapping[str, str] = field(default_factory=dict)  # the cells of the unread columns, by their titles
    sheet: str = ""  # of a workbook

    def lacks(self, column: str) -> bool:
        """Whether the table has no such column, which is not the same as an empty cell."""
        return column not in (self.titles or self.cells)

    def error(self, column: str, problem: Text) -> InputError:
        return InputError(problem, self.titles.get(column, column), self.file, self.line)

    def read(self, column: str, reader: Callable[[str], Any]) -> Any:
        try:
            return reader(self.cells.get(column, ""))
        except InputError as error:
            raise self.error(column, error.problem) from None


class Header(NamedTuple):
    sheet: str
    line: int
    titles: Mapping[str, str]  # by what they mean
    rows: int


@dataclass(frozen=True, eq=False)
class Sheet:
    file: str
    rows: tuple[Row, ...]
    written_as: str = ""  # in the config
    unread: tuple[str, ...] = ()  # the titles of its other columns
    headers: tuple[Header, ...] = ()  # one for each sheet of the file that it was read from
    notes: tuple[Text, ...] = ()  # what was left out or assumed

    @classmethod
    def of(cls, file: str, records: Iterable[Mapping[str, str]]) -> "Sheet":
        return cls(file, tuple(Row(file, line, cells) for line, cells in enumerate(records, start=2)))

    def __str__(self) -> str:
        return self.written_as or self.file


@cache
def shipped_sheet(path: Path) -> Sheet:
    with path.open(encoding="utf-8", newline="") as file:
        return Sheet.of(path.name, csv.DictReader(file))


class Names:
    """Finds what a user means by any of its spellings."""

    def __init__(self, spellings: Mapping[str, Iterable[str]]) -> None:
        self.spellings = {name: (name, *others) for name, others in spellings.items()}
        self.folded = {fold(word): name for name, words in self.spellings.items() for word in words if word}

    def get(self, word: str) -> str | None:
        return self.folded.get(fold(word))

    def in_chinese(self, name: str) -> str:
        return next((word for word in self.spellings[name] if not word.isascii()), name)

    def read(self, word: str) -> str:
        if name := self.get(word):
            return name
        if not word:
            raise InputError(_("The cell is empty. If it is merged with another, unmerge them and fill in each."))
        # Answer in the script that the user wrote in.
        known = [
            next((other for other in words if other and other.isascii() == word.isascii()), name)
            for name, words in self.spellings.items()
        ]
        raise InputError(unknown(word, known))


@dataclass(frozen=True, eq=False)
class TableFile(Value):
    """An option that names a file. The config reader replaces the name with a `Sheet`."""

    columns: Names
    optional: tuple[str, ...] = ()
    # Words that the cells may hold, by which Big5 is told from GB18030.
    vocabulary: Callable[[], Iterable[str]] = field(default=tuple)
    cell_in_chinese: Callable[[str, str], str] = field(default=lambda column, cell: cell)  # for `balance init`
    # Further titles, the likeliest first. One counts only where no title in `columns` has the same meaning.
    loosely: Names = field(default=Names({}))
    verbatim: tuple[str, ...] = ()  # the columns in which 1,2 or 4人 is not a number
    asides: tuple[str, ...] = ()  # the columns that make no row by themselves
    key: tuple[str, ...] = ()  # the columns that tell rows apart, if a table may be spread over sheets
    unit: Callable[[str, str], str | None] = field(default=lambda column, title: None)

    def read(self, value: object) -> str:
        if not isinstance(value, str | Path):
            raise self.refuse(value)
        Words(1000).read(str(value))
        return str(value)

    def allowed(self) -> Text:
        return _("a CSV, TSV or xlsx file with the columns {columns}", columns=", ".join(self.columns.spellings))

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}
