"""The whole rules of one rule set at one table, as lines that can be stored."""

import ast
from collections.abc import Iterator
from string import Formatter
from typing import Any, NamedTuple, get_args

from balance.config.experiment import Experiment
from balance.config.seats import is_about_seats
from balance.house_rules.rule import Rule
from balance.i18n import Text, _, joined, retold, stored, written
from balance.kit.game import Game
from balance.kit.options import ASSUMED, Options, unspoken
from balance.kit.rulebook import Face, Line, Lines, Part, Rulebook
from balance.kit.sheets import Sheet
from balance.kit.soundness import check_placeholders
from balance.kit.tabletop.equipment import equipment
from balance.kit.teams import TEAMS
from balance.loading.registry import source_of
from balance.play.scenario import Scenario
from balance.results.info import CardChange
from balance.rulebook.fine_print import fine_print
from balance.rulebook.from_the_box import card_changes, instructions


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


class Worded:
    """What a game says of itself at one table, in its own words or else by what it declares."""

    def __init__(self, game: Game, options: Options, scenario: Scenario) -> None:
        self.options, self.scenario = options, scenario
        settings = _Noting({**options, **scenario.settings, "players": len(scenario.seats)})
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


def introduction(experiment: Experiment) -> str:
    """The docstring of a user's game."""
    file = source_of(experiment.plain_game)
    return " ".join((ast.get_docstring(ast.parse(file.source)) or "").split()) if file else ""


def entries(experiment: Experiment, ours: Worded, box: Worded) -> list[Entry]:
    game, settings = experiment.game, ours.scenario.settings
    found = [
        Entry(part, line, part != "notes" and line not in box.parts[part])
        for part, lines in ours.parts.items()
        for line in lines
    ]
    if not ours.faces:
        changes = card_changes(game, settings, box.scenario.settings)
        at = len(ours.parts["equipment"])  # the deck is made up before it is shuffled
        found[at:at] = [Entry("set_up", Line("", repr(change)), True, change) for change in changes]
    found += _unspoken_options(game, ours, box)
    words = dict(ours.scenario.house_rules)
    for rule in experiment.book.on(ours.options):
        copies = None if rule.cards is None else ours.options[f"{rule.name}.count"]
        found += [Entry(part, Line(words[rule.name], rule.name, copies), True) for part in _parts_of(rule)]
    return [*found, *(Entry(*each) for each in fine_print(list(experiment.book.on(ours.options)), ours.options))]


def _parts_of(rule: Rule) -> list[str]:
    """Where it acts."""
    if rule.cards is not None:
        return ["cards"]
    parts = [value.part for value in rule.sets]
    return list(dict.fromkeys([*parts, "turn"] if rule.when or not parts else parts))


def _unspoken_options(game: Game, ours: Worded, box: Worded) -> Iterator[Entry]:
    options = ours.options
    unread = [name for name in game.all_options if name not in ours.read]
    changed = instructions(game, options, ours.scenario.settings, box.options, unread)
    for name in unread:
        option, value = game.all_options[name], options[name]
        if name in changed:
            yield Entry(
                "set_up" if option is TEAMS or isinstance(value, Sheet) else "options", Line(changed[name]), True
            )
        elif option is TEAMS:
            yield from (
                Entry("set_up", Line(text))
                for text in instructions(
                    game, options, ours.scenario.settings, {**options, name: None}, [name]
                ).values()
            )
        elif not (
            option.status == ASSUMED or option.instruction is unspoken or is_about_seats(option)
        ) and option.matters(options):
            text = _("{meaning} Here it is {value}.", meaning=_(option.meaning), value=_spoken(value))
            yield Entry("options", Line(text), value != box.options[name])


def faces_to_add(found: list[Entry]) -> Iterator[dict[str, object]]:
    """The cards that the box lacks, each with what it does."""
    uses = {entry.line.label.partition(" (")[0]: entry.line.text for entry in found if entry.part == "cards"}
    uses |= {entry.line.label: entry.line.text for entry in found if entry.part == "cards"}
    for change in (entry.change for entry in found if entry.change):
        for detail, more in change.changes:
            if more > 0:
                use = uses.get(retold(change.name), "")
                yield {
                    "name": change.name,
                    "detail": detail,
                    "copies": more,
                    "text": "" if use == retold(detail) else stored(use),
                }


def stored_face(face: Face) -> dict[str, object]:
    return {"name": stored(face.name), "copies": face.copies, "text": stored(face.text)}
