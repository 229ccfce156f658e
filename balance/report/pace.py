"""What the top of the report says when playtests refute the model's pace."""

import math

from balance.i18n import _, labelled, written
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


def at_refuted_pace(view: View) -> list[str]:
    """A mark for advice that rests on minutes, where the fitted pace is not applied."""
    refuted = any(not fit.agrees and not fit.applied for fit in pace_fits(view))
    return [_("This rests on a pace that the playtests refute.")] if refuted else []


def pace_warnings(view: View) -> list[str]:
    said: list[str] = []
    fits = [fit for fit in pace_fits(view) if fit.applied or not fit.agrees]
    if refuting := [fit for fit in fits if not fit.agrees]:
        said.append(
            _("Real games did not go at the assumed pace, so the minutes here follow the real ones.")
            if all(fit.applied for fit in refuting)
            else _("Real games did not go at the assumed pace, and the minutes here are not corrected for that.")
        )
    paces = [f"× {with_interval(fit.pace, 'count')}" for fit in fits]
    if pace_fits(view)[1:]:
        paces = [labelled(people(view, fit.policy), pace) for fit, pace in zip(fits, paces, strict=True)]
    if paces:
        said.append(_("Real time against assumed time: {paces}.", paces=a_few(paces)))
    if any(fit.applied and math.isnan(fit.pace_scale) for fit in refuting):
        said.append(_("That is only a bound, so the figures in minutes are bounds too. Charts are drawn at the bound."))
    if not all(fit.one_pace_fits for fit in refuting):
        said.append(_("No single pace fits all the playtests, so the model may be wrong in more than its pace."))
    return said
