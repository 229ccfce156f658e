"""A config's class and one of its rule sets as the fields of a form, from the game's declarations."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from balance.commands.loading import opened
from balance.config.classroom import CLASSROOM
from balance.config.experiment import Experiment
from balance.config.in_english import words_in
from balance.config.variants import EVERY_VARIANT, Variant
from balance.errors import InputError
from balance.house_rules.lexicon import points_of
from balance.house_rules.rule import MisWritten, Rule
from balance.i18n import _, in_words, language, listed, name_in_words, ngettext, policy_name, spelt_value, written
from balance.kit import house
from balance.kit.options import ByPlayers, Options, options_at
from balance.kit.sheets import Names, TableFile
from balance.kit.values import Choice, Number, Switch, Value, Words
from balance.progress import Listener
from balance.rulebook import house_rules

Json = dict[str, Any]


def form(config: Path, listener: Listener, variant: object = None) -> Json:
    """Of the last variant, unless another or `every_variant` is named."""
    with opened(config, language(), listener) as experiment:
        variants = every_rule_set(experiment)
        shown = variants.get(str(variant)) or [*experiment.variants.values()][-1]
        of_rules = {option.name for option in experiment.book.options()}
        return {
            "lesson": [*_lesson(experiment)],
            "seated": _seated(experiment),
            "tables": [*_tables(experiment)],
            "variants": list(experiment.variants),
            "baseline": experiment.baseline,
            "variant": shown.name,
            "preset": _field(
                "preset", _("Starts from"), "choice", shown.preset, choices=_named(experiment.game.presets)
            ),
            "rules": [_rule(experiment, shown, rule) for rule in experiment.book.rules],
            "options": [_option(experiment, shown, name) for name in shown.options if name not in of_rules],
        }


def every_rule_set(experiment: Experiment) -> dict[str, Variant]:
    return {**experiment.variants, EVERY_VARIANT: experiment.every_variant}


def box_of(experiment: Experiment, variant: Variant) -> Options:
    return experiment.game.preset(experiment.game.box_preset) if variant.name == EVERY_VARIANT else experiment.box


def fits_a_field(kind: Value, value: object) -> bool:
    return not isinstance(kind, TableFile) and not isinstance(value, dict)


def things_named(experiment: Experiment, variant: Variant, name: str) -> Names:
    """What an option of words may name, as `start` names a province: the things of the house rules' value of that name."""
    if isinstance(experiment.game.all_options[name].value, Words):
        for point in points_of(experiment.game):
            if point.name == name and isinstance(point, house.Value) and point.things:
                return point.things.names(options_at(variant.options, experiment.sizes[0]))
    return Names({})


def _thing(things: Names, word: object) -> object:
    found = things.get(word) if isinstance(word, str) else None
    return word if found is None else found if language() == "en" else things.in_chinese(found)


def _field(name: str, label: str, control: str, value: object, **more: object) -> Json:
    return {"name": name, "label": str(label), "control": control, "value": value, **more}


def _named(names: Iterable[str]) -> list[list[str]]:
    return [[name, name_in_words(name)] for name in names]


def _lesson(experiment: Experiment) -> Iterator[Json]:
    given = experiment.document.data.get(CLASSROOM) or {}
    labels = (
        {"tables": _("Number of tables")}
        if "tables" in given
        else {"pupils": _("Pupils"), "sets": _("Sets of the game")}
    )
    for name, label in (labels | {"minutes": _("Minutes in the lesson"), "set_up": _("Minutes to set up")}).items():
        if isinstance(value := given.get(name, ""), dict):
            yield _field(name, label, "fixed", written(value))
        else:
            yield _field(name, label, "number", value and str(getattr(experiment.config.classroom, name)), low=0)


def _seated(experiment: Experiment) -> str:
    if not (lesson := experiment.lesson):
        return str(_("Fill these in, and the answer says whether the game fits your lesson."))
    counts = Counter(lesson.seated).items()
    return str(listed(ngettext("{n} table of {size}", "{n} tables of {size}", n, n=n, size=size) for size, n in counts))


def _tables(experiment: Experiment) -> Iterator[Json]:
    game, config, how = experiment.game, experiment.config, _("How they play")
    if not config.seats:
        sizes = [str(size) for size in experiment.sizes]
        yield _field("players", _("Players at a table"), "checks", sizes, choices=_named(map(str, game.players)))
    played = list(dict.fromkeys(table.policy for table in experiment.tables))
    if config.seats or not set(played) <= set(game.all_policies):
        yield _field("policy", how, "fixed", str(listed(map(policy_name, played))))
    else:
        choices = [[name, policy_name(name), str(_(meaning))] for name, meaning in game.all_policies.items()]
        yield _field("policy", how, "checks", played, choices=choices)


def _told(kind: Value, value: object) -> str:
    if isinstance(value, ByPlayers):
        return listed(
            _("{value} with {size} players", value=_told(kind, each), size=size) for size, each in value.items()
        )
    return in_words(kind.unset_word if value is None else value)


def _control(kind: Value, value: object) -> Json:
    if not fits_a_field(kind, value):
        return {"control": "fixed", "value": str(_told(kind, value))}
    if isinstance(kind, Switch):
        return {"control": "switch", "value": bool(value)}
    if isinstance(kind, Choice):
        return {"control": "choice", "value": value, "choices": _named(kind.names)}
    typed = "" if value is None else repr(value) if isinstance(value, float) else spelt_value(value)
    if isinstance(kind, Number) and kind.schema().get("type"):
        return {"control": "number", "value": typed, "low": kind.low, "high": kind.high}
    typed = typed[1:-1] if isinstance(value, list) and value[1:] and typed.count("[") == 1 else typed
    return {"control": "text", "value": typed, "choices": [[spelt_value(word)] for word in words_in(kind.schema())]}


def _option(experiment: Experiment, variant: Variant, name: str) -> Json:
    option, value = experiment.game.all_options[name], variant.options[name]
    kind, box, tables = option.value, box_of(experiment, variant)[name], experiment.at_each_size(variant.options)
    things = things_named(experiment, variant, name)
    value, box = _thing(things, value), _thing(things, box)
    control = _control(kind, value)
    if things.spellings:
        control["choices"] = [[_thing(things, each)] for each in things.spellings]
    label = _(option.label) if option.label else name_in_words(name)
    unset = _told(kind, None)
    if option.in_effect and value is None and len(held := {written(option.in_effect(each)) for each in tables}) == 1:
        unset = f"{unset} ({in_words(held.pop())})"
    has_way_back = fits_a_field(kind, value) and (fits_a_field(kind, box) or name in variant.own)
    return {
        "name": name,
        "label": label[:1].upper() + label[1:],
        "meaning": "" if _(option.meaning).rstrip(".。") == label else str(_(option.meaning)),
        "allowed": str(kind.allowed()),
        "unset": str(unset) if value is None else "",
        "box": "" if isinstance(kind, TableFile) else str(_told(kind, box)),
        "is_changed": written(value) != written(box),
        "has_way_back": has_way_back,
        "is_idle": variant.name != EVERY_VARIANT and not any(map(option.matters, tables)),
        "is_table": isinstance(kind, TableFile) and experiment.document.beside(str(value)).is_file(),
        "is_pace": name.startswith(("pace.", "pace_scale")),
        **control,
    }


def _rule(experiment: Experiment, variant: Variant, rule: Rule) -> Json:
    meaning = ""
    with suppress(InputError, MisWritten):  # one that is off may name what this variant's map lacks
        meaning = house_rules.in_words(experiment.game, rule, options_at(variant.options, experiment.sizes[0]))
    numbers = [
        _option(experiment, variant, f"{rule.name}.{name}")
        | {"label": name_in_words(name), "meaning": "", "is_idle": False}
        for name in {**rule.numbers, **rule.counts}
    ]
    switch = _option(experiment, variant, rule.name) | {"label": rule.name, "meaning": str(meaning)}
    return switch | {"numbers": numbers, "box": switch["box"] if rule.is_the_games_own else ""}
