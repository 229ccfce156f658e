"""Whom an effect hits, or which two players a transfer is between."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from balance.errors import InputError
from balance.house_rules.formula import Name
from balance.house_rules.rule import Keys, MisWritten, Place, Step
from balance.house_rules.vocabulary import SEVERAL, STEP_KEYS, WHO, WHOSE, called, spelt_like
from balance.i18n import _
from balance.kit.house import Effect, Point
from balance.kit.sheets import Names


class Side(NamedTuple):
    place: Place
    keys: Keys

    @property
    def player(self) -> str:
        return self.place.player


def step_between(step: Step, sides: Mapping[str, Side]) -> Step:
    """`sides` has what is given of who, from and to."""
    effect, typed = step.effect, str(step.amount.keys[-1])
    source, target = (sides[key].place if key in sides else Place() for key in ("from", "to"))
    if isinstance(effect, Effect) and effect.with_rival:
        giver, receiver = _two_sides(typed, sides)
        step = step._replace(who=giver, to=receiver, source=Place(part=source.part), target=Place(part=target.part))
    else:
        places = {key: side for key, side in sides.items() if key in getattr(effect, "keys", ())}
        for side in (side for side in places.values() if side.player in SEVERAL):
            raise MisWritten(_("Here belongs one player or a pile. For several players, use who."), side.keys)
        who = _one_side(effect, typed, {key: side for key, side in sides.items() if key not in places})
        step = step._replace(who=who, source=source, target=target)
    if step.where and step.each == "me" and "dice" not in getattr(effect, "keys", ()):
        raise MisWritten(_("where picks among the players that who names. For a condition, use if."), step.where.keys)
    return step


def _line(typed: str, key: str, player: str) -> str:
    return f'"{spelt_like(typed, STEP_KEYS, key)}: {spelt_like(typed, WHO, player)}"'


def for_the_table(typed: str, keys: Keys) -> MisWritten:
    return MisWritten(_("{effect} is for the whole table, so it takes no who.", effect=typed), keys)


def _one_side(effect: Effect | str, typed: str, sides: Mapping[str, Side]) -> str:
    if sides and isinstance(effect, Effect) and effect.of_table:
        raise for_the_table(typed, next(iter(sides.values())).keys)
    if side := sides.get("from") or sides.get("to"):
        problem = _(
            "{effect} is not between two players, so it takes no from or to. If it is to hit that player, type {line}.",
            effect=typed,
            line=_line(typed, "who", side.player),
        )
        raise MisWritten(problem, side.keys)
    return sides["who"].player if sides else "me"


def _two_sides(typed: str, sides: Mapping[str, Side]) -> tuple[str, str]:
    if side := sides.get("who"):
        other = "rival" if side.player == "me" else side.player
        problem = _(
            "{effect} is between two players, so it takes no who. Type {line}. For the other way round, type {giver} and {receiver}.",
            effect=typed,
            line=_line(typed, "to", other),
            giver=_line(typed, "from", other),
            receiver=_line(typed, "to", "me"),
        )
        raise MisWritten(problem, side.keys)
    giver = sides["from"].player or "me" if "from" in sides else "me"
    if giver == "rival" and "to" not in sides:
        problem = _(
            "This would go from the rival to himself. Add a line such as {line}.", line=_line(typed, "to", "me")
        )
        raise MisWritten(problem, sides["from"].keys)
    is_from_the_table = "from" in sides and not sides["from"].player
    receiver = sides["to"].player or "me" if "to" in sides else "me" if is_from_the_table else "rival"
    if giver in SEVERAL and receiver in SEVERAL:
        raise MisWritten(
            _("from and to cannot both be several players. Make one of them one player."), sides["to"].keys
        )
    return giver, receiver


def check_amount_is_no_player(step: Step, known: Names) -> None:
    """As in `skip: next`. `known` has the names that formulas read."""
    effect, word, typed = step.effect, step.amount.formula.tree, str(step.amount.keys[-1])
    if not isinstance(effect, Effect) or effect.things or not isinstance(word, Name) or known.get(str(word)):
        return
    if player := WHO.get(str(word)):
        problem = _(
            "The player goes on a line of his own. Type {effect}, and under it {line}.",
            effect=f'"{typed}: {"true" if effect.is_switch else 1}"',
            line=_line(typed, "to" if step.to else "who", player),
        )
        raise MisWritten(problem, step.amount.keys)


def check_is_no_seat_or_counter(word: str, typed: str, counters: Collection[str]) -> None:
    """As in `who: 1` and `to: pot`. `typed` is the effect."""
    if seat := re.fullmatch(r"(?i)(?:seat|player|pupil|座位|玩家)?[ _]?(\d{1,2})", word):
        where, each = spelt_like(typed, STEP_KEYS, "where"), spelt_like(typed, WHOSE, "each")
        problem = _(
            "For one seat, write {everyone} here, and add the line {line}.",
            everyone=spelt_like(typed, WHO, "everyone"),
            line=f'"{where}: {each}.{"seat" if typed.isascii() else "座位"} = {seat[1]}"',
        )
        raise InputError(problem)
    if word in counters and not WHO.get(word):
        problem = _(
            "{name} is a counter, not a player. Change it with an effect of its own, such as {line}, and change what the player has with another.",
            name=word,
            line=f'"{word}: {word} + 1"',
        )
        raise InputError(problem)


def nobody_to_receive(step: Step, point: Point) -> InputError:
    line = _line(str(step.amount.keys[-1]), "to", "next" if step.who == "me" else "me")
    return InputError(
        _(
            "There is no rival at {name}. Say whom it goes to, with a line such as {line}.",
            name=called(point),
            line=line,
        )
    )
