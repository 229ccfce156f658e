"""Tables as CSV that is safe to open in a spreadsheet."""

import pandas as pd

from balance.cells import inert


def csv_text(table: pd.DataFrame, header: bool = True) -> str:
    texts = [name for name in table if not pd.api.types.is_numeric_dtype(table[name])]
    safe = table.assign(
        **{str(name): table[name].map({cell: inert(cell) for cell in table[name].unique()}) for name in texts}
    )
    return safe.to_csv(index=False, header=header, float_format="%.10g", lineterminator="\n")


def csv_bytes(table: pd.DataFrame) -> bytes:
    """The byte order mark is what makes Excel read Chinese."""
    return csv_text(table).encode("utf-8-sig")
