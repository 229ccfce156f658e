"""How a sentence about a house rule says the words of hooks.py and points.py."""

from balance.games.china.cards import KIND_NUMBER, KINDS
from balance.games.china.deck import GROUP_NAMES, KIND_NAMES
from balance.games.china.points import CARD_GROUPS
from balance.kit.rulebook import Phrase, Phrases
from balance.kit.sheets import Names
from balance.kit.words import N_, N_ngettext, _, in_either_language


def _kind(word: str) -> str:
    """To stand before the word "cards"."""
    groups = Names({**GROUP_NAMES.spellings, **CARD_GROUPS})
    if group := groups.get(word):
        name = "" if group == "any" else in_either_language(group, groups.in_chinese(group))
    elif kind := KIND_NAMES.get(word):
        name = _(KINDS[KIND_NUMBER[kind]].label)
    else:
        return _("“{name}”", name=word)
    return name.rstrip("卡牌")


_ASKER, _TARGET = N_("the rival who asked"), N_("the rival at whom it is played")

PHRASES = Phrases(
    facts={
        "cards": Phrase(
            N_("the number of cards in his hand"),
            lambda n: N_ngettext("he holds {count} card", "he holds {count} cards", n),
            none=N_("he holds no cards"),
        ),
        "HOLDS": Phrase(
            N_("the number of {kind} cards in his hand"),
            lambda n: N_ngettext("he holds {count} {kind} card", "he holds {count} {kind} cards", n),
            none=N_("he holds no {kind} cards"),
        ),
        "PLAYED": Phrase(
            N_("the number of {kind} cards in his play"),
            lambda n: N_ngettext("his play has {count} {kind} card", "his play has {count} {kind} cards", n),
            none=N_("his play has no {kind} cards"),
        ),
        "can_play": Phrase(N_("he has a card to play"), none=N_("he has no card to play")),
        "visited": Phrase(
            N_("the number of provinces that he has visited (with his first)"),
            lambda n: N_ngettext(
                "he has visited {count} province (with his first)",
                "he has visited {count} provinces (with his first)",
                n,
            ),
        ),
        "VISITED": Phrase(N_("the number of provinces that he has visited in {a}")),
        "PROVINCES": Phrase(N_("the number of provinces in {a}")),
        "DISTANCE": Phrase(N_("the number of steps from {a} to {b}")),
        "ATTACK": Phrase(
            N_("the card played against him is among the {kind} cards"),
            none=N_("the card played against him is not among the {kind} cards"),
        ),
        "first_visit": Phrase(N_("he has never been there before"), none=N_("he has been there before")),
        "home": Phrase(N_("the province where he started")),
        "province": Phrase(N_("his province")),
        "roll": Phrase(N_("the number that he rolled")),
        "destination": Phrase(N_("the destination")),
        "origin": Phrase(N_("the province where the ride starts")),
        "transport": Phrase(N_("the transport card")),
    },
    values={
        "hand_size": Phrase(N_("the number of cards that he is dealt")),
        "start": Phrase(N_("his starting province")),
        "steps": Phrase(N_("the number of steps that he may move after a roll")),
        "cards_drawn": Phrase(N_("the number of cards that he takes when his turn is a draw")),
        "penalty": Phrase(N_("the number of cards that he draws as a penalty"), rival=N_("the rival who caused it")),
        "answer_rate": Phrase(N_("his chance to answer a question"), rival=_ASKER),
        "may_ride": Phrase(N_("the ride is allowed"), none=N_("the ride is not allowed")),
        "may_play": Phrase(N_("he may make an otherwise legal play"), none=N_("he may not make that play")),
        "score": Phrase(N_("his score if the game is stopped")),
    },
    moments={
        "drew": Phrase(N_("after he draws as his turn")),
        "rolled": Phrase(N_("after he rolls and moves (or stays)")),
        "played": Phrase(N_("after he makes a play that is not blocked"), rival=_TARGET),
        "blocked": Phrase(N_("after he is blocked and draws his penalty"), rival=N_("the rival who blocked")),
        "answered": Phrase(N_("after he answers a question correctly"), rival=_ASKER),
        "failed": Phrase(N_("after he fails a question and draws his penalty"), rival=_ASKER),
        "arrived": Phrase(N_("after he reaches another province by his own play or roll")),
        "attacked": Phrase(N_("when a rival plays a card against him"), rival=N_("the rival who played it")),
        "went_out": Phrase(N_("after a player goes out"), rival=N_("the player who went out")),
        "instead_of_turn": Phrase(N_("when he chooses this as his whole turn")),
        "card": Phrase(N_("when he plays this card"), rival=N_("the rival whom he picks")),
    },
    effects={
        "skip": Phrase(counted=lambda n: N_ngettext("he loses {count} turn", "he loses {count} turns", n)),
        "draw": Phrase(counted=lambda n: N_ngettext("he draws {count} card", "he draws {count} cards", n)),
        "discard": Phrase(
            counted=lambda n: N_ngettext(
                "he discards {count} card of his choice", "he discards {count} cards of his choice", n
            )
        ),
        "give": Phrase(
            counted=lambda n: N_ngettext(
                "he chooses {count} card and gives it to {to}", "he chooses {count} cards and gives them to {to}", n
            )
        ),
        "swap": Phrase(
            counted=lambda n: N_ngettext(
                "he swaps {count} card with {to}, and each chooses what to give",
                "he swaps {count} cards with {to}, one at a time, and each chooses what to give",
                n,
            )
        ),
        "move_to": Phrase(N_("he leaves his province for {count}")),
    },
    kind=_kind,
    standing=N_("In the house rules, whoever holds fewer cards is ahead."),
)
