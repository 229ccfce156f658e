"""Has each rule set put into words. Its one rulebook covers every number of players."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy

from balance.config.experiment import MAX_SCENARIOS, Experiment, Seating
from balance.errors import GameError, InputError
from balance.i18n import Text, stored
from balance.kit.options import Options, options_at
from balance.kit.rulebook import OWN_BOX
from balance.kit.sheets import Sheet
from balance.loading.blame import blaming
from balance.loading.registry import source_of
from balance.play.scenario import Scenario
from balance.results.info import CardFace, RulebookInfo, Rulebooks, RuleLine
from balance.rulebook.lines import Entry, Worded, changes, entries, faces, introduction, with_rules
from balance.rulebook.whole_game.sheet import assumed


def rulebooks(experiment: Experiment, rule_sets: Mapping[str, Options], tables: Sequence[Seating]) -> Rulebooks:
    """`tables` are those at which they were played."""
    writer = _Writer(experiment, len(rule_sets), tables)
    books = {name: writer.book(options) for name, options in rule_sets.items()}
    return Rulebooks(lines=writer.lines, books=books, introduction=introduction(experiment.plain_game))


def assumed_by_default(experiment: Experiment) -> list[str]:
    """What the file of a game with no Python leaves unsaid."""
    table = experiment.usual_table(experiment.tables)
    played = _Writer(experiment, 1, [table]).worded(experiment.box, table.players, None).played
    return [*assumed(played)] if played else []


def from_the_box(experiment: Experiment, options: Options) -> dict[str, Text]:
    """At the usual table."""
    table = experiment.usual_table(experiment.tables)
    writer = _Writer(experiment, 1, [table])
    ours = writer.worded({**options, **unedited_copies(experiment, options)}, table.players, None)
    return changes(ours, writer.box_beside(ours, table.players))


def beyond_box(experiment: Experiment, scenario: Scenario, table: Seating) -> list[Text]:
    """What a rule set needs that the user's own box lacks. What `every_variant` alone brings, she has."""
    game = experiment.game

    def notes(of: Scenario, **more: object) -> list[Text]:
        rules = [rule for rule in experiment.book.rules if rule.name in dict(of.house_rules)]
        return game.about.beyond_box({**with_rules(of, rules), **more}, table.players)

    with suppress(InputError, GameError):  # her box may not fit this table
        if experiment.every_variant.given:
            own, sold = (experiment.scenario(each, table) for each in (experiment.box, game.preset(game.box_preset)))
            box = {OWN_BOX: own.settings}
            hers = {*notes(own, **box)} - {*notes(sold)}
            return [note for note in notes(scenario, **box) if note not in hers]
    return notes(scenario)


def unedited_copies(experiment: Experiment, options: Options) -> dict[str, Sheet]:
    """The built-in table for each file that changes nothing from it, as those of `balance init` do at first."""
    copies = {}
    for name, option in experiment.game.all_options.items():
        if isinstance(built_in := option.default, Sheet) and options[name] is not built_in:
            with suppress(InputError):
                if all(
                    experiment.scenario({**options, name: built_in}, table).key
                    == experiment.scenario(options, table).key
                    for table in experiment.tables
                ):
                    copies[name] = built_in
    return copies


class _Writer:
    def __init__(self, experiment: Experiment, rule_sets: int, tables: Sequence[Seating]) -> None:
        self.experiment, self.game = experiment, experiment.game
        self.played = {table.players: table for table in tables}
        seat = experiment.usual_table(experiment.tables).seats[0]
        others = self.game.players if rule_sets * len(self.game.players) <= MAX_SCENARIOS else ()
        self.tables = {size: Seating((seat,) * size) for size in others} | self.played
        self.lines: list[RuleLine] = []
        self._places: dict[object, int] = {}
        self._boxes: dict[int, Worded | None] = {}

    def worded(self, options: Options, size: int, last: Worded | None) -> Worded:
        """The last table's words serve again, if nothing that they rest on has changed."""
        scenario, options = self.experiment.scenario(options, self.tables[size]), options_at(options, size)
        if (
            last
            and "players" not in last.read
            and (last.options, last.scenario.settings) == (options, scenario.settings)
        ):
            return last
        with blaming(source_of(self.experiment.plain_game)):
            return Worded(self.game, options, scenario, self.experiment.book)

    def box_beside(self, ours: Worded, size: int) -> Worded:
        """Where the box's own rules do not fit the table: its options, with our cards."""
        if size not in self._boxes:
            self._boxes[size] = None
            with suppress(InputError, GameError):
                options = {**self.experiment.box, **unedited_copies(self.experiment, self.experiment.box)}
                self._boxes[size] = self.worded(options, size, self._boxes.get(size - 1))
        if not (box := self._boxes[size]):
            box = copy(ours)
            box.options = self.game.preset(self.game.box_preset)
        return box

    def book(self, options: Options) -> RulebookInfo:
        options = {**options, **unedited_copies(self.experiment, options)}
        worded: dict[int, Worded] = {}
        for size in sorted(self.tables):
            with suppress(*(() if size in self.played else (InputError, GameError))):
                worded[size] = self.worded(options, size, worded.get(size - 1))
        pairs = {size: (ours, self.box_beside(ours, size)) for size, ours in worded.items()}
        found = {pair: entries(*pair) for pair in dict.fromkeys(pairs.values())}
        notes = (
            note
            for size in sorted(self.played)
            for note in (
                *beyond_box(self.experiment, worded[size].scenario, self.tables[size]),
                self.game.about.caveat(worded[size].scenario.settings),
            )
        )
        merged = _merged({size: found[pair] for size, pair in pairs.items()})
        return RulebookInfo(
            players=list(worded),
            played=sorted(self.played),
            lines=[self._place(entry, sizes if len(sizes) < len(worded) else []) for entry, sizes in merged],
            missing=worded[min(self.played)].missing,
            notes=[stored(note) for note in dict.fromkeys(notes) if note],
            faces=_most_of_each(face for (ours, _box), each in found.items() for face in faces(ours, each)),
            faces_for_each=any(ours.faces for ours in worded.values()),
        )

    def _place(self, entry: Entry, sizes: list[int]) -> int:
        """Rule sets share most of their lines, so each is stored once."""
        if (key := (entry[:3], *sizes)) not in self._places:
            self._places[key], line = len(self.lines), entry.line
            self.lines.append(
                RuleLine(
                    part=entry.part,
                    text=stored(line.text),
                    label=line.label and stored(line.label),
                    copies=line.copies,
                    assumed=line.assumed,
                    is_house_rule=entry.is_house_rule,
                    players=sizes,
                    outline=[(depth, stored(text)) for depth, text in line.outline],
                )
            )
        return self._places[key]


def _most_of_each(cards: Iterable[CardFace]) -> list[CardFace]:
    """Enough for any of the tables."""
    most: dict[str, CardFace] = {}
    for card in cards:
        key = card.model_dump_json(exclude={"copies"})
        most[key] = max(most.get(key, card), card, key=lambda each: each.copies)
    return list(most.values())


def _merged(by_size: Mapping[int, list[Entry]]) -> list[tuple[Entry, list[int]]]:
    """Each line with the sizes that have it. Those that stand for one another come together."""
    order: list[object] = []
    merged: dict[object, tuple[Entry, list[int]]] = {}
    for size, found in by_size.items():
        own, at = {entry[:3]: entry for entry in found}, 0
        for key, entry in own.items():
            if key not in merged:
                while at < len(order) and order[at] not in own:
                    at += 1
                order.insert(at, key)
            merged.setdefault(key, (entry, []))[1].append(size)
            at = order.index(key) + 1
    return [merged[key] for key in order]
