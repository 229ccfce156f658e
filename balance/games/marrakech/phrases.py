"""How a sentence about a house rule says the words of hooks.py and points.py."""

from balance.kit.rulebook import Phrase, Phrases
from balance.kit.words import N_, N_ngettext

_OWNER = N_("the rug's owner")

PHRASES = Phrases(
    facts={
        "coins": Phrase(
            N_("his number of coins"),
            lambda n: N_ngettext("he has {count} coin", "he has {count} coins", n),
            none=N_("he has no coins"),
        ),
        "cells": Phrase(N_("his number of visible cells")),
        "rugs_left": Phrase(
            N_("the number of rugs that he has left"),
            lambda n: N_ngettext("he has {count} rug left", "he has {count} rugs left", n),
            none=N_("he has no rugs left"),
        ),
        "largest_region": Phrase(N_("the size of his largest patch of one colour")),
        "roll": Phrase(N_("the number on the die or card")),
        "paid": Phrase(
            N_("the toll that he paid"), lambda n: N_ngettext("he paid {count} coin", "he paid {count} coins", n)
        ),
        "on_own": Phrase(N_("Assam is on his own rug"), none=N_("Assam is not on his own rug")),
        "on_empty": Phrase(N_("Assam is on an empty cell"), none=N_("Assam is on a rug")),
    },
    values={
        "coins": Phrase(N_("the number of coins that he starts with")),
        "rugs": Phrase(N_("the number of rugs that he starts with")),
        "steps": Phrase(N_("the number of steps that Assam walks")),
        "toll": Phrase(N_("his toll"), rival=_OWNER),
        "may_cover": Phrase(
            N_("he may cover a rival's rug (as he always may when there is no other place)"),
            none=N_("he may not cover that rival's rugs, unless there is no other place"),
            rival=N_("a rival"),
        ),
        "score": Phrase(N_("his final score")),
    },
    moments={
        "paid": Phrase(N_("after he pays a toll"), rival=_OWNER),
        "landed": Phrase(N_("after he moves Assam and pays any toll, but before he lays his rug")),
        "laid": Phrase(N_("after he lays his rug")),
    },
    effects={
        "gain": Phrase(
            counted=lambda n: N_ngettext(
                "he takes {count} coin from the bank", "he takes {count} coins from the bank", n
            ),
            opposite=lambda n: N_ngettext("he pays the bank {count} coin", "he pays the bank {count} coins", n),
        ),
        "pay": Phrase(counted=lambda n: N_ngettext("he pays {count} coin to {to}", "he pays {count} coins to {to}", n)),
    },
    standing=N_("In the house rules, whoever has more coins plus visible cells is ahead."),
)
