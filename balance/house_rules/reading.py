"""From a config's `house_rules` to rules. What a formula means is checked when it is written into a program."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from balance.errors import InputError, quoted, unknown
from balance.house_rules.cells import Cell, looks_like_steps, steps_in_cell
from balance.house_rules.lexicon import facts_of, points_of
from balance.house_rules.names import WrittenFact
from balance.house_rules.rule import PER_GAME, Counter, EventCard, Keys, MisWritten, Placed, Rule, at
from balance.house_rules.running.common import INSTEAD_OF_TURN
from balance.house_rules.slips import check_limit, check_new_value, check_seconds
from balance.house_rules.steps import Entries, StepReader, entries_of, formula, read, refuse_misplaced, turns_are_whole
from balance.house_rules.vocabulary import (
    CARD_KEYS,
    EVENT_KEYS,
    KEYS,
    LIMIT_KEYS,
    PLACEHOLDER,
    STEP_KEYS,
    WORDS,
    all_spellings,
    names_of,
)
from balance.i18n import _
from balance.kit.game import Game
from balance.kit.house import LARGEST, Moment, Offer, Value
from balance.kit.sheets import Names, Sheet, TableFile, fold, is_a_count
from balance.kit.values import Amount, Switch, Whole, Words

T = TypeVar("T")
TableReader = Callable[[TableFile, object, Keys], Sheet]  # of the file that is named at these keys

RESERVED = ("preset", "new_cards", "card_names", "extensions", "house_rules", "teams")  # among the names of options
MOST_DECLARED, MOST_EVENTS = 100, 60
NUMBER, CARD_COUNT = Amount(-LARGEST, LARGEST), Whole(0, 1000)
EVENT_TABLE = TableFile(
    Names({name: words[1:] for name, words in EVENT_KEYS.spellings.items()}),
    optional=("count", "text", "do"),
    could_be={"count": is_a_count, "do": looks_like_steps},
    verbatim=("name", "text", "do"),
    key=("name",),
)


def check_name(name: str, taken: Sequence[str]) -> None:
    """Of a counter or a number."""
    if not re.fullmatch(r"[^\W\d]\w{0,39}", name):
        raise InputError(_("A name in a formula has only letters, digits and _, and starts with a letter."))
    if known := Names(dict.fromkeys(taken, ())).get(name):
        problem = _("Formulas already know the name {name}. Choose another.", name=quoted(name))
        alike = _(
            "Formulas would read {name} as {known}, which they already know. Choose another name.",
            name=quoted(name),
            known=quoted(known),
        )
        raise InputError(problem if known == name else alike)


class _Reader:
    def __init__(self, game: Game, earlier: Sequence[Rule], read_table: TableReader | None) -> None:
        self.game, self.read_table, points = game, read_table, points_of(game)
        self.values = {point.name: point for point in points if isinstance(point, Value)}
        self.moments = {
            each.name: each for each in points if isinstance(each, Moment | Offer) and each is not game.hooks.cards
        }
        self.counters = {name: counter for rule in earlier for name, counter in rule.counters.items()}
        self.steps = StepReader(game, self.counters)
        # A rule's own name stands in for one that a Python game has only through its components.
        facts = [fact for fact in facts_of(game) if game.hooks.functions or not isinstance(fact, WrittenFact)]
        drawn = [name for fact in facts if fact.things for name in fact.things.at_random]
        self.taken = [*drawn, *all_spellings(names_of([*facts, *self.values.values()]), WORDS)]

    def named_numbers(self, given: object, keys: Keys, reader: Callable[[object], T], taken: list[str]) -> dict[str, T]:
        found: dict[str, T] = {}
        for name, (value, place) in entries_of(given, keys, None).items():
            with at(place):
                check_name(name, (*self.taken, *taken, *self.counters, *found))
                found[name] = reader(value)
        return found

    def note_counters(self, entries: Entries) -> dict[str, Counter]:
        effects = [each for each in self.steps.effects.values() if each.is_called or self.game.hooks.functions]
        taken = [
            *all_spellings(names_of(effects)),
            *(word for key in ("who", "from", "to", "until") for word in STEP_KEYS.spellings[key]),
        ]
        found: dict[str, Counter] = {}
        for key in (key for key in ("counters", "table_counters") if key in entries):
            numbers = self.named_numbers(*entries[key], Whole(-LARGEST, LARGEST).read, taken)
            found |= {name: Counter(first, key != "counters") for name, first in numbers.items()}
            self.counters |= found
        return found

    def rule(self, name: str, entries: Entries, keys: Keys, counters: dict[str, Counter]) -> Rule:
        def optional(key: str, reader: Callable[[object, Keys], T]) -> T | None:
            return reader(*entries[key]) if key in entries else None

        taken = all_spellings(CARD_KEYS) if "card" in entries else []
        numbers = optional("with", lambda given, place: self.named_numbers(given, place, NUMBER.read, taken)) or {}
        rule = Rule(
            name,
            keys,
            optional("text", lambda given, place: read(Words(500).read, given, place)) or "",
            numbers,
            optional("set", self.sets) or {},
            optional("when", self.moment),
            optional("if", formula),
            optional("do", lambda given, place: self.steps.steps(given, place, numbers)) or (),
            optional("limit", _limits) or {},
            optional("optional", lambda given, place: read(Switch().read, given, place)) or False,
            optional("seconds", formula),
            counters,
            optional("card", lambda given, place: self.card(given, place, "when" in entries)),
            optional("events", lambda given, place: self.events(given, place, numbers)) or (),
        )
        _check_whole(rule, entries)
        _check_amounts(rule)
        if rule.cards is None or rule.when:
            return rule
        return replace(rule, when=self.game.hooks.cards or INSTEAD_OF_TURN)

    def sets(self, given: object, keys: Keys) -> dict[Value, Placed]:
        entries = entries_of(given, keys, names_of(self.values.values()))
        return {self.values[name]: formula(*entry) for name, entry in entries.items()}

    def moment(self, given: object, keys: Keys) -> Moment | Offer:
        with at(keys):
            if isinstance(given, list):
                raise InputError(_("A rule has one moment. For another, write a second rule."))
            word, names = Words(60).read(given), names_of(self.moments.values())
            if names_of([INSTEAD_OF_TURN]).get(word) and not names.get(word):
                raise InputError(turns_are_whole(self.game))
            return self.moments[names.read(word)]

    def card(self, given: object, keys: Keys, is_out_of_turn: bool) -> int:
        hooks = self.game.hooks
        if not (hooks.takes_new_cards or (hooks.holds_card if is_out_of_turn else hooks.cards)):
            raise MisWritten(_("This game has no deck that a rule can add a card to."), keys)
        count = entries_of(given, keys, CARD_KEYS)["count"] if isinstance(given, Mapping) else (given, keys)
        return read(CARD_COUNT.read, *count)

    def events(self, given: object, keys: Keys, numbers: dict[str, float]) -> list[EventCard]:
        is_table = isinstance(given, str) or (isinstance(given, Mapping) and isinstance(given.get("file"), str))
        if is_table and self.read_table:
            events = self._in_table(self.read_table(EVENT_TABLE, given, keys), numbers)
        else:
            events = [self._event(name, *entry, numbers) for name, entry in entries_of(given, keys, None).items()]
        names = [*map(fold, numbers), *(fold(event.name) for event in events)]
        for event in (event for event in events if names.count(fold(event.name)) > 1):
            raise MisWritten(_("Another card is also named {name}. Rename one.", name=quoted(event.name)), keys)
        if len(events) > MOST_EVENTS or not any(event.copies for event in events):
            raise MisWritten(_("A deck of events has 1 to {most} kinds of card.", most=MOST_EVENTS), keys)
        return events

    def _event(self, name: str, given: object, keys: Keys, numbers: dict[str, float]) -> EventCard:
        """It may be just its count."""
        own = Names({key: words[1:] for key, words in EVENT_KEYS.spellings.items() if key != "name"})
        entries = (
            entries_of(given, keys, own)
            if isinstance(given, Mapping)
            else {"count": (1 if given is None else given, keys)}
        )
        return EventCard(
            read(Words(60).read, name, keys),
            read(CARD_COUNT.read, *entries.get("count", (1, keys))),
            read(Words(500).read, *entries["text"]) if "text" in entries else "",
            self.steps.steps(*entries["do"], numbers) if "do" in entries else (),
        )

    def _in_table(self, sheet: Sheet, numbers: dict[str, float]) -> list[EventCard]:
        return [
            EventCard(
                row.read("name", Words(60).read),
                1 if row.lacks("count") else row.read("count", CARD_COUNT.read),
                row.cells.get("text", ""),
                steps_in_cell(self.steps, row.cells.get("do", ""), Cell(row, "do"), numbers),
            )
            for row in sheet.rows[: MOST_EVENTS + 1]
        ]


def _limits(given: object, keys: Keys) -> dict[str, Placed]:
    entries = entries_of(given, keys, LIMIT_KEYS) if isinstance(given, Mapping) else {PER_GAME: (given, keys)}
    return {name: formula(*entry) for name, entry in entries.items()}


def _check_whole(rule: Rule, entries: Entries) -> None:
    """Every key that it has must have something to do."""
    is_card, does = rule.cards is not None, "do" if rule.steps else "events" if rule.events else ""
    if isinstance(rule.when, Moment) and rule.when.of_table and (is_card or rule.optional):
        problem = _("At {moment} no player is concerned, so nobody can choose to use this rule.", moment=rule.when.name)
        raise MisWritten(problem, entries["when"][1])
    if is_card and isinstance(rule.when, Offer):
        raise MisWritten(_("A new card that is played as a turn takes no when."), entries["when"][1])
    if does and not (rule.when or is_card):
        raise MisWritten(_("{key} needs a when, to say at which moment.", key=does), entries[does][1])
    if rule.when and not (does or rule.seconds):
        raise MisWritten(
            _("when needs a do. A value under set is changed whenever the game reads it."), entries["when"][1]
        )
    idle = set(entries) - {"text"}
    if not idle or (not (rule.sets or rule.when or is_card) and idle - {"counters", "table_counters"}):
        raise MisWritten(_("This rule does nothing. It needs set, or when and do, or card."), rule.keys)
    for key, is_given in (("limit", rule.limits), ("optional", rule.optional), ("seconds", rule.seconds)):
        for value in (value for value in rule.sets if value.steady and is_given):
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
        with at(placed.keys):
            check_new_value(value, placed.formula, rule.numbers)
    for limit in rule.limits.values():
        with at(limit.keys):
            check_limit(limit.formula)
    if rule.seconds:
        with at(rule.seconds.keys):
            check_seconds(rule.seconds.formula)


def read_rules(
    game: Game,
    given: Mapping[str, object],
    keys: Keys,
    taken: set[str],
    earlier: Sequence[Rule] = (),
    read_table: TableReader | None = None,
) -> list[Rule]:
    """`taken` has the names of the options."""
    if len(given) > MOST_DECLARED:
        raise MisWritten(_("A config has at most {most} house rules.", most=MOST_DECLARED), keys)
    reader, found = _Reader(game, earlier, read_table), {}
    for key, body in given.items():
        name = read(Words(60).read, key, place := (*keys, str(key)))
        if name in found or name.split(".")[0] in taken or any(name == rule.name for rule in earlier):
            raise MisWritten(_("An option or a rule already has this name. Choose another."), place)
        problem = _("This belongs under do. Move it there, and indent it further than do.")
        refuse_misplaced(body, place, KEYS, STEP_KEYS, problem)
        refuse_misplaced(body, place, KEYS, reader.steps.doing, problem)
        entries = entries_of(body, place, KEYS)
        found[name] = entries, place, reader.note_counters(entries)
    rules = [reader.rule(name, *parts) for name, parts in found.items()]
    numbers = {f"{rule.name}.{number}" for rule in rules for number in (*rule.numbers, *rule.counts, "count")}
    for rule in (rule for rule in rules if rule.name in numbers):
        raise MisWritten(_("An option or a rule already has this name. Choose another."), rule.keys)
    decks = [rule.name for rule in (*earlier, *rules) if rule.events]
    return [replace(rule, all_counters=reader.counters, all_decks=decks) for rule in rules]
