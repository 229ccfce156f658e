"""The values that house rules may set in 《桌遊識中國》, and its moments. rules.py says where each is read."""

from collections.abc import Sequence

from balance.games.china.cards import EVERY_KIND, KIND_COUNT, KIND_NUMBER, KINDS, LOCATIONS, NEW_KINDS, Kind
from balance.games.china.deck import GROUP_NAMES, GROUPS, KIND_NAMES
from balance.games.china.hands import player_at
from balance.games.china.map import MAP_FILE, read_map
from balance.games.china.packing import (
    RIDE,
    Action,
    action_of,
    bundle_of,
    copies_in,
    kind_in,
    load_of,
    target_of,
    transport_for,
    way_of,
)
from balance.games.china.state import MAX_DECK, MAX_PROVINCES, ChinaState
from balance.kit.bits import apart_from, has, only, set_of
from balance.kit.house import LARGEST, Detail, Moment, Offer, Things, Value
from balance.kit.jit import kernel, subroutine
from balance.kit.options import Options
from balance.kit.sheets import Names
from balance.kit.words import N_

CARD_GROUPS = {
    "location": ["省區牌", "地點卡"],
    "function": ["功能卡"],
    "action": ["行動卡"],
    "companion": ["配套卡"],
    "any": ["card", "cards", "任意"],
}
_TRANSPORTS = Names(
    {KINDS[kind].name: KIND_NAMES.spellings[KINDS[kind].name][1:] for kind in range(Kind.PLANE, Kind.CRUISE + 1)}
)


def _columns(options: Options) -> dict[str, list[str]]:
    """With those that a user has added to his map."""
    rows = options["map_file"].rows
    added = dict.fromkeys(title for row in rows for title in row.others)
    known = {title: [row.cells[title] for row in rows] for title in ("rail", "port")}
    return known | {title: [row.others.get(title, "") for row in rows] for title in added}


PROVINCES = Things(
    lambda options: read_map(options["map_file"])[1], _columns, MAP_FILE.columns, ("RANDOM_PROVINCE", "隨機省份")
)


def kinds_named(options: Options, word: str) -> int:
    """A kind, a group or a new card, as a set of kinds."""
    actions = set_of(*range(Kind.BELT_ROAD, Kind.QUESTION + 1)) | NEW_KINDS
    sets = {name: only(kind) for name, kind in KIND_NUMBER.items()} | {
        name: set_of(*kinds) for name, kinds in GROUPS.items()
    }
    sets |= {"location": LOCATIONS, "function": apart_from(EVERY_KIND, LOCATIONS), "action": actions, "any": EVERY_KIND}
    sets |= {"companion": set_of(*range(Kind.BANQUET, Kind.FREIGHT + 1))}
    spellings: dict[str, Sequence[str]] = {
        name: words[1:] for names in (KIND_NAMES, GROUP_NAMES) for name, words in names.spellings.items()
    }
    new = dict.fromkeys(options["unused_card_names"], 0) | {
        name: only(KIND_COUNT + at) for at, name in enumerate(options["card_names"])
    }
    return (new | sets)[Names({**dict.fromkeys(new, ()), **spellings, **CARD_GROUPS}).read(word or " ")]


@subroutine
def _played(game: ChinaState, move: int, kinds: int) -> int:
    if action_of(move) == Action.LAST_CARD:
        return int(player_at(game, game.seat).held & kinds != 0)
    if action_of(move) == Action.ACT:
        return has(kinds, kind_in(move)) * (load_of(move) if kind_in(move) == Kind.GATE else 1)
    found = has(kinds, transport_for(way_of(move))) + has(kinds, kind_in(move))
    for kind in range(Kind.PLACE + 1):
        found += has(kinds, kind) * copies_in(bundle_of(move), kind)
    return found


@kernel
def _destination(game: ChinaState, move: int) -> int:
    return target_of(move) if action_of(move) == Action.TRIP else player_at(game, game.seat).position


ROLL = Detail("roll", N_("The die's face"), chinese="點數")
PLAYED_CARDS = Detail(
    "PLAYED", N_("How many cards of a kind or group the play has"), _played, "打出", argument=kinds_named
)
ATTACK = Detail(
    "ATTACK",
    N_("Whether the card that is played against him is of a kind or group"),
    kernel(lambda game, kind, kinds: has(kinds, kind)),
    "來襲",
    argument=kinds_named,
)
FIRST_VISIT = Detail("first_visit", N_("Whether he has never stood there before"), chinese="初次到訪")
DESTINATION = Detail("destination", N_("Where the play goes"), _destination, "目的地", PROVINCES)
# A ride is a trip, whose load is where it starts.
TRANSPORT = Detail(
    "transport",
    N_("The kind of transport card"),
    kernel(lambda game, ride: way_of(ride) - RIDE),
    "交通工具",
    Things(lambda options: _TRANSPORTS),
)
ORIGIN = Detail("origin", N_("Where the ride starts"), kernel(lambda game, ride: load_of(ride)), "出發地", PROVINCES)

HAND_SIZE = Value("hand_size", N_("The cards that he is dealt"), "起手張數", least=1, most=MAX_DECK, part="set_up")
START = Value("start", N_("The province in which he starts"), "起點", things=PROVINCES, part="set_up")
STEPS = Value("steps", N_("How far he may move after a roll"), "步數", knows=[ROLL], most=MAX_PROVINCES)
CARDS_DRAWN = Value("cards_drawn", N_("The cards that he draws, when his turn is a draw"), "抽牌張數", most=MAX_DECK)
PENALTY = Value(
    "penalty",
    N_("The cards that he draws when he is blocked, or fails a question"),
    "罰牌張數",
    rival=True,
    most=MAX_DECK,
)
ANSWER_RATE = Value(
    "answer_rate", N_("The chance that he answers a question"), "答對機率", rival=True, most=1, fractional=True
)
MAY_RIDE = Value(
    "may_ride",
    N_("Whether a transport card goes from one province to another"),
    "可以乘搭",
    knows=[TRANSPORT, ORIGIN, DESTINATION],
    yes_or_no=True,
    impersonal=True,
    part="cards",
    inner=True,
)
MAY_PLAY = Value(
    "may_play",
    N_("Whether a play that the rules allow stays allowed"),
    "可以出牌",
    knows=[PLAYED_CARDS, DESTINATION],
    yes_or_no=True,
    inner=True,
)
SCORE = Value(
    "score",
    N_("At a time limit or end_game, the score that wins: minus his cards"),
    "分數",
    least=-LARGEST,
    steady=True,
    part="end",
)

DREW = Moment("drew", N_("After his turn's draw"), "抽牌後")
ROLLED = Moment("rolled", N_("After a roll and its move, even if he stays"), "擲骰後", knows=[ROLL])
PLAYED = Moment("played", N_("After a play that is not blocked"), "出牌後", knows=[PLAYED_CARDS], rival=True)
BLOCKED = Moment(
    "blocked", N_("After he is blocked, and has drawn his penalty"), "被阻截後", knows=[PLAYED_CARDS], rival=True
)
ANSWERED = Moment("answered", N_("After he answers a question"), "答對後", rival=True)
FAILED = Moment("failed", N_("After he fails a question, and has drawn his penalty"), "答錯後", rival=True)
ARRIVED = Moment(
    "arrived", N_("After his own play or roll takes him to another province"), "抵達後", knows=[FIRST_VISIT]
)
ATTACKED = Moment(
    "attacked",
    N_("When a rival plays a card against him, before it has any effect. It can be cancelled."),
    "被針對時",
    knows=[ATTACK],
    rival=True,
    can_be_cancelled=True,
)
WENT_OUT = Moment(
    "went_out",
    N_("Once for the table, after a player goes out. He is the rival."),
    "有人出局後",
    rival=True,
    of_table=True,
    may_prolong=True,
)
INSTEAD_OF_TURN = Offer("instead_of_turn", N_("As his turn, if he chooses"), "代替回合")
NEW_CARD = Offer("card", N_("When he plays this new card, at a rival"), "新卡", rival=True, inner=True)

VALUES = (HAND_SIZE, START, STEPS, CARDS_DRAWN, PENALTY, ANSWER_RATE, MAY_RIDE, MAY_PLAY, SCORE)
MOMENTS = (DREW, ROLLED, PLAYED, BLOCKED, ANSWERED, FAILED, ARRIVED, ATTACKED, WENT_OUT, INSTEAD_OF_TURN)
