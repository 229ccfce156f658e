"""Sentences for people, in the language of the run, and the errors that carry them."""

from balance.chinese import config_names, spellings_beside
from balance.errors import InputError, RuleError, quoted
from balance.i18n import N_, N_ngettext, Text, _, bracketed, in_either_language, joined, listed, ngettext

__all__ = [
    "N_",
    "InputError",
    "N_ngettext",
    "RuleError",
    "Text",
    "_",
    "bracketed",
    "config_names",
    "in_either_language",
    "joined",
    "listed",
    "ngettext",
    "quoted",
    "spellings_beside",
]
