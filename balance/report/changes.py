"""Picks, from the sentences that a run holds, those that tell one rule set from another."""

from collections.abc import Iterable
from itertools import groupby

from balance.i18n import _, in_words, labelled, listed, name_in_words, retold, sentences, written
from balance.report.view import View
from balance.rulebook.options import house_rule_switched, plainly


def changes_of(view: View, variant: str) -> list[str]:
    """From the box, with what the baseline lacks first."""
    own, shared = ([*map(retold, view.described[name].changes.values())] for name in (variant, view.baseline))
    return sorted(own, key=lambda text: text in shared)


def change_of(view: View, variant: str, option: str) -> str:
    """As the brief has it. That has no words for a guess, or for a return to the box's rule."""
    described = view.described[variant]
    if option in described.changes and not isinstance(described.options.get(option), dict):
        return str(retold(described.changes[option]))
    return setting(view, option, described.options[option])


def setting(view: View, option: str, value: object) -> str:
    if isinstance(value, dict):
        return sentences(
            labelled(_("With {players} playing", players=listed(sizes)), setting(view, option, each))
            for each, sizes in groupby(value, key=lambda size: written(value[size]))
        )
    if option in view.info.house_rules:
        return house_rule_switched(option, value, option in view.info.games_own_rules)
    if not (declared := view.info.options.get(option)):  # a policy's
        return settings_text(view, [(option, value)])
    return plainly(option, declared.label, declared.meaning, value)


def option_label(view: View, option: str) -> str:
    """Its name stands in for a label that it lacks. A name from the config stays as it was given."""
    first, _dot, last = option.partition(".")
    if first in view.info.house_rules:
        return f"{first} {name_in_words(last)}".strip()
    if not (declared := view.info.options.get(option)):
        return name_in_words(option) if last else option
    if declared.label:
        return _(declared.label)
    name, meaning = name_in_words(option), _(declared.meaning)
    has_only_english_name = name.isascii() and meaning != declared.meaning and not last
    return meaning.rstrip("。") if has_only_english_name else name


def settings_text(view: View, options: Iterable[tuple[str, object]]) -> str:
    return _("; ").join(labelled(option_label(view, name), in_words(value)) for name, value in options)


def option_words(view: View, option: str) -> str:
    if option in view.info.house_rules:
        return option
    declared = view.info.options.get(option)
    return _(declared.label or declared.meaning).rstrip(".。") if declared else option_label(view, option)
