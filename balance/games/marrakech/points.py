"""The values that house rules may set in Marrakech, and its moments. rules.py says where each is read."""

from balance.games.marrakech.board import cell_of
from balance.games.marrakech.pieces import covered_cells, player_at
from balance.games.marrakech.state import MAX_RUGS
from balance.kit.house import LARGEST, Detail, Moment, Value
from balance.kit.jit import kernel
from balance.kit.words import N_

MOST_STEPS = 1000

ROLL = Detail("roll", N_("The die's face, or the card's distance"), chinese="點數")
COINS_PAID = Detail("paid", N_("The coins that he paid"), chinese="已付")
OWED = Detail("owed", N_("The toll that he owes"), chinese="應付")
ON_OWN = Detail(
    "on_own",
    N_("Whether Assam stands on his own rug"),
    kernel(lambda game, seat: cell_of(game.pose) & player_at(game, seat).cells != 0),
    "在自己地毯",
)
ON_EMPTY = Detail(
    "on_empty",
    N_("Whether Assam stands on no rug"),
    kernel(lambda game, seat: cell_of(game.pose) & covered_cells(game) == 0),
    "在空格",
)

COINS = Value("coins", N_("The coins that he starts with"), "金幣 錢幣", part="set_up")
RUGS = Value("rugs", N_("The rugs that he starts with"), "地毯數", least=1, most=MAX_RUGS, part="set_up")
STEPS = Value("steps", N_("How far Assam walks"), "步數", knows=[ROLL], least=1, most=MOST_STEPS)
TOLL = Value("toll", N_("What he owes on a rival's colour"), "過路費", rival=True, weighed=True)
OWNER_GETS = Value(
    "owner_gets", N_("What the owner gets of a toll that he pays. The bank has the rest."), "地主所得", rival=True
)
RUGS_LAID = Value("rugs_laid", N_("The rugs that he lays in this turn. With 0, he loses one."), "鋪毯數", most=MAX_RUGS)
MAY_COVER = Value(
    "may_cover",
    N_("Whether his rug may lie on this rival's cells. It gives way if no rug could be laid."),
    "可以覆蓋",
    rival=True,
    yes_or_no=True,
)
SCORE = Value("score", N_("His score at the end"), "分數", least=-LARGEST, steady=True, part="end")

CHARGED = Moment(
    "charged",
    N_("When he owes a toll above 0, before he pays. It can be cancelled."),
    "被收費時",
    knows=[OWED],
    rival=True,
    can_be_cancelled=True,
)
PAID = Moment("paid", N_("After he has paid a toll above 0"), "付費後", knows=[COINS_PAID], rival=True)
LANDED = Moment(
    "landed", N_("After Assam stops and any toll is paid, before his rug"), "停下後", knows=[ON_OWN, ON_EMPTY]
)
LAID = Moment("laid", N_("After he lays his rug"), "鋪毯後")
COVERED = Moment(
    "covered", N_("After he lays his rug, once for each rival's rug that it lies on"), "覆蓋後", rival=True
)
WENT_OUT = Moment(
    "went_out",
    N_("Once for the table, after a player goes out. He is the rival."),
    "有人出局後",
    rival=True,
    of_table=True,
)

VALUES = (COINS, RUGS, STEPS, TOLL, OWNER_GETS, RUGS_LAID, MAY_COVER, SCORE)
MOMENTS = (CHARGED, PAID, LANDED, COVERED, LAID, WENT_OUT)
