"""What to try next: a search for a fix where a goal is missed, or else a real game."""

import json
import math
import re

from balance.i18n import N_, _, sentences, spelt, spelt_value, written
from balance.kit.metrics import CLASS_FINISHES, OVER_WITHIN, family_of
from balance.report.answer.changed import brings_a_rule
from balance.report.answer.doubts import breaking_pace, lesson_needed
from balance.report.blocks import Block, Code, Paragraph
from balance.report.chapter import Guess, RuleSet
from balance.report.numbers import amount, estimate_text
from balance.report.plain_words import a_few, so_many_players
from balance.report.recommendation import Recommendation, Standing, standing_of
from balance.report.view import Seating, View
from balance.results import MISSED

MOST_CHANGES = 2  # at once, in the search that is offered


def _time_limits(view: View, rules: RuleSet) -> list[object]:
    """The one that would end every game in time, if that is what is missed. It leaves a minute for the last turn."""
    missed = [family_of(row.metric) for row in rules.goals if row.verdict == MISSED]
    minutes = [number for family, number in missed if family == OVER_WITHIN and number]
    if view.lesson and any(family == CLASS_FINISHES for family, _number in missed):
        minutes.append(view.lesson.minutes_left)
    return [max(min(minutes) - 1, 1)] if minutes and "time_limit" in view.info.options else []


def _yaml(name: str) -> str:
    return name if re.fullmatch(r"[^\W\d][\w.]*", name) else json.dumps(name, ensure_ascii=False)


def _missing(advice: Recommendation) -> list[RuleSet]:
    """What a search has found is recommended already."""
    missing = (each for each in advice.ranked if standing_of(each) == Standing.MISSES)
    return [each for each in missing if not (each.is_found or each.idle_rules)]


def to_fix(view: View, advice: Recommendation) -> RuleSet | None:
    """Her own rule if that misses a goal, or else the nearest."""
    missing = _missing(advice)
    hers = [each for each in missing if brings_a_rule(view, each)]
    return next(iter(hers or (missing if advice.standing == Standing.MISSES else ())), None)


def changes_to_try(view: View, rules: RuleSet) -> dict[str, list[object]]:
    limits = _time_limits(view, rules)
    return view.described[rules.variant].worth_trying | ({"time_limit": limits} if limits else {})


def search_for_a_fix(view: View, advice: Recommendation) -> list[Block]:
    if advice.best.idle_rules and (advice.standing == Standing.UNTESTED or not _missing(advice)):
        idle = a_few(_("“{name}”", name=rule) for rule in advice.best.idle_rules)
        return [Paragraph(_("Change {rules} so that it can act, or take it out, and run again.", rules=idle))]
    if "tune" in view.info.studies:
        wider = _(
            "The search found no change that meets every goal. List more options or values under “{key}” in your config file, or ease a goal.",
            key=spelt("vary"),
        )
        return (
            [Paragraph(sentences([wider, *lesson_needed(view, advice.best)]))]
            if advice.standing == Standing.MISSES
            else []
        )
    if not (rules := to_fix(view, advice)):
        return []
    lines = []
    if view.has_default_goals:  # a search takes only the goals that the config states
        goals = {spelt(row.metric): {spelt("max"): row.max} for row in rules.goals}
        lines.append(f"{spelt('goals')}: {written(goals)}")
    if not (tries := changes_to_try(view, rules)):
        return [Paragraph(_("Try another rule as a new variant, or ease the goal."))]
    own = tuple(f"{rule}." for rule in view.info.house_rules)
    vary = ", ".join(
        f"{_yaml(name if name.startswith(own) else spelt(name))}: {spelt_value(values)}"
        for name, values in tries.items()
    )
    start = json.dumps(rules.variant, ensure_ascii=False)
    line = f"{spelt('tune')}: {{{spelt('from')}: {start}, {spelt('most_changes')}: {MOST_CHANGES}, {spelt('vary')}: {{{vary}}}}}"
    said = _(
        "To look for the smallest change to {name} that meets the goals, paste this at the end of your config file and run it again:",
        name=rules.name,
    )
    return [Paragraph(said), Code("\n".join([*lines, line]))]


def playtest(view: View, rules: RuleSet, guess: Guess) -> list[str]:
    found = breaking_pace(view, rules)
    table = Seating(found[1].players, view.lead.policy) if found else view.lead
    table = table if table in view.tables else view.lead
    play = N_("Play {name} with {players}, and time each game from the first turn to the end.")
    said: list[str] = [_(play, name=rules.name, players=so_many_players(table.players))]
    own = {row.metric: row for row in rules.goals if (row.players, row.policy) == table}
    figures = rules.played[table].estimates if table in rules.played else own
    median = figures.get("minutes_median") if rules.is_found else view.find(rules.variant, table, "minutes_median")
    limit = view.time_limit(rules.variant, table.players)
    if median and math.isnan(median.value) and median.low >= limit:
        said.append(_("Expect the time limit to end a typical game, at {minutes}.", minutes=amount(limit, "minutes")))
    elif median:
        said.append(_("Expect a typical game to take {minutes}.", minutes=estimate_text(median, "minutes")))
    said.append(_("Note the games that you stop early, too."))
    if guess.to_watch:
        return [*said, guess.to_watch]
    # A share needs hundreds of games, but a few show whether a count is about right.
    counts = [row for row in own.values() if view.unit(row.metric) == "count" and not math.isnan(row.value)]
    return said + [
        _(
            "Write down “{metric}”, which should be about {value}.",
            metric=view.label(row.metric),
            value=amount(row.value, "count"),
        )
        for row in counts[:1]
    ]
