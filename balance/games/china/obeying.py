"""How scripted players keep to house rules that forbid a play, or offer another thing to do with a turn."""

from balance.games.china.hands import player_at
from balance.games.china.legal import MOST_MOVES, is_allowed, list_plays
from balance.games.china.packing import (
    Action,
    action_of,
    cards_laid,
    kind_in,
    load_of,
    move_of,
    target_of,
    under_top,
    way_of,
)
from balance.games.china.planner import planned_move
from balance.games.china.points import INSTEAD_OF_TURN, MAY_PLAY
from balance.games.china.policies import baseline_move, destination, rival_to_aim_at
from balance.games.china.rules import AT_NEXT_PLAYER, TAKES_ONE
from balance.games.china.state import ChinaState, Phase
from balance.kit.bits import has, only
from balance.kit.chance import pick
from balance.kit.jit import kernel, seldom, subroutine
from balance.kit.state import NOBODY, has_rules


@kernel
def obeying(game: ChinaState, move: int, greedy: bool) -> int:
    """The move that a policy has picked by the box's rules, or what it does instead."""
    if has_rules(game) and (MAY_PLAY.is_changed(game) or seldom(INSTEAD_OF_TURN.count(game) > 0)):
        return _obeying(game, move, greedy)
    return move


@subroutine
def _obeying(game: ChinaState, move: int, greedy: bool) -> int:
    action = action_of(move)
    is_play = action <= Action.SHIP or action == Action.ACT or action == Action.LAST_CARD
    if is_play:
        return move if is_allowed(game, game.seat, move) else _allowed_play(game, greedy)
    for rule in range(INSTEAD_OF_TURN.count(game) if game.phase == Phase.CHOOSING and not game.can_play else 0):
        if INSTEAD_OF_TURN.allows(game, rule, game.seat, NOBODY):
            return move_of(Action.INSTEAD, 0, rule, 0, 0)
    return move


@kernel
def _option_of(play: int) -> int:
    """As the baseline policies count them: a way and a province, or a kind of function card."""
    if action_of(play) == Action.TRIP:
        return move_of(Action.TRIP, 0, target_of(play) if load_of(play) else 63, way_of(play), 0)
    return move_of(action_of(play), kind_in(play), 0, 0, 0)


@kernel
def _cards_shed(play: int) -> int:
    if action_of(play) <= Action.SHIP:
        return cards_laid(play)
    if has(AT_NEXT_PLAYER, kind_in(play)):
        return load_of(play)
    return 1 + (load_of(play) != 0) + (under_top(load_of(play)) != 0) - has(TAKES_ONE, kind_in(play))


@subroutine
def _allowed_play(game: ChinaState, greedy: bool) -> int:
    """Each option is now the fullest play of its sort that is allowed."""
    plays, options, sheds = [0][:0], [0][:0], [0][:0]
    list_plays(game, game.seat, plays, MOST_MOVES)
    for play in plays:
        if _option_of(play) not in options:
            options.append(_option_of(play))
            sheds.append(0)
        place = options.index(_option_of(play))
        sheds[place] = max(sheds[place], _cards_shed(play))
    places = [place for place in range(len(options)) if not greedy or sheds[place] == max(sheds)]
    place = places[pick(game, len(places))]
    alike = [play for play in plays if _option_of(play) == options[place] and _cards_shed(play) == sheds[place]]
    targets, first = 0, alike[0]
    for play in alike:
        targets |= only(target_of(play))
    if action_of(first) == Action.ACT:
        target = rival_to_aim_at(game, targets, greedy)
    else:
        target = destination(game, player_at(game, game.seat), targets, greedy)
    alike = [play for play in alike if target_of(play) == target]
    return alike[pick(game, len(alike))]


@kernel
def choose_random(game: ChinaState) -> int:
    return obeying(game, baseline_move(game, False), False)


@kernel
def choose_greedy(game: ChinaState) -> int:
    return obeying(game, baseline_move(game, True), True)


@kernel
def choose_planner(game: ChinaState) -> int:
    return obeying(game, planned_move(game), True)
