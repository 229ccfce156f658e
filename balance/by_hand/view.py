"""The table as one seat sees it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from balance.by_hand.game import HandGame
from balance.by_hand.sight import copy_of, hidden_cards
from balance.i18n import _
from balance.kit.chance import seed_streams
from balance.kit.game import Game
from balance.kit.scene import Panel, Shape
from balance.kit.tabletop.telling import panels_of
from balance.replays.recording import Recorder
from balance.replays.status import news

COPIES = 12


def imagined(game: HandGame) -> Iterator[Any]:
    """Copies with other luck, in which what she cannot see is dealt again."""
    for key in range(COPIES):
        seed_streams(copy := copy_of(game.state), key)
        game.scenario.played.redeal(copy, game.seat)
        copy.logged = 0
        yield copy


def _covered(panel: Panel) -> Panel:
    count = len([*panel.items])
    if panel.look == "cards":
        return Panel(panel.title, [hidden_cards(count)] if count else [], panel.seat, "stack")
    return Panel(panel.title, ["?"] * (count if panel.look == "dice" else 1), panel.seat, panel.look)


def _agreed(real: list[Shape], others: list[list[Shape]]) -> Iterator[Shape]:
    """What changes when the hidden things are dealt again depends on them."""
    for at, shape in enumerate(real):
        if isinstance(shape, Panel) and shape.look == "lines":
            alike = [other[at] for other in others if other[at : at + 1]]
            lines = [[*each.items] for each in alike if isinstance(each, Panel)]
            yield replace(shape, items=[line if all(line in each for each in lines) else "?" for line in shape.items])
        elif all(shape in other for other in others):
            yield shape
        elif isinstance(shape, Panel):
            yield _covered(shape)


class View(Recorder):
    """With `is_open`, nothing is hidden."""

    def __init__(self, game: HandGame, is_open: bool) -> None:
        super().__init__(game)
        self.game, self.sight, self.is_open = game, game.sight, is_open

    def scene(self) -> list[list[int]]:
        game, declared = self.game, self.declared
        deals_again = declared.redeal is not Game.redeal and not game.scenario.game.outline
        draws_itself = not game.scenario.game.outline and (declared.scene or declared.picture is not Game.picture)
        is_in_doubt = not self.sight.built_in and (deals_again or (draws_itself and self.sight.has_secrets()))
        copies = [*imagined(game)] if is_in_doubt and not self.is_open else []

        def sure(draw: Callable[[Any], Iterable[Shape]]) -> Iterator[Shape]:
            return _agreed([*draw(game.state)], [[*draw(copy)] for copy in copies])

        shapes = [*sure(self._own), *self._components(), *self._hands()]
        shapes += sure(lambda state: (panel for each in news(game.scenario, state) for panel in each.panels()))
        return [game.ranks if game.is_over and declared.names_winners else [], *self.drawn(iter, shapes)]

    def _own(self, state: Any) -> Iterator[Shape]:
        for shape in self.shapes_of(state, with_standings=not self.sight.has_components):
            is_a_hand = isinstance(shape, Panel) and shape.look == "cards" and shape.seat not in (None, self.game.seat)
            is_hidden = is_a_hand and self.sight.built_in and not self.is_open
            yield _covered(shape) if is_hidden and isinstance(shape, Panel) else shape

    def _components(self) -> Iterator[Panel]:
        if not self.sight.has_components:
            return
        state, are_seen = self.game.state, list[bool]()
        for part in state.kit_parts.values():
            for seat in range(state.players if part.for_each else 1):
                first = part.first + seat * part.length
                if part.holds_cards:
                    are_seen += [self.sight.sees_pile(first + place) for place in range(part.length)]
                else:
                    are_seen.append(self.sight.sees_number(first))
        for panel, is_seen in zip(panels_of(state), are_seen, strict=True):
            yield panel if is_seen or self.is_open or panel.look == "stack" else _covered(panel)

    def _hands(self) -> Iterator[Panel]:
        game = self.game
        kinds = self.declared.cards(game.scenario.settings) if self.declared.cards else []
        for seat, hand in enumerate([] if self.declared.scene else self.sight.hands(game.state)):
            names = [kinds[card].name if kinds else game.name("card", card).words for card in sorted(hand.elements())]
            panel = Panel(_("Hand"), names, seat, "cards")
            yield panel if seat == game.seat or self.is_open else _covered(panel)
