"""What the cells of a game's tables say that its cards and squares do. A variant may bring other tables."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from balance.house_rules.cells import Cell, steps_in_cell
from balance.house_rules.rule import Steps
from balance.house_rules.steps import StepReader
from balance.kit.options import Options
from balance.kit.sheets import Row, Sheet
from balance.yaml_games.outline import BOARD_FILE, DO


@dataclass
class Cells:
    reader: StepReader
    _read: dict[str, Steps] = field(default_factory=dict)

    def of_row(self, row: Row | None) -> Steps:
        if not (row and (text := row.cells.get(DO))):
            return ()
        if text not in self._read:
            self._read[text] = steps_in_cell(self.reader, text, Cell(row, DO))
        return self._read[text]

    def of_card(self, text: str, options: Options) -> Steps:
        """By the text as the card has it."""
        rows = (row for name, row in _rows(options) if name != BOARD_FILE and row.cells.get(DO))
        return self.of_row(next((row for row in rows if row.cells[DO] == text), None))

    def all_steps(self, options: Options) -> Steps:
        return [step for _name, row in _rows(options) for step in self.of_row(row)]


def _rows(options: Options) -> Iterator[tuple[str, Row]]:
    return ((name, row) for name, sheet in options.items() if isinstance(sheet, Sheet) for row in sheet.rows)
