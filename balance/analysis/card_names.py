"""The names by which a study's table tells cards apart."""

from collections import Counter
from typing import cast

from balance.i18n import bracketed, retold, speaking, stored
from balance.kit.game import Component
from balance.results.info import StoredText


def card_names(cards: list[Component]) -> list[tuple[str, StoredText]]:
    """Each in English, and for any language."""
    namesakes = Counter(card.name for card in cards)
    names = [
        cast(StoredText, stored(bracketed(card.name, card.detail or at + 1) if namesakes[card.name] > 1 else card.name))
        for at, card in enumerate(cards)
    ]
    with speaking("en"):
        return [(str(retold(name)), name) for name in names]
