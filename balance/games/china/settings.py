"""From the options to the settings of one table, and from those to the rules in a state."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from balance.games.china.cards import KIND_COUNT, Kind
from balance.games.china.deck import SHIPPED_DECK, deck_for, read_deck, with_totals
from balance.games.china.map import SHIPPED_MAP, Place, read_map, spread
from balance.games.china.packing import (
    RIDE,
    WAYS,
    Action,
    Way,
    card_of,
    filter_for,
    kind_of,
    province_of,
    transport_for,
)
from balance.games.china.rules import kinds_carried, neighbours, rides_from, steps_for
from balance.games.china.state import MAX_DECK, MAX_OF_A_PROVINCE, MAX_PROVINCES, ChinaState, Rules
from balance.kit.bits import all_below, only, set_of
from balance.kit.game import Settings, copy_settings
from balance.kit.options import Options
from balance.kit.rulebook import OWN_BOX
from balance.kit.words import InputError, Text, _, ngettext

BOX_PLAYERS = range(3, 9)


def resolve(options: Options, players: int) -> Settings:
    places, names = read_map(options["map_file"])
    order = list(names.spellings)
    try:
        start = order.index(names.read(options["start"]))
    except InputError as error:
        raise InputError(error.problem, "start") from None
    if options["macau_link"] and not {"hong_kong", "macau"} <= set(order):
        raise InputError(_("The map has no Hong Kong or no Macau to link. Set macau_link: false."), "macau_link")
    if (options["hand_limit"] or MAX_DECK) < options["hand_size"]:
        raise InputError(
            _("The hand limit is below the {cards} cards that are dealt.", cards=options["hand_size"]), "hand_limit"
        )
    deck = deck_for(options)
    deck += Counter({card_of(KIND_COUNT + at, 0): copies for at, copies in enumerate(options.get("new_cards", ()))})
    _check_size(deck, players, options["hand_size"], order)
    plain = {name: value for name, value in options.items() if not name.startswith(("deck.", "deck_file", "map_file"))}
    return plain | {"start": start, "map": places, "deck": sorted(deck.items())}


def _check_size(deck: Counter[int], players: int, hand_size: int, provinces: list[str]) -> None:
    if deck.total() < players * hand_size:
        problem = ngettext(
            "The deck has {cards} card, too few to deal {hand_size} to each of {players} players.",
            "The deck has {cards} cards, too few to deal {hand_size} to each of {players} players.",
            deck.total(),
            cards=deck.total(),
            hand_size=hand_size,
            players=players,
        )
        raise InputError(problem, "deck")
    if deck.total() > MAX_DECK:
        raise InputError(
            _("The deck has {cards} cards; the limit is {most}.", cards=deck.total(), most=MAX_DECK), "deck"
        )
    by_province: Counter[int] = Counter()
    for card, copies in deck.items():
        by_province[province_of(card)] += copies * (kind_of(card) <= Kind.PLACE)
    ((province, cards),) = by_province.most_common(1)
    if cards > MAX_OF_A_PROVINCE:
        problem = _(
            "{name} has {cards} cards; the limit is {most}.",
            name=provinces[province],
            cards=cards,
            most=MAX_OF_A_PROVINCE,
        )
        raise InputError(problem, "deck")


def places_of(settings: Settings) -> tuple[Place, ...]:
    return tuple(Place(*place) for place in settings["map"])


def steps_for_rolls(settings: Settings) -> list[int]:
    faces = range(1, settings["dice_sides"] + 1)
    return [steps_for(face, settings["dice_divisor"], settings["dice_rounding"]) for face in faces]


def prepare(game: ChinaState, settings: Settings) -> None:
    rules, places = game.rules, places_of(settings)
    times = {name: round(1000 * seconds) for name, seconds in settings.items() if name.startswith("pace.")}
    copy_settings(
        rules, {name: value for name, value in settings.items() if name not in ("deck", "hand_limit")} | times, Rules
    )
    rules.hand_limit = settings["hand_limit"] or MAX_DECK
    rules.stuck_action = {"draw": Action.DRAW, "pass": Action.PASS, "swap": Action.SWAP}[settings["when_stuck"]]
    rules.plays_on = settings["finish"] == "all"
    rules.steps_for_roll[1 : rules.dice_sides + 1] = [
        min(steps, len(places) - 1) for steps in steps_for_rolls(settings)
    ]

    rules.carries[:] = [filter_for(kinds_carried(way, rules.goods_move, rules.transport_with_place)) for way in Way]

    deck = [card for card, copies in settings["deck"] for _ in range(copies)]
    rules.deck_size = len(deck)
    rules.deck[: len(deck)] = deck

    rules.province_count = len(places)
    for number, (reach, within, distance) in enumerate(
        _geography(places, settings["macau_link"], settings["bus_range"])
    ):
        province = rules.provinces[number]
        province.reach[:] = reach
        province.rides = set_of(*(transport_for(way) for way in range(RIDE, WAYS) if reach[way]))
        province.within[:] = [*within, *within[-1:] * (MAX_PROVINCES + 1 - len(within))]
        province.distance[: len(places)] = distance


@lru_cache(maxsize=32)
def _geography(
    places: tuple[Place, ...], macau_link: bool, bus_range: int
) -> list[tuple[list[int], list[int], list[int]]]:
    """For each province: where each way leads, what lies within each number of steps, and each distance."""
    links, everywhere, tables = neighbours(places, macau_link), all_below(len(places)), []
    for number in range(len(places)):
        ways = {Way.STAY: only(number), Way.WALK: links[number], **rides_from(number, places, bus_range)}
        within = [only(number)]
        while within[-1] != everywhere:
            within.append(spread(within[-1], links, 1))
        distance = [sum(not near >> other & 1 for near in within) for other in range(len(places))]
        reach = [ways[way] for way in Way]
        tables.append((reach, within + [everywhere] * (len(places) - len(within)), distance))
    return tables


def _by_kind(deck: Iterable[tuple[int, int]]) -> Counter[int]:
    kinds: Counter[int] = Counter()
    for card, copies in deck:
        kinds[kind_of(card)] += copies
    return kinds


def beyond_box(settings: Settings, players: int) -> list[Text]:
    notes = []
    if players not in BOX_PLAYERS:
        notes.append(_("The box is for 3 to 8 players, and this table has {players}.", players=players))
    own = settings.get(OWN_BOX)
    box = own["deck"] if own else with_totals(read_deck(SHIPPED_DECK, SHIPPED_MAP), {}).items()
    if extra := (_by_kind(settings["deck"]) - _by_kind(box)).total():
        notes.append(
            ngettext(
                "It needs {cards} card that the box does not have.",
                "It needs {cards} cards that the box does not have.",
                extra,
                cards=extra,
            )
        )
    return notes
