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
    _read: dict[tuple[str, int, str], Steps] = field(default_factory=dict)

    def of_row(self, row: Row | None) -> Steps:
        if not (row and (text := row.cells.get(DO))):
            return ()
        if (place := (row.file, row.line, text)) not in self._read:
            self._read[place] = steps_in_cell(self.reader, text, Cell(row, DO))
        return self._read[place]

    def of_cards(self, options: Options) -> dict[str, Steps]:
        """Cards whose cells say the same share their steps, which are blamed on the first of them."""
        rows = [row for name, row in _rows(options) if name != BOARD_FILE]
        return {row.cells[DO]: self.of_row(row) for row in reversed(rows)}

    def all_steps(self, options: Options) -> Steps:
        return [step for _name, row in _rows(options) for step in self.of_row(row)]


def _rows(options: Options) -> Iterator[tuple[str, Row]]:
    sheets = {name: sheet for name, sheet in options.items() if isinstance(sheet, Sheet)}
    return ((name, row) for name, sheet in sheets.items() for row in sheet.rows if row.cells.get(DO))
