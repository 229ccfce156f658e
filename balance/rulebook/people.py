"""What the players are called, as a sentence goes on: by name at first, and then "he"."""

import re

from balance.i18n import N_, _, bracketed
from balance.rulebook.phrases import literal

EACH, EVERY, SOME, THAT = range(4)  # how one of several is spoken of

_PRONOUN = re.compile(r"(?i)\b(?:he|him|(his))\b|(?<!其)他(?!們)")
_AMONG = {
    "rivals": (N_("each rival"), N_("every rival"), N_("some rival"), N_("that rival")),
    "everyone": (N_("each player"), N_("every player"), N_("some player"), N_("that player")),
}
_WHO = {
    "next": N_("the next player"),
    "previous": N_("the previous player"),
    "partner": N_("his partner"),
    "leader": N_("the leader"),
    "last": N_("the player who is last"),
    "random": N_("a rival drawn by lot"),
    "chosen": N_("a rival whom he picks"),
}
# Where the words above would be taken as of someone else.
_OF_ANOTHER = {
    "next": N_("the player after {who}"),
    "previous": N_("the player before {who}"),
    "rivals": N_("each rival of {who}"),
}


def filled(words: str, **values: object) -> str:
    """Words that are translated already."""
    return re.sub("  +", " ", _(words, **{"count": "", "kind": "", **values}))


class People:
    def __init__(self, first: str, in_full: str, has_me: bool) -> None:
        """The player concerned is called `first`; and `in_full` once "he" would be taken for another."""
        self.called = {"me": first, "rival": _("the rival")}  # next time; nothing leaves the pronoun
        self.in_full, self.has_me = in_full, has_me
        self.is_about_another = False
        self.reached: dict[tuple[str, ...], int] = {}  # for each range that is being gone through

    def turn_to_another(self) -> None:
        self.called["me"], self.is_about_another = self.in_full, True

    def one_of(self, *several: str) -> int:
        how, self.reached[several] = self.reached.get(several, EACH), THAT
        return how

    def person(self, who: str, from_another: bool = False) -> str:
        """As `who`, `from` and `to` name him."""
        if from_another and who in _OF_ANOTHER:
            return _(_OF_ANOTHER[who], who=self.in_full)
        if who == "random" and not self.has_me:
            return _("a player drawn by lot")
        if who in _AMONG:
            return _(_AMONG[who][EACH])
        return filled(self.about(_(_WHO[who]), is_noun=True)) if who in _WHO else self.called.get(who, "")

    def about(self, words: str, whose: str = "me", is_noun: bool = False) -> str:
        """Their first pronoun becomes whomever they are about. They are still to be `filled`."""
        if self.called[whose if whose in self.called else "me"] == _("a player") and _("a player") in words:
            self.called["me"] = ""
        if not (found := _PRONOUN.search(words)) and whose == "me":
            return words
        name = literal(_(_AMONG[whose][self.one_of(whose)]) if whose in _AMONG else self.person(whose))
        if not found:
            return bracketed(words, _("for {who}", who=name)) if name else words
        if whose == "me" and not self.is_about_another:
            self.called["me"] = ""
        if found[1] and is_noun and not found.start() and len(name.split()) > 3:  # too long to take 's
            return f"the{words[found.end() :]} of {name}"
        name = name and (_("{who}'s", who=name) if found[1] else name)
        return words[: found.start()] + (name or found[0]) + words[found.end() :]
