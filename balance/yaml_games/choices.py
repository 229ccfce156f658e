"""The kinds of choice that a game offers, and how a player names a word."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from balance.errors import InputError
from balance.house_rules.blocks import write_steps
from balance.house_rules.expressions import Expression
from balance.house_rules.formula import Formula
from balance.house_rules.players import CHOSEN, ask_among_offered, offer
from balance.house_rules.rule import Block, Choice, Keys, MisWritten, Placed, Step, Steps, parts_of
from balance.house_rules.running.instructions import Op
from balance.house_rules.scope import Scope, Worked
from balance.house_rules.table_effects import WAYS, is_all, one_card
from balance.house_rules.vocabulary import ANY_WORD, WHO
from balance.i18n import N_, _
from balance.kit.moves import MAX_KINDS
from balance.kit.sheets import Names
from balance.yaml_games.outline import Outline

FORK, NAMES_A_WORD = ("go", N_("goes to {target}")), N_("names {word}")


class Offered(NamedTuple):
    words: str
    chinese: list[str]
    keys: Keys
    is_own: bool = False  # it stands under `choose`
    may_be_forbidden: bool = True  # by a rule


def words_to_name(outline: Outline, step: Step) -> list[str]:
    """Of a step such as `suit: any`. Any other has none."""
    said = str(step.amount.formula.tree)
    words = next(([*each.words] for each in outline.numbers if each.name == step.effect), [])
    return words if ANY_WORD.get(said) and not Names(dict.fromkeys(words, ())).get(said) else []


def _offered_by(outline: Outline, part: Step | Block | Choice) -> Iterator[tuple[str, Offered]]:
    if isinstance(part, Choice):
        yield part.name, Offered(part.words, [], part.keys, is_own=True)
        return
    keys, players = (part.keys, [part.who, part.rival]) if isinstance(part, Block) else (part.amount.keys, part.sides)
    if CHOSEN[0] in players:
        yield CHOSEN[0], Offered(CHOSEN[1], [WHO.in_chinese(CHOSEN[0])], keys, may_be_forbidden=False)
    if isinstance(part, Block):
        return
    if words_to_name(outline, part):
        yield str(part.effect), Offered(NAMES_A_WORD, [], keys, may_be_forbidden=False)
    for way in WAYS:
        if way.words and way.name == name_of_step(part) and not (is_all(part) or one_card(part)):
            yield way.name, Offered(way.words, way.chinese.split(), keys)


def name_of_step(step: Step) -> str:
    """Of its effect or counter."""
    return step.effect if isinstance(step.effect, str) else step.effect.name


def choices_in(outline: Outline, steps: Steps, has_forks: bool) -> dict[str, Offered]:
    found: dict[str, Offered] = {}
    for name, offered in (each for part in parts_of(steps) for each in _offered_by(outline, part)):
        first = found.setdefault(name, offered)
        found[name] = first._replace(is_own=first.is_own or offered.is_own, chinese=first.chinese or offered.chinese)
        if len(found) >= MAX_KINDS:
            raise MisWritten(_("The rules offer more than {most} kinds of choice.", most=MAX_KINDS - 1), offered.keys)
    if has_forks:
        found.setdefault(FORK[0], Offered(FORK[1], ["走向"], (), may_be_forbidden=False))
    return found


def name_a_word(outer: Scope, outline: Outline, step: Step) -> None:
    """Each player whom the step is for chooses."""
    code, words, keys = outer.code, words_to_name(outline, step), step.amount.keys
    if step.who != "me":
        write_steps(outer, [Block(keys, [step._replace(who="me", where=None)], who=step.who, where=step.where)])
        return
    Expression(outer).needs_me(str(step.amount.formula.tree))
    kind = outer.writing.kind_of_answer(str(step.effect), NAMES_A_WORD)
    numbers = {word: code.constant(outline.words.index(word)) for word in words}
    for number in numbers.values():
        offer(outer, kind, number)
    named = ask_among_offered(outer, outer.me, kind, outer.no_rival)[1]
    for word, number in numbers.items():
        with code.when(code.result(Op.EQUAL, named, number)):
            write_steps(replace(outer, must_ask=False), [step._replace(amount=Placed(Formula(word, word), keys))])


def weighed(scope: Scope) -> Worked:
    if scope.choice is None:
        raise InputError(_("choice is known only in a policy, at a fork or where a word is named."))
    return scope.choice


def asks_first(steps: Steps) -> bool:
    """Whether they surely begin with a question."""
    first = steps[0]
    if isinstance(first, Block):
        is_plain = first.who == "me" and not any((first.condition, first.rival, first.where, first.repeat, first.until))
        return is_plain and (bool(first.choices) or asks_first(first.steps))
    is_one = first.amount.formula.tree == 1 and first.sides == ["me"] and not (first.until or first.where)
    return is_one and name_of_step(first) in ("play", "discard", "take")
