"""How each moment, fact, value and effect is said: by the game's phrase, or else from its meaning."""

import re

from balance.i18n import N_, N_ngettext, _, language
from balance.kit.game import Game
from balance.kit.house import Effect, Fact, Point, Value
from balance.kit.rulebook import Phrase, Phrases

_COMMON = Phrases(
    moments={
        "turn_start": Phrase(N_("at the start of each turn that he takes")),
        "turn_end": Phrase(N_("at the end of each turn that he takes")),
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
    },
    effects={"skip": Phrase(counted=lambda n: N_ngettext("he loses {count} turn", "he loses {count} turns", n))},
)


def phrase_of(game: Game, declared: Fact | Effect | Point) -> Phrase:
    own = game.hooks.phrases
    if isinstance(declared, Fact):
        found = _COMMON.facts.get(declared.name) or own.facts.get(declared.name)
    elif isinstance(declared, Effect):
        found = (own if declared in game.hooks.effects else _COMMON).effects.get(declared.name)
    else:
        found = (own.values if isinstance(declared, Value) else {**_COMMON.moments, **own.moments}).get(declared.name)
    return found or Phrase()


def words_of(game: Game, declared: Fact | Effect | Point) -> str:
    """In the present language, and ready to be filled in."""
    if words := phrase_of(game, declared).words:
        return _(words)
    words = _(declared.meaning) if declared.meaning else declared.name.replace("_", " ")
    if language() != "en" and words.isascii() and declared.chinese:
        return _from_its_name(declared).format(name=_literal(declared.chinese.split()[0]))
    words = re.split(r"(?<=[a-z]{2})\. (?=[A-Z])|。", words)[0].rstrip(".")  # what follows is for the rule's writer
    words = re.sub(r"^(?:The|An?|He|His|How|Wh[a-z]+|After|As|At|Before|Its?)\b", lambda first: first[0].lower(), words)
    return _literal(words)


def _from_its_name(declared: Fact | Effect | Point) -> str:
    if isinstance(declared, Effect):
        return _("he does “{name}”")
    return _("his {name}") if isinstance(declared, Fact | Value) else _("when “{name}” happens to him")


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
