"""From Marrakech's options to the settings of one table, and from those to the rules in a state."""

from collections import Counter

from balance.games.marrakech.cards import SHIPPED_CARDS, read_cards
from balance.games.marrakech.rules import BOX_RUGS, card_set, ways_to_play
from balance.games.marrakech.state import MAX_RUGS, MarrakechState, Rotate, TieBreak, way_of
from balance.kit.game import Component, Settings
from balance.kit.options import Options
from balance.kit.rulebook import RULED
from balance.kit.words import N_, InputError, Text, _, ngettext

BOX_COINS = 120
BOX_RUGS_OF_A_COLOUR = 15
_WAYS = {
    "forward": N_("forward {steps}"),
    "right": N_("right {steps}"),
    "back": N_("back {steps}"),
    "left": N_("left {steps}"),
}


def resolve(options: Options, players: int) -> Settings:
    uses_cards, coins = options["movement"] != "die", options["coins"]
    if uses_cards and options["rotate"] != "before":
        problem = _(
            "rotate: {rotate} conflicts with movement: {movement}, since a card itself turns Assam. Use rotate: before, or movement: die.",
            rotate=options["rotate"],
            movement=options["movement"],
        )
        raise InputError(problem, "rotate")
    if isinstance(coins, list) and len(coins) != players:
        problem = ngettext(
            "The list has {given} number, but the table has {players} players. Give one number, or one for each seat.",
            "The list has {given} numbers, but the table has {players} players. Give one number, or one for each seat.",
            len(coins),
            given=len(coins),
            players=players,
        )
        raise InputError(problem, "coins")
    rugs = options["rugs"] or BOX_RUGS[players]
    cards = read_cards(options["cards_file"])
    side, has_rules = options["movement"], "new_cards" in options
    other_sets = (
        [[str(getattr(card, side)) for card in cards if whole or not card.blue_dot] for whole in (True, False)]
        if uses_cards and has_rules
        else []
    )
    return (
        {name: value for name, value in options.items() if name != "cards_file"}
        | (
            {"other_sets": other_sets, "most_held": MAX_RUGS if options["hand"] == "all" else options["hand"]}
            if other_sets
            else {}
        )
        | {
            "coins": coins if isinstance(coins, list) else [coins] * players,
            "rugs": rugs,
            "hand": rugs if options["hand"] == "all" else min(rugs, options["hand"]),
            "cards": card_set(cards, options["movement"], rugs) if uses_cards else [],
        }
    )


def faces_of(settings: Settings) -> list[str]:
    """A card's number is its place in this list."""
    return sorted({*settings["cards"], *settings.get("other_sets", [[]])[0]})


def face_in_words(face: str) -> Text | str:
    if face == "any":
        return _("any direction")
    ways = [_(_WAYS[way.split()[0]], steps=way.split()[1]) for way in face.split(" | ") if not face.isdigit()]
    return _("{first}, or {second}", first=ways[0], second=ways[1]) if len(ways) == 2 else ways[0] if ways else face


def prepare(game: MarrakechState, settings: Settings) -> None:
    rules = game.rules
    rules.uses_cards = settings["movement"] != "die"
    rules.may_roll = not rules.uses_cards or settings["die_or_card"]
    rules.cover_own = settings["cover_own"]
    rules.bankrupt_stays = settings["bankruptcy"] == "stay"
    rules.rotate = Rotate[settings["rotate"].upper()]
    rules.tie_break = TieBreak[settings["tie_break"].upper()]
    rules.rugs, rules.hand = settings["rugs"], settings.get("most_held", settings["hand"])
    rules.turn_time, rules.toll_time = round(1000 * settings["pace.turn"]), round(1000 * settings["pace.toll"])
    rules.coins[: game.players] = settings["coins"]

    showing: dict[int, int] = dict(Counter(settings["die"]).most_common())
    rules.faces, rules.distances = len(settings["die"]), len(showing)
    rules.die[: rules.faces] = settings["die"]
    rules.distance[: len(showing)] = list(showing)
    rules.faces_showing[: len(showing)] = list(showing.values())

    faces = faces_of(settings)
    rules.set_size = len(settings["cards"])
    rules.card_set[: rules.set_size] = [faces.index(face) for face in settings["cards"]]
    for name, cards in zip(("file", "undotted"), settings.get("other_sets", ()), strict=False):
        setattr(rules, f"{name}_size", len(cards))
        getattr(rules, f"{name}_set")[: len(cards)] = [faces.index(face) for face in cards]
    for number, face in enumerate(faces):
        ways = [way_of(*way) for way in ways_to_play(face, settings["wild_steps"])]
        rules.cards[number].ways = len(ways)
        rules.cards[number].way[: len(ways)] = ways


def components(settings: Settings) -> list[Component]:
    faces: Counter[str] = Counter(settings["cards"])
    return [
        Component(_("card “{face}” in each player's set", face=face_in_words(face)), copies)
        for face, copies in faces.items()
    ]


def kinds_of_card(settings: Settings) -> list[Component]:
    return [
        Component(_("card “{face}”", face=face_in_words(face)), settings["cards"].count(face))
        for face in faces_of(settings)
    ]


def sheet_words(settings: Settings) -> dict[str, object]:
    return {"cards": len(settings["cards"]), "rugs": settings["rugs"], "hand": settings["hand"]}


def beyond_box(settings: Settings, players: int) -> list[Text]:
    notes = []
    if (coins := sum(settings["coins"])) > BOX_COINS:
        notes.append(_("It needs {coins} coins, and the box has {box}.", coins=coins, box=BOX_COINS))
    if settings["rugs"] > (most := BOX_RUGS_OF_A_COLOUR * (2 if players == 2 else 1)):
        notes.append(_("It needs {rugs} rugs a player, and the box has {box}.", rugs=settings["rugs"], box=most))
    if (cards := len(settings["cards"])) > settings["rugs"] and "rugs" not in settings.get(RULED, ()):
        notes.append(
            ngettext(
                "Each set has {cards} cards, from copies of those with no blue dot; {rugs} is kept, at random.",
                "Each set has {cards} cards, from copies of those with no blue dot; {rugs} are kept, at random.",
                settings["rugs"],
                cards=cards,
                rugs=settings["rugs"],
            )
        )
    return notes


def caveat(settings: Settings) -> Text | None:
    if settings["cards"] == card_set(read_cards(SHIPPED_CARDS), "yellow", settings["rugs"]):
        return _("The yellow card faces are invented, since the printed cards were not available.")
    return None
