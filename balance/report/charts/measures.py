"""The histogram of a measure that a game declares."""

import numpy as np

from balance.i18n import _, bracketed
from balance.report.charts.histogram import Counts, Histogram, Row, counting_axis
from balance.report.charts.lengths import apart_labels
from balance.report.charts.limits import drawn_variants, left_out
from balance.report.numbers import amount
from balance.report.view import Seating, View
from balance.results.info import FigureInfo


def measure_histogram(view: View, declared: FigureInfo, table: Seating) -> Histogram:
    counted = {}
    for variant in drawn_variants(view):
        rows = view.rows("distributions", variant, table)
        values, games = rows[["value", "games"]].to_numpy(float)[rows["figure"].to_numpy() == declared.name].T
        counted[variant] = Counts(values, games, int(games.sum()))
    least = min((counts.values[0] for counts in counted.values() if counts.total), default=0)
    axis = counting_axis(least, max(counts.reach for counts in counted.values()))
    series = []
    for variant, counts in counted.items():
        shares, higher = axis.shares(counts)
        mean = amount(float(np.average(counts.values, weights=counts.games)), "count") if counts.total else ""
        said: list[str] = [_("mean {value}", value=mean) if mean else _("no such games")]
        if higher:
            said.append(_("highest {value}", value=amount(counts.values[-1], "count")))
        series.append(Row(view.name(variant), view.style(variant).colour, " · ".join(said), shares, {"longer": higher}))
    return Histogram(
        bracketed(_(declared.title), str(table)),
        axis,
        _(declared.axis),
        series,
        {"longer": apart_labels(axis)["longer"]} if any(row.apart["longer"] for row in series) else {},
        notes=[*left_out(view, "distributions.csv", len(series)), *view.caveats(list(counted))],
    )
