"""The facts that house rules may read in Marrakech, and their effects."""

from balance.games.marrakech.board import SIDE, number_of
from balance.games.marrakech.phrases import PHRASES
from balance.games.marrakech.pieces import gain, player_at, region_of
from balance.games.marrakech.points import MOMENTS, VALUES
from balance.games.marrakech.rules import carry_on, one_is_left
from balance.games.marrakech.state import MarrakechState, Told
from balance.kit.bits import apart_from, count, lowest, only
from balance.kit.house import LARGEST, Effect, Fact, Hooks, among
from balance.kit.jit import kernel, subroutine
from balance.kit.state import emit
from balance.kit.words import N_


@subroutine
def largest_region(game: MarrakechState, seat: int) -> int:
    largest, cells = 0, player_at(game, seat).cells
    while cells:
        found = region_of(game, only(lowest(cells)))
        largest, cells = max(largest, count(found)), apart_from(cells, found)
    return largest


@kernel
def _lay(game: MarrakechState, seat: int, rival: int, rugs: int) -> None:
    player_at(game, seat).rugs_to_lay = rugs


@kernel
def _pay(game: MarrakechState, seat: int, rival: int, coins: int) -> None:
    coins = min(coins, player_at(game, seat).coins)
    player_at(game, seat).coins -= coins
    player_at(game, rival).coins += coins
    emit(game, Told.HANDED, seat, rival, coins)


HOOKS = Hooks(
    values=VALUES,
    moments=MOMENTS,
    phrases=PHRASES,
    facts=(
        Fact("coins", N_("His coins"), kernel(lambda game, seat: player_at(game, seat).coins), "金幣 錢幣"),
        Fact("cells", N_("His visible cells"), kernel(lambda game, seat: count(player_at(game, seat).cells)), "格數"),
        Fact(
            "rugs_left",
            N_("The rugs that he has yet to lay"),
            kernel(lambda game, seat: player_at(game, seat).rugs_left),
            "剩餘地毯",
        ),
        Fact("largest_region", N_("The cells of his largest region of one colour"), largest_region, "最大區域"),
        Fact(
            "row",
            N_("Assam's row, from 0 at the top to 6"),
            kernel(lambda game, seat: number_of(game.pose) // SIDE),
            "橫列",
            of_table=True,
        ),
        Fact(
            "column",
            N_("Assam's column, from 0 at the left to 6"),
            kernel(lambda game, seat: number_of(game.pose) % SIDE),
            "直行",
            of_table=True,
        ),
    ),
    effects=(
        Effect(
            "gain",
            N_("He gains so many coins from the bank."),
            kernel(lambda game, seat, rival, coins: gain(game, seat, coins)),
            "獲得",
            least=-LARGEST,
        ),
        Effect("pay", N_("He pays the rival so many coins."), _pay, "支付", with_rival=True),
        Effect("lay", N_("When he next lays a rug, he lays so many in its place. With 0, he loses it."), _lay, "改鋪"),
    ),
    is_in=among(lambda game: game.still_in),
    has_turns=among(lambda game: game.laying),
    is_over=one_is_left,
    carry_on=carry_on,
)
