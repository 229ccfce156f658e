"""The moves of 《桌遊識中國》 in words."""

from collections.abc import Sequence

from balance.by_hand.steps import Step
from balance.games.china.cards import Kind
from balance.games.china.packing import Action, Way, action_of, card_of, cards_of, kind_in, load_of, target_of, way_of
from balance.games.china.rules import AT_NEXT_PLAYER, blockers_of
from balance.games.china.state import ChinaState
from balance.i18n import N_, _, joined, ngettext
from balance.kit.bits import has, lowest
from balance.replays.story import Replay

_PLAIN: dict[int, str] = {
    Action.LET_PASS: N_("Let it pass"),
    Action.DRAW: N_("Draw"),
    Action.ROLL: N_("Roll the die"),
    Action.SKIP: N_("Lose this turn"),
    Action.PASS: N_("Pass"),
}
_WITH_CARDS: dict[int, str] = {Action.SWAP: N_("Swap a card"), Action.TOSS: N_("Throw away a card")}


def steps(replay: Replay, game: ChinaState, move: int, offers: Sequence[str]) -> list[Step]:
    def kind(number: int) -> str:
        return replay.name("kind", number).words

    def province(number: int) -> Step:
        return Step(replay.name("province", number).words, (number,))

    def cards(numbers: Sequence[int]) -> Step:
        return Step(joined(replay.name("card", card).words for card in numbers))

    action, target, player = action_of(move), target_of(move), game.player[replay.scenario.played.to_move(game)]
    match action:
        case Action.TRIP if way_of(move) == Way.STAY:
            return [Step(_("Play cards where you are"), (target,)), cards(cards_of(move))]
        case Action.TRIP:
            way = replay.name("way", way_of(move)).words
            if not load_of(move):
                return [Step(_("Only travel, {way}", way=way)), province(target)]
            return [Step(_("Travel {way} and play cards", way=way)), province(target), cards(cards_of(move))]
        case Action.SHIP:
            sent = [card for card in cards_of(move) if card != card_of(kind_in(move), 0)]
            return [Step(_("Send cards with {card}", card=kind(kind_in(move)))), cards(sent)]
        case Action.STEP:
            return [Step(_("Stay where you are"), (target,)) if target == player.position else province(target)]
        case Action.ACT:
            play = Step(_("Play {card}", card=kind(kind_in(move))))
            if has(AT_NEXT_PLAYER, kind_in(move)):
                return [play, Step(ngettext("{n} card", "{n} cards", load_of(move), n=load_of(move)))]
            gift = [Step(_("give {cards}", cards=cards(cards_of(move)).words))] if load_of(move) else []
            return [play, Step(_("at player {seat}", seat=target + 1)), *gift]
        case Action.LAST_CARD:
            return [Step(_("Play {card}", card=kind(lowest(player.held))))]
        case Action.REACT:
            blocker = Kind.DELAY if has(player.held & blockers_of(game, game.play), Kind.DELAY) else Kind.QUARANTINE
            return [Step(_("Block it with {card}", card=kind(blocker)))]
        case Action.INSTEAD:
            return [Step(_("Use the house rule “{name}”", name=offers[target]))]
    return [Step(_(_PLAIN[action]))] if action in _PLAIN else [Step(_(_WITH_CARDS[action])), cards(cards_of(move))]
