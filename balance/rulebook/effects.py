"""One effect in words: whom it hits, and what it does."""

import re

from balance.house_rules.formula import Name, Node, as_a_name, function_of
from balance.house_rules.rule import Place, Placed, Step
from balance.house_rules.running.common import END_GAME
from balance.house_rules.table_effects import WAYS, Way, dice_in, dice_named, is_all, one_card, part_named, tracks_in
from balance.house_rules.table_facts import number_part, parts_of_game, usual_pile
from balance.house_rules.vocabulary import AMOUNT_WORDS, ANY_WORD, SEVERAL
from balance.i18n import N_, N_ngettext, _, bracketed, labelled
from balance.kit.house import LARGEST, Effect
from balance.kit.tabletop.components import NumberPart, Part, PilePart
from balance.rulebook import components
from balance.rulebook.changes import Changes, on_condition
from balance.rulebook.names import in_quotes, narrowed, said_of
from balance.rulebook.people import filled
from balance.rulebook.phrases import phrase_of, words_of
from balance.rulebook.squares import is_about_squares
from balance.yaml_games.choices import words_to_name
from balance.yaml_games.outline import SQUARE, SQUARES, Outline

PICKED = ("leader", "last", "random", "chosen")  # each is one of several who could be

_WAYS = {way.name: way for way in WAYS}
_HE_MOVES = {
    "draw": N_("he draws {cards}"),
    "turn_up": N_("he turns up {cards}"),
    "deal": N_("he deals {cards}"),
    "play": N_("he plays {cards}"),
    "discard": N_("he discards {cards}"),
    "take": N_("he takes {cards}"),
    "give": N_("he gives {cards}"),
}


class Effects(Changes):
    def among(self, who: str, where: Placed | None, from_another: bool = False) -> str:
        """He, or those of them whom `where` keeps."""
        people, name = self.people, self.people.person(who, from_another) or _("the player")
        if not where:
            return name
        people.turn_to_another()
        people.called["each"], tree = _("that player"), where.formula.tree
        test = self.test(tree)
        if who in SEVERAL and (rest := said_of(_("that player"), test, tree)):
            return _("{those} who {rest}", those=name, rest=rest)
        if who in SEVERAL:
            return narrowed(name, _("that player"), test, tree)
        return bracketed(name, _(N_("one counts only if {test}") if who in PICKED else N_("only if {test}"), test=test))

    def step(self, step: Step) -> str:
        people, tree = self.people, step.amount.formula.tree
        people.is_about_another = False
        names = self._sides(step)
        if step.who != "me":
            people.turn_to_another()
        people.called |= {"subject": names[step.who], "each": "" if step.each == step.who else _("that player")}
        subject = "me" if step.who == "me" else "subject"

        if isinstance(effect := step.effect, str) and self._is_named_by_him(step):
            words = filled(
                people.about(_("he sets {marker} as he likes"), subject), marker=self.place(Place(part=effect))
            )
        elif isinstance(effect, str):
            words = self.branching(
                tree, lambda node: self._new_count(step, node, subject), lambda node: self._is_itself(step, node)
            )
        elif effect.is_switch:
            words = on_condition(
                self.test(tree) if self.is_switched(step) else "", self._effect(step, tree, subject, names)
            )
        else:
            words = self.branching(
                tree,
                lambda node: self._effect(step, node, subject, names),
                lambda node: not effect.things and self.types.constant(node) == 0,
            )
        if step.ending:
            words = bracketed(words, in_quotes(step.ending))
        if step.until:
            test = self.test(step.until.formula.tree, False)
            words = _("for as long as {test}, {effect} again and again", test=test, effect=words)
        people.is_about_another = False
        return words

    def is_switched(self, step: Step) -> bool:
        """Whether its amount is a test of whether it happens."""
        tree = step.amount.formula.tree
        return getattr(step.effect, "is_switch", False) and not (self.settled(tree) or AMOUNT_WORDS.get(str(tree)))

    def _sides(self, step: Step) -> dict[str, str]:
        """What each of them is called."""
        people, first = self.people, self.people.called["me"]
        names, is_of_dice = {"me": first}, "dice" in getattr(step.effect, "keys", ())
        if step.who == "me":  # the sentence starts with him, and so will have named him
            people.called["me"] = ""
        for who in (who for who in step.sides if who != "me"):
            where = step.where if who == step.each and not is_of_dice else None
            if who == "everyone" != step.who and not where:
                names[who] = _("each other player")
            else:
                names[who] = self.among(who, where, from_another=step.who not in (who, "me"))
        if step.who == "me":
            people.called["me"], people.is_about_another = first, False
        return names

    def _receiver(self, step: Step, names: dict[str, str]) -> str:
        if step.to == "me":
            return _("himself") if step.who == "me" else names["me"] or _("him")
        return names[step.to] if step.to else ""

    # Counters

    def _is_named_by_him(self, step: Step) -> bool:
        return bool(self.game.outline and words_to_name(Outline.from_json(self.game.outline), step))

    def _is_itself(self, step: Step, node: Node) -> bool:
        found, counter = self.find(node), self.context.counters.get(str(step.effect))
        whose = ("me", "each") if step.who == "me" or (counter and counter.of_table) else ("each",)
        which = (step.of.formula.tree,) if step.of else ()
        return found.whose in whose and (found.name, found.rest, tuple(found.arguments)) == (step.effect, (), which)

    def _new_count(self, step: Step, node: Node, subject: str) -> str:
        name, least, most = str(step.effect), -LARGEST, LARGEST
        if name == SQUARE and is_about_squares(self.game, name):
            words = self.people.about(_("he is put on {count}, and nothing happens there"), subject)
            return filled(words, count=self.square(node))
        if name in self.context.counters:
            noun = self.counter(name, subject)
        elif step.of and (ranges := self.ranges(step.of.formula.tree, ("AND", "OR"))) == [("", SQUARES)]:
            each = self.those_that(_("each square"), ranges, step.of.formula.tree)
            noun = _("the {what} of {thing}", what=in_quotes(name), thing=each)
        else:
            part, own = number_part(self.game, name), self.game.hooks.phrases.facts.get(name)
            words = _(own.words) if own and own.words else components.number_in(self.game, part, bool(step.of))
            words = self.people.about(words, subject, is_noun=True)
            noun, least, most = (
                filled(words, a=self.which(step.of.formula.tree) if step.of else ""),
                part.low,
                part.high,
            )
        return self.change(noun, node, lambda term: self._is_itself(step, term), least, most)

    # Any effect, from its phrase or its meaning

    def _effect(self, step: Step, node: Node, subject: str, names: dict[str, str]) -> str:
        effect = step.effect
        assert isinstance(effect, Effect)
        if effect is END_GAME and AMOUNT_WORDS.get(str(node)):
            return _("the game ends when this round is over")
        if not effect.is_called and effect not in self.game.hooks.effects:
            if way := _WAYS.get(effect.name):
                return self._moves_cards(way, step, node, subject, names)
            if say := {"shuffle": self._shuffles, "roll": self._rolls, "pay": self._pays}.get(effect.name):
                return say(step, node, subject, names)
        kind = self.game.hooks.phrases.kind(as_a_name(step.of.formula)) if step.of else ""
        words, count = self._with_its_amount(effect, node, subject, bool(step.to))
        told = filled(words, count=count, kind=kind, to=self._receiver(step, names))
        return bracketed(told, filled(_("only {kind} cards"), kind=kind)) if kind and "{kind}" not in words else told

    def count_of(self, node: Node, least: int = 0) -> int | str:
        if (number := self.types.constant(node)) is not None:
            return max(least, int(number // 1))
        return _("{a}, rounded down", a=self.amount(node)) if self.types.may_be_a_share(node) else self.amount(node)

    def _with_its_amount(self, effect: Effect, node: Node, subject: str, has_receiver: bool) -> tuple[str, object]:
        phrase, number = phrase_of(self.game, effect), self.types.constant(node)
        count = None if number is None else max(effect.least, int(number // 1))
        if self.game.outline and effect.name == "move_to":
            return self.people.about(words_of(self.game, effect), subject), self.square(node)
        if self.game.outline and effect.name == "seconds" and number is None:  # they need not be whole
            return words_of(self.game, effect), self.amount(node)
        if count is not None and (counted := phrase.opposite if count < 0 else phrase.counted):
            return self.people.about(_(counted(abs(count))), subject), abs(count)
        words = words_of(self.game, effect)
        if has_receiver and "{to}" not in words:
            words, is_named = re.subn(f"the rival|{_('the rival')}", "{to}", words, count=1)
            words = words if is_named else bracketed(words, _("the rival here is {to}"))
        words = self.people.about(words, subject)
        if effect.is_switch:
            return words, ""
        if effect.things:
            place = _("another of his choice") if ANY_WORD.get(str(node)) else self.amount(node, effect.things)
            return words if "{count}" in words else labelled(words, "{count}"), place
        return words if "{count}" in words else _with_amount(words, count), self.count_of(node, effect.least)

    # Components

    def place(self, place: Place, subject: str = "me", names: dict[str, str] | None = None) -> str:
        """With no player, it is the subject's, who has been named."""
        part = parts_of_game(self.game)[place.part] if place.part else usual_pile(self.game, "hand")
        assert part
        words = components.called(self.game, part)
        if part.for_each and place.player not in ("", subject):
            owner = names[place.player] if names and place.player != "me" else self.people.person(place.player)
            self.people.called["owner"] = owner or self.people.in_full
            words = self.people.about(words, "owner", is_noun=True)
        return filled(words)

    def _is_done_by_nobody(self, step: Step) -> bool:
        return step.who == "me" and not self.people.has_me

    def _cards(self, way: Way, step: Step, node: Node, is_one: bool) -> str:
        def say(kind: str) -> str:
            if is_all(step):
                return filled(
                    _("all his {kind} cards")
                    if way.source == "hand" and not any(step.source)
                    else _("all the {kind} cards"),
                    kind=kind,
                )
            if isinstance(count := 1 if is_one else self.count_of(node), int):
                free = N_ngettext("{count} {kind} card of his choice", "{count} {kind} cards of his choice", count)
                words = free if way.words else N_ngettext("{count} {kind} card", "{count} {kind} cards", count)
            else:
                free = N_("as many {kind} cards of his choice as {count}")
                words = free if way.words else N_("as many {kind} cards as {count}")
            return filled(words, count=count, kind=kind)

        if one_card(step):
            return self._held(Name((one_card(step) or "",)), step.of and step.of.formula.tree)
        return self.of_a_kind(step.of.formula.tree, say) if step.of else say("")

    def _held(self, card: Name, kind: Node | None) -> str:
        if kind is None:
            return self.amount(card)
        if self.is_given(kind):
            return bracketed(self.amount(card), _("only if it is {kind}", kind=in_quotes(str(kind))))
        return bracketed(self.amount(card), _("only if {test}", test=self.test(kind)))

    def _moves_cards(self, way: Way, step: Step, node: Node, subject: str, names: dict[str, str]) -> str:
        named = None if way.words or one_card(step) else part_named(self.game, step.amount, PilePart)
        source = step.source._replace(part=step.source.part or (named.name if named else ""))
        target = step.target._replace(player=step.to) if step.to else step.target
        if self._is_done_by_nobody(step):
            verb: str = _("turn up {cards}") if way.name == "turn_up" else _("deal {cards}")
        else:
            verb = self.people.about(_(_HE_MOVES[way.name]), subject)
        words = filled(verb, cards=self._cards(way, step, node, bool(named) and not step.source.part))
        if any(source) and not one_card(step):
            pile = parts_of_game(self.game).get(source.part)
            is_unseen = not (way.words or is_all(step)) and getattr(pile, "is_hand", True)
            how = N_("{act} from {pile}, by lot") if is_unseen else N_("{act} from {pile}")
            words = _(how, act=words, pile=self.place(source, step.who, names))
        if step.to and not target.part:
            words = _("{act} to {to}", act=words, to=self._receiver(step, names))
        elif any(target):
            words = _("{act} into {pile}", act=words, pile=self.place(target, step.who, names))
        if way.name == "turn_up" and self.game.hooks.functions and not self._is_done_by_nobody(step):
            words = _("{act}, and does what is on it", act=words)
        return words

    def _shuffles(self, step: Step, node: Node, subject: str, names: dict[str, str]) -> str:
        pile = part_named(self.game, step.amount, PilePart)
        assert pile
        is_his = pile.for_each or step.who != "me"
        verb = self.people.about(_("he shuffles {pile}"), subject) if is_his else _("shuffle {pile}")
        words = filled(verb, pile=self.place(Place(part=pile.name), step.who, names))
        return (
            _("{act} into {pile}", act=words, pile=self.place(step.target, step.who, names))
            if any(step.target)
            else words
        )

    def _one_of(self, placed: Placed | None, parts: list[NumberPart[object]]) -> Part[object]:
        return part_named(self.game, placed, NumberPart) or parts[0]

    def _rolls(self, step: Step, node: Node, subject: str, names: dict[str, str]) -> str:
        named = dice_named(self.game, step)
        part = named or self._one_of(step.of, dice_in(self.game))
        verb = _("roll {dice}") if self._is_done_by_nobody(step) else self.people.about(_("he rolls {dice}"), subject)
        dice = filled(components.called(self.game, part))
        if not named and isinstance(count := self.count_of(node), str):
            dice = _("as many of {dice} as {count}", dice=dice, count=count)
        elif not named and int(count) < part.length:
            dice = _("{count} of {dice}", dice=dice, count=count)
        if step.where:
            dice = self.those_that(dice, [("", part.name)], step.where.formula.tree)
        return filled(verb, dice=dice)

    def _pays(self, step: Step, node: Node, subject: str, names: dict[str, str]) -> str:
        parts = parts_of_game(self.game)
        payer, payee = (
            parts[place.part] if place.part else self._one_of(step.of, tracks_in(self.game))
            for place in (step.source, step.target)
        )
        source, target = Place(step.who, payer.name), Place(step.to or "me", payee.name)
        if not payer.for_each:
            is_his = payee.for_each and step.to == "me" == step.who
            verb = (
                self.people.about(_("he takes {count} from {source}"))
                if is_his
                else _("{count} goes from {source} to {to}")
            )
            count = _("everything") if is_all(step) else self._operand_count(node)
            words = filled(
                verb, count=count, source=self.place(source, step.who, names), to=self.place(target, step.who, names)
            )
            is_plain = not is_his or not tracks_in(self.game)[1:]
            return words if is_plain else _("{act} into {pile}", act=words, pile=self.place(target, step.who, names))
        is_plain = is_all(step) or self.types.constant(node) is not None
        verb = (
            _("he pays {count} of {source} to {to}") if is_plain else _("he pays {to} as many of {source} as {count}")
        )
        verb = self.people.about(verb, subject)
        count = _("all") if is_all(step) else self.count_of(node)
        to = self._receiver(step, names) if payee is payer else self.place(target, step.who, names)
        return filled(verb, count=count, source=self.place(source, step.who, names), to=to)

    def _operand_count(self, node: Node) -> object:
        count = self.count_of(node)
        return count if isinstance(count, int) or not function_of(node) else _("({words})", words=count)


def _with_amount(words: str, count: int | None) -> str:
    """A meaning has only its plural, so 1 stands after it, where nothing need agree."""
    if not (found := re.search(r"(?:so|this) many|(若干)", words)):
        return bracketed(words, "{count}")
    if count is not None and (count != 1 or found[1]):
        return words.replace(found[0], " {count} ").strip()
    if count is None and not found[1]:
        return words.replace(found[0], "as many") + " as {count}"
    return (
        labelled(words.replace("so many", "this many"), "{count}")
        if count
        else _("{effect}, as many as {count}", effect=words, count="{count}")
    )
