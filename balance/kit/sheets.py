"""A table from a user's file, such as a deck, and the names written in it."""

import csv
import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar
from zlib import crc32

from balance.chinese import SPELLINGS, chinese_name
from balance.errors import InputError, quoted, unknown
from balance.i18n import Text, _, labelled, language, spelt
from balance.kit.values import Schema, Switch, Value, Words, tidy

T = TypeVar("T")

# The characters of the built-in names that the two scripts write differently.
_TRADITIONAL = "內遼龍蘇東廣慶貴雲陝肅寧臺灣門風產藝動飛機鐵郵輪運輸聯遞國證滿漢館護覽禮帶衛檢誤關萬裡長問題類種數張稱鄰陸區別點藍黃轉後體則變鐘時間結戲遊長壯維爾車稀遞線級規計總個頭歷參與號場編學組額塊側雙圓鄉連"
_SIMPLIFIED = "内辽龙苏东广庆贵云陕肃宁台湾门风产艺动飞机铁邮轮运输联递国证满汉馆护览礼带卫检误关万里长问题类种数张称邻陆区别点蓝黄转后体则变钟时间结戏游长壮维尔车稀递线级规计总个头历参与号场编学组额块侧双圆乡连"
_MARKS = dict.fromkeys("1✓✔√✅☑", "yes") | dict.fromkeys([*"0✗✘×❌☐", "沒有", "没有"], "no")
_ONE_SCRIPT = str.maketrans(_TRADITIONAL + "−", _SIMPLIFIED + "-")
# A sign, and a mark between digits, are part of a name: -1 is not 1, A- is not A, and 1.5 is not 15.
_TELLING_OR_IDLE = re.compile(r"((?<![^\W\d])-(?=\d)|(?<=\w)-$|(?<=\d)\.(?=\d))|[\s_\-'’.()]")


@lru_cache(maxsize=4096)  # each table looks up the same few hundred names
@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without its case, spacing, punctuation or script: `Hong Kong` is `hong_kong`, and 臺灣 is 台湾."""
    return _TELLING_OR_IDLE.sub(
        r"\1", re.sub(r"(?<=\d)[\s_]+(?=\d)", "-", tidy(name).casefold().translate(_ONE_SCRIPT))
    )


FIRST_WORD = 1 << 25


def word_code(word: str) -> int:
    """The number that stands for a word in a counter or a formula. No word is 0."""
    return FIRST_WORD + crc32(fold(word).encode()) % (1 << 30) if word else 0


TABLE_KEYS = ("file", "columns")
COUNT_TITLES = tuple(SPELLINGS["card_columns"]["count"])


def is_a_count(cell: str, names: object = ()) -> bool:
    return bool(re.fullmatch(r"(?i)[x×]? ?\d+([.,]0+)? ?([張张x×]|cards?)?", cell))


def is_yes_or_no(cell: str, names: object = ()) -> bool:
    return yes_or_no(cell) in (True, False)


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

    def read(self, column: str, reader: Callable[[str], T]) -> T:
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
class TableName:
    """A table as a config names it: its file, and the title of any column. An empty title says that there is none."""

    file: str
    columns: Mapping[str, str] = field(default_factory=dict)
    key: str = ""  # of the config, for a line to type there
    under: str = ""  # the key above it, if the config has no such line yet

    def written(self, word: Callable[[str], str] = str) -> str:
        def text(value: str) -> str:
            is_plain = re.fullmatch(r"[^\W\d][\w./-]*", value) and value.lower() not in ("null", "true", "false")
            return value if is_plain else json.dumps(value, ensure_ascii=False)

        titles = (f"{text(name)}: {text(title) if title else word('none')}" for name, title in self.columns.items())
        return f"{{{word('file')}: {text(self.file)}, {word('columns')}: {{{', '.join(titles)}}}}}"

    def __str__(self) -> str:
        return self.written() if self.columns else self.file


@dataclass(frozen=True, eq=False)
class Sheet:
    file: str
    rows: tuple[Row, ...]
    name: TableName = field(default=TableName(""))  # in the config
    unread: tuple[str, ...] = ()  # the titles of its other columns
    headers: tuple[Header, ...] = ()  # one for each sheet of the file that it was read from
    notes: tuple[Text, ...] = ()  # what was left out or assumed

    @classmethod
    def of(cls, file: str, records: Iterable[Mapping[str, str]]) -> "Sheet":
        return cls(file, tuple(Row(file, line, cells) for line, cells in enumerate(records, start=2)))

    def __str__(self) -> str:
        return str(self.name) or self.file


@cache
def shipped_sheet(path: Path) -> Sheet:
    with path.open(encoding="utf-8", newline="") as file:
        return Sheet.of(path.name, csv.DictReader(file))


def _is_chinese(word: str) -> bool:
    return bool(re.search("[\u4e00-\u9fff]", word))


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
            next((other for other in words if other and _is_chinese(other) == _is_chinese(word)), name)
            for name, words in self.spellings.items()
        ]
        raise InputError(unknown(word, known))


@dataclass(frozen=True, eq=False)
class TableFile(Value):
    """An option that names a file. The config reader replaces the name with a `Sheet`."""

    columns: Names
    optional: tuple[str, ...] = ()
    cell_in_chinese: Callable[[str, str], str] = field(default=lambda column, cell: cell)  # for `balance init`
    # Further columns, and further titles. One counts only where no title in `columns` has the same meaning.
    usual: Names = field(default=Names({}))
    # Whether a cell could be of this column, given the folded names in the first. If most are, the user is asked.
    could_be: Mapping[str, Callable[[str, Collection[str]], bool]] = field(default_factory=dict)
    opposites: Mapping[str, str] = field(default_factory=dict)  # of a column of yes and no, whose title may say either
    stand_ins: Mapping[str, str] = field(default_factory=dict)  # columns that do in place of another
    # A column whose values may stand across the header, above the counts: their names, and the column beside them.
    grids: Mapping[str, tuple[Callable[[], Names], str]] = field(default_factory=dict)
    also_reads: Callable[[str], bool] = field(default=lambda title: False)  # from `Row.others`
    is_a_name: Callable[[str], bool] = field(default=lambda cell: False)  # even if it is "average"
    verbatim: tuple[str, ...] = ()  # the columns in which 1,2 or 4人 is not a number
    asides: tuple[str, ...] = ()  # the columns that make no row by themselves
    key: tuple[str, ...] = ()  # the columns that tell rows apart, if a table may be spread over sheets
    unit: Callable[[str, str], str | None] = field(default=lambda column, title: None)

    @property
    def all_columns(self) -> list[str]:
        return list({**self.columns.spellings, **self.usual.spellings})

    @property
    def needs_columns(self) -> bool:
        return any(column not in self.optional for column in self.columns.spellings)

    def meaning(self, title: str) -> str | None:
        return title if title in self.all_columns else self.columns.get(title) or self.usual.get(title)

    def spelt(self, column: str) -> str:
        """As a config in this language has it."""
        names = self.columns if column in self.columns.spellings else self.usual
        return column if language() == "en" else names.in_chinese(column)

    def line(self, name: TableName, more: Mapping[str, str]) -> str:
        """To type in the config, so that these columns have these titles too."""
        columns = {self.spelt(column): title for column, title in {**name.columns, **more}.items()}
        line = f"{name.key}: {replace(name, columns=columns).written(spelt)}"
        return _("{line} (under {key})", line=line, key=name.under) if name.under else line

    def read(self, value: object) -> TableName:
        given = value if isinstance(value, Mapping) else {"file": value}
        for key in given.keys() - set(TABLE_KEYS):
            raise InputError(unknown(key, TABLE_KEYS))
        file, titles = given.get("file"), given.get("columns", {})
        if not isinstance(file, str | Path):
            raise self.refuse(file)
        Words(1000).read(str(file))
        if not isinstance(titles, Mapping) or None in titles.values():
            example = f'{{{self.spelt(self.all_columns[0])}: "#"}}'
            raise InputError(_("Give each column its title, in quotes, as in {example}.", example=example))
        columns: dict[str, str] = {}
        for word, title in titles.items():
            if not (column := self.meaning(str(word))):
                raise InputError(unknown(word, map(self.spelt, self.all_columns)))
            title = "" if str(title).lower() in ("", "none", "無", "无") else Words().read(title)
            if column in columns or (title and fold(title) in map(fold, columns.values())):
                raise InputError(labelled(quoted(title or word), _("This is listed twice.")))
            columns[column] = title
        return TableName(str(file), columns)

    def allowed(self) -> Text:
        return _("a CSV, TSV or xlsx file with the columns {columns}", columns=", ".join(self.columns.spellings))

    def schema(self) -> Schema:
        columns = {"type": "object", "additionalProperties": {"type": ["string", "number"]}}
        parts: Schema = {"file": {"type": "string"}, "columns": columns}
        parts |= {chinese_name(key): shape for key, shape in parts.items()}
        return {"anyOf": [{"type": "string"}, {"type": "object", "properties": parts, "additionalProperties": False}]}
