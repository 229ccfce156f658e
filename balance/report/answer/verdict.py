"""The recommendation in words: which rules to use, and why. No word here needs the config."""

from balance.games import BUILT_IN
from balance.i18n import N_, _, sentences
from balance.kit.metrics import CLASS_FINISHES
from balance.report.answer.changed import brings_a_rule, compared_with
from balance.report.blocks import Block, Lead, Paragraph
from balance.report.chapter import RuleSet
from balance.report.differences import SMALL_POINTS
from balance.report.goals import bounds_text, deciding_row, judged_figure, over_by_the_limit, why_untold
from balance.report.numbers import percent
from balance.report.pace import pace_fits
from balance.report.plain_words import a_few, company
from balance.report.recommendation import Recommendation, Standing, standing_of
from balance.report.view import Seating, View
from balance.report.winning import fairness, has_like_rivals, is_among_won_games, mostly_tied
from balance.results import CLOSE, MET, MISSED
from balance.results.rows import GoalRow, MetricRow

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
    """What the answer is about: the best, or her own rule where that does as well. Without goals, what was tuned."""
    if advice.standing == Standing.NO_GOALS:
        return next((each for each in advice.ranked if each.merit), advice.ranked[-1])
    if advice.standing == Standing.MEETS and advice.best is advice.baseline and not advice.best.merit:
        return next((each for each in advice.equals if brings_a_rule(view, each)), advice.best)
    return advice.best


def class_is_late(view: View, rules: RuleSet) -> bool:
    """Where no goal asks it, as in a run of format 1."""
    rows = view.select("classroom", MetricRow, variant=rules.variant, metric="all_tables_finish")
    return all(row.metric != CLASS_FINISHES for row in rules.goals) and any(row.known < 0.9 for row in rows)


def _is_designers(view: View) -> bool:
    return view.info.game.name not in BUILT_IN and not view.lesson


def unfair_table(view: View, advice: Recommendation) -> Seating | None:
    """In a designer's game as it stands, the table at which a seat is most favoured, unless a goal of his own allows that."""
    asked = [row.verdict for row in advice.baseline.goals if is_among_won_games(row.metric)]
    if not _is_designers(view) or (asked and MISSED not in asked and not view.has_default_goals):
        return None
    gaps = {
        table: gap.value
        for table in view.tables
        if has_like_rivals(view, table)
        and (gap := view.find(view.baseline, table, "seat_gap"))
        and gap.low > SMALL_POINTS
    }
    return max(gaps, key=gaps.__getitem__, default=None)


def _what_is_off(view: View, advice: Recommendation) -> list[str]:
    """In a designer's game as it stands."""
    said: list[str] = []
    name = advice.baseline.name
    if table := unfair_table(view, advice):
        said.append(
            _("{name} does not give every seat the same chance with {table}.", name=name, table=company(view, table))
        )
        said.append(fairness(view, view.baseline, table))
    endless = max(view.value(view.baseline, table, "unfinished_share").value for table in view.tables)
    asked = [row.verdict for row in advice.baseline.goals if row.metric == "unfinished_share"]
    if _is_designers(view) and (MISSED in asked if asked else endless > SMALL_POINTS):
        said.append(
            _(
                "Under {name}, up to {share} of games are still going after {minutes} min.",
                name=name,
                share=percent(endless),
                minutes=view.info.horizon,
            )
        )
    return said


def verdict(view: View, advice: Recommendation) -> list[Block]:
    rules, off = focus(view, advice), _what_is_off(view, advice)
    if advice.standing == Standing.NO_GOALS:
        lead = rules.merit or _("No goals were set, so nothing is recommended.")
        return [Lead(sentences([*off, lead]))]
    tone = {Standing.MEETS: MET, Standing.MISSES: MISSED}.get(advice.standing, CLOSE)
    lead = _lead(advice, rules)
    if advice.standing == Standing.MEETS and class_is_late(view, rules):
        lead, tone = _("{name} meets the goals, but your class does not finish in time.", name=rules.name), MISSED
    why = [*_default_goals(view, advice), *_origin(view, advice.best), *_why(view, advice), *_her_losers(view, advice)]
    why += [] if rules.is_found else mostly_tied(view, rules.variant)
    return [Lead(sentences([*off, lead]), tone=tone), Paragraph(sentences(why))]


def _origin(view: View, rules: RuleSet) -> list[str]:
    if rules.is_found and rules.was_studied(view) and (start := compared_with(view, rules.variant)):
        return [
            _("The search made {name} from {start}, by the change below.", name=rules.name, start=view.quoted(start))
        ]
    return []


def _default_goals(view: View, advice: Recommendation) -> list[str]:
    if not view.has_default_goals:
        return []
    most = {row.metric: row.max for each in advice.ranked for row in each.goals}
    said: list[str] = [
        _(
            "You set no goals, so the default was used: games should end, with at most {share} still going after {minutes} min.",
            share=f"{most['unfinished_share']:.0%}",
            minutes=view.info.horizon,
        )
    ]
    if "seat_gap" in most:
        said.append(
            _(
                "And no seat should be favoured: the best may win at most {gap} games in 100 more than the worst.",
                gap=f"{100 * most['seat_gap']:.0f}",
            )
        )
    return said


def _her_losers(view: View, advice: Recommendation) -> list[str]:
    """Those of her rules that are not to be adopted, where the lead does not say so."""
    others = advice.ranked[advice.standing == Standing.UNTESTED :]
    hers = [each for each in others if brings_a_rule(view, each) and standing_of(each) != Standing.MEETS]
    said: list[str] = []
    if idle := [each for each in hers if each.idle_rules]:
        rules = a_few(dict.fromkeys(_("“{name}”", name=rule) for each in idle for rule in each.idle_rules))
        said.append(
            _("Do not adopt {names}: {rules} never acted.", names=a_few(each.name for each in idle), rules=rules)
        )
    others = [each for each in hers if not each.idle_rules and each is not advice.baseline]
    if others and advice.standing == Standing.MEETS:
        said += [
            _("Do not adopt {names} yet.", names=a_few(each.name for each in others)),
            *_shortcoming(view, others[0]),
            *(
                each.text
                for each in others[0].objections
                if each.rules_out and standing_of(others[0]) == Standing.MISSES
            ),
        ]
    return said


def _lead(advice: Recommendation, rules: RuleSet) -> str:
    if rules is not advice.best:
        return _("You can use {name}: it meets the goals, as {other} does.", name=rules.name, other=advice.best.name)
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
        said += [objection.text for objection in best.objections if objection.rules_out or objection.is_weighty]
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
    if is_a_free_choice and not any(class_is_late(view, each) for each in (best, *advice.equals)):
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
            said.append(
                _("{name} changes least.", name=best.name) if is_least else _("The goals do not choose between them.")
            )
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
    has_table = view.tables[1:] and row.metric != CLASS_FINISHES
    return _("{value} with {table}", value=value, table=table) if has_table else value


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
