"""Picks, from the sentences that a run holds, those that tell one rule set from another."""

from itertools import groupby

from balance.i18n import _, labelled, listed, retold, sentences, written
from balance.report.view import View
from balance.rulebook.options import house_rule_switched, plainly


def changes_of(view: View, variant: str) -> list[str]:
    """From the box, with what the baseline lacks first."""
    own, shared = ([*map(retold, view.described[name].changes.values())] for name in (variant, view.baseline))
    return sorted(own, key=lambda text: text in shared)


def change_of(view: View, variant: str, option: str) -> str:
    """As the brief has it. That has no words for a guess, or for a return to the box's rule."""
    described = view.described[variant]
    if option in described.changes and not isinstance(described.options[option], dict):
        return str(retold(described.changes[option]))
    return setting(view, option, described.options[option])


def setting(view: View, option: str, value: object) -> str:
    if isinstance(value, dict):
        return sentences(
            labelled(_("With {players} playing", players=listed(sizes)), setting(view, option, each))
            for each, sizes in groupby(value, key=lambda size: written(value[size]))
        )
    if option in view.info.house_rules:
        return house_rule_switched(option, value)
    declared = view.info.options[option]
    return plainly(option, declared.label, declared.meaning, value)


def option_words(view: View, option: str) -> str:
    if option in view.info.house_rules:
        return option
    declared = view.info.options.get(option)
    return _(declared.label or declared.meaning).rstrip(".。") if declared else option.replace("_", " ")
