"""The kinds of card, and their names. rules.py says what each does."""

from enum import IntEnum
from typing import NamedTuple

from balance.kit.bits import all_below, apart_from, set_of
from balance.kit.words import N_


class Kind(IntEnum):
    """Location cards and companions stand in the order in which the baseline policies prefer them."""

    FOOD = 0
    CRAFT = 1
    ANIMAL = 2
    SCENERY = 3
    PLACE = 4
    PLANE = 5
    RAIL = 6
    BUS = 7
    CRUISE = 8
    BANQUET = 9
    WILDLIFE = 10
    CRAFT_SHOW = 11
    AGENCY = 12
    AGENCY_EXPRESS = 13
    FREIGHT = 14
    BELT_ROAD = 15
    SKY_EYE = 16
    C919 = 17
    GATE = 18
    WALL = 19
    QUESTION = 20
    QUARANTINE = 21
    DELAY = 22


KIND_COUNT = len(Kind)
NO_KIND = 31

PRODUCTS = set_of(Kind.FOOD, Kind.CRAFT, Kind.ANIMAL)
GOODS = PRODUCTS | set_of(Kind.SCENERY)
LOCATIONS = GOODS | set_of(Kind.PLACE)
EVERY_KIND = all_below(NO_KIND)
NEW_KINDS = apart_from(EVERY_KIND, all_below(KIND_COUNT))  # the cards that house rules add


class Printed(NamedTuple):
    name: str
    group: str
    label: str
    printed: str  # its Chinese names


_PRINTED = {
    Kind.FOOD: Printed("food", "product", N_("food"), "風味特產 食物"),
    Kind.CRAFT: Printed("craft", "product", N_("craft"), "工藝品"),
    Kind.ANIMAL: Printed("animal", "product", N_("animal"), "珍稀動物 動物"),
    Kind.SCENERY: Printed("scenery", "scenery", N_("scenery"), "景物卡 景物"),
    Kind.PLACE: Printed("place", "place", N_("place"), "地方卡 地方"),
    Kind.PLANE: Printed("plane", "transport", N_("plane"), "飛機"),
    Kind.RAIL: Printed("rail", "transport", N_("rail"), "高鐵"),
    Kind.BUS: Printed("bus", "transport", N_("bus"), "公交巴士 巴士"),
    Kind.CRUISE: Printed("cruise", "transport", N_("cruise"), "郵輪"),
    Kind.BANQUET: Printed("banquet", "express", N_("banquet"), "滿漢全席 國宴"),
    Kind.WILDLIFE: Printed("wildlife", "express", N_("wildlife"), "國家動物博物館 野生動物保護法"),
    Kind.CRAFT_SHOW: Printed("craft_show", "express", N_("craft show"), "工藝品展覽 國禮"),
    Kind.AGENCY: Printed("agency", "express", N_("agency"), "中國旅行社"),
    Kind.AGENCY_EXPRESS: Printed("agency_express", "express", N_("express agency"), "中國旅行社(快證)"),
    Kind.FREIGHT: Printed("freight", "freight", N_("freight"), "運輸卡 聯合速運 聯合快遞"),
    Kind.BELT_ROAD: Printed("belt_road", "express", N_("Belt and Road"), "一帶一路"),
    Kind.SKY_EYE: Printed("sky_eye", "express", N_("Sky Eye"), "中國天眼"),
    Kind.C919: Printed("c919", "express", N_("C919"), "大型客機C919"),
    Kind.GATE: Printed("gate", "blocker", N_("gate"), "山海關 函谷關"),
    Kind.WALL: Printed("wall", "blocker", N_("Great Wall"), "萬里長城"),
    Kind.QUESTION: Printed("question", "question", N_("question"), "問題卡"),
    Kind.QUARANTINE: Printed("quarantine", "blocker", N_("quarantine"), "衛生檢疫局"),
    Kind.DELAY: Printed("delay", "blocker", N_("delay"), "交通延誤"),
}
KINDS = [_PRINTED[kind] for kind in Kind]
KIND_NUMBER = {kind.name: number for number, kind in enumerate(KINDS)}
