"""What the page asks while she invents a rule. To save one, it is given the config's new text, and writes that."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from balance.chinese import naming
from balance.commands.editing import cannot_be_changed
from balance.commands.rule_drafts import Draft, Rewriter
from balance.commands.rule_offers import recipes_for, words_of
from balance.commands.rules_at_work import at_a_glance
from balance.commands.texts import completions
from balance.config.document import RULES, RULES_IN_CHINESE
from balance.config.experiment import Experiment
from balance.errors import InputError, unknown
from balance.house_rules.vocabulary import PLACEHOLDER
from balance.kit.options import Options, options_at
from balance.kit.values import Words
from balance.progress import Listener
from balance.rulebook.house_rules import what_it_does

Json = dict[str, Any]


def _with_it_on(experiment: Experiment, rule: str, base: str = "") -> tuple[str, Options]:
    """A variant that has the rule, or else the one that it builds on."""
    variants = experiment.variants
    name = (
        base
        if base in variants
        else next((name for name in variants if variants[name].options[rule]), experiment.baseline)
    )
    own = {option.name: option.default for option in experiment.book.options() if option.name.startswith(f"{rule}.")}
    return name, {**variants[name].options, **own, rule: True}


def _in_words(experiment: Experiment, name: str, base: str = "") -> str:
    [rule] = (rule for rule in experiment.book.rules if rule.name == name)
    options = options_at(_with_it_on(experiment, name, base)[1], experiment.usual_table(experiment.tables).players)
    with naming(experiment.game.chinese):
        return str(
            what_it_does(
                experiment.extended_game if rule in experiment.book.in_python else experiment.plain_game, rule, options
            )
        )


def rules(config: Path, listener: Listener) -> Json:
    """Those of a config with a mistake are listed too, without their words."""
    rewriter, found = Rewriter(config), []
    experiment = rewriter.experiment
    for name, body in rewriter.rules.items():
        rule = {"name": name, "words": "", "on_in": [], "form": rewriter.forms.form(body), "source": None}
        with suppress(InputError):
            rule["source"] = rewriter.source(rewriter.text, name)
        if not rewriter.fault:
            read = Words(60).read(name)
            rule["words"] = _in_words(experiment, read)
            rule["on_in"] = [each for each, variant in experiment.variants.items() if variant.options[read]]
        found.append(rule)
    variants = [] if rewriter.fault else list(experiment.variants)
    return {"rules": found, "variants": variants, "baseline": experiment.baseline, "counters": rewriter.counters}


def offers(config: Path, listener: Listener) -> Json:
    rewriter, recipes = Rewriter(config), []
    for name, body in recipes_for(rewriter.experiment):
        form = rewriter.forms.form(body)
        if form and name not in rewriter.rules:
            numbers = {row["name"]: row["amount"] for row in form.get("with", ())}
            words = PLACEHOLDER.sub(lambda found: numbers[found[1]], form["text"])  # noqa: B023
            recipes.append({"name": name, "words": words, "form": form})
    game = rewriter.experiment.extended_game
    return {
        "words": words_of(game),
        "recipes": recipes,
        "completions": completions(rewriter.experiment, is_a_game=False),
    }


def _read(draft: object) -> Draft:
    try:
        found = Draft.model_validate(draft)
        return found.model_copy(update={"name": Words(60).read(found.name)})
    except ValidationError:
        raise cannot_be_changed() from None
    except InputError as error:
        raise InputError(error.problem, "name") from None


@contextmanager
def _at_its_field(rewriter: Rewriter, name: str, above: int) -> Iterator[None]:
    """A mistake in the draft gets its field as its key, or its line of the source, and no file."""

    def dotted(key: str | None) -> str:
        return re.sub(r"\[(\d+)]", lambda at: "" if at[1] == "1" else f".{at[1]}", key or "") + "."

    try:
        yield
    except InputError as error:
        key = dotted(error.key)
        own = next((each for word in (RULES, RULES_IN_CHINESE) if key.startswith(each := f"{word}.{name}.")), None)
        if Path(error.file or "") != rewriter.path or not (own or (above and not error.key)):
            raise
        places = {
            f"{own}{dotted(rewriter.document.error(keys, error.problem).key)}": field
            for keys, field in rewriter.forms.fields.items()
        }
        field = places.get(max(filter(key.startswith, places), key=len, default=""))
        raise InputError(error.problem, field, None, max(0, (error.line or 0) - above) if above else None) from None


def _tried(config: Path, given: object) -> tuple[Rewriter, Draft, str, Experiment]:
    rewriter, draft = Rewriter(config), _read(given)
    text, above = rewriter.with_draft(draft)
    with _at_its_field(rewriter, draft.was if draft.was in rewriter.rules else draft.name, above):
        experiment = rewriter.load(text)
        if draft.was in rewriter.rules and draft.was != draft.name:
            try:
                experiment = rewriter.load(text := rewriter.renamed(text, draft.was, draft.name))
            except InputError as error:
                raise InputError(error.told, "name") from None
        experiment.scenario(
            _with_it_on(experiment, draft.name, draft.base)[1], experiment.usual_table(experiment.tables)
        )
    return rewriter, draft, text, experiment


def read_back(config: Path, listener: Listener, draft: object) -> str:
    _rewriter, read, _text, experiment = _tried(config, draft)
    return _in_words(experiment, read.name, read.base)


def example(config: Path, listener: Listener, draft: object) -> list[str]:
    _rewriter, read, _text, experiment = _tried(config, draft)
    variant, options = _with_it_on(experiment, read.name, read.base)
    with naming(experiment.game.chinese):
        return [
            *map(
                str,
                at_a_glance(
                    experiment,
                    read.name,
                    variant if experiment.variants[variant].options[read.name] else f"{variant} + {read.name}",
                    options,
                ),
            )
        ]


def as_text(config: Path, listener: Listener, draft: object) -> str:
    """What the form holds, as the YAML under the rule's name."""
    rewriter, read = Rewriter(config), _read(draft)
    return rewriter.source(rewriter.with_draft(read)[0], read.was if read.was in rewriter.rules else read.name)


def with_rule(config: Path, listener: Listener, draft: object) -> Json:
    rewriter, read, text, experiment = _tried(config, draft)
    variant = next((name for name, each in experiment.variants.items() if each.options[read.name]), None)
    if read.adds_variant:
        text, variant = rewriter.with_variant(text, read.name, read.base)
        rewriter.load(text)
    return {"text": text, "name": read.name, "variant": variant}


def without_rule(config: Path, listener: Listener, name: str) -> Json:
    if name not in list((rewriter := Rewriter(config)).rules):
        raise InputError(unknown(name, rewriter.rules))
    return {"text": rewriter.without(name)}
