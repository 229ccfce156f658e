"""The moves of Marrakech in words."""

from collections.abc import Sequence

from balance.by_hand.steps import Step
from balance.games.marrakech.board import SIDE, cell_of, cells_under, facing_of, grow, number_of, turned
from balance.games.marrakech.rules import walked_far
from balance.games.marrakech.state import MarrakechState, Phase, card_of, direction_of, steps_of
from balance.i18n import N_, _
from balance.kit.bits import has, members_of
from balance.replays.story import Replay

_TURNS = (
    N_("Keep Assam facing {facing}"),
    N_("Turn Assam right, to face {facing}"),
    N_("Turn Assam round, to face {facing}"),
    N_("Turn Assam left, to face {facing}"),
)


def _places(*cells: int) -> tuple[tuple[int, int], ...]:
    return tuple((cell % SIDE, cell // SIDE) for cell in cells)


def steps(replay: Replay, game: MarrakechState, move: int, offers: Sequence[str]) -> list[Step]:
    if game.phase == Phase.LAY:
        near, far = sorted(members_of(cells_under(move)), key=lambda cell: not has(grow(cell_of(game.pose)), cell))
        return [
            Step(_("Lay a rug on {cell}", cell=replay.name("cell", near).words), _places(near)),
            Step(_("and on {cell}", cell=replay.name("cell", far).words), _places(near, far)),
        ]
    pose, far = turned(game.pose, direction_of(move)), steps_of(move)
    turn = _(_TURNS[direction_of(move)], facing=replay.name("facing", facing_of(pose)).words)
    if far:
        return [
            Step(_("Play {card}", card=replay.name("card", card_of(move)).words)),
            Step(_("{turn}, and walk {steps}", turn=turn, steps=far), _places(number_of(walked_far(game, pose, far)))),
        ]
    if game.phase == Phase.TURN:
        return [Step(turn, _places(number_of(walked_far(game, pose, 1))))]
    stops = sorted({number_of(walked_far(game, pose, face)) for face in game.rules.die[: game.rules.faces]})
    return [Step(_("{turn}, and roll", turn=turn), _places(*stops))]
