"""What a cell of a spreadsheet says that its square or card does, such as `draw: 2, who: next; skip: 1, who: next`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from balance.errors import InputError
from balance.house_rules.rule import Block, Step, at
from balance.house_rules.steps import StepReader
from balance.i18n import Text, _
from balance.kit.sheets import Row

_PIECE = re.compile(r""""[^"]*"|“[^”]*”|「[^」]*」|.""", re.DOTALL)
_KEY = re.compile(r"\s*-?\s*([^\W\d][\w ]*?)\s*[:：](.*)", re.DOTALL)


class Cell(NamedTuple):
    row: Row
    column: str

    def error(self, keys: Sequence[str | int], problem: Text) -> InputError:
        return self.row.error(self.column, problem)


def looks_like_steps(cell: str, names: object = ()) -> bool:
    return bool(_KEY.fullmatch(cell))


def _split(text: str, marks: str) -> list[str]:
    """At those that are outside brackets and quotes."""
    parts, depth = [""], 0
    for piece in _PIECE.findall(text):
        depth += (piece in "(（") - (piece in ")）")
        if depth <= 0 and piece in marks:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def _as_written_in_yaml(step: str) -> object:
    entries: dict[str, object] = {}
    for part in _split(step, ",，"):
        key, value = found.groups() if (found := _KEY.fullmatch(part)) else (part.lstrip("- "), True)
        if not found and entries:
            raise InputError(
                _("After a comma belongs a key with its value, such as who: next. Put ; between two effects.")
            )
        if key in entries:
            raise InputError(_("This is listed twice."))
        entries[key] = value.strip() if isinstance(value, str) else value
    return step.lstrip("- ") if [*entries.values()] == [True] else entries


def steps_in_cell(
    reader: StepReader, text: str, cell: Cell, numbers: dict[str, float] | None = None
) -> list[Step | Block]:
    with at((cell,)):
        written = [_as_written_in_yaml(step) for step in _split(text, ";；\n")]
    return reader.steps(written, (cell,), numbers or {}) if written else []
