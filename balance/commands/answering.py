"""The answer to a config as the page shows it, again and again as it sharpens. The words are the report's."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from balance.commands.loading import opened
from balance.commands.next_questions import adoption, offers
from balance.commands.sharpening import IN_THE_VERDICT, Round, rounds
from balance.config.experiment import Experiment
from balance.i18n import language, spelt
from balance.progress import Listener
from balance.report.answer.changed import against_another
from balance.report.answer.verdict import focus, verdict
from balance.report.blocks import Block, Bullets, Lead, Paragraph, paragraph
from balance.report.charts.lengths import main_histogram
from balance.report.charts.limits import drawn_variants
from balance.report.pace import pace_warnings
from balance.report.recommendation import recommend
from balance.report.templating import fragment
from balance.report.view import View
from balance.studies import STUDIES, chapters_by_study


def answer(config: Path, listener: Listener) -> Iterator[dict[str, Any]]:
    with opened(config, language(), listener) as experiment:
        asked = {
            study.name: spelt(study.name)
            for study in STUDIES
            if study.section and study not in IN_THE_VERDICT and study.asked_for(experiment)
        }
        for each in rounds(experiment, listener):
            yield {"asked": asked, **_told(experiment, each)}


def _texts(blocks: list[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Paragraph | Bullets):
            yield from map(str, block.items if isinstance(block, Bullets) else [block.text])


def _told(experiment: Experiment, played: Round) -> dict[str, Any]:
    view, chapters = View(played.results), chapters_by_study(played.results)
    advice = recommend(view, [*chapters.values()])
    lead, *reasons = verdict(view, advice)
    assert isinstance(lead, Lead)
    found = against_another(view, advice.best, is_short=True) if advice.best.is_found else []
    spoken_of = [focus(view, advice), advice.baseline]
    in_class = [line for chapter in chapters.values() for line in chapter.in_brief(view, spoken_of)]
    variants = sorted(drawn_variants(view), key=lambda name: name != view.baseline)
    chart = main_histogram(view, variants, [each for each in advice.in_order if view.lead in each.played])
    return {
        "games": view.games,
        "has_all_games": played.has_all_games,
        "is_last": played.is_last,
        "lead": str(lead.text),
        "tone": lead.tone,
        "figure": fragment("figure.html.jinja", chart=chart.content),
        "reasons": [*_texts([*reasons, *found, *paragraph(in_class)])],
        "warnings": [*map(str, dict.fromkeys([*experiment.warnings, *pace_warnings(view)]))],
        "findings": {
            study.name: [*map(str, chapter.headline(view))]
            for study, chapter in chapters.items()
            if study.section and study not in IN_THE_VERDICT
        },
        "offers": offers(experiment, view, advice),
        "adoption": adoption(view),
    }
