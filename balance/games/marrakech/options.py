"""Marrakech's options and presets."""

from balance.games.marrakech.board import MAX_STEPS
from balance.games.marrakech.cards import CARDS_FILE, SHIPPED_CARDS, other_faces
from balance.games.marrakech.state import MAX_FACES, MAX_RUGS, SEATS, Rotate, TieBreak
from balance.kit.options import ASSUMED, READING, Between, OneOf, Option, Options, Redrawn
from balance.kit.values import Choice, Either, ListOf, Number, Switch, Unset, Whole
from balance.kit.words import N_, N_ngettext


def _with_cards(options: Options) -> bool:
    return bool(options["movement"] != "die")


def _coins_instruction(coins: object) -> str:
    if isinstance(coins, list):
        return N_("In order of play, the players start with these coins: {value}.")
    return N_ngettext("Each player starts with {value} coin.", "Each player starts with {value} coins.", coins)


OPTIONS = (
    Option(
        "movement",
        Choice("die", "grey", "yellow"),
        "die",
        N_("What moves Assam: the die, or the grey or yellow side of the cards."),
        N_("Die or cards"),
        source=N_("the review"),
        instruction={
            "grey": N_(
                "Cards move Assam instead of the die. Each player shuffles his own set of {cards} cards, and uses {rugs}, one for each rug. On your turn play a card by its grey side: turn Assam left, right or not at all, and walk its number."
            ),
            "yellow": N_(
                "Cards move Assam instead of the die. Each player shuffles his own set of {cards} cards, and uses {rugs}, one for each rug. On your turn play a card by its yellow side: walk Assam in one of the ways that it shows."
            ),
        }.get,
    ),
    Option(
        "hand",
        Either(Whole(1, MAX_RUGS), Choice("all")),
        2,
        N_("How many cards a player holds."),
        N_("Cards held"),
        source=N_("the review"),
        matters=_with_cards,
        instruction=lambda hand: (
            N_("Hold all your cards from the start ({rugs}), so there are none to draw.")
            if hand == "all"
            else N_("Start with {hand} of your cards in hand. After playing one, draw one if any are left.")
        ),
    ),
    Option(
        "die_or_card",
        Switch(),
        False,
        N_("With cards, a player may roll instead and keeps his cards."),
        N_("Die or card at will"),
        READING,
        "BoardGameGeek",
        OneOf(False, True),
        matters=_with_cards,
        instruction={True: N_("You may roll the die instead of playing a card, and keep your cards.")}.get,
    ),
    Option(
        "rotate",
        Choice(*(each.name.lower() for each in Rotate)),
        "before",
        N_(
            "When Assam is turned: before the roll, after the turn for the next player, or after it and always left or right."
        ),
        N_("When Assam turns"),
        source=N_("Board Game Arena, the review"),
        instruction={
            "after": N_(
                "Do not turn Assam before you roll. After laying your rug, turn him left, right or not at all for the next player."
            ),
            "after_forced": N_(
                "Do not turn Assam before you roll. After laying your rug, you must turn him left or right for the next player."
            ),
        }.get,
    ),
    Option(
        "die",
        ListOf(Whole(1, MAX_STEPS), MAX_FACES),
        [1, 2, 2, 3, 3, 4],
        N_("The faces of the die."),
        N_("Faces of the die"),
        source=N_("the review"),
        matters=lambda options: not _with_cards(options) or options["die_or_card"],
        instruction=lambda die: N_("Use a die with these faces: {value}."),
    ),
    Option(
        "coins",
        Either(Whole(0, 1000), ListOf(Whole(0, 1000), SEATS)),
        30,
        N_("Starting coins: one number, or one for each seat."),
        N_("Starting coins"),
        source=N_("the review"),
        instruction=_coins_instruction,
    ),
    Option(
        "rugs",
        Either(Whole(1, MAX_RUGS), Unset("auto")),
        None,
        N_(
            "Rugs for each player, in all his colours together. By default 12 with four players, 15 with three and 24 with two."
        ),
        N_("Rugs each"),
        source=N_("the review"),
        instruction=lambda rugs: N_ngettext(
            "Each player lays {value} rug, in all his colours together.",
            "Each player lays {value} rugs, in all his colours together.",
            rugs,
        ),
    ),
    Option(
        "cover_own",
        Switch(),
        False,
        N_("A player may cover a whole rug of his own."),
        N_("Covering your own rug"),
        READING,
        N_("Board Game Arena allows it; the review and ANU do not"),
        OneOf(False, True),
        instruction={True: N_("You may cover both halves of one of your own rugs.")}.get,
    ),
    Option(
        "bankruptcy",
        Choice("out", "stay"),
        "out",
        N_("A player who cannot pay in full is out, or pays what he has and stays."),
        N_("Bankruptcy"),
        source="Board Game Arena, ANU",
        instruction={"stay": N_("If you cannot pay a toll in full, pay what you have and play on.")}.get,
    ),
    Option(
        "tie_break",
        Choice(*(each.name.lower() for each in TieBreak)),
        "coins",
        N_("What decides between equal scores."),
        N_("Tie-break"),
        source="Board Game Arena, ANU",
        instruction={
            "cells": N_("If scores are equal, the player with more visible cells wins."),
            "none": N_("If scores are equal, the win is shared."),
        }.get,
    ),
    Option(
        "wild_steps",
        Whole(1, MAX_STEPS),
        6,
        N_("The farthest that the yellow card for any direction walks."),
        N_("Reach of the wild card"),
        ASSUMED,
        plausible=OneOf(4, 6, 8),
        matters=lambda options: options["movement"] == "yellow",
        instruction=lambda steps: N_ngettext(
            "The card for any direction walks {value} step.",
            "The card for any direction walks 1 to {value} steps.",
            steps,
        ),
    ),
    Option(
        "cards_file",
        CARDS_FILE,
        SHIPPED_CARDS,
        N_("The cards. Every number on the built-in ones is assumed."),
        N_("Card faces"),
        ASSUMED,
        plausible=Redrawn(other_faces),
        matters=_with_cards,
        instruction=lambda sheet: None if sheet is SHIPPED_CARDS else N_("Use the cards listed in {value}."),
    ),
    Option(
        "pace.turn",
        Number(1, 600),
        35,
        N_("Seconds for a turn."),
        N_("Seconds for a turn"),
        ASSUMED,
        plausible=Between(20, 50),
    ),
    Option(
        "pace.toll",
        Number(0, 600),
        6,
        N_("Seconds more when a toll is paid."),
        N_("Seconds for a toll"),
        ASSUMED,
        plausible=Between(3, 12),
    ),
)

PRESETS: dict[str, Options] = {
    N_("dice"): {},
    "dice_rotate_after": {"rotate": "after"},
    N_("grey"): {"movement": "grey"},
    "yellow": {"movement": "yellow"},
    "grey_full_hand": {"movement": "grey", "hand": "all"},
    "yellow_full_hand": {"movement": "yellow", "hand": "all"},
}

ASSUMPTIONS = (
    (ASSUMED, N_("Assam starts facing north.")),
    (ASSUMED, N_("The twelve undotted grey cards are the die's faces twice, so cards change choice and not distance.")),
)
