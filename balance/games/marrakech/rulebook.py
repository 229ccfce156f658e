"""rules.py in words, for the rule sheet."""

from collections import Counter
from collections.abc import Iterator

from balance.games.marrakech.settings import face_in_words
from balance.games.marrakech.state import MAX_RUGS
from balance.kit.game import Settings
from balance.kit.rulebook import RULED, Face, Line, Rulebook
from balance.kit.teams import TEAM_SEATS
from balance.kit.words import N_, N_ngettext, _, joined, ngettext

_MOVES = {
    "grey": N_(
        "Play a card from your hand. Turn Assam a quarter left, a quarter right or not at all, and walk him straight ahead by its number."
    ),
    "yellow": N_(
        "Play a card from your hand, and choose one of the ways that it shows. Turn Assam that way, as he sees it, and walk him straight ahead by that number."
    ),
}
_TURNS = {
    "after": N_("For the next player, turn Assam a quarter left, a quarter right or not at all."),
    "after_forced": N_("For the next player, you must turn Assam a quarter left or a quarter right."),
}
_TIES = {
    "coins": N_("If scores are equal, the most coins win. A tie that remains is shared."),
    "cells": N_("If scores are equal, the most visible cells win. A tie that remains is shared."),
    "none": N_("If scores are equal, the win is shared."),
}


def rulebook(settings: Settings) -> Rulebook:
    faces = Counter[str](settings["other_sets"][0] if _sets_differ(settings) else settings["cards"])
    return Rulebook(
        equipment=[*_equipment(settings)],
        set_up=[*_set_up(settings)],
        turn=[*_move(settings), *_pay(settings), *_lay(settings)],
        cards=[*_cards(settings, faces)],
        end=[
            N_("The game ends when everyone who is still in has laid all his rugs, or has no rival left."),
            N_(
                "Your score is your coins, plus one for each cell on which your rugs show. Of those still in, the highest score wins."
            ),
            *[N_("That is the usual number for a score. A house rule changes it, before scores are compared.")]
            * ("score" in settings.get(RULED, ())),
            _TIES[settings["tie_break"]],
        ],
        notes=[N_("The printed cards were not available. Unless your own were given, every number on them is assumed.")]
        * bool(faces),
        each_player_makes=[Face(face_in_words(face), copies, _use(face, settings)) for face, copies in faces.items()],
    )


def _sets_differ(settings: Settings) -> bool:
    """A player's set of cards follows from his rugs, which a house rule may set."""
    return bool(settings["cards"]) and "rugs" in settings.get(RULED, ())


def _equipment(settings: Settings) -> Iterator[str]:
    yield N_("The board of 7 by 7 cells, the figure of Assam, coins, and rugs that each cover two cells.")
    if settings["movement"] == "die" or settings["die_or_card"]:
        yield _("A die with these faces: {faces}.", faces=joined(settings["die"]))
    if settings["cards"]:
        yield N_("A set of movement cards for each player, as listed below.")


def _set_up(settings: Settings) -> Iterator[str | Line]:
    yield Line(
        N_("Put Assam on the middle cell, facing the top of the board. Choose who starts. Turns go round the table."),
        assumed=True,
    )
    coins, rugs = settings["coins"], settings["rugs"]
    if len(set(coins)) == 1:
        yield ngettext(
            "Each player starts with {value} coin.", "Each player starts with {value} coins.", coins[0], value=coins[0]
        )
    else:
        yield _("In order of play, the players start with these coins: {value}.", value=joined(coins))
    if "rugs" in settings.get(RULED, ()):
        yield N_("The usual number of rugs is {rugs} each. Work out each player's own number by the house rule below.")
        yield (
            N_(
                "Each takes half of his rugs in one colour and half in another, with an odd one in the first, and shuffles them into a stack. He always lays the top one, which all can see."
            )
            if settings["players"] == 2
            else N_("Each takes that many rugs of his own colour.")
        )
    elif settings["players"] == 2:
        yield _(
            "Each takes rugs of two colours, {first} of one and {second} of the other, and shuffles them into a stack. He always lays the top one, which all can see.",
            first=(rugs + 1) // 2,
            second=rugs // 2,
        )
    else:
        yield N_("Each takes rugs of his own colour: {rugs}.")
    if settings["cards"]:
        if _sets_differ(settings):
            yield _(
                "Whoever has exactly {full} rugs takes the full set of cards. Anyone else takes the fewest short sets that give him a card for each rug. Each shuffles his cards, keeps one for each of his rugs as his pile, and puts the rest away unseen.",
                full=len(settings["other_sets"][0]),
            )
        elif len(settings["cards"]) > rugs:
            yield N_("Each shuffles his own set of cards, keeps {rugs} as his pile, and puts the rest away unseen.")
        else:
            yield N_("Each shuffles his own set of cards into a pile.")
        hand, most = (settings["most_held"], MAX_RUGS) if _sets_differ(settings) else (settings["hand"], rugs)
        if hand < most:
            yield _("Start with {hand} of your cards in hand. After playing one, draw one if any are left.", hand=hand)
        else:
            yield N_("Take your whole pile into your hand.")


def _move(settings: Settings) -> Iterator[str | Line]:
    if settings["movement"] != "die":
        move = _MOVES[settings["movement"]]
    elif settings["rotate"] == "before":
        move = N_(
            "Turn Assam a quarter left, a quarter right or not at all. Then roll the die, and walk him that many cells straight ahead."
        )
    else:
        move = N_("Without turning Assam, roll the die, and walk him that many cells straight ahead.")
    yield Line(move, N_("1. Move"))
    if settings["cards"] and settings["die_or_card"]:
        yield N_(
            "Instead, you may keep your cards: turn Assam a quarter left, a quarter right or not at all, and then roll the die for his steps."
        )
    yield N_(
        "At the edge he follows the board's arc, and comes back facing inwards in the next row or column. At the top right and bottom left corners he comes back to the same cell, and faces along the other edge. Either is one step."
    )


def _pay(settings: Settings) -> Iterator[str | Line]:
    yield Line(
        N_(
            "If Assam stops on a rival's rug, pay that rival a coin for each cell of the patch: that cell, and all of the same colour that are joined to it by sides, not corners."
        ),
        N_("2. Pay"),
    )
    if settings.get(TEAM_SEATS):
        yield N_("Partners are not rivals, and charge each other nothing.")
    if settings["bankruptcy"] == "stay":
        yield N_("If you cannot pay a toll in full, pay what you have and play on.")
    else:
        yield N_(
            "If you cannot pay in full, pay what you have, and you are out at once. Your rugs stay, but charge nothing. Paying your last coin in full keeps you in."
        )


def _lay(settings: Settings) -> Iterator[str | Line]:
    yield Line(
        N_(
            "Lay a rug on two cells of the board, empty or not. At least one shares a side with Assam's cell, and neither is under him."
        ),
        N_("3. Lay a rug"),
    )
    if settings["cover_own"]:
        yield N_("It may not cover both visible halves of one rug, unless that is your own.")
    else:
        yield Line(N_("It may not cover both visible halves of one rug, even your own."), assumed=True)
    if settings["rotate"] != "before":
        yield Line(_TURNS[settings["rotate"]], N_("4. Turn Assam"))


def _use(face: str, settings: Settings) -> str:
    if face == "any":
        return N_ngettext(
            "Face Assam any of the four ways, and walk {wild_steps} step.",
            "Face Assam any of the four ways, and walk 1 to {wild_steps} steps.",
            settings["wild_steps"],
        )
    return N_("Turn left, right or not at all, and walk this far.") if face.isdigit() else ""


def _set(faces: Counter[str], label: str) -> Line:
    cards = (_("“{face}” ×{copies}", face=face_in_words(face), copies=copies) for face, copies in faces.items())
    return Line(joined(cards), label, assumed=True)


def _cards(settings: Settings, faces: Counter[str]) -> Iterator[str | Line]:
    if _sets_differ(settings):
        yield _set(faces, N_("The full set"))
        yield _set(Counter(settings["other_sets"][1]), N_("A short set"))
        yield N_("One printed page of cards makes the full set, or one short set.")
    elif faces:
        yield _set(faces, N_("Each player's set"))
    if "any" in faces:
        yield Line(_use("any", settings), face_in_words("any"), assumed=True)
