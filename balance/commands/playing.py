"""A game by hand. It is its number and her moves so far, which the page sends each time."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from balance.by_hand.choices import asking_rule, choices, named_moves
from balance.by_hand.game import HandGame, Told
from balance.by_hand.rivals import is_quick
from balance.by_hand.view import View
from balance.commands.loading import flag, opened
from balance.commands.replaying import trained
from balance.config.experiment import Experiment, Seating
from balance.config.sections import GAMES
from balance.disk import cache_folder, write_whole
from balance.errors import GameError, InputError, quoted
from balance.house_rules.running.events import EVENTS
from balance.i18n import _, labelled, language, policy_name
from balance.kit.options import options_at
from balance.loading.registry import is_compiled
from balance.play.binding import COMPILING
from balance.play.scenario import Scenario, Seat
from balance.players.learning.network import Learning
from balance.progress import Listener
from balance.replays.story import sentences_of
from balance.report.replay_page import retold
from balance.version import digest_of_modules

Json = dict[str, Any]
PATIENCE_SECONDS = 5  # after which the game is left to `play_patiently`
MOST_PLAYED_ON, MOST_TURNS_TOLD = 300, 40
_ACTS = {event.name for event in EVENTS if event.fields}


class _TooSlow(BaseException):
    """No handler of a game's faults may take it for one."""


@dataclass
class _Sitting:
    key: object
    game: HandGame
    moves: list[str] = field(default_factory=list)
    news: int = 0  # where in the story her last move is

    def make(self, name: str) -> bool:
        if (move := named_moves(self.game).get(name)) is None:
            return False
        self.moves, self.news = [*self.moves, name], len(self.game.story)
        self.game.make(move)
        return True


_latest: list[_Sitting] = []  # so that one more move costs only that move


def play(config: Path, listener: Listener, **asked: Any) -> Json:
    """Or only `is_slow`, if that takes compiling, training or long thought."""
    try:
        return _play(config, listener, time.monotonic() + PATIENCE_SECONDS, **asked)
    except _TooSlow:
        return {"is_slow": True}


def play_patiently(config: Path, listener: Listener, **asked: Any) -> Json:
    return _play(config, listener, None, **asked)


def _play(
    config: Path,
    listener: Listener,
    deadline: float | None,
    *,
    table: object = None,
    moves: object = (),
    until: object = None,
    shows_all: object = False,
) -> Json:
    """`until` names the house rule to play on to. `shows_all` counts only once the game is over."""

    def pause() -> None:
        listener.played(0)
        if deadline and time.monotonic() > deadline:
            raise _TooSlow

    if not (isinstance(moves, list | tuple) and all(isinstance(each, str) for each in moves)):
        raise InputError(_("This must be a list of texts."), "moves")
    with opened(config, language(), listener) as experiment:
        given, notes = table if isinstance(table, dict) else {}, list[str]()
        seats = _policies(experiment)
        offered, chosen = _table(experiment, seats, given, notes)
        answer = {"offered": offered, "table": chosen, "notes": notes}
        options = experiment.variants[chosen["variant"]].options
        try:
            scenario = experiment.scenario(options, Seating((seats[chosen["policy"]],) * chosen["players"]))
            scenario = _ready(scenario, experiment, listener, is_patient=not deadline)
            rules = experiment.book.on(options_at(options, chosen["players"]))
            game = HandGame(scenario, chosen["number"], chosen["variant"], chosen["seat"] - 1, rules)
            game.pause = pause
            sitting = _resumed(game, [*moves])
            if until is not None:
                notes += _play_on(sitting, until)
            answer |= _shown(sitting, shows_all is True)
        except (GameError, InputError) as error:  # she can still choose another table, or take the move back
            return answer | {"fault": str(error)}
        _latest[:] = [sitting]
        return answer


def _policies(experiment: Experiment) -> dict[str, Seat]:
    seats = [*map(Seat, experiment.game.all_policies), *(seat for table in experiment.tables for seat in table.seats)]
    return {str(seat): seat for seat in seats}


def _table(experiment: Experiment, seats: dict[str, Seat], given: Json, notes: list[str]) -> tuple[Json, Json]:
    """What there is to choose from, and what is chosen. An edit may have taken away what she chose."""
    usual, offered, chosen = experiment.usual_table(experiment.tables), Json(), Json()

    def choose(key: str, among: dict[Any, str], default: object) -> None:
        offered[key], wanted = [[value, str(words)] for value, words in among.items()], given.get(key, default)
        chosen[key] = next((value for value in among if value == wanted), default)
        if chosen[key] != wanted:
            problem = _(
                "{wanted} cannot be chosen now, so this is {used}.", wanted=quoted(wanted), used=quoted(default)
            )
            notes.append(str(problem))

    choose("variant", {name: name for name in experiment.variants}, [*experiment.variants][-1])
    choose("players", {size: str(size) for size in experiment.game.players}, usual.players)
    choose("seat", {seat: str(seat) for seat in range(1, chosen["players"] + 1)}, 1)
    choose("policy", {name: policy_name(name) for name in seats}, str(usual.seats[-1]))
    return offered, chosen | {"number": flag("game", GAMES, given.get("number")) or 1}


def _ready(scenario: Scenario, experiment: Experiment, listener: Listener, is_patient: bool) -> Scenario:
    """What was learned is kept on disk, from where the impatient process reads it."""
    if not is_quick(scenario):
        if not is_patient:
            raise _TooSlow
        if is_compiled(scenario.game):
            listener.note(_(COMPILING))
    if not scenario.learns:
        return scenario
    path = cache_folder() / "learned" / f"{scenario.key}-{digest_of_modules('balance.analysis.training')}.json"
    with suppress(OSError, ValueError, TypeError):
        return replace(scenario, learning=Learning(*json.loads(path.read_bytes())))
    if not is_patient:
        raise _TooSlow
    scenario = trained(scenario, experiment, listener)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, json.dumps(scenario.learning).encode())
    return scenario


def _resumed(game: HandGame, moves: list[str]) -> _Sitting:
    """As far as her moves are legal."""
    key, sitting = (game.scenario.payload, game.number, game.seat, language()), _latest.pop() if _latest else None
    if sitting and sitting.key == key and sitting.moves == moves[: len(sitting.moves)]:
        sitting.game.pause = game.pause
    else:
        game.thoughts = sitting.game.thoughts if sitting and sitting.key == key else {}
        game.start()
        sitting = _Sitting(key, game)
    for name in moves[len(sitting.moves) :]:
        if not sitting.make(name):
            break
    return sitting


def _rule_of(told: Told) -> object:
    return told.happening.names["rule"].code if told.happening.event.name in _ACTS - {"event_card"} else None


def _play_on(sitting: _Sitting, rule: object) -> list[str]:
    game = sitting.game
    for _move in range(MOST_PLAYED_ON):
        if game.is_over:
            return [str(_("The game ended before the rule acted. Try a new game."))]
        game.pause()
        move = game.scripted_move()
        sitting.make(next(name for name, legal in named_moves(game).items() if legal == move))
        asking = asking_rule(game)
        if any(_rule_of(told) == rule for told in game.story[sitting.news :]) or (
            asking is not None and game.rules[asking].name == rule
        ):
            return []
    return [str(_("The rule did not act in {moves} of your moves.", moves=MOST_PLAYED_ON))]


def _story(told: Sequence[Told]) -> Iterator[Json]:
    turns = [(key, list(group)) for key, group in groupby(told, lambda each: (each.turn, each.seat))]
    for at, ((turn, seat), group) in enumerate(turns):
        lines = [
            {"text": str(sentence), "is_rule": is_rule}
            for is_rule, alike in groupby((each.happening for each in group), lambda each: each.event.name in _ACTS)
            for sentence in sentences_of(list(alike))
        ]
        if lines and (len(turns) - at <= MOST_TURNS_TOLD or not at or any(line["is_rule"] for line in lines)):
            heading = _("Turn {turn}, player {seat}", turn=turn, seat=seat) if turn else _("Set-up")
            yield {"heading": str(heading), "lines": lines}


def _shown(sitting: _Sitting, shows_all: bool) -> Json:
    game, scenario = sitting.game, sitting.game.scenario
    view, moves, asking = View(game, shows_all and game.is_over), choices(game), asking_rule(game)
    with scenario.blaming(game.state):
        rows = view.lone_scene()
        closing = [*map(str, game.closing())] if game.is_over else []
    picture = view.picture
    rules = [(name, labelled(_("“{name}”", name=name), words)) for name, words in scenario.house_rules]
    seats = (
        _("Player {seat} (you)", seat=at + 1) if at == game.seat else _("Player {seat}", seat=at + 1)
        for at in range(len(scenario.seats))
    )
    return {
        "rules_key": scenario.key,
        "moves": sitting.moves,
        "picture": {
            **picture,
            "texts": retold(picture["texts"]),
            "seats": [str(game.with_team(at + 1, words)) for at, words in enumerate(seats)],
        },
        "rows": rows,
        "story": [*_story(game.story[sitting.news :])],
        "house_rules": [name for name, _words in rules],
        "question": None if asking is None else str(rules[asking][1]),
        "choices": [
            {"name": name, "steps": [{"words": str(step.words), "places": view.places(step.places)} for step in steps]}
            for name, steps in moves
        ],
        "closing": closing,
        "has_won": game.is_over and game.seat + 1 in game.winners,
        "has_secrets": bool(game.sight.built_in or game.sight.has_secrets() or game.sight.hands(game.state)),
        "caveat": str(game.sight.caveat() or ""),
    }
