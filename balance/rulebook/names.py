"""The names in a formula, as a person would say them, in the present language."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from balance.errors import InputError
from balance.house_rules.formula import Call, Name, Node, function_of
from balance.house_rules.lexicon import facts_of
from balance.house_rules.names import Range, fact_named, ranges_in, things_meant
from balance.house_rules.rule import Counter, Rule
from balance.house_rules.table_facts import PartFact, cards_of
from balance.house_rules.types import Types
from balance.house_rules.vocabulary import PART_WORDS, WHOSE, names_of
from balance.i18n import N_, _, bracketed, language, listed
from balance.kit.game import Game
from balance.kit.house import Detail, Fact, Point, Things, Value
from balance.kit.options import Options
from balance.kit.rulebook import Phrase
from balance.kit.sheets import Names, fold, is_yes_or_no
from balance.kit.tabletop.components import NumberPart
from balance.kit.values import as_number
from balance.rulebook import components, squares
from balance.rulebook.people import THAT, People, filled
from balance.rulebook.phrases import is_named_by_author, literal, phrase_of, words_of
from balance.yaml_games.outline import SQUARE, SQUARES


@dataclass(frozen=True)
class Context:
    """What the names in some steps or formulas stand for."""

    game: Game
    options: Options
    numbers: Mapping[str, float] = field(default_factory=dict)  # each is said as its value
    point: Point | None = None
    has_me: bool = True  # as at a moment of the table, no player may be concerned
    counters: Mapping[str, Counter] = field(default_factory=dict)  # that rules keep
    decks: Collection[str] = ()  # of events
    first: str = N_("the player")  # what the player concerned is called
    in_full: str = N_("the player whose turn it is")  # and again, after another has been spoken of

    @classmethod
    def of(cls, game: Game, rule: Rule, options: Options, point: Point | None = None) -> "Context":
        numbers = {name: options[f"{rule.name}.{name}"] for name in rule.numbers}
        point = point or rule.when or next(iter(rule.sets), None)
        names = N_("a player"), N_("the player who set off the rule")
        return cls(game, options, numbers, point, True, rule.all_counters, rule.all_decks, *names)


class Column(NamedTuple):
    title: str
    cells: dict[str, str]  # by the name of each thing

    @property
    def is_yes_or_no(self) -> bool:
        return bool(self.cells) and all(_is_yes_or_no(cell or "0") for cell in self.cells.values())

    @property
    def is_text(self) -> bool:
        return not self.is_yes_or_no and any(as_number(cell or "0") is None for cell in self.cells.values())


def _is_yes_or_no(cell: str) -> bool:
    try:
        return is_yes_or_no(cell)
    except InputError:
        return False


class Found(NamedTuple):
    """A name, taken apart."""

    whose: str = "me"
    name: str = ""  # as it was declared, if it was
    fact: Fact | None = None
    rest: tuple[str, ...] = ()  # such as a column
    arguments: Sequence[Node] = ()


def spelt_out(names: Names, name: str) -> str:
    spelt = name if language() == "en" else names.in_chinese(name)
    return spelt.replace("_", " ").title() if spelt.islower() else spelt


def said_of(subject: str, clause: str, test: Node, is_his: bool = False) -> str:
    """The rest of a simple clause that starts with this subject, or with what is his, and does not name it again."""
    his = _("{who}'s", who=subject)
    rest = clause.removeprefix(his if is_his else subject)
    is_simple = function_of(test) not in ("AND", "OR", "NOT", "IF", "CHOOSE") and clause.startswith(his) == is_his
    return rest.strip() if is_simple and rest != clause and subject not in rest else ""


def narrowed(those: str, one: str, clause: str, test: Node) -> str:
    """Those for which a test holds. Its clause calls each of them `one`."""
    if rest := said_of(one, clause, test, is_his=True):
        return _("{those} whose {rest}", those=those, rest=rest)
    return bracketed(those, _("one counts only if {test}", test=clause))


def in_quotes(name: str) -> str:
    return _("“{name}”", name=name.replace("_", " "))


class Nouns(ABC):
    """Ask in the order of the sentence: "a player" is "he" from then on."""

    def __init__(self, context: Context) -> None:
        self.context, self.game, self.options, self.point = context, context.game, context.options, context.point
        self.types = Types(context.numbers)
        has_me = context.has_me and not getattr(self.point, "of_table", False)
        self.people = People(_(context.first), _(context.in_full), has_me)
        if self.point and (rival := phrase_of(self.game, self.point).rival):
            self.people.called["rival"] = _(rival)
        self.columns: dict[str, Column] = {}  # of a map or the like, that it has spoken of
        self.is_pinned = False  # AND and OR are about the same one of several

    @abstractmethod
    def amount(self, node: Node, things: Things | None = None) -> str: ...

    @abstractmethod
    def test(self, node: Node, holds: bool = True) -> str: ...

    def is_usual(self, node: Node) -> bool:
        """Whether it is the value that is being set."""
        return isinstance(self.point, Value) and isinstance(node, Name) and bool(names_of([self.point]).get(str(node)))

    def find(self, node: Node) -> Found:
        name = node.name if isinstance(node, Call) else node
        if not isinstance(name, Name) or function_of(node) or self.is_usual(node):
            return Found()
        whose = WHOSE.get(name.parts[0]) if name.parts[1:] else None
        word, *rest = name.parts[bool(whose) :]
        found = Found(whose or "me", word, None, tuple(rest), node.arguments if isinstance(node, Call) else ())
        if own := Names(dict.fromkeys((*self.context.counters, *self.context.numbers), ())).get(word):
            return found._replace(name=own)
        facts = [fact for fact in facts_of(self.game) if not isinstance(fact, Detail)]
        facts += self.point.knows if self.point and not whose else ()
        if fact := fact_named(facts, names_of(facts).get(word) or "", bool(found.arguments)):
            return found._replace(name=fact.name, fact=fact)
        return found._replace(name=Names(dict.fromkeys(self.context.decks, ())).get(word) or word)

    def is_given(self, node: Node) -> bool:
        """A number, or what may be the name of a thing."""
        found = self.find(node)
        is_known = found.fact or found.name in (*self.context.counters, *self.context.decks) or self.is_usual(node)
        is_word = isinstance(node, Name) and not (is_known or node.parts[1:])
        return isinstance(node, str) or is_word or self.types.constant(node) is not None

    # Several

    def ranges(self, node: Node, through: Sequence[str] = ()) -> list[Range]:
        return list(dict.fromkeys(ranges_in(facts_of(self.game), node, through)))

    @contextmanager
    def going_through(self, ranges: Sequence[Range], how: int, pins: bool = False) -> Iterator[None]:
        outer = dict(self.people.reached), self.is_pinned
        self.people.reached |= dict.fromkeys(ranges, how)
        self.is_pinned = pins
        yield
        self.people.reached, self.is_pinned = outer

    def _part_of(self, several: Range) -> PartFact:
        return next(fact for fact in facts_of(self.game) if isinstance(fact, PartFact) and fact.name == several[1])

    def all_of(self, several: Range) -> str:
        if not several[1:]:
            return _("rivals") if several == ("rivals",) else _("players")
        if squares.is_about_squares(self.game, several[1]):
            return _("squares")
        return filled(self.people.about(components.all_in(self.game, self._part_of(several).part), several[0] or "me"))

    def that_of(self, several: Range) -> str:
        if not several[1:]:
            return _("that rival") if several == ("rivals",) else _("that player")
        if squares.is_about_squares(self.game, several[1]):
            return _(squares.ONE_OF_THEM[THAT])
        return components.one_in(self.game, self._part_of(several).part, THAT)

    # Facts

    def _card_column(self, found: Found) -> tuple[str, ...] | None:
        """What is asked about one card, if it is about one."""
        fact, rest = found.fact, found.rest
        if fact is None or fact.is_called or not (fact.name in ("card", "drawn") or isinstance(fact, PartFact)):
            return None
        if not isinstance(fact, PartFact) or (fact.name == "top" and fact.part.name != "top"):
            return rest
        return rest[PART_WORDS.get(rest[0]) == "top" :] if rest and fact.part.holds_cards else None

    def things_of(self, node: Node) -> Things | None:
        """What it is one of."""
        if self.is_usual(node):
            return getattr(self.point, "things", None)
        found = self.find(node)
        return found.fact.things if found.fact and not found.rest else None

    def column(self, node: Node) -> Column | None:
        found = self.find(node)
        if found.rest and squares.is_about_squares(self.game, found.name):
            title, own = squares.column_of_squares(self.game, self.options, found.rest[0])
            return Column(title, {str(at): cell for at, cell in enumerate(own)})
        of_a_card = self._card_column(found)
        things, rest = (cards_of(self.game), of_a_card) if of_a_card else (found.fact and found.fact.things, found.rest)
        if not (things and rest):
            return None
        columns, names = things.columns(self.options), things.names(self.options)
        titles = Names({title: things.titles.spellings.get(title, ()) for title in columns})
        title = titles.read(rest[0])
        cells = {spelt_out(names, name): cell for name, cell in zip(names.spellings, columns[title], strict=True)}
        column = Column(title.replace("_", " ") if language() == "en" else titles.in_chinese(title), cells)
        return column if of_a_card else self.columns.setdefault(title, column)

    def phrase(self, node: Node) -> Phrase:
        """Of a fact that is read as it is, with no column."""
        found = self.find(node)
        if not (fact := found.fact) or found.rest:
            return Phrase()
        phrase = phrase_of(self.game, fact)
        if phrase.words or not isinstance(fact, PartFact) or self._card_column(found) is not None:
            return phrase
        if isinstance(fact.part, NumberPart):
            return Phrase(components.number_in(self.game, fact.part, bool(found.arguments)))
        return components.size_of(self.game, fact.part)

    def thing(self, node: Node) -> str:
        """The fact itself, whatever column of it is read."""
        found = self.find(node)
        assert found.fact
        if found.rest and squares.is_about_squares(self.game, found.name):
            if found.name == SQUARES:
                return _(squares.ONE_OF_THEM[self.people.one_of("", SQUARES)])
            return self.square(found.arguments[0]) if found.arguments else self.said(node, _("his square"), "")
        if found.whose != "me" and is_named_by_author(found.fact):
            return self.said(node, _("his “{name}”", name=literal(found.name.replace("_", " "))), "")
        if isinstance(fact := found.fact, PartFact) and found.rest and fact.spans(found.rest):
            how = self.people.one_of(found.whose if found.whose != "me" else "", fact.name)
            words = components.one_in(self.game, fact.part, how)
            return words if how == THAT else self.said(node, words)
        if isinstance(fact, PartFact) and self._card_column(found) is not None:
            return self.said(node, _("the top card of {pile}", pile=components.called(self.game, fact.part)))
        return self.said(node, _(self.phrase(node).words) if self.phrase(node).words else words_of(self.game, fact), "")

    def noun(self, node: Node, things: Things | None) -> str:
        found = self.find(node)
        if found.fact:
            thing, column = self.thing(node), self.column(node)
            if not (column or (found.rest and self._card_column(found) is None)):
                return thing
            is_a_die = isinstance(found.fact, PartFact) and components.is_dice(found.fact.part)
            what = in_quotes(column.title) if column else _("face") if is_a_die else _("number")
            is_short = thing in (_("that card"), _("that die"), _("that one"), _("that square"))
            return _(N_("{thing}'s {what}") if is_short else N_("the {what} of {thing}"), what=what, thing=thing)
        if found.name in self.context.counters:
            return self.counter(found.name, found.whose)
        word = found.name or str(node)
        if word in self.context.decks:
            return _("the last “{name}” card turned up", name=word.replace("_", " "))
        if any(fold(word) in map(fold, each.things.at_random) for each in facts_of(self.game) if each.things):
            return _("one drawn by lot")
        if things and (name := (names := things.names(self.options)).get(word)):
            return spelt_out(names, name)
        return filled(self.people.about("{name}", found.whose), name=in_quotes(word))

    def counter(self, name: str, whose: str = "me") -> str:
        if self.context.counters[name].of_table:
            return _("the table's count of “{name}”", name=name.replace("_", " "))
        return filled(self.people.about(_("his count of “{name}”"), whose, True), name=name.replace("_", " "))

    def said(self, node: Node, words: str, count: str | None = None) -> str:
        """Words about a fact, with whose it is and what stands in its brackets. An empty `count` marks a noun."""
        found = self.find(node)
        words, given = self.people.about(words, found.whose, is_noun=count == ""), found.arguments
        if not given:
            return filled(words, count=count or "")
        if isinstance(found.fact, PartFact) and found.fact.part.holds_cards:
            return self.of_a_kind(given[0], lambda kind: filled(words, kind=kind, count=count or ""))
        if found.name in ("NEXT", "DISTANCE") and self.game.outline:
            is_next = found.name == "NEXT"
            values = {"a": in_quotes(str(given[-1])) if is_next else self.square(given[-1])}
            values |= {"b": _("counting from {square}", square=self.square(given[0]))} if given[1:] else {}
        elif found.fact and found.fact.argument:
            values = {"kind": self.game.hooks.phrases.kind(str(given[0]))}
        elif isinstance(found.fact, PartFact):
            values = {"a": self.which(given[0])}
        elif found.fact and found.fact.counts and self.is_given(given[0]):
            values = {"a": self._those_meant(found.fact, *map(str, given))}
        elif found.fact and found.fact.counts and (column := self.column(given[0])):
            values = {"a": _("the same “{column}” group as {thing}", column=column.title, thing=self.thing(given[0]))}
        else:
            kinds = found.fact.takes if found.fact else ()
            values = {name: self.amount(*each) for name, *each in zip("ab", given, kinds, strict=False)}  # type: ignore[arg-type]
        told = filled(words, count=count or "", **values)
        unsaid = [value for name, value in values.items() if value and f"{{{name}}}" not in words]
        return bracketed(told, listed(unsaid)) if unsaid else told

    def square(self, node: Node) -> str:
        """The one that a number, a name or a formula stands for."""
        found = self.find(node)
        if found.name == "NEXT" or (self.is_given(node) and self.types.constant(node) is None):
            return self.amount(node)
        if found.name == SQUARE and not found.rest:
            return self.said(node, _("his square"), "")
        return squares.numbered(self.which(node))

    def which(self, node: Node) -> str:
        """Of several numbers, dice or squares."""
        words = self.amount(node)
        return words if self.is_given(node) else _("({words})", words=words)

    def _those_meant(self, fact: Fact, word: str, column: str = "") -> str:
        (things,) = filter(None, fact.takes)
        names = things.names(self.options)
        meant = zip(names.spellings, things_meant(things, self.options, word, column), strict=True)
        those = listed(spelt_out(names, name) for name, is_meant in meant if is_meant)
        return those if names.get(word) and not column else bracketed(in_quotes(word), those)

    def of_a_kind(self, kind: Node, say: Callable[[str], str]) -> str:
        """Words about cards. Their kind is a name, which stands before "cards", or else a test of each."""
        if isinstance(kind, str | Name) and self.is_given(kind):
            return say(in_quotes(str(kind)))
        if isinstance(kind, Name) and (fact := self.find(kind).fact) and is_named_by_author(fact):
            return _("{cards} for which {test}", cards=say(""), test=self.test(kind))
        return narrowed(say(""), _("that card"), self.test(kind), kind)
