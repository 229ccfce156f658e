"""What the config's own rules do, and how often they acted."""

from collections.abc import Iterable
from dataclasses import dataclass

from balance.i18n import _, labelled, retold, sentences
from balance.report.blocks import Block, Bullets, Cell, Grid, Heading, Paragraph
from balance.report.numbers import estimate_cell
from balance.report.view import Seating, View
from balance.results import SHARE_ACTED, TIMES_ACTED
from balance.results.info import RuleEvidence
from balance.results.rows import MetricRow


@dataclass(frozen=True, kw_only=True)
class ActsRow(MetricRow):
    rule: str


def idle_rules(view: View, variant: str) -> list[str]:
    """Those that never acted at some table."""
    never = view.select("house_rules", ActsRow, metric=SHARE_ACTED, variant=variant, value=0)
    return list(dict.fromkeys(row.rule for row in never))


def untested_rules(view: View, variant: str) -> list[str]:
    """Those that never acted at any table."""
    acted = {row.rule for row in view.select("house_rules", ActsRow, metric=SHARE_ACTED, variant=variant) if row.value}
    return [rule for rule in idle_rules(view, variant) if rule not in acted]


def rules_heading(has_the_games_own: bool) -> Heading:
    return Heading(_("What the rules do") if has_the_games_own else _("What the house rules do"))


def rule_told(name: str, does: str, text: str, facts: Iterable[str]) -> list[Block]:
    """The user's own text comes second, to be checked against what is played."""
    own = [labelled(_("Your text"), text)] if text != does else []
    items = [*own, *dict.fromkeys(facts)]
    return [Paragraph(labelled(_("“{name}”", name=name), does)), *([Bullets(items)] if items else [])]


def evidence_told(variant: str, evidence: RuleEvidence) -> list[str]:
    said: list[str] = [labelled(_("Example"), retold(evidence.example))] if evidence.example else []
    if evidence.why_never:
        idle = _("At some tables of “{variant}” it does not act.", variant=variant)
        never = idle if evidence.example else _("In “{variant}” it does not act.", variant=variant)
        said.append(sentences([never, retold(evidence.why_never)]))
    return said


def _each_rule(view: View) -> list[Block]:
    """Once for each setting of its numbers."""
    facts: dict[tuple[str, str, str], list[str]] = {}
    for variant, about in view.described.items():
        for rule, text in about.house_rules.items():
            evidence = view.info.rule_evidence.get(variant, {}).get(rule, RuleEvidence())
            does = retold(about.what_rules_do.get(rule, text))
            facts.setdefault((rule, does, retold(text)), []).extend(evidence_told(variant, evidence))
    for study, rules in view.info.rule_evidence.items():
        for rule, evidence in rules.items() if study not in view.described else ():
            facts[rule, study, study] = evidence_told(study, evidence)
    return [block for words, said in facts.items() for block in rule_told(*words, said)]


def section(view: View) -> list[Block]:
    if not (times := view.select("house_rules", ActsRow, metric=TIMES_ACTED)):
        return []
    several = len(view.tables) > 1
    rows: list[list[Cell | str]] = [
        [
            row.rule,
            view.name(row.variant) if row.variant in view.described else row.variant,
            *([str(Seating(row.players, row.policy))] if several else []),
            estimate_cell(row, "count"),
            estimate_cell(games, "share"),
        ]
        for row, games in zip(times, view.select("house_rules", ActsRow, metric=SHARE_ACTED), strict=True)
    ]
    has_own = bool(view.info.games_own_rules)
    header = [_("Rule") if has_own else _("House rule"), _("Variant"), *([_("Table")] if several else [])]
    note = _(
        "A rule that sets a value acts when it changes that value. One that allows or forbids, or sets the score, counts at most once a turn for each player, and once a game if it holds for the whole game."
    )
    scripts = _(
        "Only scripted players judged these rules. They obey a rule, but do not plan for its effects or for a changed score. To see whether it can be exploited, add the study exploit to the config."
    )
    return [
        rules_heading(has_own),
        *_each_rule(view),
        Heading(_("How often the rules acted") if has_own else _("How often the house rules acted"), level=3),
        Grid([*header, _("Times a game"), _("Games in which it acted")], rows),
        *([Paragraph(scripts)] if view.info.only_scripts else []),
        Paragraph(note, quiet=True),
    ]
