"""The events of a game, and the names of what they and the rule sheet speak of."""

from collections import Counter
from typing import cast

from balance.games.china.cards import KIND_COUNT, KINDS, Kind
from balance.games.china.map import Place
from balance.games.china.packing import Way, kind_of, province_of
from balance.games.china.settings import places_of, steps_for_rolls
from balance.games.china.state import ChinaState, Told
from balance.kit.game import Component, Event, Name, Settings
from balance.kit.moves import Moves
from balance.kit.rulebook import RULED
from balance.kit.words import N_, Text, _, in_either_language, listed

EVENTS = {
    Told.DEALT: Event("dealt", N_("Player {seat} is dealt: {card}."), ("card",)),
    Told.DREW: Event("drew", N_("Player {seat} draws: {card}."), ("card",)),
    Told.PENALISED: Event("penalised", N_("As a penalty, player {seat} draws: {card}."), ("card",)),
    Told.RESHUFFLED: Event("reshuffled", N_("The discards are shuffled into a new pile of {cards}."), ("cards",)),
    Told.SKIPPED: Event("skipped", N_("Player {seat} loses this turn.")),
    Told.ROLLED: Event("rolled", N_("Player {seat} rolls {face}. Steps allowed: {steps}."), ("face", "steps")),
    Told.MOVED: Event("moved", N_("Player {seat} is now in {province}."), ("province",)),
    Told.SET_OUT: Event("set_out", N_("Player {seat} plays for {province}, {way}."), ("way", "province")),
    Told.SHIPPED: Event("shipped", N_("Player {seat} sends a shipment, without moving.")),
    Told.LAID: Event("laid", N_("Player {seat} lays down: {card}."), ("card",)),
    Told.BLOCKED: Event("blocked", N_("Player {seat} blocks player {rival} with {card}."), ("rival", "card")),
    Told.DISCARDED: Event("discarded", "", ("card",)),
    Told.GATED: Event("gated", N_("Player {rival} owes skipped turns: {turns} more."), ("rival", "turns")),
    Told.WALLED: Event("walled", N_("Player {rival} must skip two turns."), ("rival",)),
    Told.LOOKED: Event("looked", N_("Player {seat} looks at the hand of player {rival}."), ("rival",)),
    Told.ANSWERED: Event("answered", N_("Player {rival} answers the question in time."), ("rival",)),
    Told.FAILED: Event("failed", N_("Player {rival} fails to answer the question."), ("rival",)),
    Told.GAVE: Event("gave", N_("Player {seat} gives player {rival}: {card}."), ("rival", "card")),
    Told.TOOK: Event("took", N_("Player {seat} takes from player {rival}: {card}."), ("rival", "card")),
    Told.WENT_OUT: Event("went_out", N_("Player {seat} has no cards left, and is out.")),
    Told.PASSED: Event("passed", N_("Player {seat} passes.")),
    Told.TOSSED: Event("tossed", N_("Player {seat} throws away: {card}."), ("card",)),
    Told.DREW_NOTHING: Event("drew_nothing", N_("There is no card left for player {seat} to draw.")),
}

_WAYS = {
    "stay": N_("staying where he is"),
    "walk": N_("on foot"),
    "plane": N_("by plane"),
    "rail": N_("by rail"),
    "bus": N_("by bus"),
    "cruise": N_("by cruise"),
}


def name_of(settings: Settings, field: str, number: int) -> Name:
    match field:
        case "province":
            place = Place(*settings["map"][number])
            return Name(place.name, in_either_language(place.name.replace("_", " ").title(), place.name_zh))
        case "kind" if number >= KIND_COUNT:
            name = settings["card_names"][number - KIND_COUNT]
            return Name(name, in_either_language(name, name))
        case "kind":
            return Name(KINDS[number].name, _(KINDS[number].label))
        case "way":
            way = Way(number).name.lower()
            return Name(way, _(_WAYS[way]))
        case "card":
            kind = name_of(settings, "kind", kind_of(number))
            if kind_of(number) > Kind.PLACE:
                return kind
            province = name_of(settings, "province", province_of(number))
            return Name(
                f"{kind.code}@{province.code}", _("{kind} of {province}", kind=kind.words, province=province.words)
            )
    return Name(number, str(number))


def picture(game: ChinaState) -> list[Text]:
    return [_("Cards in hand: {counts}.", counts=listed(game.player[seat].cards for seat in range(game.players)))]


def named_settings(settings: Settings) -> dict[str, object]:
    """The settings, with names in place of numbers."""
    places = places_of(settings)

    def among(members: int) -> list[str]:
        return [place.name for number, place in enumerate(places) if members >> number & 1]

    return {
        **settings,
        "start": places[settings["start"]].name,
        "deck": {name_of(settings, "card", card).code: copies for card, copies in settings["deck"]},
        "map": {
            place.name: {"rail": place.rail, "port": place.port, "land": among(place.land), "sea": among(place.sea)}
            for place in places
        },
    }


def components(settings: Settings) -> list[Component]:
    return [
        Component(
            cast(Text, name_of(settings, "kind", kind_of(card)).words),
            copies,
            name_of(settings, "province", province_of(card)).words if kind_of(card) <= Kind.PLACE else "",
        )
        for card, copies in settings["deck"]
    ]


def kinds_of_card(settings: Settings) -> list[Component]:
    copies = Counter[int]()
    for card, count in settings["deck"]:
        copies[kind_of(card)] += count
    kinds = range(max(KIND_COUNT, max(copies, default=0) + 1))
    return [Component(cast(Text, name_of(settings, "kind", kind).words), copies[kind]) for kind in kinds]


MOVE_KINDS = Moves(
    trip=N_("travels"),
    ship=N_("ships a card from afar"),
    react=N_("blocks"),
    let_pass=N_("lets a play pass"),
    draw=N_("draws"),
    roll=N_("rolls"),
    step=N_("steps after a roll"),
    act=N_("plays an action card"),
    last_card=N_("plays his last card"),
    skip=N_("loses a turn"),
    wait=N_("passes"),
    swap=N_("swaps a card"),
    toss=N_("discards down to the limit"),
    instead=N_("takes a house rule's offer"),
)  # in the order of Action


def sheet_words(settings: Settings) -> dict[str, object]:
    start, steps = name_of(settings, "province", settings["start"]).words, steps_for_rolls(settings)
    return {
        "start": start,
        "steps": ", ".join(f"{face} → {far}" for face, far in enumerate(steps, start=1)),
        "best": _("the highest score wins") if "score" in settings.get(RULED, ()) else _("the fewest cards win"),
    }
