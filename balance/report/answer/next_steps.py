"""The guess most likely to overturn the answer, and what to time at the next playtest."""

import math
from collections.abc import Iterator, Sequence

from balance.i18n import _, ngettext, sentences
from balance.kit.metrics import CLASS_FINISHES, OVER_WITHIN, WITHIN, family_of
from balance.report.blocks import Block, Heading, Paragraph
from balance.report.chapter import Chapter, Guess, RuleSet
from balance.report.charts.histogram import Counts
from balance.report.charts.lengths import lengths_in, lengths_of
from balance.report.classroom import chance_by, tables_of_class
from balance.report.differences import telling_metrics
from balance.report.goals import goal_text
from balance.report.numbers import amount, estimate_text
from balance.report.pace import pace_fits
from balance.report.plain_words import company
from balance.report.view import Seating, View
from balance.results import MET, MINUTE_STEP
from balance.results.rows import GoalRow
from balance.stats.classroom import first_to_reach

_QUANTILES = ("minutes_median", "minutes_p90")


def _lengths(view: View, rules: RuleSet, table: Seating) -> Counts:
    return (lengths_in(rules.played[table]) if rules.is_found else lengths_of(view, rules.variant, table))[0]


def _minutes_for(view: View, rules: RuleSet, table: Seating, share: float) -> float:
    """By when that share of the games is over."""
    counts = _lengths(view, rules, table)
    enough = counts.values[counts.games.cumsum() >= share * counts.total]
    return float(enough[0]) if len(enough) else math.inf


def _is_over_by_the_limit(view: View, rules: RuleSet, row: GoalRow) -> bool:
    if row.metric == CLASS_FINISHES and view.lesson:
        limits = (view.time_limit(rules.variant, table.players) for table in tables_of_class(view, row.policy))
        return max(limits) <= view.lesson.minutes_left
    family, minutes = family_of(row.metric)
    return family == OVER_WITHIN and view.time_limit(rules.variant, row.players) <= (minutes or 0)


def _paces(view: View, rules: RuleSet, row: GoalRow) -> Iterator[tuple[bool, float]]:
    """For each bound: whether slower play breaks it, and at how many times the present length."""
    (family, minutes), limit = family_of(row.metric), view.time_limit(rules.variant, row.players)
    if _is_over_by_the_limit(view, rules, row):
        return
    for bound, is_most in ((row.min, False), (row.max, True)):
        if row.metric in _QUANTILES and bound > 0:
            yield is_most, min(bound, limit) / row.value if row.value > 0 else 0
        elif family in WITHIN and minutes and 0 < bound < 1 and (rules.played or not rules.is_found):
            needed = _minutes_for(view, rules, Seating(row.players, row.policy), bound)
            yield not is_most, min(minutes, limit) / needed if needed else 0
        elif row.metric == CLASS_FINISHES and view.lesson and 0 < bound < 1 and (rules.played or not rules.is_found):
            lengths = {table: _lengths(view, rules, table) for table in tables_of_class(view, row.policy)}
            bell = view.lesson.minutes_left
            needed = first_to_reach(
                bound, chance_by(view, rules.variant, lengths, bell), view.info.horizon, MINUTE_STEP
            )
            yield not is_most, bell / needed if needed else 0


def breaking_pace(view: View, rules: RuleSet) -> tuple[float, GoalRow] | None:
    """The pace nearest to the present one at which a goal's verdict changes. Minutes scale with it, so nothing is played."""
    if view.reads_the_clock(rules.variant):
        return None
    by_bound: dict[tuple[str, bool], list[tuple[float, GoalRow]]] = {}
    unmet = {row.metric for row in rules.goals if row.verdict != MET}  # only their being met would overturn a miss
    for row in (row for row in rules.goals if row.metric in unmet or not unmet):
        for slower_breaks, pace in _paces(view, rules, row):
            by_bound.setdefault((row.metric, slower_breaks), []).append((pace, row))
    deciding = (
        (min if slower_breaks else max)(paces, key=lambda each: each[0])
        for (_metric, slower_breaks), paces in by_bound.items()
    )
    return min((each for each in deciding if each[0] > 0), key=lambda each: abs(math.log(each[0])), default=None)


def _basis(view: View) -> str:
    if fits := [fit for fit in pace_fits(view) if fit.agrees or fit.applied]:
        return _("The pace of play rests on real games, {count} in all.", count=fits[0].games)
    return _("The pace of play is a guess.")


def _room(view: View, variant: str) -> str:
    """With no goal to break, how much slower play could be before the share that finishes in time falls away."""
    (family, minutes), most = family_of(telling_metrics(view)[0]), view.value(variant, view.lead, "minutes_p90").value
    if family not in WITHIN or not minutes or not 0 < most < minutes < view.time_limit(variant, view.lead.players):
        return ""
    return _(
        "With {table}, nine games in ten of {name} end within {minutes} min unless play takes {times} times as long.",
        table=company(view, view.lead),
        name=view.quoted(variant),
        minutes=minutes,
        times=f"{minutes / most:.1f}",
    )


def _untested(view: View, rules: RuleSet) -> Guess:
    if rules.was_studied(view):
        how = _("To test them, add the study of sensitivity to the config and run it again.")
    else:
        how = _("To test them, run these rules as a variant, with the study of sensitivity in the config.")
    if view.reads_the_clock(rules.variant):
        why = _("A house rule reads the clock, so these games do not show what happens at another pace.")
        return Guess([_basis(view), why, _("The other guesses were not tested."), how])
    if rules.goals and all(_is_over_by_the_limit(view, rules, row) for row in rules.goals):
        return Guess([_("No guess can overturn this: the time limit ends every game in time, at any pace.")])
    if not rules.goals and not rules.is_found and (room := _room(view, rules.variant)):
        return Guess([_basis(view), room, _("The other guesses were not tested."), how])
    if not (found := breaking_pace(view, rules)):
        return Guess([_("The guesses about the game and its pace were not tested, so that is not known."), how])
    pace, goal = found[0], goal_text(view, found[1])
    if abs(pace - 1) < 0.01:
        turns = _("The smallest change in it may turn the verdict on “{goal}”.", goal=goal)
    elif pace >= 2:
        turns = _(
            "The verdict on “{goal}” turns if play takes about {times} times as long.", goal=goal, times=f"{pace:.1f}"
        )
    elif pace > 1:
        turns = _(
            "The verdict on “{goal}” turns if play takes about {share} more time.", goal=goal, share=f"{pace - 1:.0%}"
        )
    else:
        turns = _(
            "The verdict on “{goal}” turns if play takes about {share} less time.", goal=goal, share=f"{1 - pace:.0%}"
        )
    return Guess([_basis(view), turns, _("The other guesses were not tested."), how])


def weakest_guess(view: View, chapters: Sequence[Chapter], rules: RuleSet) -> Guess:
    return next(filter(None, (chapter.guess(view, rules) for chapter in chapters)), None) or _untested(view, rules)


def _playtest(view: View, rules: RuleSet, guess: Guess) -> list[str]:
    found = breaking_pace(view, rules)
    table = Seating(found[1].players, view.lead.policy) if found else view.lead
    table = table if table in view.tables else view.lead
    players = (
        _("one player")
        if table.players == 1
        else ngettext("{players} player", "{players} players", table.players, players=table.players)
    )
    said: list[str] = [
        _(
            "Play {name} with {players}, and time each game from the first turn to the end.",
            name=rules.name,
            players=players,
        )
    ]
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


def next_steps(view: View, chapters: Sequence[Chapter], rules: RuleSet) -> list[Block]:
    guess = weakest_guess(view, chapters, rules)
    return [
        Heading(_("The guess most likely to overturn this")),
        Paragraph(sentences(guess.said)),
        Heading(_("At the next playtest")),
        Paragraph(sentences(_playtest(view, rules, guess))),
    ]
