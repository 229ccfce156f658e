"""What the report says of `precision`."""

from balance.i18n import _, listed, sentences
from balance.report.chapter import Chapter
from balance.report.sections.metrics import never_seen
from balance.report.view import View


def headline(view: View) -> list[str]:
    table, games = view.results["precision"], f"{view.games:,}"
    wide, censored = (
        listed(map(view.label, table["metric"][table["status"] == status].unique()))
        for status in ("too_wide", "censored")
    )
    if wide:
        said = [
            _(
                "The run stopped at its cap of {games} games, with these intervals still wider than asked: {metrics}.",
                games=games,
                metrics=wide,
            )
        ]
    else:
        said = [
            _(
                "The run stopped after {games} games of each scenario, when every interval was as narrow as asked.",
                games=games,
            )
        ]
    if censored:
        said.append(_("Where at most a bound is known, it counts as settled: {metrics}.", metrics=censored))
    return [sentences([*said, *never_seen(view, list(table["metric"].unique()))])]


CHAPTER = Chapter(headline)
