"""Who wins, in a sentence."""

import math

from balance.i18n import _
from balance.report.numbers import percent
from balance.report.view import Table, View


def who_wins(view: View, variant: str) -> list[str]:
    return (
        [_fairness(view, variant, view.lead)] if "seat_gap" in view.about["headline"] and view.lead.players > 1 else []
    )


def seat_shares(view: View, variant: str, table: Table) -> dict[int, float]:
    return {seat: view.value(variant, table, f"win_share_seat_{seat}").value for seat in range(1, table.players + 1)}


def _fairness(view: View, variant: str, table: Table) -> str:
    gap = view.value(variant, table, "seat_gap")
    if math.isnan(gap.value):
        return _("No game had a winner.")
    if gap.low <= 0:
        return _("The seats cannot be told apart: any gap is at most {gap} points.", gap=f"{100 * gap.high:.1f}")
    shares = seat_shares(view, variant, table)
    best, worst = max(shares, key=shares.__getitem__), min(shares, key=shares.__getitem__)
    return _(
        "Seat {best} wins {most} and seat {worst} wins {least}, where {fair} would be fair.",
        best=best,
        most=percent(shares[best]),
        worst=worst,
        least=percent(shares[worst]),
        fair=percent(1 / table.players),
    )
