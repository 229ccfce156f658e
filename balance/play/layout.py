"""Lays out a scenario's state, as a record or as a plain object."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from balance.house_rules.running.ruled import put_program
from balance.kit.records import UNGUARDED, blank, copy_into, dtype_of, fill_defaults, pack
from balance.kit.state import MAX_PARAMETERS, NEVER
from balance.kit.tabletop.components import Tabletop
from balance.kit.teams import seat_teams
from balance.play.scenario import Scenario
from balance.players.search import DEFAULT_BUDGET


def new_records(layout: type, count: int, compiled: bool, marks: tuple[str, ...] = ()) -> Any:
    """Made here, since a record made inside compiled code dangles."""
    return np.zeros(count, (np.record, dtype_of(layout, marks))) if compiled else [blank(layout) for _ in range(count)]


def new_states(scenario: Scenario, compiled: bool, traced: bool = False) -> Any:
    """A state that is ready for `set_up`, a spare one for a policy to think with, and one to reset the first from."""
    with scenario.blaming():
        return _records(scenario, traced).copy() if compiled else _new_states(scenario, False, traced)


def lone_state(scenario: Scenario) -> Any:
    """A plain one, traced, for moves that are already known. Copying it for the spares takes longer than a short game."""
    with scenario.blaming():
        return _new_states(scenario, False, True, spares=False)[0]


@lru_cache(maxsize=8)
def _records(scenario: Scenario, traced: bool) -> Any:
    """Laying them out takes as long as a thousand games, and each batch needs its own."""
    return _new_states(scenario, True, traced)


def _new_states(scenario: Scenario, compiled: bool, traced: bool, spares: bool = True) -> Any:
    game = scenario.played
    count = 1 if not spares else 6 if scenario.learns else 3
    states = new_records(game.state, count, compiled, () if game.guarded else (UNGUARDED,))
    is_packed = compiled and issubclass(game.state, Tabletop)  # it may hold words
    state: Any = blank(game.state) if is_packed else states[0]
    fill_defaults(state, game.state)
    state.players, state.traced = len(scenario.seats), traced
    state.horizon = _clock_at(scenario.horizon, scenario)
    state.time_limit = _clock_at(scenario.time_limit, scenario) if scenario.time_limit else NEVER
    state.stop_clock = min(state.horizon, state.time_limit)
    for number, seat in enumerate(scenario.seats):
        state.policy[number] = scenario.number_of(seat.policy)
        state.budget[number] = seat.budget or DEFAULT_BUDGET
        state.mistake_rate[number] = seat.mistake_rate
        given = dict(seat.parameters)
        for slot, parameter in enumerate(scenario.game.parameters):
            value = (
                given.get(parameter.name, parameter.default) if parameter.policy == seat.policy else parameter.default
            )
            state.kit_seat_parameters[number * MAX_PARAMETERS + slot] = value
    seat_teams(state, scenario.teams)
    scenario.game.put_settings(state, scenario.settings)
    if program := scenario.program:
        put_program(state, program, scenario.pace_scale, len(scenario.game.events))
        if program.places:
            state.extension_place[: len(program.places)] = program.places
    if scenario.restriction:
        scenario.restriction.put_into(state)
    if scenario.learns:
        scenario.learning.put_into(state)
        state.kit_kinds_of_card = len(scenario.game.cards(scenario.settings)) if scenario.game.cards else 0
    if is_packed:
        pack(states[0], state, game.state, getattr(game.state, "kit_columns", ()))
    if program and compiled:
        from balance.native.emitting import machine_code

        states[0].house_code.address = machine_code(program.instructions, states.dtype)
    for other in range(1, len(states)):
        if compiled:
            states[other] = states[0]
        else:
            copy_into(states[other], state)
    return states


def _clock_at(minutes: float, scenario: Scenario) -> int:
    return math.ceil(round(minutes * 60_000 / scenario.pace_scale, 3))
