"""rules.py in words, for the rule sheet."""

from collections.abc import Iterable, Iterator, Sequence

from balance.games.china.cards import KIND_COUNT, KINDS, Kind
from balance.games.china.map import SHIPPED_MAP, Place, read_map
from balance.games.china.narration import kinds_of_card, name_of, sheet_words
from balance.games.china.settings import places_of
from balance.kit.bits import members_of
from balance.kit.game import Settings
from balance.kit.rulebook import RULED, Line, Rulebook
from balance.kit.teams import TEAM_SEATS
from balance.kit.words import N_, N_ngettext, _, bracketed, in_either_language, joined, ngettext

_PRODUCT = N_("A location card, and a product.")
_CARDS = {
    Kind.PLACE: N_("A location card."),
    Kind.SCENERY: N_("A location card."),
    Kind.FOOD: _PRODUCT,
    Kind.CRAFT: _PRODUCT,
    Kind.ANIMAL: _PRODUCT,
    Kind.PLANE: N_("Transport to any other province."),
    Kind.RAIL: N_("Transport between any two provinces with rail."),
    Kind.BUS: N_("Transport over land. The most borders that it may cross: {bus_range}."),
    Kind.CRUISE: N_("Transport between any two ports."),
    Kind.FREIGHT: N_("Companion of 1 product."),
    Kind.AGENCY: N_("Companion of 1 scenery card."),
    Kind.AGENCY_EXPRESS: N_("Companion of 1 or 2 scenery cards."),
    Kind.BANQUET: N_("Companion of 1 food card."),
    Kind.WILDLIFE: N_("Companion of 1 or 2 animal cards."),
    Kind.CRAFT_SHOW: N_("Companion of 1 or 2 craft cards."),
    Kind.BELT_ROAD: N_("Action: take a card from a rival's hand, unseen, and give him another of yours."),
    Kind.SKY_EYE: N_("Action: look at a rival's hand."),
    Kind.C919: N_("Action: give a rival 1 or 2 of your products."),
    Kind.GATE: N_("Action: the next rival skips a turn. You may play several at once, for a turn each."),
    Kind.WALL: N_("Action: a rival skips two turns. You may not wall him again until he has taken a turn."),
    Kind.QUESTION: N_("Action: ask a rival the question. Unless he answers in ten seconds, he draws the penalty."),
    Kind.DELAY: N_("Blocks a play that has a transport card."),
    Kind.QUARANTINE: N_("Blocks a play that has a freight card and a food or animal card."),
}
_TWO_CARDS = (Kind.BANQUET, Kind.WILDLIFE, Kind.CRAFT_SHOW, Kind.GATE)
_GUESSED = (Kind.PLANE, Kind.RAIL, Kind.BUS, Kind.CRUISE, Kind.WALL)


def rulebook(settings: Settings) -> Rulebook:
    return Rulebook(
        equipment=[*_equipment(settings)],
        set_up=[
            _("Everyone puts his pawn on {start}.", start=_province(settings, settings["start"])),
            N_(
                "Shuffle, and deal each player a hand of {hand_size}, which he keeps hidden. The rest is the draw pile."
            ),
            N_("Choose who starts. Turns go round the table. The aim is to be the first with no cards."),
        ],
        turn=[*_choices(settings), *_plays(settings), *_blocking(settings), *_every_turn(settings)],
        cards=[*_cards(settings)],
        end=[*_end(settings)],
        notes=[
            N_(
                "The printed cards and board were not available. Unless your own were given, the counts within each group of cards are assumed."
            ),
            N_("We do not know where the questions come from, or who judges an answer: agree on both first."),
            _(
                "The simulation has {answered} of questions answered, and {blocked} of chances to block taken in time.",
                answered=f"{100 * settings['answer_rate']:g}%",
                blocked=f"{100 * settings['reaction_rate']:g}%",
            ),
        ],
    )


def _province(settings: Settings, number: int) -> str:
    return name_of(settings, "province", number).words


def _provinces(settings: Settings, numbers: Iterable[int]) -> str:
    return joined(_province(settings, number) for number in numbers) or _("none")


def _equipment(settings: Settings) -> Iterator[str | Line]:
    places = places_of(settings)
    yield _(
        "The map of {provinces} provinces, a pawn for each player, and {cards} cards, as listed below.",
        provinces=len(places),
        cards=sum(copies for _card, copies in settings["deck"]),
    )
    if settings["dice_move"]:
        yield N_ngettext("A die with {dice_sides} side.", "A die with {dice_sides} sides.", settings["dice_sides"])
    sea = joined(
        _("{one}–{other}", one=_province(settings, here), other=_province(settings, there))
        for here, place in enumerate(places)
        for there in members_of(place.sea)
        if here < there
    )
    neighbours = _("Provinces that share a land border, or one of these sea links: {links}.", links=sea or _("none"))
    yield Line(neighbours, N_("Neighbours"), assumed=True)
    if settings["macau_link"]:
        yield N_("Hong Kong and Macau are neighbours.")
    if _borders(places) != _borders(read_map(SHIPPED_MAP)[0]):
        borders = (
            bracketed(_province(settings, here), _provinces(settings, members_of(place.land)))
            for here, place in enumerate(places)
        )
        yield Line(joined(borders), N_("Land borders"))
    yield Line(_provinces(settings, (at for at, place in enumerate(places) if not place.rail)), N_("No rail"))
    yield Line(_provinces(settings, (at for at, place in enumerate(places) if place.port)), N_("Ports"), assumed=True)


def _borders(places: Sequence[Place]) -> set[tuple[str, str]]:
    return {(place.name, places[other].name) for place in places for other in members_of(place.land)}


def _choices(settings: Settings) -> Iterator[str | Line]:
    yield N_(
        "On your turn do one of the things in bold. A location card names a province; the list of cards says which are transport, companions and actions."
    )
    if settings["free_draw"]:
        yield Line(N_("Take one card, even if you could play."), N_("Draw"))
    elif settings["when_stuck"] == "draw":
        yield Line(N_("Take one card, but only if you have no card to play."), N_("Draw"), assumed=True)
    if settings["when_stuck"] == "pass":
        yield Line(N_("Do nothing, but only if you have no card to play."), N_("Pass"))
    elif settings["when_stuck"] == "swap":
        yield Line(N_("Discard a card of your choice and draw one, but only if you have no card to play."), N_("Swap"))
    if settings["dice_move"]:
        steps = _(
            "Roll the die, and move from neighbour to neighbour. You may stop short. From the roll to the steps: {steps}.",
            steps=sheet_words(settings)["steps"],
        )
        yield Line(steps, N_("Roll"), assumed=True)
        if settings["play_after_roll"]:
            yield N_("After rolling and moving, you may make one play in the same turn.")


def _plays(settings: Settings) -> Iterator[str | Line]:
    yield Line(N_("Play a location card of the province where you stand."), N_("Stay"))
    yield Line(
        N_("Play any location card of a neighbouring province, and move there.")
        if settings["goods_move"]
        else N_("Play a place card of a neighbouring province, and move there."),
        N_("Walk"),
    )
    yield Line(
        N_("Play a transport card with any location card of another province that it reaches, and move there.")
        if settings["transport_with_place"]
        else N_(
            "Play a transport card with a scenery or product card of another province that it reaches, and move there."
        ),
        N_("Ride"),
    )
    if settings["multi_play"]:
        yield N_("When you stay, walk or ride, you may play any number of such cards of that one province at once.")
        yield Line(N_("You may add one companion card, if a card that it goes with is among them."), assumed=True)
    else:
        yield Line(
            N_(
                "When you stay, walk or ride, play only one location card. You may add one companion that goes with it. A companion of two lets you play two, both of that province."
            ),
            assumed=True,
        )
    if settings["transport_alone"]:
        ride = N_("Play a transport card alone, and move to another province that it reaches.")
        yield Line(ride, N_("Ride alone"), assumed=True)
    else:
        yield N_("You may not play a transport card with no other card, unless it is your last.")
    if settings["companion_anywhere"]:
        ship = N_("Play one companion with the card or cards that it goes with, of any provinces. You do not move.")
        yield Line(ship, N_("Ship"), assumed=True)
    yield Line(N_("Play an action card, and do what the list of cards says. It cannot be blocked."), N_("Act"))
    last = N_("If your only card is not a location card, play it alone. It has no effect, and cannot be blocked.")
    yield Line(last, N_("Last card"), assumed=True)


def _blocking(settings: Settings) -> Iterator[str | Line]:
    yield N_(
        "Blocking: as you play, even your last cards, any rival may lay down a delay or quarantine card that applies. Only the fastest counts, and is discarded. If he has both, he uses delay."
    )
    yield N_("If you are delayed, you lose the transport card, take back your location cards, and do not move.")
    yield Line(
        N_(
            "If you are quarantined, take back the food and animal cards, and play the rest. You move if a transport or location card is played. The companion is blocked unless a card that it goes with is played."
        )
        if settings["quarantine_keeps_move"]
        else N_("If you are quarantined, the whole play fails, as if you were delayed."),
        assumed=True,
    )
    yield (
        N_("A blocked companion goes back to your hand.")
        if settings["blocked_companion_returns"]
        else Line(N_("A blocked companion is discarded."), assumed=True)
    )
    yield N_("The penalty: when you are blocked, or fail a question, draw {penalty_cards} from the pile.")


def _every_turn(settings: Settings) -> Iterator[str | Line]:
    yield Line(
        N_("Played cards are discarded. When the draw pile is empty, shuffle the discards to make a new one."),
        assumed=True,
    )
    yield Line(N_("Skipped turns add up. In one you do nothing, but you may still block others."), assumed=True)
    if settings["hand_limit"]:
        yield ngettext(
            "At the end of your turn, unless it was skipped, discard down to {value} card.",
            "At the end of your turn, unless it was skipped, discard down to {value} cards.",
            settings["hand_limit"],
            value=settings["hand_limit"],
        )
    if settings.get(TEAM_SEATS):
        yield N_("Partners are not rivals: they neither block each other nor aim cards at each other.")


def _cards(settings: Settings) -> Iterator[str | Line]:
    kinds = kinds_of_card(settings)
    words = dict(_CARDS)
    if settings["quarantine_any_play"]:
        words[Kind.QUARANTINE] = N_("Blocks any play that has a food or animal card.")
    for kind, text in words.items():
        if kinds[kind].copies:
            name, printed = kinds[kind].name, "/".join(KINDS[kind].printed.split()[: 2 if kind in _TWO_CARDS else 1])
            label = in_either_language(bracketed(name, printed), name)  # the cards are printed in Chinese
            yield Line(text, label, kinds[kind].copies, kind in _GUESSED)
    yield N_("The companions are the freight cards and some of the express cards.")
    if kinds[KIND_COUNT:]:
        yield N_("A new card is an action card, which you play at a rival of your choice.")


def _end(settings: Settings) -> Iterator[str | Line]:
    if settings["finish"] == "first":
        yield N_("The first player with no cards, by a play or by blocking, wins, and the game ends.")
    else:
        yield N_(
            "The first player with no cards, by a play or by blocking, wins. The others play on for rank while any has a rival left. Whoever is out takes no turns, and cannot be aimed at."
        )
    if settings["time_limit"]:
        limit = ngettext(
            "After {minutes} minute, finish the turn and stop. If nobody is out, {best}, and a tie is shared.",
            "After {minutes} minutes, finish the turn and stop. If nobody is out, {best}, and a tie is shared.",
            settings["time_limit"],
            minutes=settings["time_limit"],
            best=sheet_words(settings)["best"],
        )
        yield Line(limit, assumed=True)
        if "score" in settings.get(RULED, ()):
            yield N_("The usual number for a score is 0 minus the cards in your hand. A house rule changes it.")
