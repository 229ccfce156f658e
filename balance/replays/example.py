"""One act of a house rule in a real game, with what it changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from typing import Any, NamedTuple

from balance.house_rules.lexicon import points_of
from balance.house_rules.rule import Rule
from balance.house_rules.running.common import ROUND_END, ROUND_START, round_now
from balance.house_rules.running.watching import Note
from balance.i18n import Text, _, bracketed, in_either_language, joined, labelled, ngettext, written
from balance.kit.house import Fact, Things, Value
from balance.kit.options import Options
from balance.kit.scene import Panel
from balance.kit.state import NOBODY, PLAYING
from balance.kit.tabletop.components import Tabletop
from balance.kit.tabletop.telling import panels_of
from balance.replays.status import readings, yes_or_no
from balance.replays.story import Replay

MOST_CHANGES, MOST_CARDS = 6, 3
MOST_ACTS = 20  # that are looked through for one that changes something


class Shown(NamedTuple):
    """Something on the table that a rule may change."""

    label: str
    seat: int | None
    look: str


Table = dict[Shown, list[object]]


class Act(NamedTuple):
    when: Text
    seat: int
    changes: list[Text]
    event: str = ""  # the card that was turned up


class Example(NamedTuple):
    words: Text
    changes_something: bool


def example(replay: Replay, rule: Rule, at: int, options: Options) -> Example | None:
    """The first act that changes something. `at` is the rule's place among those that are on."""
    watcher, is_own_move = _Watcher(replay, rule, at, options), not (rule.sets or rule.when)  # it has no instructions
    before = Table()
    for turn in replay.turns(pictured=is_own_move, draw=lambda: [watcher.table()], on_rule=watcher.see):
        if is_own_move:
            for each in turn.happenings:
                if each.event.name == "house_rule" and each.names["rule"].code == rule.name:
                    changes = _changes(before, turn.picture[0], each.seat - 1)
                    watcher.acts.append(Act(_("turn {turn}", turn=turn.number), each.seat - 1, changes))
            before = turn.picture[0]
        if len(watcher.acts) >= MOST_ACTS or any(act.changes for act in watcher.acts):
            break
    act = max(watcher.acts, key=lambda act: bool(act.changes), default=None)
    return act and Example(_told(replay, act), bool(act.changes))


def _told(replay: Replay, act: Act) -> Text:
    seats = replay.scenario.seats
    policy = "+".join(map(str, seats if len(set(seats)) > 1 else seats[:1]))
    table = ngettext(
        "{players} player, {policy}", "{players} players, {policy}", len(seats), players=len(seats), policy=policy
    )
    game = _("game {game} of “{variant}” ({table})", game=replay.number, variant=replay.variant, table=table)
    told = [*act.changes[:MOST_CHANGES], *([in_either_language("…", "…")] if act.changes[MOST_CHANGES:] else [])]
    told[:0] = [_("the card is “{name}”", name=act.event.replace("_", " "))] if act.event else []
    changes = reduce(_then, told) if told else _("nothing that a replay shows is changed")
    if act.seat == NOBODY:
        return _("In {game}, {when}: {changes}.", game=game, when=act.when, changes=changes)
    return _(
        "In {game}, {when}, for player {seat}: {changes}.", game=game, when=act.when, seat=act.seat + 1, changes=changes
    )


def _then(first: Text, second: Text) -> Text:
    return _("{first}; {second}", first=first, second=second)


def _changed(label: object, before: object, after: object) -> Text:
    return _("{what} {before} → {after}", what=label, before=before, after=after)


def label_of(named: Fact | Value) -> Text:
    english = named.name.replace("_", " ")
    return in_either_language(english, next(iter(named.chinese.split()), english))


def _ending(rules: Any) -> Text:
    return _("now") if rules.has_ended else _("after this round") if rules.is_last_round else _("as usual")


def _few(items: Sequence[object], most: int) -> str:
    return joined([*items[:most], *(["…"] if items[most:] else [])]) or "—"


def _changes(before: Table, after: Table, concerned: int) -> list[Text]:
    """Those of the player concerned come first. What only says the same again is left out."""
    found: dict[Shown, Text] = {}
    said: list[object] = []
    for shown in {**before, **after}:
        old, new = before.get(shown, [0]), after.get(shown, [0])  # a picture may leave out a count of 0
        if old == new or (shown.look == "fact" and (shown.seat, old, new) in said):
            continue
        said.append((shown.seat, old, new))
        label = shown.label or _("Hand")
        if shown.seat not in (None, concerned):
            label = _("player {seat}'s {part}", part=label, seat=(shown.seat or 0) + 1)
        if shown.look != "cards":
            found[shown] = _changed(label, _few(old, MOST_CHANGES * 2), _few(new, MOST_CHANGES * 2))
            continue
        was, now = Counter(before.get(shown, ())), Counter(after.get(shown, ()))
        gone, come = ([*cards.elements()] for cards in (was - now, now - was))
        moved = [
            *([_("loses {cards}", cards=_few(gone, MOST_CARDS))] if gone else []),
            *([_("gains {cards}", cards=_few(come, MOST_CARDS))] if come else []),
        ]
        if moved:
            found[shown] = bracketed(label, reduce(_then, moved))
    main = [shown for shown in found if shown.look not in ("stack", "standing")] or [*found]
    return [found[shown] for shown in sorted(main, key=lambda shown: (shown.seat != concerned, shown.seat or 0))]


class _Watcher:
    def __init__(self, replay: Replay, rule: Rule, at: int, options: Options) -> None:
        self.replay, self.rule, self.at, self.options = replay, rule, at, options
        self.game, self.state = replay.scenario.game, replay.state
        self.acts: list[Act] = []
        self._begun: tuple[Table, int, int] | None = (
            None  # the table, the clock and the seat, as the act under way began
        )
        self._event = ""
        self._is_looking = False  # a picture may read a value, and so set off a rule

    def see(self, note: int, numbers: Sequence[float]) -> None:
        if self._is_looking or len(self.acts) >= MOST_ACTS or numbers[0] != self.at:
            return
        if note == Note.VALUE_SET:
            self._add(int(numbers[1]), [self._value_set(*numbers[2:])], self.state.ending != PLAYING)
        elif note == Note.RULE_BEGINS:
            self._begun = self.table(), self.state.clock, int(numbers[1])
        elif note == Note.EVENT_TURNED:
            self._event = self.rule.events[int(numbers[1])].name
        elif self._begun:
            (before, clock, seat), self._begun = self._begun, None
            changes = _changes(before, self.table(), seat)
            if self.state.clock != clock:
                scale = self.replay.scenario.pace_scale / 1000
                times = (written(round(each * scale, 1)) for each in (clock, self.state.clock))
                changes.append(_changed(_("Seconds on the clock"), *times))
            self._add(seat, changes)

    def _add(self, seat: int, changes: list[Text], is_over: bool = False) -> None:
        turn = self.replay.turn_under_way
        when = _("at the end") if is_over else _("turn {turn}", turn=turn) if turn else _("at the set-up")
        if self.rule.when in (ROUND_START, ROUND_END):
            when = _("round {round}", round=round_now(self.state))
        self.acts.append(Act(when, seat, changes, self._event))

    def _value_set(self, point: float, rival: float, detail: float, *numbers: float) -> Text:
        value = points_of(self.game)[int(point)]
        assert isinstance(value, Value)
        old, new = (yes_or_no(each) if value.yes_or_no else self._words(each, value.things) for each in numbers)
        knows = [
            labelled(label_of(each), self._words(each.read(self.state, int(detail)), each.things))
            for each in value.knows
            if each.is_called and not each.argument
        ]
        if value.rival and rival != NOBODY:
            knows.append(_("the rival is player {seat}", seat=int(rival) + 1))
        change = _changed(label_of(value), old, new)
        return bracketed(change, joined(knows)) if knows else change

    def _words(self, number: float, things: Things | None) -> str:
        if not things:
            return yes_or_no(number) if isinstance(number, bool) else written(round(number, 2))
        for fact in self.game.hooks.facts:
            if fact.things is things and not (words := self.replay.name(fact.name, int(number)).words).isdigit():
                return words
        names = things.names(self.options)
        name = list(names.spellings)[int(number)]
        return in_either_language(name.replace("_", " "), names.in_chinese(name))

    def table(self) -> Table:
        self._is_looking = True
        try:
            return dict(self._table())
        finally:
            self._is_looking = False

    def _table(self) -> Iterator[tuple[Shown, list[Any]]]:
        game, state, seats = self.game, self.state, range(self.state.players)
        shapes = [
            *(game.scene(state) if game.scene else ()),
            *(panels_of(state) if isinstance(state, Tabletop) else ()),
            *(panel for reading in readings(self.replay.scenario, state) for panel in reading.panels()),
            Panel(_("The game ends"), [_ending(state.house_rules)]),
            Panel(_("Cancelled"), [yes_or_no(state.house_rules.is_cancelled)]),
            *(Panel(_("Has won"), [yes_or_no(state.house_rules.winners >> seat & 1)], seat) for seat in seats),
        ]
        seen = set[Shown]()
        for panel in (shape for shape in shapes if isinstance(shape, Panel)):
            items = [self.replay.name(panel.named, int(str(it))).words if panel.named else it for it in panel.items]
            if (shown := Shown(panel.title, panel.seat, panel.look)) not in seen:  # the game's own comes first
                yield shown, [item if isinstance(item, str) else written(item) for item in items]
            seen.add(shown)
        for fact, seat in product(game.hooks.facts_to_show, seats):
            yield Shown(label_of(fact), seat, "fact"), [self._words(fact.read(state, seat), fact.things)]
        for seat in seats:
            yield Shown(_("Standing"), seat, "standing"), [written(game.standing(state, seat))]
