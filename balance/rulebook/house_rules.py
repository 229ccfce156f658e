"""A house rule in words, made from what it does."""

from collections.abc import Iterator, Sequence
from functools import partial

from balance.house_rules.expressions import has_luck
from balance.house_rules.formula import Node, reads_each
from balance.house_rules.rule import PER_GAME, PER_ROUND, PER_TURN, TABLE, EventCard, Rule, players_in
from balance.house_rules.running.common import END_GAME, INSTEAD_OF_TURN, WIN
from balance.house_rules.vocabulary import CARD_KEYS, PLACEHOLDER, SEVERAL
from balance.i18n import N_, Text, _, in_either_language, labelled, ngettext, sentences, written
from balance.kit.game import Game
from balance.kit.house import Offer, Point
from balance.kit.options import Options
from balance.kit.rulebook import Line
from balance.kit.sheets import fold
from balance.rulebook.changes import on_condition
from balance.rulebook.names import Column, Context
from balance.rulebook.people import filled
from balance.rulebook.phrases import words_of
from balance.rulebook.steps import (
    Teller,
    Told,
    as_clause,
    in_a_row,
    in_both,
    in_lines,
    in_sentences,
    is_plain,
    outline_in_both,
)

DURING_PLAY = "during_play"  # the part of a sheet for rules that nobody chooses as his turn
ABOUT, BOARD, TERMS = "about", "board", "terms"  # more parts, of a game with no Python
CARDS_OF = "cards of "  # and before the name of one of its decks

BY_LOT = N_("A tie for leader or for last is settled by lot.")
_SPANS = {PER_GAME: N_("a game"), TABLE: N_("a game"), PER_ROUND: N_("a round"), PER_TURN: N_("a turn")}


def in_words(game: Game, rule: Rule, options: Options) -> Text:
    """The user's own text, or else what it does."""
    numbers = {fold(name): written(options[f"{rule.name}.{name}"]) for name in rule.numbers}
    if rule.cards is not None:
        numbers |= dict.fromkeys(CARD_KEYS.folded, written(options[f"{rule.name}.count"]))
    text = PLACEHOLDER.sub(lambda found: numbers[fold(found[1])], rule.text)
    return in_either_language(text, text) if text else as_played(game, rule, options)


def what_it_does(game: Game, rule: Rule, options: Options) -> Text:
    """Never from its text. `options` are those of one table."""
    words = as_played(game, rule, options)
    if rule.cards is None:
        return words
    count = options[f"{rule.name}.count"]
    added = ngettext("The deck gets {count} new card.", "The deck gets {count} of this new card.", count, count=count)
    return _("{first} {second}", first=added, second=words)


def as_played(game: Game, rule: Rule, options: Options) -> Text:
    """The same without the number of a new card, to stand on the card itself."""
    return in_both(lambda: in_sentences(_Parts(game, rule, options).told()))


def event_as_played(game: Game, rule: Rule, event: EventCard, options: Options) -> Text:
    """To stand on the card itself."""

    def say() -> str:
        words = in_sentences(_Parts(game, rule, options).event_steps(event))
        return sentences([_("“{name}”", name=event.text), words]) if event.text else words

    return in_both(say)


def condition_in_words(game: Game, rule: Rule, condition: Node, options: Options) -> Text:
    """A rule's `if`, or a part of it."""
    return as_clause(Context.of(game, rule, options), condition)


def is_in_python(rule: Rule) -> bool:
    return rule.keys == ("rules_file",)


def columns_read(game: Game, rules: Sequence[Rule], options: Options) -> dict[str, Column]:
    found: dict[str, Column] = {}
    for rule in rules:
        list((parts := _Parts(game, rule, options)).told())
        found |= parts.columns
    return found


def _is_a_turn(rule: Rule) -> bool:
    return isinstance(rule.when, Offer) or rule.when is INSTEAD_OF_TURN


class _Parts:
    """Each is a sentence, but for its capital and its full stop, with any steps that stand under it."""

    def __init__(self, game: Game, rule: Rule, options: Options) -> None:
        self.game, self.rule, self.options = game, rule, options
        self.columns: dict[str, Column] = {}

    def _teller(self, point: Point | None = None) -> Teller:
        teller = Teller(Context.of(self.game, self.rule, self.options, point))
        teller.columns = self.columns
        return teller

    def told(self) -> Iterator[Told]:
        rule = self.rule
        if is_in_python(rule):
            yield Told(_("This rule is written in Python, so only its author can say what it does."))
            return
        for name, (first, of_table) in rule.counters.items():
            words = (
                N_("The table keeps one count of “{name}”, from {first}.")
                if of_table
                else N_("Each player keeps a count of “{name}”, from {first}.")
            )
            yield Told(_(words, name=name.replace("_", " "), first=first))
        for value, placed in rule.sets.items():
            teller = self._teller(value)
            yield Told(on_condition(self._condition(teller), teller.new_value(value, placed.formula.tree)))
        if rule.when:
            yield from self._at_its_moment(rule.when)
        yield from map(Told, self._terms())
        if cards := [self._event(event) for event in rule.events if self._copies(event)]:
            yield Told(_("the event cards are these"), cards, is_a_list=True)
        elif rule.events:
            yield Told(_("That deck has no cards, so nothing is turned up."))

    def _condition(self, teller: Teller) -> str:
        condition = self.rule.condition
        return teller.test(condition.formula.tree) if condition and not teller.settled(condition.formula.tree) else ""

    def _at_its_moment(self, point: Point) -> Iterator[Told]:
        rule, teller = self.rule, self._teller()
        is_held = rule.cards is not None and not isinstance(point, Offer)
        words = (
            _("when he plays this card as his whole turn")
            if is_held and _is_a_turn(rule)
            else words_of(self.game, point)
        )
        head, condition = filled(teller.people.about(words)), self._condition(teller)
        lead = "" if _is_a_turn(rule) else condition
        if is_held and not _is_a_turn(rule):
            plays = filled(teller.people.about(_("he may play this card, even out of turn")))
            yield Told(_("{moment}, {effects}", moment=head, effects=on_condition(lead, plays)))
            head, lead = _("if he does"), ""
        turned = _("turn up the top card of the “{name}” deck, and do what it says", name=rule.name.replace("_", " "))
        steps = [*[Told(turned)] * bool(rule.events), *teller.steps(rule.steps)] or [Told(_("nothing else happens"))]
        if is_plain(steps):
            yield Told(_("{moment}, {effects}", moment=head, effects=on_condition(lead, in_a_row(steps))))
        else:
            yield Told(_("{moment}, if {test}", moment=head, test=lead) if lead else head, steps)
        if _is_a_turn(rule) and condition:
            yield Told(_("This is allowed only if, beforehand, {test}.", test=condition))

    def _copies(self, event: EventCard) -> int:
        return int(self.options[f"{self.rule.name}.{event.name}"])

    def event_steps(self, event: EventCard) -> list[Told]:
        teller = self._teller()
        teller.people.called["me"] = teller.people.in_full = _("the player who turned it up")
        return teller.steps(event.steps) or [Told(_("nothing happens by itself"))]

    def _event(self, event: EventCard) -> Told:
        name = _("{card} ×{copies}", card=_("“{name}”", name=event.name.replace("_", " ")), copies=self._copies(event))
        if event.text:
            name = _("{card} (its text: “{text}”)", card=name, text=event.text)
        steps = self.event_steps(event)
        return Told(labelled(name, in_a_row(steps))) if is_plain(steps) else Told(name, steps)

    def _terms(self) -> Iterator[str]:
        rule, teller = self.rule, self._teller()
        teller.people.called["me"] = _("the player")
        if rule.events:
            yield _("When that deck is used up, shuffle it again.")
        amounts = (step.amount.formula.tree for step in rule.effects if step.each in SEVERAL)
        for is_own in dict.fromkeys(reads_each(tree) for tree in amounts if has_luck(self.game, tree)):
            yield _("Each has his own roll or draw.") if is_own else _("The luck is drawn once, for all of them.")
        if {"leader", "last"} & players_in(rule.all_steps):
            yield _(BY_LOT)
        if any(step.effect is END_GAME for step in rule.effects) and not self.game.outline:
            yield _("Whoever is then ahead wins.")
        if rule.optional and (rule.cards is None or isinstance(rule.when, Offer)):
            yield _("The player may choose not to use it.")
        for name, limit in rule.limits.items():
            most = teller.amount(limit.formula.tree)
            times = _("once") if most == "1" else _("{most} times", most=most)
            if not teller.people.has_me:
                words = N_("This happens at most {times} {span}.")
            elif name == TABLE:
                words = N_("This happens at most {times} {span}, for all the players together.")
            else:
                words = N_("This happens at most {times} {span} for each player.")
            yield _(words, times=times, span=_(_SPANS[name]))
        if rule.seconds and (seconds := teller.amount(rule.seconds.formula.tree)) != "0":
            yield ngettext("It takes {seconds} second.", "It takes {seconds} seconds.", seconds, seconds=seconds)


def _as_an_outline(game: Game, rule: Rule, options: Options) -> list[tuple[int, str]]:
    """Sentences that follow one another share a line."""
    lines: list[tuple[int, str]] = []
    for depth, words in in_lines(list(_Parts(game, rule, options).told())):
        if lines and depth == lines[-1][0] == 0:
            words = sentences([lines.pop()[1], words])
        lines.append((depth, words))
    return lines


def on_the_sheet(game: Game, rule: Rule, options: Options) -> Iterator[tuple[str, Line]]:
    """In each part where it acts. Its text may disagree with it, so that only follows what it does."""
    lines = outline_in_both(partial(_as_an_outline, game, rule, options))
    if is_in_python(rule):
        lines = [(0, in_words(game, rule, options))]
    elif rule.text:
        depth, last = lines.pop() if lines[-1][0] == 0 else (0, Text())
        text = in_words(game, rule, options)
        summary = _("{rule} (Its author's summary: “{text}”)", rule=last, text=text)
        lines.append((depth, summary if last else _("(Its author's summary: “{text}”)", text=text)))
    copies = None if rule.cards is None else options[f"{rule.name}.count"]
    parts = [DURING_PLAY if value.part == "turn" else value.part for value in rule.sets]
    if rule.cards is not None or _is_a_turn(rule):
        parts.append("turn" if rule.cards is None else "cards")
    elif rule.when:
        ends = not rule.events and any(step.effect in (WIN, END_GAME) for step in rule.effects)
        parts.append("end" if ends else "set_up" if rule.when.name == "game_start" else DURING_PLAY)
    for part in dict.fromkeys(parts or [DURING_PLAY]):
        yield part, Line(lines[0][1], rule.name, copies if part == "cards" else None, outline=tuple(lines[1:]))
