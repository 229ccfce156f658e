"""A spreadsheet takes text that starts with = + - or @ for a formula, unless an apostrophe comes first."""

import re


def inert(cell: object) -> object:
    is_formula = (
        isinstance(cell, str) and re.match(r"[=+\-@＝＋－＠\t\r]", cell) and not re.fullmatch(r"-\d+(\.\d+)?", cell)
    )
    return f"'{cell}" if is_formula else cell


def uninert(cell: str) -> str:
    return cell[1:] if cell and inert(cell[1:]) == cell else cell
