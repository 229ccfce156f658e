"""What could overturn the answer: the weakest guess, and how the games were played."""

import math
from collections.abc import Iterator, Sequence

from balance.i18n import N_, _, ngettext, spelt
from balance.kit.metrics import CLASS_FINISHES, OVER_WITHIN, WITHIN, family_of
from balance.report.answer.verdict import class_is_late, focus
from balance.report.chapter import Chapter, Guess, RuleSet
from balance.report.charts.histogram import Counts
from balance.report.charts.lengths import lengths_in, lengths_of
from balance.report.classroom import chance_by, tables_of_class
from balance.report.goals import goal_text
from balance.report.numbers import percent
from balance.report.pace import pace_fits, stated_pace
from balance.report.plain_words import a_few, other_people, people, policies_of, table_sizes
from balance.report.recommendation import Recommendation, Standing
from balance.report.view import Seating, View
from balance.results import CLOSE, MET, MINUTE_STEP, MISSED, worst
from balance.results.rows import GoalRow, by_metric
from balance.stats.classroom import first_to_reach

_QUANTILES = ("minutes_median", "minutes_p90")


def _lengths(view: View, rules: RuleSet, table: Seating) -> Counts:
    return (lengths_in(rules.played[table]) if rules.is_found else lengths_of(view, rules.variant, table))[0]


def _minutes_for(view: View, rules: RuleSet, table: Seating, share: float) -> float:
    """By when that share of the games is over."""
    counts = _lengths(view, rules, table)
    enough = counts.values[counts.games.cumsum() >= share * counts.total]
    return float(enough[0]) if len(enough) else math.inf


def _minutes_for_class(view: View, rules: RuleSet, policy: str, share: float, bell: float = 0) -> float:
    lengths = {table: _lengths(view, rules, table) for table in tables_of_class(view, policy)}
    return first_to_reach(share, chance_by(view, rules.variant, lengths, bell), view.info.horizon, MINUTE_STEP)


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
            bell = view.lesson.minutes_left
            needed = _minutes_for_class(view, rules, row.policy, bound, bell)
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


def lesson_needed(view: View, rules: RuleSet) -> list[str]:
    """How long a lesson would let the class finish as often as its goal asks."""
    rows = [row for row in rules.goals if row.metric == CLASS_FINISHES and row.verdict == MISSED and row.low < row.min]
    if not (view.lesson and rows) or (rules.is_found and not rules.played):
        return []
    needed = max(_minutes_for_class(view, rules, row.policy, row.min) for row in rows)
    if math.isinf(minutes := needed + view.lesson.set_up):
        return []
    return [
        _(
            "With {name}, the class would need {minutes} minutes, set-up included.",
            name=rules.name,
            minutes=math.ceil(minutes),
        )
    ]


def _cut_short(view: View, rules: RuleSet) -> list[str]:
    if rules.is_found:
        shares = [each.time_limit / lengths_in(each)[0].total for each in rules.played.values()]
    else:
        shares = [view.value(rules.variant, table, "time_limit_share").value for table in view.tables]
    return [_("At this pace it cuts short up to {share} of games.", share=percent(max(shares)))] if any(shares) else []


def _basis(view: View) -> str:
    if fits := [fit for fit in pace_fits(view) if fit.agrees or fit.applied]:
        return _("The pace of play rests on real games, {count} in all.", count=fits[0].games)
    return _("The pace of play is a guess.")


def _untested(view: View, rules: RuleSet) -> Guess:
    if rules.was_studied(view):
        line = f"{spelt('sensitivity')}: {{{spelt('games')}: 300}}"
        how = _("To test them, add the line “{line}” to your config file.", line=line)
    else:
        how = _("To test them, run these rules as a variant, with the study of sensitivity in the config.")
    if view.reads_the_clock(rules.variant):
        why = _("A house rule reads the clock, so these games do not show what happens at another pace.")
        return Guess([_basis(view), why, _("The other guesses were not tested."), how])
    is_timed = rules.goals and all(_is_over_by_the_limit(view, rules, row) for row in rules.goals)
    if is_timed and not class_is_late(view, rules):
        sure = _(
            "No guess can overturn this: at any pace the time limit stops play in time, though the last turn is played out."
        )
        return Guess([sure, *_cut_short(view, rules)])
    if not (found := breaking_pace(view, rules)):
        return Guess([_("The guesses about the game and its pace were not tested, so that is not known."), how])
    pace, goal = found[0], goal_text(view, found[1])
    if abs(pace - 1) < 0.01:
        message = N_("The smallest change in it may turn the verdict on “{goal}”.")
    elif pace >= 2:
        message = N_("The verdict on “{goal}” turns if play takes about {times} times as long.")
    elif pace > 1:
        message = N_("The verdict on “{goal}” turns if play takes about {share} more time.")
    else:
        message = N_("The verdict on “{goal}” turns if play takes about {share} less time.")
    turns = _(message, goal=goal, times=f"{pace:.1f}", share=f"{abs(pace - 1):.0%}")
    return Guess([_basis(view), turns, _("The other guesses were not tested."), how])


def weakest_guess(view: View, chapters: Sequence[Chapter], rules: RuleSet) -> Guess:
    return next(filter(None, (chapter.guess(view, rules) for chapter in chapters)), None) or _untested(view, rules)


def _by_people(view: View, rules: RuleSet) -> list[str]:
    """A sentence, if its verdict turns on how people play."""
    for metric, rows in by_metric(rules.goals).items():
        verdicts = {row.policy: worst(each.verdict for each in rows if each.policy == row.policy) for row in rows}
        if MET in verdicts.values() and {MISSED, CLOSE} & set(verdicts.values()):
            said = _(
                "A verdict turns on how people play: {name} meets the goal for “{metric}” only with {people}.",
                name=rules.name,
                metric=view.label(metric),
                people=a_few(people(view, policy) for policy, verdict in verdicts.items() if verdict == MET),
            )
            return [said]
    return []


def how_sure(view: View, advice: Recommendation) -> list[str]:
    rules = focus(view, advice)
    games = min([view.games, *(row.games for row in rules.goals if rules.is_found and row.games)])
    said: list[str] = [
        ngettext(
            "A computer played {games} game for each table of {sizes}, imitating {people}.",
            "A computer played {games} games for each table of {sizes}, imitating {people}.",
            games,
            games=f"{games:,}",
            sizes=table_sizes(view),
            people=a_few(people(view, policy) for policy in policies_of(view)),
        )
    ]
    if len(policies_of(view)) == 1:
        said.append(_("People who play in another way may get other results."))
    said += _by_people(view, rules) + (_by_people(view, advice.baseline) if rules is not advice.baseline else [])
    is_told = advice.standing not in (Standing.MEETS, Standing.NO_GOALS)
    said += [each.text for each in rules.objections if not (each.is_weighty or (each.rules_out and is_told))]
    return [*said, *stated_pace(view, rules.variant), *other_people(view)]
