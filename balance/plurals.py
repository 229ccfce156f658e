"""English agreement. A message is written for many, "{count} cards are left", and this makes it fit one."""

import re
from collections.abc import Collection
from functools import lru_cache

_IRREGULAR = {"dice": "die", "people": "person", "men": "man", "children": "child", "lives": "life", "leaves": "leaf"}
_IRREGULAR |= {"wolves": "wolf", "thieves": "thief", "knives": "knife", "halves": "half", "mice": "mouse"}
_IRREGULAR |= {"geese": "goose", "feet": "foot", "heroes": "hero", "potatoes": "potato", "tomatoes": "tomato"}
_IRREGULAR |= {"cookies": "cookie", "zombies": "zombie", "bonuses": "bonus", "buses": "bus", "axes": "axe"}
_VERBS = {"are": "is", "were": "was", "have": "has", "do": "does", "go": "goes", "hold": "holds", "remain": "remains"}
_VERBS |= {"meet": "meets", "differ": "differs", "depend": "depends", "fall": "falls", "stay": "stays"}

# After one of these a number is a name, and what follows it is a verb: "Seat 1 wins".
_NAMED = re.compile(r"(?i)\b(seat|team|player|game|line|row|column|table|number|rule|option|variant) $")
_NAMES = {"seat", "rival", "name", "variant", "option", "policy", "file", "card", "start", "baseline"}
_SMALL_WORDS = (
    "a|an|the|of|and|or|to|in|on|at|by|for|from|with|that|which|who|but|so|if|when|than|per|then|it|he|no|not|each|most|"
    "is|was|has|does|as|its|his|this|plus|minus|always|towards|sometimes|perhaps|series|are|were|have|can|cannot|could|may|must"
)
_COUNTED = re.compile(
    rf"\{{(?P<name>\w+)(?::[,g]+)?\}} (?P<kind>(?:(?!(?:{_SMALL_WORDS})\b)[a-z-]*[a-rt-z] |\{{(?:kind|colour)\}} ){{0,2}}?)"
    rf"(?!(?:{_SMALL_WORDS}|times as)\b)(?P<noun>{'|'.join(_IRREGULAR)}|[a-z]+[a-rt-z]s)\b(?!['’-])"
    r"(?! (?:the|his|its|them|it)\b)"  # it was a verb
    rf"(?:(?P<joint> that | )(?P<verb>{'|'.join(_VERBS)})\b)?"
)
_ALONE = re.compile(rf"(?<=, )\{{(\w+)\}} ({'|'.join(_VERBS)})\b")  # "Of 5 rules, 1 holds"


def _singular(noun: str) -> str:
    if noun in _IRREGULAR:
        return _IRREGULAR[noun]
    if noun.endswith("ies") and len(noun) > 4:
        return noun[:-3] + "y"
    return noun[:-2] if noun.endswith(("sses", "ches", "shes", "xes")) else noun[:-1]


def agreeing(message: str, values: dict[str, object]) -> str:
    """The message, still with its placeholders. A number written as {count:d} changes no word."""
    ones = frozenset(name for name, value in values.items() if _is_one(value)) - _NAMES
    return _for_one(message, ones) if ones else message


def _is_one(value: object) -> bool:
    return isinstance(value, int | str) and str(value) in ("1", "+1", "-1", "−1")


@lru_cache(maxsize=1000)
def _for_one(message: str, ones: Collection[str]) -> str:
    def one(found: re.Match[str]) -> str:
        before = message[: found.start()]
        if found["name"] not in ones or _NAMED.search(before):
            return found[0]
        verb = found["verb"] or ""
        is_subject = not before.endswith(("of ", "at ", "in "))
        verb = _VERBS[verb] if verb and is_subject else verb
        return message[found.start() : found.start("noun")] + _singular(found["noun"]) + (found["joint"] or "") + verb

    def alone(found: re.Match[str]) -> str:
        return f"{{{found[1]}}} {_VERBS[found[2]]}" if found[1] in ones else found[0]

    return _ALONE.sub(alone, _COUNTED.sub(one, message))
