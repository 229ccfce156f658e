"""Words for a reader who has never seen the config: players as kinds of people, and options as the rule sheets have them."""

import re
from collections.abc import Iterable, Sequence

from balance.i18n import N_, Text, _, bracketed, labelled, listed, retold
from balance.report.numbers import percent
from balance.report.view import Seating, View
from balance.results.info import RuleSheet

MOST_NAMED = 3
_PEOPLE = {
    "random": N_("careless players"),
    "greedy": N_("players who look one move ahead"),
    "planner": N_("players who plan ahead"),
    "search": N_("players who think hard"),
    "learned": N_("well-practised players"),
}


def policies_of(view: View) -> list[str]:
    return list(dict.fromkeys(table.policy for table in view.tables))


def _unnamed(view: View) -> list[str]:
    return [policy for policy in policies_of(view) if policy not in _PEOPLE]


def people(view: View, policy: str) -> str:
    """A game's own policies, and mixed tables, go by a number that `other_people` explains."""
    if policy in _PEOPLE:
        return _(_PEOPLE[policy])
    if policy not in (unnamed := _unnamed(view)):
        return _("the other players")
    return _("players of style {number}", number=unnamed.index(policy) + 1)


def _habits(view: View, seat: str) -> str:
    name, _bracket, given = seat.partition("(")
    name, parameters = name.strip(), dict(re.findall(r"(\w+)=([^ )]+)", given))
    told: str = _(_PEOPLE[name]) if name in _PEOPLE else _(view.info.policies.get(name) or "").rstrip(".。")
    if told and (rate := parameters.pop("mistake_rate", None)):
        told = bracketed(told, _("{share} of moves are made at random", share=percent(float(rate))))
    return bracketed(told, _("with settings of their own")) if told and parameters else told


def other_people(view: View) -> list[str]:
    said: list[str] = []
    for number, policy in enumerate(_unnamed(view)[:MOST_NAMED], start=1):
        told = [_habits(view, seat) for seat in dict.fromkeys(re.split(r"\+(?![^(]*\))", policy))]
        if all(told):
            said.append(_("Style {number}: {habits}.", number=number, habits=" + ".join(told)))
    return said


def company(view: View, table: Seating) -> str:
    """Who sits at a table, as far as that tells it from the others."""
    if len(policies_of(view)) == 1:
        return _("one player") if table.players == 1 else _("{players} players", players=table.players)
    if "players" not in view.varying(table):
        return people(view, table.policy)
    if table.players == 1:
        return _("{people}, each alone", people=people(view, table.policy))
    return _("{count} {people}", count=table.players, people=people(view, table.policy))


def table_sizes(view: View) -> str:
    *fewer, most = sorted({table.players for table in view.tables})
    if fewer[1:] and fewer == list(range(fewer[0], most)):
        return _("{low} to {high}", low=fewer[0], high=most)
    return _(" or ").join([listed(fewer), str(most)]) if fewer else str(most)


def a_few(names: Iterable[str]) -> str:
    first = (every := list(names))[:MOST_NAMED]
    if len(every) <= MOST_NAMED + 1:
        return _("{some} and {last}", some=listed(every[:-1]), last=every[-1]) if every[1:] else listed(every)
    return _("{names} and {count} more", names=listed(first), count=len(every) - len(first))


def option_words(view: View, option: str) -> str:
    if option in view.info.house_rules:
        return option
    declared = view.info.options.get(option)
    return _(declared.label or declared.meaning).rstrip(".。") if declared else option.replace("_", " ")


def setting_words(view: View, option: str, value: str) -> str:
    """For a value as `written` has it, where no rule sheet has the words."""
    declared = view.info.options.get(option)
    if value in ("true", "false") and declared:
        return _switched(_(declared.meaning), value)
    return labelled(option_words(view, option), value.strip("[]").replace("_", " "))


def _switched(meaning: object, value: object) -> str:
    return str(meaning) if value == "true" else _("This does not apply: {rule}", rule=meaning)


def instruction_words(instructions: Sequence[object]) -> list[str]:
    """A switch with no instruction of its own is stored with its value, as a config has it."""
    return [
        _switched(text.values["meaning"], text.values["value"])
        if isinstance(text, Text) and "meaning" in text.values and text.values.get("value") in ("true", "false")
        else text
        for text in map(retold, instructions)
    ]


def sheet_changes(view: View, sheet: RuleSheet) -> list[str]:
    """From the box, with the user's own rules first."""
    told = instruction_words(sheet.instructions)
    if cards := [
        labelled(retold(card.name), card.copies) if card.copies != card.box else retold(card.name)
        for card in sheet.card_changes
    ]:
        told.append(_("Change these cards: {cards}.", cards=a_few(cards)))
    own = tuple(labelled(rule, "") for rule in view.info.house_rules)
    return sorted(told, key=lambda text: not text.startswith(own))


def changes_of(view: View, variant: str) -> list[str]:
    """With what the baseline lacks first."""
    own, shared = (sheet_changes(view, view.info.variants[name]) for name in (variant, view.baseline))
    return sorted(own, key=lambda text: text in shared)
