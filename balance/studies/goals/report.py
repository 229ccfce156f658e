"""What the report says of `goals`."""

from functools import partial

from balance.i18n import _, retold
from balance.report.blocks import Block, Heading, Picture
from balance.report.chapter import Chapter
from balance.report.charts.limits import drawn_variants
from balance.report.figures.goals import goal_figure
from balance.report.sections.goals import verdicts
from balance.report.view import View
from balance.studies.goals.info import GoalsInfo


def headline(view: View) -> list[str]:
    """The verdicts themselves are in the recommendation."""
    return list(map(retold, view.study("goals", GoalsInfo).out_of_reach))


def section(view: View) -> list[Block]:
    table, title = view.results["goals"], _("Each variant against each goal")
    groups = [(view.name(variant), table[table["variant"] == variant]) for variant in drawn_variants(view)]
    return [
        Heading(title),
        *verdicts(view),
        Picture("goals", title, partial(goal_figure, view, title, groups, "goals.csv", len(groups))),
    ]


CHAPTER = Chapter(headline, section, leads=True)
