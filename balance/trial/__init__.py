"""What the engine relies on in a user's own game, tried on a few games before any are counted."""

from collections.abc import Iterable, Iterator, Sequence

from balance.about.run import describe
from balance.analysis.comparison import main_scenarios
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.i18n import Text, _, listed
from balance.loading.registry import is_compiled, source_of
from balance.play.agreement import check_compiled_alike, scripted
from balance.play.binding import COMPILING, needs_compiling
from balance.play.scenario import Scenario
from balance.play.simulator import Simulator
from balance.progress import Listener
from balance.replays.story import Replay
from balance.trial.close_play import Trial
from balance.trial.components import check_card_names, check_words, compile_if_possible
from balance.trial.elsewhere import check_elsewhere
from balance.trial.idle_options import idle_options
from balance.trial.pictures import check_pictures

ENOUGH_SECONDS = 1.0
_TURNS_FOR_EACH = 3  # a game this long should have come round to another seat


def check_own_game(experiment: Experiment, studies: Sequence[Study], listener: Listener | None = None) -> int:
    """Raise a GameError, or add to the warnings and give the number of games tried. Built-in games have tests."""
    if not (file := source_of(experiment.game)):
        return 0
    used = [*main_scenarios(experiment), *(scenario for study in studies for scenario in study.trials())]
    check_card_names(experiment, used)
    trials = [Trial(scenario) for scenario in _with_something_new(map(scripted, used))]
    trials = [trial for trial in trials if source_of(trial.scenario.game)]  # with its rules off, a built-in game
    if not trials:
        return 0
    for number, trial in enumerate(trials):
        trial.run(ENOUGH_SECONDS / len(trials), least=1 if number else 3)
    with trials[0].scenario.blaming():  # all that only a report or a replay would call
        describe(experiment)
        list(Replay(trials[0].scenario, 1, "").lines())
    check_pictures(trials[0])
    check_elsewhere(file, [(trial.scenario, trial.games) for trial in trials])
    experiment.warnings.extend(check_words(experiment, file, used))
    if listener and needs_compiling(trials[0].scenario):
        listener.note(_(COMPILING))
    variants = {scenario.key: scenario for scenario in map(scripted, main_scenarios(experiment))}
    for key, scenario in (variants | {trial.scenario.key: trial.scenario for trial in trials}).items():
        if not (source_of(scenario.game) and is_compiled(scenario.game)):
            continue
        if (experiment.game.declared or experiment.game).compiled:
            check_compiled_alike(scenario, key in variants)
        else:
            for reason in compile_if_possible(scenario, file, key in variants):
                (listener or Listener()).note(reason)
    experiment.warnings.extend(
        [*(() if file.extends else idle_options(experiment, file)), *_idle_seats(trials), *_unfair_sight(trials, used)]
    )
    return sum(trial.games for trial in trials)


def _with_something_new(scenarios: Iterable[Scenario]) -> Iterator[Scenario]:
    """Enough of them to try each policy with each size of table and each value of each option."""
    seen: set[tuple[str, str, str]] = set()
    for scenario in scenarios:
        values = {**scenario.settings, "players": len(scenario.seats)}
        pairs = {(seat.policy, name, repr(value)) for seat in scenario.seats for name, value in values.items()}
        if not pairs <= seen:
            seen |= pairs
            yield scenario


def _idle_seats(trials: list[Trial]) -> Iterator[Text]:
    long = [
        trial for trial in trials if trial.most_turns >= _TURNS_FOR_EACH * len(trial.scenario.seats) > _TURNS_FOR_EACH
    ]
    if long and all(trial.movers == {0} for trial in long):
        problem = _("Only seat 1 ever moves. End each turn with: state.seat = (state.seat + 1) % state.players")
        if set(Simulator(long[0].scenario, compiled=False).play(0, 30)["winners"].tolist()) == {1}:
            long[0].require(False, problem, long[0].game.apply)
        yield problem  # one move may play for the whole table
    elif len(long) == len(trials) and sum(trial.games for trial in trials) >= 10:
        seats = range(max(len(trial.scenario.seats) for trial in trials))
        if idle := [seat + 1 for seat in seats if not any(seat in trial.movers for trial in trials)]:
            yield _("In the games tried, these seats never moved: {seats}.", seats=listed(idle))


def _unfair_sight(trials: list[Trial], used: list[Scenario]) -> Iterator[Text]:
    may_hide = trials[0].game.declared or any(trial.was_redealt for trial in trials)
    if any(scenario.learns for scenario in used) and not may_hide:
        yield _(
            "learned sees everything, since no redeal hides anything from it. If the game has hidden cards, its results are a cheat's."
        )
    if any(scenario.searches for scenario in used) and not may_hide:
        yield _(
            "search sees everything, since no redeal hides anything from it. If the game has hidden cards, its results are a cheat's."
        )
    for policy in sorted({policy for trial in trials for policy in trial.peekers}):
        yield _(
            "The policy {policy} reads what redeal hides from its seat, so its results are a cheat's.", policy=policy
        )
