"""The timeline of a traced game: its gauges round by round, the cards that stay in hand, and who pays whom."""

from collections.abc import Callable, Sequence
from typing import Annotated

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.jit import aside, kernel, subroutine
from balance.kit.metrics import MAX_GAUGES
from balance.kit.records import Ints, OfSeat
from balance.kit.state import MAX_CARD_KINDS, MAX_PLAYERS, PLAYING, State, logged_event
from balance.loading.functions import RuleFunctions
from balance.loading.guards import line_of

GAMES_AT_ONCE = 50
STOPS = 160  # the rounds at which the gauges are read
HANDS_EVERY = 4  # rounds. Each game starts at another, so that all rounds count alike.
_NO_CARD = N_("hand must give a list of cards, each as its place in cards, from 0 to {last}, not {card}.")


class Timeline:
    """The lists by stop add up over a slice of games. The others have a part for each game of the slice."""

    is_kept: bool
    kinds: int  # of card
    game: int  # in the slice
    stop: int  # the next
    stop_round: int
    digest: float  # of the gauges and standings, at the last round
    hands_digest: int
    games_at: Annotated[Ints, STOPS]
    total_at: Annotated[list[float], MAX_GAUGES * STOPS]
    paid_at: Annotated[Ints, STOPS]  # from that stop to the next
    last_change: Annotated[Ints, GAMES_AT_ONCE]  # a turn
    held: Annotated[Ints, GAMES_AT_ONCE * MAX_CARD_KINDS]
    paid: Annotated[Ints, GAMES_AT_ONCE * MAX_PLAYERS * MAX_PLAYERS]  # by payer, then by payee
    final_standing: Annotated[list[float], GAMES_AT_ONCE * MAX_PLAYERS]


@kernel
def stop_after(rounds: int) -> int:
    """Every round to the hundredth, and then a tenth further each time."""
    return rounds + (1 if rounds < 100 else rounds // 10)


def _gauge_reader(gauges: Sequence[OfSeat[float]]) -> Callable[[State, Timeline, bool], float]:
    """At a stop, it adds them to their totals. It gives a number that changes when any of them does."""
    if not gauges:
        return kernel(lambda state, timeline, is_stop: 0.0)
    earlier, read, number = _gauge_reader(gauges[:-1]), gauges[-1], len(gauges) - 1

    @kernel
    def read_gauges(state: State, timeline: Timeline, is_stop: bool) -> float:
        digest = earlier(state, timeline, is_stop)
        for seat in range(state.players):
            value = float(read(state, seat))
            digest = 0.9371 * digest + value
            if is_stop:
                timeline.total_at[number * STOPS + timeline.stop] += value
        return digest

    return read_gauges


def _hand_reader(hand: OfSeat[Sequence[int]] | None) -> Callable[[State, Timeline], None]:
    if hand is None:
        return kernel(lambda state, timeline: None)
    line = line_of(hand)

    @subroutine
    def read_hands(state: State, timeline: Timeline) -> None:
        digest = 0
        for seat in range(state.players if timeline.kinds else 0):
            for card in hand(state, seat):
                if not 0 <= card < timeline.kinds:
                    raise RuleError(_NO_CARD, line, timeline.kinds - 1, card)
                timeline.held[timeline.game * timeline.kinds + card] += 1
                digest += (MAX_PLAYERS * int(card) + seat + 1) ** 4  # so that few changes leave the sum as it was
        if digest != timeline.hands_digest:
            timeline.hands_digest, timeline.last_change[timeline.game] = digest, state.turns

    return read_hands


def _payment_reader(payments: tuple[int, ...]) -> Callable[[State, Timeline], None]:
    if not payments:
        return kernel(lambda state, timeline: None)

    @kernel
    def read_payments(state: State, timeline: Timeline) -> None:
        for index in range(state.logged):
            event, payer, payee, amount, _ = logged_event(state, index)
            if event + 0 in payments and payer != payee and min(payer, payee) >= 0 and payee < state.players:
                if amount < 0:
                    payer, payee, amount = payee, payer, -amount
                timeline.paid[(timeline.game * state.players + payer) * state.players + payee] += amount
                timeline.paid_at[timeline.stop - 1] += amount

    return read_payments


def timeline_keeper(
    functions: RuleFunctions,
) -> tuple[
    Callable[[State, Timeline, int], None], Callable[[State, Timeline], None], Callable[[State, Timeline], None]
]:
    standing = functions.standing
    read_gauges, read_hands = _gauge_reader(functions.gauges), _hand_reader(functions.hand)

    @aside
    def after_turns(state: State, timeline: Timeline, turns: int) -> None:
        """With 0, at the start."""
        rounds = turns // state.players
        if turns == 0:
            timeline.stop = timeline.stop_round = 0
        elif turns % state.players or state.ending != PLAYING:
            return
        is_stop = rounds == timeline.stop_round and timeline.stop < STOPS
        level = read_gauges(state, timeline, is_stop)
        for seat in range(state.players):
            level = 0.9371 * level + standing(state, seat)
        if level != timeline.digest:
            timeline.digest, timeline.last_change[timeline.game] = level, turns
        if is_stop:
            timeline.games_at[timeline.stop] += 1
            timeline.stop, timeline.stop_round = timeline.stop + 1, stop_after(rounds)
        if rounds and (rounds + state.number) % HANDS_EVERY == 0:
            read_hands(state, timeline)

    @kernel
    def after_game(state: State, timeline: Timeline) -> None:
        for seat in range(state.players):
            timeline.final_standing[timeline.game * state.players + seat] = standing(state, seat)
        timeline.game += 1

    return after_turns, _payment_reader(functions.payments), after_game
