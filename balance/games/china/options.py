"""The options and presets of 《桌遊識中國》. O1 to O11 and H1 to H9 are the article's original and house rules."""

from collections.abc import Callable
from functools import partial

from balance.games.china.cards import KIND_NUMBER, KINDS
from balance.games.china.deck import DECK_FILE, GROUPS, SHIPPED_DECK, other_split, total_of
from balance.games.china.map import MAP_FILE, SHIPPED_MAP
from balance.games.china.state import MAX_DECK
from balance.kit.options import (
    ASSUMED,
    PROPOSED,
    READING,
    STATED,
    TIME_LIMIT_VALUE,
    Between,
    OneOf,
    Option,
    Options,
    Redrawn,
    unspoken,
)
from balance.kit.values import Choice, Either, Number, Switch, Unset, Whole, Words
from balance.kit.words import N_, N_ngettext

ORIGINALS = ("original", "original_timed")


def _with_die(options: Options) -> bool:
    return bool(options["dice_move"])


def _switch(
    name: str,
    label: str,
    meaning: str,
    source: str,
    unclear_in: tuple[str, ...] = (),
    instruction: str = "",
    ignored_by: tuple[str, ...] = (),
) -> Option:
    """A house rule that is off in the original. Its meaning is also what the rule sheet says."""
    status, plausible = (READING, OneOf(False, True)) if unclear_in else (STATED, None)
    return Option(
        name,
        Switch(),
        False,
        meaning,
        label,
        status,
        source,
        plausible,
        unclear_in,
        ignored_by=ignored_by,
        instruction={True: instruction or meaning}.get,
    )


HOUSE_RULES = (
    _switch(
        "dice_move",
        N_("Dice move"),
        N_("Instead of playing or drawing, you may roll the die and move."),
        "H2, H5",
        instruction=N_(
            "Instead of playing or drawing, you may roll a die and move up to that many steps between neighbours. From the roll to the steps: {steps}."
        ),
    ),
    _switch(
        "free_draw",
        N_("Draw at will"),
        N_("You may draw a card although you could play."),
        "O2, H2",
        ORIGINALS,
        ignored_by=("random", "greedy"),
    ),
    _switch(
        "goods_move",
        N_("Goods cards walk"),
        N_("Scenery and product cards, like place cards, let you walk to a neighbouring province."),
        "O5, H4.1",
    ),
    _switch(
        "transport_with_place",
        N_("Transport carries place cards"),
        N_("A transport card may carry place cards too."),
        "O4, H4.2",
    ),
    _switch(
        "multi_play",
        N_("Several cards at once"),
        N_("You may play any number of place, scenery and product cards of one province at once."),
        "H4.3",
        ORIGINALS,
    ),
    _switch(
        "companion_anywhere",
        N_("Companions from anywhere"),
        N_("You may play a freight or express card with its partners from anywhere, without moving."),
        "O7, H6.2",
    ),
    _switch("macau_link", N_("Hong Kong to Macau"), N_("Hong Kong and Macau are neighbours."), "O4, H3"),
    _switch(
        "blocked_companion_returns",
        N_("Blocked companion returns"),
        N_("A freight or express card that is blocked goes back to your hand."),
        "O8, H7.2, H7.3",
        ORIGINALS,
    ),
    _switch(
        "quarantine_any_play",
        N_("Quarantine hits any play"),
        N_("Quarantine hits any play with food or animal cards, not only one with freight."),
        "O8, H7.3",
        ("house",),
    ),
    _switch(
        "quarantine_keeps_move",
        N_("Quarantine keeps the move"),
        N_("When you are quarantined, take back the food and animal cards; the rest of the play stands."),
        "O8, H7.3",
        ORIGINALS,
    ),
)


def _pace(
    name: str, seconds: int, least: int, meaning: str, matters: Callable[[Options], bool] = lambda options: True
) -> Option:
    plausible = Between(seconds * 2 / 4, seconds * 6 / 4)
    return Option(
        f"pace.{name}",
        Number(least, 600),
        seconds,
        meaning,
        meaning,
        status=ASSUMED,
        plausible=plausible,
        matters=matters,
    )


_GROUP_LABELS = {
    "product": N_("product cards"),
    "transport": N_("transport cards"),
    "express": N_("express cards"),
    "blocker": N_("blocker cards"),
}


def _total(name: str) -> Option:
    meaning = N_("How many cards of this group or kind there are. By default, as in the deck file.")
    return Option(
        f"deck.{name}",
        Either(Whole(0, MAX_DECK), Unset("auto")),
        None,
        meaning,
        _GROUP_LABELS.get(name) or KINDS[KIND_NUMBER[name]].label,
        instruction=unspoken,
        in_effect=partial(total_of, name),
    )


OPTIONS = (
    *HOUSE_RULES,
    Option(
        "transport_alone",
        Switch(),
        True,
        N_(
            "A transport card may be played with no other card. The original's results depend strongly on this reading."
        ),
        N_("Transport card alone"),
        READING,
        "O6, H4.4",
        OneOf(False, True),
        ORIGINALS,
        instruction={False: N_("You may not play a transport card with no other card, unless it is your last.")}.get,
    ),
    Option(
        "hand_size",
        Whole(1, 40),
        7,
        N_("Cards dealt to each player."),
        N_("Cards dealt"),
        instruction=lambda cards: N_ngettext(
            "Deal {value} card to each player.", "Deal {value} cards to each player.", cards
        ),
    ),
    Option(
        "penalty_cards",
        Whole(0, 40),
        3,
        N_("Cards drawn after being blocked or failing a question."),
        N_("Penalty cards"),
        instruction=lambda cards: N_ngettext(
            "When you are blocked or fail a question, draw {value} card.",
            "When you are blocked or fail a question, draw {value} cards.",
            cards,
        ),
    ),
    Option(
        "start",
        Words(),
        "hong_kong",
        N_("The province in which everyone starts."),
        N_("Starting province"),
        instruction=lambda start: N_("Everyone starts in {start}."),
    ),
    Option(
        "dice_sides",
        Whole(1, 100),
        6,
        N_("The sides of the die."),
        N_("Sides of the die"),
        source="H5",
        instruction=unspoken,
        matters=_with_die,
    ),
    Option(
        "dice_divisor",
        Whole(1, 100),
        2,
        N_("The steps are the roll divided by this."),
        N_("Divisor of the roll"),
        source="H5",
        instruction=unspoken,
        matters=_with_die,
    ),
    Option(
        "dice_rounding",
        Choice("down", "up"),
        "down",
        N_("Which way the divided roll is rounded."),
        N_("Rounding of the roll"),
        source="H5",
        instruction=unspoken,
        matters=lambda options: _with_die(options) and options["dice_divisor"] > 1,
    ),
    Option(
        "bus_range",
        Whole(0, 60),
        1,
        N_("How many land borders a bus may cross."),
        N_("Reach of a bus"),
        ASSUMED,
        plausible=OneOf(1, 2, 3),
        instruction=lambda borders: N_ngettext(
            "A bus may cross up to {value} land border.", "A bus may cross up to {value} land borders.", borders
        ),
    ),
    Option(
        "answer_rate",
        Number(0, 1),
        0.5,
        N_("The chance that a question is answered in time."),
        N_("Chance to answer"),
        ASSUMED,
        plausible=Between(0.2, 0.9),
    ),
    Option(
        "reaction_rate",
        Number(0, 1),
        1,
        N_("The chance that a player who could react does so in time."),
        N_("Chance to react"),
        ASSUMED,
        plausible=Between(0.3, 1),
    ),
    Option(
        "time_limit",
        TIME_LIMIT_VALUE,
        None,
        N_("Minutes, after which the fewest cards win."),
        N_("Time limit"),
        source="O3",
        instruction=lambda minutes: N_ngettext(
            "After {value} minute, finish the turn and stop. If nobody is out, {best}, and a tie is shared.",
            "After {value} minutes, finish the turn and stop. If nobody is out, {best}, and a tie is shared.",
            minutes,
        ),
    ),
    Option(
        "finish",
        Choice("first", "all"),
        "first",
        N_("The game ends with the first empty hand, or the others play on for rank until one is left."),
        N_("Who plays on"),
        source="H9",
        instruction={"all": N_("The first player out wins. The others play on for rank until one is left.")}.get,
    ),
    Option(
        "when_stuck",
        Choice("draw", "pass", "swap"),
        "draw",
        N_("What a player with no card to play does: he draws, passes, or swaps a card for a new one."),
        N_("When stuck"),
        PROPOSED,
        instruction={
            "pass": N_("If you have no card to play, you need not draw: pass instead."),
            "swap": N_(
                "If you have no card to play, instead of just drawing, discard a card of your choice and draw one."
            ),
        }.get,
    ),
    Option(
        "hand_limit",
        Either(Whole(1, MAX_DECK), Unset()),
        None,
        N_("At the end of his unskipped turn, a player discards down to this many cards, of his own choice."),
        N_("Hand limit"),
        PROPOSED,
        instruction=lambda cards: N_ngettext(
            "At the end of your turn, unless it was skipped, discard down to {value} card.",
            "At the end of your turn, unless it was skipped, discard down to {value} cards.",
            cards,
        ),
    ),
    Option(
        "play_after_roll",
        Switch(),
        False,
        N_("After rolling and moving, you may make one play in the same turn."),
        N_("Play after a roll"),
        PROPOSED,
        matters=_with_die,
        instruction={True: N_("After rolling and moving, you may make one play in the same turn.")}.get,
    ),
    *(_total(name) for name in dict.fromkeys([*GROUPS, *(kind.name for kind in KINDS)])),
    Option(
        "deck_file",
        DECK_FILE,
        SHIPPED_DECK,
        N_(
            "The deck. In the built-in one the group totals are stated; the split within a group and over provinces is assumed."
        ),
        N_("Split of the deck"),
        ASSUMED,
        plausible=Redrawn(other_split),
    ),
    Option(
        "map_file",
        MAP_FILE,
        SHIPPED_MAP,
        N_("The map. In the built-in one the land borders are real; the sea links and the ports are assumed."),
        N_("Map"),
        ASSUMED,
        instruction=lambda sheet: N_("Use the map listed in {value}."),
    ),
    _pace("play", 15, 1, N_("Seconds for a play")),
    _pace("extra_card", 3, 0, N_("Seconds for each further card")),
    _pace("roll", 10, 1, N_("Seconds for a roll"), _with_die),
    _pace("draw", 8, 1, N_("Seconds for a draw")),
    _pace("skip", 2, 0, N_("Seconds for a skipped turn")),
    _pace("reaction", 10, 0, N_("Seconds for a reaction")),
    _pace("question", 20, 0, N_("Seconds for a question")),
)

PRESETS: dict[str, Options] = {
    N_("original"): {},
    N_("house"): {option.name: True for option in HOUSE_RULES},
    "original_timed": {"time_limit": 60},
}

ASSUMPTIONS = (
    (ASSUMED, N_("A plane reaches any province, rail joins two provinces with rail, and a cruise joins two ports.")),
    (ASSUMED, N_("An empty pile is refilled from the discards.")),
    (ASSUMED, N_("A player who skips a turn may not roll or draw, but may react.")),
    (ASSUMED, N_("A play has at most one companion. A last function card has no effect and cannot be blocked.")),
    (
        READING,
        N_("A player may stop short of his roll, and may not wall a rival again before that rival has had a turn."),
    ),
)
