"""What each variant changes, and what that does to the figures. A rule of the user's own is always told in full."""

from balance.i18n import _, labelled, ngettext, retold, sentences, written
from balance.report.blocks import Block, Bullets, Paragraph, paragraph
from balance.report.changes import change_of
from balance.report.chapter import RuleSet
from balance.report.differences import beyond_chance, clearly_apart, differences, direction, telling_metrics
from balance.report.numbers import amount, estimate_text, percent
from balance.report.plain_words import a_few, company
from balance.report.recommendation import Recommendation
from balance.report.sections.house_rules import ActsRow, idle_rules
from balance.report.view import View
from balance.results import SHARE_ACTED, TIMES_ACTED
from balance.results.info import OF_THE_CARDS

MOST_TOLD = 5  # variants, beside those that bring a rule of the user's
MOST_IN_FULL = 3  # changes of a variant; more go by their names
MOST_FIGURES = 2


def own_rules(view: View, variant: str) -> dict[str, str]:
    """Each with what it does. A run of format 1 has only its text."""
    about = view.described[variant]
    rules = (about.house_rules | about.what_rules_do).items()
    return {name: retold(words) for name, words in rules if name not in view.info.games_own_rules}


def compared_with(view: View, variant: str) -> str | None:
    """The nearest that lacks a rule of its own, or else the nearest of those before it."""
    rules, order = own_rules(view, variant).keys(), list(dict.fromkeys([view.baseline, *view.described]))
    before = [each for each in order[: order.index(variant)] if each in view.variants]
    without = [each for each in order if each in view.variants and own_rules(view, each).keys() < rules]
    return min([*without, *before], key=lambda each: len(differences(view, variant, each)), default=None)


def effect(view: View, variant: str, other: str) -> list[str]:
    """On the main figures, at the usual table."""

    def differs(metric: str) -> bool:
        if other == view.baseline:
            return bool(beyond_chance(view, variant, view.lead, metric))
        return clearly_apart(view, variant, other, metric)

    def figures(metric: str) -> list[str]:
        return [estimate_text(view.value(each, view.lead, metric), view.unit(metric)) for each in (other, variant)]

    def move(metric: str) -> str:
        before, after = figures(metric)
        if before == after:
            return ""
        return _("“{metric}” goes from {before} to {after}.", metric=view.label(metric), before=before, after=after)

    metrics = telling_metrics(view)
    moved = [metric for metric in metrics if differs(metric) and move(metric)]
    for over in [metric for metric in moved if metric.startswith("over_within_")]:  # alike, where no limit parts them
        moved = [each for each in moved if each != over.replace("over", "finished") or figures(each) != figures(over)]
    said = [*map(move, moved[:MOST_FIGURES])] or [_("No main figure clearly differs.")]
    if other != view.baseline:
        return said
    if moved:
        way = direction(view, variant, view.lead, moved[0])
        apart = [company(view, each) for each in view.tables if direction(view, variant, each, moved[0]) != way]
        return [*said, _("The first difference does not hold with {tables}.", tables=a_few(apart))] if apart else said
    apart = [company(view, at) for at in view.tables if any(beyond_chance(view, variant, at, each) for each in metrics)]
    return [_("The figures differ only with {tables}.", tables=a_few(apart))] if apart else said


def how_often(view: View, variant: str, rule: str) -> list[str]:
    """At the usual table, if it acts there."""
    times, shares = (
        view.select("house_rules", ActsRow, variant=variant, rule=rule, metric=metric)
        for metric in (TIMES_ACTED, SHARE_ACTED)
    )
    if not shares:
        return []
    evidence = view.info.rule_evidence.get(variant, {}).get(rule)
    why_never = [retold(evidence.why_never)] if evidence and evidence.why_never else []
    if not (acting := [pair for pair in zip(times, shares, strict=True) if pair[1].value]):
        return [_("It never acted, so these games are no test of it, and no reason to adopt it."), *why_never]
    count, share = max(acting, key=lambda pair: (pair[0].players, pair[0].policy) == view.lead)
    said: list[str] = [
        _(
            "It acts in {share} of games. Times a game, on average: {count}.",
            share=percent(share.value),
            count=amount(count.value, "count"),
        )
    ]
    if rule in idle_rules(view, variant):
        said += [_("At some tables it never acted, and so went untested."), *why_never]
    return said


def _by_name(view: View, variant: str, option: str) -> str:
    value, declared = view.described[variant].options.get(option), view.info.options.get(option)
    if not (declared and declared.label and isinstance(value, int | float)) or "." in option:
        return change_of(view, variant, option).rstrip(".。")
    if isinstance(value, bool):
        return _(declared.label) if value else _("without “{rule}”", rule=_(declared.label))
    return labelled(_(declared.label), written(value))


def _other_changes(view: View, variant: str, other: str | None) -> list[str]:
    """All but its own rules. With nothing to compare it with, they are those from the printed rules."""
    about, of_the_game = view.described[variant], view.info.games_own_rules
    rules = [name for name in view.info.house_rules if name not in of_the_game]
    names = list(differences(view, variant, other) if other else about.changes)
    if other and about.changes.get(OF_THE_CARDS) not in (None, view.described[other].changes.get(OF_THE_CARDS)):
        names = [name for name in names if name in about.changes or not name.startswith("deck")] + [OF_THE_CARDS]
    names = [name for name in names if not any(about.options[each] and name.startswith(f"{each}.") for each in rules)]
    names = [name for name in names if name not in own_rules(view, variant)]
    if len(names) <= MOST_IN_FULL:
        return [change_of(view, variant, name) for name in names]
    return [
        _("{count} changes: {names}.", count=len(names), names=_("; ").join(_by_name(view, variant, n) for n in names))
    ]


def _new_rules(view: View, variant: str, other: str | None) -> dict[str, str]:
    """Those that the other lacks, has in another form, or at least brings into play."""
    theirs = own_rules(view, other) if other else {}
    idle = {*idle_rules(view, variant)} - {*(idle_rules(view, other) if other else ())}
    return {
        name: words for name, words in own_rules(view, variant).items() if words != theirs.get(name) or name in idle
    }


def brings_a_rule(view: View, rules: RuleSet) -> bool:
    return not rules.is_found and bool(_new_rules(view, rules.variant, compared_with(view, rules.variant)))


def against_another(view: View, rules: RuleSet, is_short: bool) -> list[Block]:
    variant = rules.variant
    if not rules.was_studied(view):  # format 1 did not describe what the search found
        return [Paragraph(_("{name}, against the printed rules:", name=rules.name)), Bullets(rules.changes)]
    other = compared_with(view, variant)
    own = [
        sentences([labelled(_("Your rule “{rule}”", rule=name), words), *how_often(view, variant, name)])
        for name, words in _new_rules(view, variant, other).items()
    ]
    items = own if is_short and not rules.is_found else [*own, *_other_changes(view, variant, other)]
    if other:
        said: list[str] = [_("{name}, against {other}:", name=rules.name, other=view.quoted(other))]
        said += [] if rules.is_found else effect(view, variant, other)
    elif items:
        said = [_("{name}, against the printed rules:", name=rules.name)]
        if own and not view.variants[1:]:
            items.append(_("To see what difference a rule makes, add a variant without it."))
    else:
        return []
    return [Paragraph(sentences(said)), *([Bullets(items)] if items else [])]


def what_changed(view: View, advice: Recommendation, focus: RuleSet, is_short: bool) -> list[Block]:
    """Her own rules come first, whether they win or lose."""
    given = advice.in_order
    hers, known = list[RuleSet](), set[str]()
    for each in given:
        if brings_a_rule(view, each) and (len(hers) < MOST_TOLD or own_rules(view, each.variant).keys() - known):
            hers.append(each)
            known |= own_rules(view, each.variant).keys()
    others = [each for each in given if each not in hers]
    kept = sorted(others, key=lambda each: each is not focus and each is not advice.baseline)
    kept = kept[: max(MOST_TOLD - len(hers), 2)]
    shown = [*hers, *(each for each in others if each in kept)]
    blocks = [block for each in shown for block in against_another(view, each, is_short)]
    notes = [] if is_short else [*focus.notes[:2]]
    if blocks and view.variants[1:] and view.tables[1:]:
        notes.insert(0, _("These figures are for games with {table}.", table=company(view, view.lead)))
    if left := len(given) - len(shown):
        notes.append(
            ngettext("The report has {count} more variant.", "The report has {count} more variants.", left, count=left)
        )
    return [*blocks, *paragraph(notes, quiet=True)]
