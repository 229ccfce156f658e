"""Sentences for people, in the language of the run, and the errors that carry them."""

from balance.chinese import config_names, spellings_beside
from balance.errors import InputError, RuleError, quoted
from balance.i18n import N_, Text, _, bracketed, in_either_language, joined, listed

__all__ = [
    "N_",
    "InputError",
    "RuleError",
    "Text",
    "_",
    "bracketed",
    "config_names",
    "in_either_language",
    "joined",
    "listed",
    "quoted",
    "spellings_beside",
]
