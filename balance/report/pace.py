"""What the top of the report says when playtests refute the model's pace."""

import math

from balance.i18n import _, labelled, listed, sentences, written
from balance.report.blocks import Block, Paragraph
from balance.report.numbers import with_interval
from balance.report.plain_words import a_few, people
from balance.report.view import View
from balance.results.rows import PaceFit


def pace_fits(view: View) -> list[PaceFit]:
    return view.select("pace_fit", PaceFit)


def stated_pace(view: View, variant: str) -> list[str]:
    if (scale := view.described[variant].options.get("pace_scale", 1)) == 1:
        return []
    return [_("The config assumes that play takes × {scale} the game's default time.", scale=written(scale))]


def fitted_paces(view: View, fits: list[PaceFit]) -> list[str]:
    """For a reader without the config."""
    paces = [f"× {with_interval(fit.pace, 'count')}" for fit in fits]
    if pace_fits(view)[1:]:
        paces = [labelled(people(view, fit.policy), pace) for fit, pace in zip(fits, paces, strict=True)]
    return [_("Real time against assumed time: {paces}.", paces=a_few(paces))] if fits else []


def at_refuted_pace(view: View) -> list[str]:
    """A mark for advice that rests on minutes, where the fitted pace is not applied."""
    refuted = any(not fit.agrees and not fit.applied for fit in pace_fits(view))
    return [_("This rests on a pace that the playtests refute.")] if refuted else []


def pace_note(view: View) -> list[Block]:
    fits = pace_fits(view)
    if not (refuting := [fit for fit in fits if not fit.agrees]):
        return []
    paces = [with_interval(fit.pace, "count") for fit in refuting]
    if len(fits) > 1:
        paces = [
            _("{pace} for {policy} players", pace=pace, policy=fit.policy)
            for pace, fit in zip(paces, refuting, strict=True)
        ]
    said = [
        _(
            "The real playtests ({count} in all) refute the model's pace. Real minutes for each of the model's: {paces}.",
            count=fits[0].games,
            paces=listed(paces),
        )
    ]
    applied = [fit for fit in refuting if fit.applied]
    if not applied:
        said.append(_("That is not applied: every figure in minutes is at the refuted pace."))
    elif any(math.isnan(fit.pace_scale) for fit in applied):
        said.append(_("That is only a bound, so the figures in minutes are bounds too. Charts are drawn at the bound."))
    else:
        said.append(_("Every figure in minutes is at that pace, and its interval includes the pace's uncertainty."))
    if not all(fit.one_pace_fits for fit in refuting):
        said.append(_("No single pace fits all the playtests, so the model may be wrong in more than its pace."))
    return [Paragraph(sentences(said))]
