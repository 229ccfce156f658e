"""How each moment, fact, value and effect is said: by the game's phrase, or else from its meaning."""

import re

from balance.house_rules.table_facts import PartFact
from balance.i18n import N_, N_ngettext, _, language
from balance.kit.game import Game
from balance.kit.house import Detail, Effect, Fact, Point, Value
from balance.kit.rulebook import Phrase, Phrases

_COMMON = Phrases(
    moments={
        "turn_start": Phrase(N_("at the start of each turn that he takes")),
        "turn_end": Phrase(N_("at the end of each turn that he takes")),
        "game_start": Phrase(N_("after the set-up")),
        "round_start": Phrase(N_("at the start of each round")),
        "round_end": Phrase(N_("at the end of each round")),
        "instead_of_turn": Phrase(N_("when he chooses this as his whole turn")),
    },
    values={
        "may_target": Phrase(N_("he may aim at a rival"), none=N_("he may not aim at a rival"), rival=N_("that rival")),
    },
    facts={
        "seat": Phrase(N_("his seat number")),
        "team": Phrase(N_("his team's number")),
        "players": Phrase(N_("the number of players")),
        "round": Phrase(N_("the round number")),
        "minutes": Phrase(
            N_("the number of minutes played"),
            lambda n: N_ngettext("{count} minute has passed", "{count} minutes have passed", n),
        ),
        "rivals_ahead": Phrase(
            N_("the number of rivals ahead of him"),
            lambda n: N_ngettext("{count} rival is ahead of him", "{count} rivals are ahead of him", n),
            none=N_("nobody is ahead of him"),
        ),
        "rivals_behind": Phrase(
            N_("the number of rivals behind him"),
            lambda n: N_ngettext("{count} rival is behind him", "{count} rivals are behind him", n),
            none=N_("nobody is behind him"),
        ),
        "targeted": Phrase(
            N_("the number of times that he has been aimed at in this round"),
            lambda n: N_ngettext(
                "he has been aimed at {count} time in this round", "he has been aimed at {count} times in this round", n
            ),
            none=N_("he has not been aimed at in this round"),
        ),
        "card": Phrase(N_("that card")),
        "drawn": Phrase(N_("the drawn card")),
        "position": Phrase(N_("that card's place in its pile (1 for the earliest)")),
        "amount": Phrase(N_("the number that he picked")),
    },
    effects={
        "skip": Phrase(counted=lambda n: N_ngettext("he loses {count} turn", "he loses {count} turns", n)),
        "end_game": Phrase(N_("the game ends at once")),
        "cancel": Phrase(N_("that is cancelled, and has no effect")),
    },
)

_OF_A_FILE = Phrases(
    moments={
        "landed": Phrase(N_("when he lands on a square, before it acts")),
        "hit": Phrase(N_("when he is about to be hit by what a rival does"), rival=N_("that rival")),
        "out": Phrase(N_("when he is about to be put out of the game")),
        "rolled": Phrase(N_("after he rolls")),
        "drew": Phrase(N_("after he draws")),
        "played": Phrase(N_("when he plays a card, before it acts")),
        "turned_up": Phrase(N_("when he turns up a card, before it acts")),
    },
    values={"steps": Phrase(N_("the number of squares that he moves"))},
    facts={
        "square": Phrase(N_("the number of his square")),
        "squares": Phrase(N_("the number of squares")),
        "NEXT": Phrase(N_("the next {a} square ahead")),
        "DISTANCE": Phrase(N_("the number of steps from his square to {a}")),
    },
    effects={
        "move": Phrase(
            N_("he moves forward by {count}"),
            lambda n: N_ngettext("he moves forward {count} square", "he moves forward {count} squares", n),
            lambda n: N_ngettext("he moves back {count} square", "he moves back {count} squares", n),
        ),
        "move_to": Phrase(N_("he goes to {count}")),
        "win": Phrase(N_("he wins")),
        "lose": Phrase(N_("he is out of the game")),
        "plays_next": Phrase(N_("he takes the next turn")),
        "play_again": Phrase(N_("he takes another turn")),
        "seconds": Phrase(
            N_("the time that this takes, in seconds, is {count}"),
            lambda n: N_ngettext("this takes {count} second", "this takes {count} seconds", n),
        ),
    },
)
_TOGETHER = Phrases(effects={"win": Phrase(N_("all the players win")), "lose": Phrase(N_("all the players lose"))})
_OF_A_CHOICE = {  # by their meanings, since each has the name of a choice
    "Whether he may make this choice": Phrase(N_("he may choose “{name}”"), none=N_("he may not choose “{name}”")),
    "After he has made this choice": Phrase(N_("after he chooses “{name}”")),
}


def is_named_by_author(declared: Fact | Effect | Point) -> bool:
    """As an action or a formula in a game's file is. Its name is all its meaning."""
    return declared.meaning == declared.name.replace("_", " ")


def _phrases_of(game: Game) -> list[Phrases]:
    if not game.outline:
        return [game.hooks.phrases]
    return [_TOGETHER, _OF_A_FILE] if game.table_wins else [_OF_A_FILE]


def phrase_of(game: Game, declared: Fact | Effect | Point) -> Phrase:
    """What the game declares for itself does not take the words of another of its name."""
    if of_a_choice := _OF_A_CHOICE.get(declared.meaning):
        name = literal(declared.name.removeprefix("may_").removeprefix("可以").replace("_", " "))
        return Phrase(_(of_a_choice.words, name=name), none=_(of_a_choice.none, name=name))
    hooks = game.hooks
    kind = "facts" if isinstance(declared, Fact) else "effects" if isinstance(declared, Effect) else "moments"
    kind = "values" if isinstance(declared, Value) else kind
    is_its_own = isinstance(declared, Detail | PartFact) or declared in getattr(hooks, kind)
    shelves = (
        []
        if game.outline and is_named_by_author(declared)
        else [*_phrases_of(game), *([] if is_its_own else [_COMMON])]
    )
    return next(filter(None, (getattr(phrases, kind).get(declared.name) for phrases in shelves)), Phrase())


def words_of(game: Game, declared: Fact | Effect | Point) -> str:
    """In the present language, and ready to be filled in."""
    if words := phrase_of(game, declared).words:
        return _(words)
    name = declared.name.replace("_", " ")
    if is_named_by_author(declared):
        return _(N_("he does “{name}”") if isinstance(declared, Effect) else N_("“{name}”"), name=literal(name))
    words = _(declared.meaning) if declared.meaning else name
    if language() != "en" and words.isascii() and declared.chinese:
        return _from_its_name(declared).format(name=literal(declared.chinese.split()[0]))
    words = re.split(r"(?<=[a-z]{2})\. (?=[A-Z])|。", words)[0].rstrip(".")  # what follows is for the rule's writer
    words = re.sub(r"^(?:The|An?|He|His|How|Wh[a-z]+|After|As|At|Before|Its?)\b", lambda first: first[0].lower(), words)
    return literal(words)


def _from_its_name(declared: Fact | Effect | Point) -> str:
    if isinstance(declared, Effect):
        return _("he does “{name}”")
    return _("his {name}") if isinstance(declared, Fact | Value) else _("when “{name}” happens to him")


def literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
