"""What the report says of `goals`."""

from functools import partial

from balance.i18n import _, retold, sentences
from balance.report.blocks import Block, Heading, Picture
from balance.report.chapter import Chapter
from balance.report.charts.limits import drawn_variants
from balance.report.figures.goals import goal_figure
from balance.report.sections.goals import clearly_misses, doubts
from balance.report.view import View
from balance.results import flagged, worst
from balance.studies.goals.info import GoalsInfo


def headline(view: View) -> list[str]:
    table = view.results["goals"]
    if view.passing:
        said: list[str] = [
            _("Every goal is met at every table by: {variants}.", variants=view.all_quoted(view.passing))
        ]
    elif all(clearly_misses(view, variant) for variant in view.variants):
        said = [_("No variant as given meets every goal at every table.")]
    else:
        said = [_("No variant as given is shown to meet every goal at every table.")]
    own = {variant: table[table["variant"] == variant] for variant in view.variants}
    said += [text for variant in view.passing for text in doubts(own[variant], view.quoted(variant))]
    refuted = [variant for variant, rows in own.items() if worst(rows["verdict"]) == "met" and flagged(rows, "refuted")]
    if refuted:
        said.append(
            _(
                "These meet them only at a pace that the playtests refute: {variants}.",
                variants=view.all_quoted(refuted),
            )
        )
    return [sentences([*said, *map(retold, view.study("goals", GoalsInfo).out_of_reach)])]


def section(view: View) -> list[Block]:
    table, title = view.results["goals"], _("Each variant against each goal")
    groups = [(view.name(variant), table[table["variant"] == variant]) for variant in drawn_variants(view)]
    return [
        Heading(title),
        Picture("goals", title, partial(goal_figure, view, title, groups, "goals.csv", len(groups))),
    ]


CHAPTER = Chapter(headline, section, leads=True)
