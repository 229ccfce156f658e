"""Words for a move that has none: what it does on copies of the game, each with other luck and other hidden cards."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from balance.by_hand.game import HandGame
from balance.by_hand.sight import UNKNOWN, is_card
from balance.by_hand.view import imagined
from balance.i18n import _, joined, sentences, written
from balance.kit.records import Lifetime, fields
from balance.replays.story import Happening, Turn, sentences_of

MOST_CHANGES = 3


def foreseen(game: HandGame, move: int) -> str:
    """Its events, up to the first thing in doubt. If it has none, what it surely changes."""
    sight, tried, changed = game.sight, [], []
    for copy in imagined(game):
        hands, before = sight.hands(copy), dict(_values(copy))
        game.scenario.played.apply(copy, move)
        drawn = sight.hands(copy)[game.seat] - hands[game.seat] if hands else ()
        told = sight.of_move(game.noted(Turn(copy.turns + 1, 0), copy)[0].happenings, sight.hands(game.state))
        tried.append([_without_cards(each, drawn) for each in told if each.event.sentence and "rule" not in each.names])
        changed.append([(name, before[name], now) for name, now in _values(copy) if before.get(name, now) != now])
    sure = [change for change in changed[0] if all(change in others for others in changed)]
    return sentences(sentences_of([*_in_all(tried)])) or joined(
        _("{what} {before} → {after}", what=name, before=written(old), after=written(new))
        for name, old, new in sure[:MOST_CHANGES]
    )


def _values(state: Any) -> Iterator[tuple[str, object]]:
    """Of the fields that the user's own file adds."""
    layouts = type(state).__mro__
    ours = {name for each in layouts if _is_ours(each) for name in vars(each).get("__annotations__", ())}
    for name, field in fields(type(state)).items():
        if name not in ours and not name.startswith("kit_") and field.lifetime < Lifetime.FIXED:
            value, label = getattr(state, name, None), name.replace("_", " ")
            cells = {f"{label}[{at}]": each for at, each in enumerate(value)} if type(value) is list else {label: value}
            yield from ((label, each) for label, each in cells.items() if isinstance(each, int | float | str))


def _is_ours(layout: type) -> bool:
    return layout.__module__.startswith("balance.")


def _without_cards(happening: Happening, drawn: Container[int]) -> Happening:
    hidden = {field: UNKNOWN for field, card in happening.numbers.items() if is_card(field) and card in drawn}
    return replace(happening, names=happening.names | hidden)


def _in_all(tried: Sequence[list[Happening]]) -> Iterator[Happening]:
    at_once = zip(*tried, strict=False)
    for first, *others in takewhile(lambda each: len({(one.event, one.seat) for one in each}) == 1, at_once):
        unsure = {
            field: UNKNOWN for field in first.names for other in others if other.names[field] != first.names[field]
        }
        yield replace(first, names=first.names | unsure)
        if unsure:
            return
