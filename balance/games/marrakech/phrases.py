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
        "row": Phrase(N_("Assam's row (the top one is 0)")),
        "column": Phrase(N_("Assam's column (the left one is 0)")),
        "owed": Phrase(
            N_("the toll that he owes"), lambda n: N_ngettext("he owes {count} coin", "he owes {count} coins", n)
        ),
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
        "owner_gets": Phrase(N_("what the rug's owner gets of the toll that he pays"), rival=_OWNER),
        "rugs_laid": Phrase(N_("the number of rugs that he lays in a turn (one that he does not lay is lost)")),
        "may_cover": Phrase(
            N_("he may cover a rival's rug (as he always may when there is no other place)"),
            none=N_("he may not cover that rival's rugs, unless there is no other place"),
            rival=N_("a rival"),
        ),
        "score": Phrase(N_("his final score")),
    },
    moments={
        "charged": Phrase(N_("when he is about to pay a toll"), rival=_OWNER),
        "covered": Phrase(N_("for each rival's rug that he covers"), rival=_OWNER),
        "went_out": Phrase(N_("after a player goes out"), rival=N_("the player who went out")),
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
        "lay": Phrase(
            counted=lambda n: (
                N_ngettext("he lays {count} rug when he next lays", "he lays {count} rugs when he next lays", n)
                if n
                else N_("he puts his next rug back in the box, and does not lay it")
            )
        ),
        "pay": Phrase(counted=lambda n: N_ngettext("he pays {count} coin to {to}", "he pays {count} coins to {to}", n)),
    },
    standing=N_("In the house rules, whoever has more coins plus visible cells is ahead."),
)
