"""The recommendation in words: which rules to use, why, and how sure that is. No word here needs the config."""

from collections.abc import Sequence

from balance.i18n import N_, _, ngettext, sentences
from balance.kit.metrics import CLASS_FINISHES
from balance.report.blocks import Block, Bullets, Lead, Paragraph
from balance.report.chapter import RuleSet
from balance.report.differences import (
    beyond_chance,
    clearly_apart,
    credited,
    direction,
    finding,
    most_changed,
    size_of_change,
    telling_metrics,
)
from balance.report.goals import (
    bounds_text,
    deciding_row,
    goal_text,
    goals_in,
    judged_figure,
    over_by_the_limit,
    why_untold,
)
from balance.report.numbers import estimate_text
from balance.report.pace import pace_fits, stated_pace
from balance.report.plain_words import a_few, company, people, policies_of, table_sizes
from balance.report.recommendation import Recommendation, Standing, standing_of
from balance.report.view import Seating, View
from balance.results import CLOSE, MET, MISSED, worst
from balance.results.rows import GoalRow

MOST_CHANGES = 4
_BY_THE_CLOCK = ("finished_within_", "over_within_", "unfinished_share", "time_limit_share", CLASS_FINISHES)
_LEADS = {
    Standing.MEETS: N_("Use {name}."),
    Standing.UNTESTED: N_(
        "Do not adopt {name} yet: it meets the goals, but {rules} never acted, and so went untested."
    ),
    Standing.CUT_OFF: N_("No rules can be recommended yet: {name} meets the goals only because games are cut off."),
    Standing.TOO_CLOSE: N_("It is too close to call whether {name} meets the goals."),
    Standing.EXPLOITED: N_("Do not adopt {name} yet: it meets the goals, but one way of playing dominates it."),
    Standing.REFUTED: N_("No rules can be recommended yet: the playtests refute the verdict on {name}."),
    Standing.UNTOLD: N_("These games cannot tell whether {name} meets the goals."),
    Standing.MISSES: N_("None of these rules meets every goal. The nearest is {name}."),
}


def focus(view: View, advice: Recommendation) -> RuleSet:
    """What the opening is about: the best, or without goals what was tuned, or else what differs most."""
    if advice.standing != Standing.NO_GOALS:
        return advice.best
    if optimum := next((each for each in advice.ranked if each.merit), None):
        return optimum
    if len(view.variants) == 1:
        return advice.best
    return advice.ranked[view.variants.index(credited(view, telling_metrics(view)[0]))]


def answer(view: View, advice: Recommendation) -> list[Block]:
    if advice.standing == Standing.NO_GOALS and (optimum := focus(view, advice)).merit:
        alone = Paragraph(_("No goals were set, so nothing else about it was judged."))
        return [Lead(optimum.merit), alone, *_changes(view, optimum)]
    if advice.standing == Standing.NO_GOALS:
        lead, *why = _what_differs(view)
        why.append(_("No goals were set, so nothing is recommended. Add goals to the config to get a verdict."))
        return [Lead(lead), Paragraph(sentences(why)), *_changes(view, focus(view, advice))]
    tone = {Standing.MEETS: MET, Standing.MISSES: MISSED}.get(advice.standing, CLOSE)
    why = _why(view, advice)
    if view.has_default_goals:
        goals = a_few(_("“{name}”", name=goal_text(view, goal)) for goal in goals_in(view.results["goals"]))
        why += [_("No goals were set, so the defaults were used: {goals}.", goals=goals), *_what_differs(view)]
    return [Lead(_lead(advice), tone=tone), Paragraph(sentences(why)), *_changes(view, advice.best)]


def _lead(advice: Recommendation) -> str:
    if advice.standing == Standing.MEETS and advice.best is advice.baseline:
        if equals := a_few(each.name for each in advice.equals):
            return _("The goals are met by {name}, and also by {others}.", name=advice.best.name, others=equals)
        return _("Keep {name}.", name=advice.best.name)
    if advice.standing == Standing.MISSES and len(advice.ranked) == 1:
        return _("{name} does not meet every goal.", name=advice.best.name)
    idle = a_few(_("“{name}”", name=rule) for rule in advice.best.idle_rules)
    return _(_LEADS[advice.standing], name=advice.best.name, rules=idle)


def _why(view: View, advice: Recommendation) -> list[str]:
    best, said = advice.best, list[str]()
    if advice.standing != Standing.MEETS:
        said += [objection.text for objection in best.objections if objection.rules_out]
        said += _shortcoming(view, best)
        if advice.standing == Standing.UNTESTED:
            said.append(_("Check the rule's condition, and that these players ever meet it."))
        if advice.standing == Standing.TOO_CLOSE:
            said += _what_would_settle(view, best)
        if advice.standing == Standing.UNTOLD:
            said += why_untold(view, best.goals)[:1]
        if advice.standing == Standing.REFUTED:
            said.append(_("At the pace of the real games, the verdict would be another."))
        if advice.standing == Standing.CUT_OFF:
            said.append(_("A game that the clock stops is counted as far as it went, which flatters the figures."))
        return said + (_shortcoming(view, advice.baseline) if best is not advice.baseline else [])
    is_a_free_choice = best is advice.baseline and advice.equals
    if is_a_free_choice:
        said.append(_("As far as the goals go, no change is needed, and you may play whichever you like."))
    else:
        said.append(_("It meets every goal at every table tried.") if view.tables[1:] else _("It meets every goal."))
    said += [objection.text for objection in best.objections if objection.is_weighty]
    if best is not advice.baseline:
        said += _shortcoming(view, advice.baseline, best)
    if not is_a_free_choice and (equals := a_few(each.name for each in advice.equals)):
        said.append(_("The goals are also met by {names}.", names=equals))
        if not best.merit:
            is_least = all(best.size < each.size for each in advice.equals)
            said.append(_("This one changes least.") if is_least else _("The goals do not choose between them."))
    said += [best.merit] if best.merit else []
    if exploited := a_few(each.name for each in advice.ranked if standing_of(each) == Standing.EXPLOITED):
        said.append(_("Avoid {names}, where one way of playing dominates.", names=exploited))
    return said


def _what_would_settle(view: View, rules: RuleSet) -> list[str]:
    fitted = {fit.policy: fit.games for fit in pace_fits(view) if fit.applied}
    close = [row for row in rules.goals if row.verdict == CLOSE]
    paced = [
        row
        for row in close
        if row.policy in fitted and (view.unit(row.metric) == "minutes" or row.metric.startswith(_BY_THE_CLOCK))
    ]
    if not paced:
        return [_("More games may settle it.")]
    said: list[str] = [
        _(
            "Time more real games: the pace rests on {count}, and more simulated games will not narrow its part of the interval.",
            count=fitted[paced[0].policy],
        )
    ]
    return said if len(paced) == len(close) else [*said, _("More simulated games may settle the other goals.")]


def _figure(view: View, row: GoalRow) -> str:
    value, table = judged_figure(view, row), company(view, Seating(row.players, row.policy))
    return (
        _("{value} with {table}", value=value, table=table)
        if view.tables[1:] and row.metric != CLASS_FINISHES
        else value
    )


def _shortcoming(view: View, rules: RuleSet, better: RuleSet | None = None) -> list[str]:
    """The goal that it does worst at. Each figure is from the table that decides it, as in the table of goals."""
    if (row := deciding_row(rules.goals)).verdict == MET:
        return []
    words = {"name": rules.name, "metric": view.label(row.metric), "bounds": bounds_text(view, row)}
    said: list[str] = [
        _("Under {name}, “{metric}” is {value}, and the goal is {bounds}.", value=_figure(view, row), **words)
    ]
    if better and (others := [other for other in better.goals if other.metric == row.metric]):
        said.append(_("The change makes that {value}.", value=_figure(view, deciding_row(others))))
    return said + over_by_the_limit(view, rules)


def _what_differs(view: View) -> list[str]:
    if len(view.variants) == 1:
        return [_("This is how {name} plays.", name=view.quoted(view.baseline)), finding(view, view.baseline)]
    metric, *others = telling_metrics(view)
    variant, baseline = credited(view, metric), view.quoted(view.baseline)

    def change(message: str, metric: str) -> str:
        before, after = (view.value(each, view.lead, metric) for each in (view.baseline, variant))
        return _(
            message,
            metric=view.label(metric),
            before=estimate_text(before, view.unit(metric)),
            after=estimate_text(after, view.unit(metric)),
            baseline=baseline,
            variant=view.quoted(variant),
        )

    if not size_of_change(view, variant, metric):
        lead: str = _("No variant clearly differs from {baseline} in the main figures.", baseline=baseline)
        for table in view.tables:
            if any(beyond_chance(view, each, table, name) for each in view.variants for name in (metric, *others)):
                here, there = company(view, view.lead), company(view, table)
                return [_("The variants differ with {there}, but not clearly with {here}.", there=there, here=here)]
        return [lead]
    said = [change(N_("“{metric}” goes from {before} under {baseline} to {after} under {variant}."), metric)]
    if size_of_change(view, variant, metric) < 1:
        said.append(_("That is a small difference."))
    notable = [name for name in others if size_of_change(view, variant, name) >= 1]
    said += [change(N_("“{metric}” goes from {before} to {after}."), name) for name in notable[:1]]
    way = direction(view, variant, view.lead, metric)
    if apart := [company(view, table) for table in view.tables if direction(view, variant, table, metric) != way]:
        said.append(_("The first difference does not hold with {tables}.", tables=a_few(apart)))
    return said + _what_more_does(view, variant, [metric, *others])


def _what_more_does(view: View, variant: str, metrics: list[str]) -> list[str]:
    """Of the variant that goes as far as the one credited, with more changes."""
    if (further := most_changed(view, metrics[0])[0]) == variant:
        return []
    names = {"further": view.quoted(further), "variant": view.quoted(variant)}
    said: list[str] = [_("{further} does about the same, with more changes.", **names)]
    if not (metric := next((each for each in metrics[1:] if clearly_apart(view, variant, further, each)), None)):
        return [*said, _("No other main figure clearly tells the two apart.")]
    before, after = (
        estimate_text(view.value(each, view.lead, metric), view.unit(metric)) for each in (variant, further)
    )
    told = {"metric": view.label(metric), "before": before, "after": after}
    return [*said, _("Against {variant}, it takes “{metric}” from {before} to {after}.", **names, **told)]


def _changes(view: View, rules: RuleSet) -> list[Block]:
    if not (changes := rules.changes):
        return []
    shown = changes if len(changes) <= MOST_CHANGES else changes[: MOST_CHANGES - 1]
    more = [
        ngettext(
            "The rule sheet has {count} more change.",
            "The rule sheet has {count} more changes.",
            len(changes) - len(shown),
            count=len(changes) - len(shown),
        )
    ] * (shown != changes)
    return [
        Paragraph(_("What {name} changes from the box:", name=rules.name)),
        Bullets([*shown, *more, *rules.notes[:2]]),
    ]


def _by_people(view: View, rules: RuleSet) -> list[str]:
    """A sentence, if its verdict turns on how people play."""
    turning: list[tuple[Sequence[GoalRow], list[str]]] = []
    for metric in dict.fromkeys(row.metric for row in rules.goals):
        rows = [row for row in rules.goals if row.metric == metric]
        verdicts = {row.policy: worst(each.verdict for each in rows if each.policy == row.policy) for row in rows}
        if MET in verdicts.values() and {MISSED, CLOSE} & set(verdicts.values()):
            turning.append((rows, [policy for policy, verdict in verdicts.items() if verdict == MET]))
    return [
        _(
            "A verdict turns on how people play: {name} meets the goal for “{metric}” only with {people}.",
            name=rules.name,
            metric=view.label(rows[0].metric),
            people=a_few(people(view, policy) for policy in policies),
        )
        for rows, policies in turning[:1]
    ]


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
    if advice.standing == Standing.MEETS:
        said.append(_("The goals are met by more than chance would explain, but the model rests on guesses."))
    if len(policies_of(view)) == 1:
        said.append(_("People who play in another way may get other results."))
    said += _by_people(view, rules) + (_by_people(view, advice.baseline) if rules is not advice.baseline else [])
    is_told = advice.standing not in (Standing.MEETS, Standing.NO_GOALS)
    said += [each.text for each in rules.objections if not (each.is_weighty or (each.rules_out and is_told))]
    return [*said, *stated_pace(view, rules.variant), *view.caveats([rules.variant])]
