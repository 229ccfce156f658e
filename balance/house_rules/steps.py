"""From what stands under `do` to steps. What a formula means is checked when it is written into a program."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from balance.errors import InputError, quoted
from balance.house_rules.commas import check_commas
from balance.house_rules.formula import parse
from balance.house_rules.lexicon import effects_of, facts_of, points_of
from balance.house_rules.rule import Block, Choice, Keys, MisWritten, Place, Placed, Step, at, effects_in
from balance.house_rules.running.common import END_TURN, ON_THE_ORDER_OF_PLAY
from balance.house_rules.sides import Side, check_amount_is_no_player, check_is_no_seat_or_counter, step_between
from balance.house_rules.slips import check_step
from balance.house_rules.table_effects import part_names
from balance.house_rules.table_facts import parts_of_game
from balance.house_rules.vocabulary import BLOCK_KEYS, CHOICE_KEYS, PLACEHOLDER, STEP_KEYS, WHO, all_spellings, names_of
from balance.i18n import Text, _, listed
from balance.kit.game import Game
from balance.kit.house import Effect, Value
from balance.kit.sheets import Names
from balance.kit.tabletop.components import NumberPart, Part
from balance.kit.values import Switch, Words, tidy

T = TypeVar("T")
Entries = dict[str, tuple[object, Keys]]  # by what each key means

MOST_STEPS, MOST_CHOICES = 20, 20


def read(reader: Callable[[object], T], given: object, keys: Keys) -> T:
    with at(keys):
        return reader(given)


def entries_of(given: object, keys: Keys, names: Names | None) -> Entries:
    """With no `names`, any key will do."""
    if not isinstance(given, Mapping) or not given:
        if names:
            raise MisWritten(
                _("Here belong keys with their values, such as: {keys}.", keys=listed(names.spellings)), keys
            )
        raise MisWritten(_("Here belong names with their values, each as name: value."), keys)
    found: Entries = {}
    for key, value in given.items():
        with at(place := (*keys, str(key))):
            if (name := names.read(str(key) or " ") if names else tidy(str(key))) in found:
                raise InputError(_("This is listed twice."))
        found[name] = value, place
    return found


def formula(given: object, keys: Keys) -> Placed:
    with at(keys):
        check_commas(found := parse(given))
    return Placed(found, keys)


def refuse_misplaced(given: object, keys: Keys, here: Names, elsewhere: Names, problem: Text) -> None:
    for key in map(str, given if isinstance(given, Mapping) else ()):
        if elsewhere.get(key) and not here.get(key):
            raise MisWritten(problem, (*keys, key))


def turns_are_whole(game: Game) -> Text:
    """Why it has neither instead_of_turn nor end_turn, and what comes nearest."""
    if game.simultaneous:
        return _(
            "In this game everyone chooses at once, so no rule can take the place of a turn or end one. To offer something as well as the turn, write when: turn_start and optional: true."
        )
    return _(
        "This game's own code plays each turn whole, so no rule can take the place of a turn or end one. To offer something in place of his next turn, write when: turn_end and optional: true, and add skip: 1 under do."
    )


def merged(*lists: Names) -> Names:
    """Where two have a word, it is the later's."""
    spellings = {name: words[1:] for names in lists for name, words in names.spellings.items()}
    found = Names(spellings)
    found.folded |= {word: name for names in lists for word, name in names.folded.items()}
    return found


def choice_words(name: str, text: str, details: Collection[str]) -> str:
    """Its details stand in braces, and no other braces do."""
    pieces = PLACEHOLDER.split(text or name.replace("_", " "))
    named = [CHOICE_KEYS.get(piece) for piece in pieces[1::2]]
    if strange := [piece for piece, detail in zip(pieces[1::2], named, strict=True) if detail not in details]:
        problem = _(
            "The text has {name} in curly brackets. They may hold only the card, rival or amount that this choice names.",
            name=quoted(strange[0]),
        )
        raise InputError(problem)
    if len(set(named)) < len(named):
        raise InputError(_("This is listed twice."))
    pieces[::2] = [piece.replace("{", "{{").replace("}", "}}") for piece in pieces[::2]]
    pieces[1::2] = [f"{{{detail}}}" for detail in named]
    return "".join(pieces) + "".join(f" ({{{detail}}})" for detail in details if detail not in named)


class StepReader:
    def __init__(self, game: Game, counters: Collection[str]) -> None:
        self.game, self.counters = game, counters
        self.effects = {effect.name: effect for effect in effects_of(game)}
        self.values = names_of(point for point in points_of(game) if isinstance(point, Value))
        self.parts = part_names(game, Part)

    @property
    def doing(self) -> Names:
        """The words that do something. A rule's own counter comes first, and then a game's own word."""
        effects, own = names_of(self.effects.values()), names_of(self.game.hooks.effects)
        numbers = part_names(self.game, NumberPart)
        supplied = Names({name: words[1:] for name, words in numbers.spellings.items() if name not in self.effects})
        return merged(supplied, effects, own, Names(dict.fromkeys(self.counters, ())))

    def steps(self, given: object, keys: Keys, numbers: Mapping[str, float]) -> list[Step | Block]:
        steps = self._steps(given, keys)
        known = Names(dict.fromkeys((*self._facts_and_values(), *self.counters, *numbers), ()))
        for step in effects_in(steps):
            with at(step.amount.keys):
                check_step(step, numbers)
            check_amount_is_no_player(step, known)
        return steps

    def _facts_and_values(self) -> list[str]:
        names = merged(names_of(facts_of(self.game)), self.values)
        return all_spellings(names)

    def _steps(self, given: object, keys: Keys) -> list[Step | Block]:
        places = [(item, (*keys, at)) for at, item in enumerate(given)] if isinstance(given, list) else [(given, keys)]
        steps = [step for item, place in places for step in self._item(item, place)]
        if not 0 < len(steps) <= MOST_STEPS:
            raise MisWritten(_("A rule has 1 to {most} effects.", most=MOST_STEPS), keys)
        return steps

    def _item(self, given: object, keys: Keys) -> list[Step | Block]:
        doing = self.doing
        names = merged(STEP_KEYS, BLOCK_KEYS, doing)
        problem = _("This is a value, for set. Under do belong: {effects}.", effects=listed(doing.spellings))
        refuse_misplaced(given, keys, names, self.values, problem)
        if isinstance(given, str) and given.split():
            given = self._bare(given, keys, doing)
        refuse_misplaced(given, keys, names, names_of([END_TURN]), turns_are_whole(self.game))
        entries = entries_of(given, keys, names)
        own = {name: entries.pop(name) for name in [*entries] if name in doing.spellings}
        around = {key: entries.pop(key) for key in BLOCK_KEYS.spellings if key in entries}
        inner = [key for key in ("do", "choose") if key in around]
        if len(own) + len(inner) != 1 and (entries or inner or not own):
            problem = _("who, from, to and until belong to one effect. Start each effect with its own dash (-).")
            raise MisWritten(problem if own or inner else _("This does nothing. Add an effect, do or choose."), keys)
        if "rival" in around and "where" in entries:  # it picks the rival
            around["where"] = entries.pop("where")
        steps: list[Step | Block] = [self._step(name, *entry, entries) for name, entry in own.items()]
        return [self._block(keys, steps, around, entries if inner else {})] if around else steps

    def _bare(self, given: str, keys: Keys, doing: Names) -> object:
        """An effect that takes only yes may stand alone."""
        if getattr(self.effects.get(doing.get(given) or ""), "is_switch", False):
            return {given: True}
        if not doing.get((words := given.split())[0]):
            return {given: True} if re.fullmatch(r"\w+", given) else given
        example = f"{words[0]}: {' '.join(words[1:]) or 1}"
        raise MisWritten(
            _("Write an effect on a line of its own, with a colon: {example}", example=quoted(example)), keys
        )

    def place(self, given: object, has_parts: bool = True) -> Place:
        """A player, one of his piles such as rival.hand, or the table's."""
        word = Words(60).read(given)
        player, _dot, part = word.rpartition(".")
        if not has_parts or (WHO.get(word) and not self.parts.get(word)):
            return Place(WHO.read(word))
        if not player and not self.parts.get(part):
            merged(WHO, self.parts).read(word)
        return Place(player and WHO.read(player), self.parts.read(part))

    def _step(self, name: str, amount: object, keys: Keys, beside: Entries) -> Step:
        effect: Effect | str = name if name in self.counters else self.effects.get(name, name)
        if self.game.simultaneous is True and effect in ON_THE_ORDER_OF_PLAY:
            problem = _(
                "In this game everyone chooses at once, so there is no order of play for {effect} to change.",
                effect=quoted(keys[-1]),
            )
            raise MisWritten(problem, keys)
        takes, sides = getattr(effect, "keys", ()), dict[str, Side]()
        for side in (key for key in ("who", "from", "to") if key in beside):
            with at(place := beside[side][1]):
                check_is_no_seat_or_counter(str(beside[side][0]), str(keys[-1]), self.counters)
                sides[side] = Side(self.place(beside[side][0], side in takes), place)
        is_of_several = (
            isinstance(effect, str) and name not in self.counters and parts_of_game(self.game)[name].length > 1
        )
        ends = name in ("win", "lose", "end_game") and bool(self.game.hooks.functions)
        for key, is_taken in (
            ("of", "of" in takes or getattr(effect, "kinds", None) or is_of_several),
            ("ending", ends),
        ):
            if key in beside and not is_taken:
                raise MisWritten(_("{effect} takes no {key}.", effect=keys[-1], key=beside[key][1][-1]), beside[key][1])
        until, where, of = (formula(*beside[key]) if key in beside else None for key in ("until", "where", "of"))
        ending = read(Words(60).read, *beside["ending"]) if "ending" in beside else ""
        return step_between(Step(effect, formula(amount, keys), "me", until, None, where, of, ending=ending), sides)

    def _block(self, keys: Keys, steps: list[Step | Block], around: Entries, beside: Entries) -> Block:
        for key, (_given, place) in beside.items():
            if key not in ("who", "where", "until"):
                raise MisWritten(_("{effect} takes no {key}.", effect="do", key=place[-1]), place)
        given = around | beside
        condition, where, repeat, until = (
            formula(*given[key]) if key in given else None for key in ("if", "where", "repeat", "until")
        )
        who, rival = (
            read(lambda word: self.place(word, False), *given[key]).player if key in given else usual
            for key, usual in (("who", "me"), ("rival", ""))
        )
        return Block(
            keys,
            self._steps(*around["do"]) if "do" in around else steps,
            self._choices(*around["choose"]) if "choose" in around else (),
            condition,
            who,
            rival,
            where,
            repeat,
            until,
            self._steps(*around["otherwise"]) if "otherwise" in around else (),
        )

    def _choices(self, given: object, keys: Keys) -> list[Choice]:
        if len(entries := entries_of(given, keys, None)) > MOST_CHOICES:
            raise MisWritten(_("A choice is among at most {most} things.", most=MOST_CHOICES), keys)
        return [self._choice(read(Words(60).read, name, place), body, place) for name, (body, place) in entries.items()]

    def _choice(self, name: str, given: object, keys: Keys) -> Choice:
        own, steps = split_choice(given, keys)
        with at(own["text"][1] if "text" in own else keys):
            words = words_of_choice(name, own)
        if isinstance(steps, Mapping) and len(steps) == 1 and BLOCK_KEYS.get(key := next(iter(steps))) == "do":
            steps, keys = steps[key], (*keys, key)
        return Choice(
            name,
            keys,
            self._steps(steps, keys) if steps else (),
            words,
            formula(*own["if"]) if "if" in own else None,
            read(self.place, *own["card"]) if "card" in own else None,
            "rival" in own and read(_any_rival, *own["rival"]),
            _amounts(*own["amount"]) if "amount" in own else None,
        )


def split_choice(given: object, keys: Keys) -> tuple[Entries, object]:
    """What it says of itself, and its steps."""
    if not isinstance(given, Mapping):
        return {}, given
    own = {key: value for key, value in given.items() if CHOICE_KEYS.get(str(key))}
    return entries_of(own, keys, CHOICE_KEYS) if own else {}, {key: given[key] for key in given if key not in own}


def words_of_choice(name: str, own: Entries) -> str:
    if len(details := [key for key in ("card", "rival", "amount") if key in own]) > 2:
        raise InputError(
            _("A choice names at most two of card, rival and amount. Ask for the third in a second choice.")
        )
    return choice_words(name, Words(200).read(own["text"][0]) if "text" in own else "", details)


def _any_rival(given: object) -> bool:
    if WHO.get(str(given)) == "chosen" or str(given).lower() in ("any", "任意", "任選") or Switch().read(given):
        return True
    raise InputError(_("To let him choose a rival, write {word}. Otherwise leave this line out.", word="any"))


def _amounts(given: object, keys: Keys) -> tuple[Placed, Placed]:
    if not (isinstance(given, list) and len(given) == 2):
        raise MisWritten(_("Give the least and the most, as in [1, 3]."), keys)
    return formula(given[0], (*keys, 0)), formula(given[1], (*keys, 1))
