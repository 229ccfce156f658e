"""The kinds of card. A card is the number 64 * kind + province, and a function card's province is 0.

A *bundle* is some location cards of one province: a count for each of the five kinds, a byte each, in one int.
"""

from typing import Any, NamedTuple

import numpy as np

from balance.i18n import N_
from balance.kit.bits import members_of, set_of
from balance.kit.jit import kernel

# Location cards and companions stand in the order in which the baseline policies prefer them.
FOOD, CRAFT, ANIMAL, SCENERY, PLACE = range(5)
PLANE, RAIL, BUS, CRUISE = range(5, 9)
BANQUET, WILDLIFE, CRAFT_SHOW, AGENCY, AGENCY_EXPRESS, FREIGHT = range(9, 15)
BELT_ROAD, SKY_EYE, C919, GATE, WALL, QUESTION = range(15, 21)
QUARANTINE, DELAY = range(21, 23)
KIND_COUNT = 23
NO_KIND = 31

PRODUCTS = set_of(FOOD, CRAFT, ANIMAL)
GOODS = PRODUCTS | set_of(SCENERY)
LOCATIONS = GOODS | set_of(PLACE)
COMPANIONS = set_of(BANQUET, WILDLIFE, CRAFT_SHOW, AGENCY, AGENCY_EXPRESS, FREIGHT)
ACTIONS = set_of(BELT_ROAD, SKY_EYE, C919, GATE, WALL, QUESTION)
EVERY_KIND = (1 << KIND_COUNT) - 1


class Kind(NamedTuple):
    name: str
    group: str
    label: str
    printed: str  # its Chinese names
    partners: int = 0  # the kinds that go with it
    takes: int = 0  # at most so many of them


KINDS = (
    Kind("food", "product", N_("food"), "風味特產 食物"),
    Kind("craft", "product", N_("craft"), "工藝品"),
    Kind("animal", "product", N_("animal"), "珍稀動物 動物"),
    Kind("scenery", "scenery", N_("scenery"), "景物卡 景物"),
    Kind("place", "place", N_("place"), "地方卡 地方"),
    Kind("plane", "transport", N_("plane"), "飛機"),
    Kind("rail", "transport", N_("rail"), "高鐵"),
    Kind("bus", "transport", N_("bus"), "公交巴士 巴士"),
    Kind("cruise", "transport", N_("cruise"), "郵輪"),
    Kind("banquet", "express", N_("banquet"), "滿漢全席 國宴", set_of(FOOD), 1),
    Kind("wildlife", "express", N_("wildlife"), "國家動物博物館 野生動物保護法", set_of(ANIMAL), 2),
    Kind("craft_show", "express", N_("craft show"), "工藝品展覽 國禮", set_of(CRAFT), 2),
    Kind("agency", "express", N_("agency"), "中國旅行社", set_of(SCENERY), 1),
    Kind("agency_express", "express", N_("express agency"), "中國旅行社(快證)", set_of(SCENERY), 2),
    Kind("freight", "freight", N_("freight"), "運輸卡 聯合速運 聯合快遞", PRODUCTS, 1),
    Kind("belt_road", "express", N_("Belt and Road"), "一帶一路"),
    Kind("sky_eye", "express", N_("Sky Eye"), "中國天眼"),
    Kind("c919", "express", N_("C919"), "大型客機C919", PRODUCTS, 2),
    Kind("gate", "blocker", N_("gate"), "山海關 函谷關"),
    Kind("wall", "blocker", N_("Great Wall"), "萬里長城"),
    Kind("question", "question", N_("question"), "問題卡"),
    Kind("quarantine", "blocker", N_("quarantine"), "衛生檢疫局"),
    Kind("delay", "blocker", N_("delay"), "交通延誤"),
)
KIND_NUMBER = {kind.name: number for number, kind in enumerate(KINDS)}


def bundle_mask(kinds: int) -> int:
    """Keeps the cards of these kinds in a bundle."""
    return sum(0xFF << 8 * kind for kind in members_of(kinds))


QUARANTINED = bundle_mask(set_of(FOOD, ANIMAL))

_PARTNERS: Any = np.array([kind.partners for kind in KINDS] + [0] * (32 - KIND_COUNT))
_TAKES: Any = np.array([kind.takes for kind in KINDS] + [0] * (32 - KIND_COUNT))
_PARTNER_MASKS: Any = np.array(
    [bundle_mask(np.bitwise_or.reduce(_PARTNERS[members_of(held << BANQUET)])) for held in range(64)]
)
_PARTNERED_BY: Any = np.array(
    [set_of(*(number for number, kind in enumerate(KINDS) if kind.partners & held)) for held in range(32)]
)


@kernel
def card_of(kind: int, province: int) -> int:
    return kind << 6 | province


@kernel
def kind_of(card: int) -> int:
    return card >> 6 & 31


@kernel
def province_of(card: int) -> int:
    return card & 63


@kernel
def partners_of(kind: int) -> int:
    return int(_PARTNERS[kind & 31])


@kernel
def takes(kind: int) -> int:
    return int(_TAKES[kind & 31])


@kernel
def partner_mask(kinds: int) -> int:
    """Keeps the cards of a bundle that a companion among these kinds could partner."""
    return int(_PARTNER_MASKS[kinds >> BANQUET & 63])


@kernel
def with_a_partner(kinds: int) -> int:
    """The companions, and c919, that have a partner among these kinds."""
    return int(_PARTNERED_BY[kinds & LOCATIONS])


@kernel
def one(kind: int) -> int:
    """A bundle of one card."""
    return 1 << 8 * kind


@kernel
def copies_in(bundle: int, kind: int) -> int:
    return bundle >> 8 * kind & 0xFF


@kernel
def cards_in(bundle: int) -> int:
    """The product adds up all five bytes in the fifth."""
    return bundle * 0x0101010101 >> 32 & 0xFF
