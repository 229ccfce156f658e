"""From a config's `house_rules` to rules. What a formula means is checked when it is written into a program."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from balance.errors import InputError, quoted, unknown
from balance.house_rules.commas import check_commas
from balance.house_rules.formula import parse
from balance.house_rules.rule import Keys, MisWritten, Placed, Rule, Step
from balance.house_rules.running.common import ON_THE_ORDER_OF_PLAY, effects_of, facts_of, points_of
from balance.house_rules.sides import Side, check_amount_is_no_player, step_between
from balance.house_rules.slips import check_amount, check_counter, check_limit, check_new_value, check_seconds
from balance.house_rules.vocabulary import CARD_KEYS, FUNCTIONS, KEYS, STEP_KEYS, WHO, WHOSE, WORDS, names_of
from balance.i18n import Text, _, listed
from balance.kit.game import Game
from balance.kit.house import LARGEST, Moment, Offer, Value
from balance.kit.sheets import Names
from balance.kit.values import Amount, Switch, Whole, Words, tidy

T = TypeVar("T")
Entries = dict[str, tuple[object, Keys]]  # by what each key means

MOST_DECLARED, MOST_STEPS = 100, 20
NUMBER, CARD_COUNT = Amount(-LARGEST, LARGEST), Whole(0, 1000)
PLACEHOLDER = re.compile(r"[{｛]\s*([^{}｛｝]*?)\s*[}｝]")


@contextmanager
def _at(keys: Keys) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise (error if isinstance(error, MisWritten) else MisWritten(error.problem, keys)) from None


def _read(reader: Callable[[object], T], given: object, keys: Keys) -> T:
    with _at(keys):
        return reader(given)


def _entries(given: object, keys: Keys, names: Names | None) -> Entries:
    """With no `names`, any key will do."""
    if not isinstance(given, Mapping) or not given:
        if names:
            raise MisWritten(
                _("Here belong keys with their values, such as: {keys}.", keys=listed(names.spellings)), keys
            )
        raise MisWritten(_("Here belong names with their values, each as name: value."), keys)
    found: Entries = {}
    for key, value in given.items():
        with _at(place := (*keys, str(key))):
            if (name := names.read(str(key) or " ") if names else tidy(str(key))) in found:
                raise InputError(_("This is listed twice."))
        found[name] = value, place
    return found


def _formula(given: object, keys: Keys) -> Placed:
    with _at(keys):
        check_commas(formula := parse(given))
    return Placed(formula, keys)


def _player(given: object) -> str:
    return WHO.read(Words(60).read(given))


def _spellings(*lists: Names) -> list[str]:
    return [word for names in lists for words in names.spellings.values() for word in words]


def _refuse_misplaced(given: object, keys: Keys, here: Names, elsewhere: Names, problem: Text) -> None:
    for key in map(str, given if isinstance(given, Mapping) else ()):
        if elsewhere.get(key) and not here.get(key):
            raise MisWritten(problem, (*keys, key))


class _Reader:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.values = {value.name: value for value in game.hooks.values}
        self.moments = {
            each.name: each
            for each in points_of(game)
            if isinstance(each, Moment | Offer) and each is not game.hooks.cards
        }
        self.effects = {effect.name: effect for effect in effects_of(game)}
        self.counters: dict[str, int] = {}
        drawn = [name for fact in facts_of(game) if fact.things for name in fact.things.at_random]
        own = names_of([*facts_of(game), *self.values.values()])
        self.facts_and_values = _spellings(own)
        self.taken = [*drawn, *_spellings(own, FUNCTIONS, WHOSE, WORDS)]

    def named_numbers(self, given: object, keys: Keys, read: Callable[[object], T], taken: list[str]) -> dict[str, T]:
        found: dict[str, T] = {}
        for name, (value, place) in _entries(given, keys, None).items():
            if not re.fullmatch(r"[^\W\d]\w{0,39}", name):
                raise MisWritten(
                    _("A name in a formula has only letters, digits and _, and starts with a letter."), place
                )
            if known := Names(dict.fromkeys((*self.taken, *taken, *self.counters, *found), ())).get(name):
                problem = _("Formulas already know the name {name}. Choose another.", name=quoted(name))
                alike = _(
                    "Formulas would read {name} as {known}, which they already know. Choose another name.",
                    name=quoted(name),
                    known=quoted(known),
                )
                raise MisWritten(problem if known == name else alike, place)
            found[name] = _read(read, value, place)
        return found

    def note_counters(self, entries: Entries) -> dict[str, int]:
        if "counters" not in entries:
            return {}
        taken = _spellings(names_of(self.effects.values()), STEP_KEYS)
        found = self.named_numbers(*entries["counters"], Whole(-LARGEST, LARGEST).read, taken)
        self.counters |= found
        return found

    def rule(self, name: str, entries: Entries, keys: Keys, counters: dict[str, int]) -> Rule:
        def optional(key: str, read: Callable[[object, Keys], T]) -> T | None:
            return read(*entries[key]) if key in entries else None

        taken = _spellings(CARD_KEYS) if "card" in entries else []
        rule = Rule(
            name,
            keys,
            optional("text", lambda given, place: _read(Words(500).read, given, place)) or "",
            optional("with", lambda given, place: self.named_numbers(given, place, NUMBER.read, taken)) or {},
            optional("set", self.sets) or {},
            optional("when", self.moment),
            optional("if", _formula),
            optional("do", self.steps) or (),
            optional("limit", _formula),
            optional("optional", lambda given, place: _read(Switch().read, given, place)) or False,
            optional("seconds", _formula),
            counters,
            optional("card", self.card),
        )
        _check_whole(rule, entries)
        _check_amounts(rule)
        for step in rule.steps:
            check_amount_is_no_player(
                step, Names(dict.fromkeys((*self.facts_and_values, *self.counters, *rule.numbers), ()))
            )
        return rule if rule.cards is None else replace(rule, when=self.game.hooks.cards)

    def sets(self, given: object, keys: Keys) -> dict[Value, Placed]:
        if not self.values:
            raise MisWritten(_("This game declares no values for a rule to set."), keys)
        entries = _entries(given, keys, names_of(self.values.values()))
        return {self.values[name]: _formula(*entry) for name, entry in entries.items()}

    def moment(self, given: object, keys: Keys) -> Moment | Offer:
        with _at(keys):
            if isinstance(given, list):
                raise InputError(_("A rule has one moment. For another, write a second rule."))
            return self.moments[names_of(self.moments.values()).read(Words(60).read(given))]

    def card(self, given: object, keys: Keys) -> int:
        if not self.game.hooks.cards:
            raise MisWritten(_("This game has no deck that a rule can add a card to."), keys)
        return _read(
            CARD_COUNT.read,
            *(_entries(given, keys, CARD_KEYS)["count"] if isinstance(given, Mapping) else (given, keys)),
        )

    def steps(self, given: object, keys: Keys) -> list[Step]:
        places = [(item, (*keys, at)) for at, item in enumerate(given)] if isinstance(given, list) else [(given, keys)]
        steps = [step for item, place in places for step in self.steps_in(item, place)]
        if not 0 < len(steps) <= MOST_STEPS:
            raise MisWritten(_("A rule has 1 to {most} effects.", most=MOST_STEPS), keys)
        return steps

    def steps_in(self, given: object, keys: Keys) -> list[Step]:
        known = {
            name: words[1:]
            for names in (STEP_KEYS, names_of(self.effects.values()))  # a game's own word comes before ours
            for name, words in names.spellings.items()
        }
        names = Names(known | dict.fromkeys(self.counters, ()))
        problem = _("This is a value, for set. Under do belong: {effects}.", effects=listed(names.spellings))
        _refuse_misplaced(given, keys, names, names_of(self.values.values()), problem)
        if (
            isinstance(given, str)
            and (words := given.split())
            and (names.get(words[0]) or "who") not in STEP_KEYS.spellings
        ):
            example = f"{words[0]}: {' '.join(words[1:]) or 1}"
            raise MisWritten(
                _("Write an effect on a line of its own, with a colon: {example}", example=quoted(example)), keys
            )
        entries = _entries(given, keys, names)
        beside = {key: entries.pop(key) for key in STEP_KEYS.spellings if key in entries}
        if not entries or (len(entries) > 1 and beside):
            problem = _("who, from, to and until belong to one effect. Start each effect with its own dash (-).")
            raise MisWritten(problem, keys)
        until = _formula(*beside.pop("until")) if "until" in beside else None
        sides = {key: Side(_read(_player, *entry), entry[1]) for key, entry in beside.items()}
        for name, (_amount, place) in entries.items():
            if self.game.simultaneous is True and self.effects.get(name) in ON_THE_ORDER_OF_PLAY:
                problem = _(
                    "In this game everyone chooses at once, so there is no order of play for {effect} to change.",
                    effect=quoted(place[-1]),
                )
                raise MisWritten(problem, place)
        return [
            step_between(self.effects.get(name, name), _formula(*entry), sides, until)
            for name, entry in entries.items()
        ]


def _check_whole(rule: Rule, entries: Entries) -> None:
    """Every key that it has must have something to do."""
    is_card = rule.cards is not None
    if is_card and rule.when:
        raise MisWritten(_("A new card acts when it is played, so it takes no when."), entries["when"][1])
    if rule.steps and not (rule.when or is_card):
        raise MisWritten(_("do needs a when, to say at which moment."), entries["do"][1])
    if rule.when and not (rule.steps or rule.seconds):
        raise MisWritten(
            _("when needs a do. A value under set is changed whenever the game reads it."), entries["when"][1]
        )
    if (not (rule.sets or rule.when or is_card) and set(entries) - {"text", "counters"}) or not set(entries) - {"text"}:
        raise MisWritten(_("This rule does nothing. It needs set, or when and do, or card."), rule.keys)
    for key in ("limit", "optional", "seconds"):
        for value in (value for value in rule.sets if value.steady and getattr(rule, key)):
            problem = _(
                "{value} is read many times over, so a rule that sets it takes no {key}. Use if.",
                value=value.name,
                key=key,
            )
            raise MisWritten(problem, entries[key][1])
    known = Names(dict.fromkeys(rule.numbers, ()) | ({"count": CARD_KEYS.spellings["count"][1:]} if is_card else {}))
    for name in PLACEHOLDER.findall(rule.text):
        if not known.get(name):
            problem = _("The text has {name} in curly brackets, but with has no such number.", name=quoted(name))
            raise MisWritten(unknown(name, known.spellings) if known.spellings else problem, entries["text"][1])


def _check_amounts(rule: Rule) -> None:
    for value, placed in rule.sets.items():
        with _at(placed.keys):
            check_new_value(value, placed.formula, rule.numbers)
    for step in rule.steps:
        with _at(step.amount.keys):
            if isinstance(step.effect, str):
                check_counter(step.effect, step.amount.formula, rule.numbers)
            else:
                check_amount(step.effect, step.amount.formula, rule.numbers)
    if rule.limit:
        with _at(rule.limit.keys):
            check_limit(rule.limit.formula)
    if rule.seconds:
        with _at(rule.seconds.keys):
            check_seconds(rule.seconds.formula)


def read_rules(game: Game, given: Mapping[str, object], keys: Keys, taken: set[str]) -> list[Rule]:
    """`taken` has the names of the options."""
    if len(given) > MOST_DECLARED:
        raise MisWritten(_("A config has at most {most} house rules.", most=MOST_DECLARED), keys)
    reader, found = _Reader(game), {}
    for key, body in given.items():
        name = _read(Words(60).read, key, place := (*keys, str(key)))
        if name in found or name.split(".")[0] in taken:
            raise MisWritten(_("An option or a rule already has this name. Choose another."), place)
        problem = _("This belongs under do. Move it there, and indent it further than do.")
        _refuse_misplaced(body, place, KEYS, STEP_KEYS, problem)
        _refuse_misplaced(body, place, KEYS, names_of(reader.effects.values()), problem)
        entries = _entries(body, place, KEYS)
        found[name] = entries, place, reader.note_counters(entries)
    rules = [reader.rule(name, *parts) for name, parts in found.items()]
    numbers = {f"{rule.name}.{number}" for rule in rules for number in (*rule.numbers, "count")}
    for rule in (rule for rule in rules if rule.name in numbers):
        raise MisWritten(_("An option or a rule already has this name. Choose another."), rule.keys)
    return rules
