"""One rule set at one table: its whole rules, and its changes from the box."""

import ast
from collections.abc import Iterator, Sequence
from string import Formatter
from typing import Any, NamedTuple, get_args

from balance.house_rules.book import RuleBook
from balance.house_rules.rule import Rule
from balance.i18n import Text, _, in_either_language, joined, labelled, stored, written
from balance.kit.game import Game, Settings
from balance.kit.options import ASSUMED, Options, unspoken
from balance.kit.rulebook import RULED, Face, Line, Lines, Part, Rulebook
from balance.kit.sheets import Sheet
from balance.kit.soundness import check_placeholders
from balance.kit.tabletop.equipment import equipment
from balance.kit.teams import TEAM_SEATS, TEAMS
from balance.loading.registry import source_of
from balance.play.scenario import Scenario
from balance.results.info import OF_THE_CARDS, CardFace
from balance.rulebook.cards import CardChange, card_changes, in_full, in_short
from balance.rulebook.fine_print import fine_print
from balance.rulebook.house_rules import as_played, event_as_played, on_the_sheet, what_it_does
from balance.rulebook.options import changed, house_rule_switched, plainly, teams
from balance.rulebook.whole_game.sheet import card_uses, changed_options, no_longer, whole_sheet
from balance.rulebook.whole_game.telling import Played
from balance.yaml_games.reading import GameBook


class Entry(NamedTuple):
    part: str
    line: Line
    is_house_rule: bool = False
    change: CardChange | None = None


class _Noting(dict[str, Any]):
    """Settings that note which of them are read: an option that the words never read gets a line of its own."""

    def __init__(self, values: Options) -> None:
        super().__init__(values)
        self.read: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        self.read.add(name)
        return super().__getitem__(name)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def told(self, text: str) -> Text:
        if isinstance(text, Text):
            return text
        names = [name for _text, name, *_format in Formatter().parse(text) if name is not None]
        if not all(name in self for name in names):
            check_placeholders("the rulebook", text, tuple(self))
        return _(text, **{name: _spoken(self[name]) for name in names}) if names else _(text.format())


def _spoken(value: object) -> object:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return value if isinstance(value, Text) else written(value).strip("[]")


def with_rules(scenario: Scenario, rules: Sequence[Rule]) -> Settings:
    """Its settings, for words that must not promise what a house rule changes."""
    return {**scenario.settings, RULED: [value.name for rule in rules for value in rule.sets]}


class Worded:
    """What a game says of itself at one table, in its own words or else by what it declares."""

    def __init__(self, game: Game, options: Options, scenario: Scenario, book: RuleBook) -> None:
        self.game, self.options, self.scenario, self.rules = game, options, scenario, book.on(options)
        self.settings = with_rules(scenario, self.rules)
        self.played = Played(game, book, options, scenario.settings) if isinstance(book, GameBook) else None
        self.missing: list[str] = []
        self.faces: list[Face] = []
        if self.played:
            self.parts, self.read = whole_sheet(self.played), {*options} - {TEAMS.name}
        else:
            self._by_its_author()

    def _by_its_author(self) -> None:
        game, options, scenario = self.game, self.options, self.scenario
        seats = {TEAM_SEATS: scenario.teams} if scenario.teams else {}
        settings = _Noting({**options, **self.settings, **seats, "players": len(scenario.seats)})
        book = game.rulebook(settings) if callable(game.rulebook) else game.rulebook
        if not isinstance(book, Rulebook):
            raise TypeError("rulebook needs a Rulebook(...), or a function of the settings that gives one")
        self.parts = {
            part: [
                line._replace(text=settings.told(line.text), label=settings.told(line.label))
                for line in _lines(getattr(book, part))
            ]
            for part in get_args(Part)
        }
        self.missing = [part for part in ("set_up", "turn", "end") if not self.parts[part]]
        self.parts["equipment"] = self.parts["equipment"] or [*equipment(game.state)]
        self.missing += [] if self.parts["equipment"] else ["equipment"]
        if game.declared or not self.parts["cards"]:
            cards = (card for card in game.about.components(scenario.settings) if card.copies)
            self.parts["cards"] += [Line(card.detail, card.name, card.copies) for card in cards]
        if "turn" in self.missing and game.move_kinds:
            moves = (_(kind.words, **dict.fromkeys(kind.fields, "…")) for kind in game.move_kinds)
            self.parts["turn"] = [Line(joined(moves), _("What a player may do"))]
        if "end" in self.missing:
            self.parts["end"] = [Line(_(ending.words)) for ending in game.endings]
        self.faces = [face._replace(text=settings.told(face.text)) for face in book.each_player_makes]
        self.read = settings.read


def _lines(given: Lines) -> list[Line]:
    lines = [given] if isinstance(given, str | Line) else given
    return [line if isinstance(line, Line) else Line(line) for line in lines if line]


def introduction(game: Game) -> str:
    """The docstring of a user's game."""
    file = source_of(game)
    return " ".join((ast.get_docstring(ast.parse(file.source)) or "").split()) if file else ""


def changes(ours: Worded, box: Worded) -> dict[str, Text]:
    """A sentence for each house rule, then for each option, by name; and one for the cards."""
    own = {rule.name: what_it_does(box.game, rule, box.options) for rule in _in_the_box(box)}
    alike = (
        {rule.name for rule in ours.rules if own.get(rule.name) == what_it_does(ours.game, rule, ours.options)}
        if own
        else ()
    )
    told = {name: labelled(name, words) for name, words in ours.scenario.house_rules if name not in alike}
    told |= {name: house_rule_switched(name, False, True) for name in own if not ours.options[name]}
    for name, option in ours.game.all_options.items():
        if text := changed(ours.game, option, ours.options, ours.settings, box.options):
            told[name] = text
    if ours.played and box.played:
        told |= changed_options(ours.played, box.played)
    if cards := card_changes(ours.game, ours.scenario.settings, box.scenario.settings):
        told[OF_THE_CARDS] = in_short(cards)
    return told


def _in_the_box(box: Worded) -> list[Rule]:
    """Those of the game's own rules that are on."""
    return [rule for rule in box.rules if rule.is_the_games_own]


def _rules(ours: Worded, box: Worded) -> Iterator[Entry]:
    """One of the game's own is marked only where it differs from the box."""
    usual = {rule: [*on_the_sheet(box.game, rule, box.options)] for rule in _in_the_box(box)}
    for rule in ours.rules:
        lines = on_the_sheet(ours.game, rule, ours.options)
        yield from (Entry(*each, each not in usual.get(rule, ())) for each in lines)
    for rule in (rule for rule in usual if rule not in ours.rules):
        yield Entry(usual[rule][0][0], Line(house_rule_switched(rule.name, False, True)), True)


def entries(ours: Worded, box: Worded) -> list[Entry]:
    game = ours.game
    found = [
        Entry(part, line, part != "notes" and line not in box.parts.get(part, ()))
        for part, lines in ours.parts.items()
        for line in lines
    ]
    if not ours.faces:
        at = len(ours.parts.get("equipment", ()))  # the deck is made up before it is shuffled
        found[at:at] = [
            Entry("set_up", Line(in_full(card, has_own_cards(game)), card.name), True, card)
            for card in card_changes(game, ours.scenario.settings, box.scenario.settings)
        ]
    found += _unread_options(ours, box)
    if ours.played and box.played:
        found += [Entry(*each, True) for each in no_longer(ours.played, box.played)]
    found += _rules(ours, box)
    fine = (each for each in fine_print(game, ours.rules, ours.options) if not _is_said(ours, *each))
    return [*found, *(Entry(*each) for each in fine)]


def _is_said(ours: Worded, part: str, line: Line) -> bool:
    return any(line.text == each.text for each in ours.parts.get(part, ()))


def has_own_cards(game: Game) -> bool:
    """Whether they come from the user's table."""
    return bool(game.declared and game.cards)


def _unread_options(ours: Worded, box: Worded) -> Iterator[Entry]:
    """A line for each that the game's own words leave out."""
    for name, option in ours.game.all_options.items():
        if name in ours.read or not option.matters(ours.options):
            continue
        value = ours.options[name]
        if text := changed(ours.game, option, ours.options, ours.settings, box.options):
            yield Entry("set_up" if option is TEAMS or isinstance(value, Sheet) else "options", Line(text), True)
        elif option is TEAMS:
            yield from [Entry("set_up", Line(teams(value)))] if value else ()
        elif option.status != ASSUMED and option.instruction is not unspoken:
            text = plainly(name, option.label, option.meaning, value)
            yield Entry("options", Line(text), value != box.options[name])


def faces(ours: Worded, found: list[Entry]) -> Iterator[CardFace]:
    """To cut out: each player's own set, or else the cards that the box lacks, each with what it does."""
    for face in ours.faces:
        yield CardFace(name=stored(face.name), copies=face.copies, text=stored(face.text))
    uses = {entry.line.label.partition(" (")[0]: entry.line.text for entry in found if entry.part == "cards"}
    uses |= {entry.line.label: entry.line.text for entry in found if entry.part == "cards"}
    uses |= card_uses(ours.played) if ours.played else {}
    uses |= {rule.name: as_played(ours.game, rule, ours.options) for rule in ours.rules if rule.cards is not None}
    for card in (entry.change for entry in found if entry.change):
        for detail, more in card.changes:
            if more > 0:
                use = uses.get(card.name, "")
                text = "" if use == detail else stored(use)
                yield CardFace(name=stored(card.name), detail=stored(detail), copies=more, text=text)
    for rule, event in [(each, event) for each in ours.rules for event in each.events]:
        if copies := ours.options[f"{rule.name}.{event.name}"]:
            name, deck = (stored(in_either_language(*[each.replace("_", " ")] * 2)) for each in (event.name, rule.name))
            text = stored(event_as_played(ours.game, rule, event, ours.options))
            yield CardFace(name=name, detail=deck, copies=copies, text=text, is_an_event=True)
