"""The moments and values of such a game. The program itself has its rules act at them."""

from collections.abc import Iterator

from balance.i18n import N_
from balance.kit.house import LARGEST, Moment, Value
from balance.yaml_games.outline import Outline


class WrittenMoment(Moment):
    is_called = False


class WrittenValue(Value):
    is_called = False


STEPS = WrittenValue("steps", N_("The squares that he moves"), "步數", least=-LARGEST)
LANDED = WrittenMoment("landed", N_("As he lands on a square, before it acts"), "停下時", can_be_cancelled=True)
HIT = WrittenMoment("hit", N_("As a rival's effect is about to hit him"), "被攻擊時", rival=True, can_be_cancelled=True)
OUT = WrittenMoment("out", N_("As he is about to be put out"), "出局時", can_be_cancelled=True)
ROLLED = WrittenMoment("rolled", N_("After he has rolled"), "擲骰後")
OF_CARDS = (
    WrittenMoment("drew", N_("After he has drawn"), "抽牌後"),
    WrittenMoment("played", N_("As he plays a card, before it acts"), "出牌時", can_be_cancelled=True),
    WrittenMoment("turned_up", N_("As he turns up a card, before it acts"), "翻牌時", can_be_cancelled=True),
)


def moments_of(outline: Outline) -> Iterator[Moment]:
    yield from [LANDED] if outline.board else ()
    yield from [ROLLED] if any(each.faces for each in outline.numbers) else ()
    yield from OF_CARDS if outline.piles else ()
    yield from (HIT, OUT)
