"""What a game's file has and never uses. It is named in a warning, and checked all the same."""

from collections.abc import Iterator
from dataclasses import replace

from balance.house_rules.blocks import with_nothing_drawn, write_steps
from balance.house_rules.expressions import Expression
from balance.house_rules.program import begin
from balance.house_rules.rule import Block, Keys, Step, Steps, at, effects_in, formulas_in
from balance.house_rules.scope import Held, Worked, Writing
from balance.house_rules.table_effects import WAYS
from balance.i18n import Text, _
from balance.kit.sheets import fold
from balance.yaml_games.build import TURN
from balance.yaml_games.choices import name_of_step
from balance.yaml_games.outline import DO, SQUARE
from balance.yaml_games.written import Written


def _at_work(written: Written, in_cells: Steps) -> list[Step | Block]:
    """With those of each action that any of them sets off."""
    steps = [
        *replace(written, actions={}).all_steps,
        *in_cells,
        *(each for rule in written.rules for each in rule.all_steps),
    ]
    idle = dict(written.actions)
    for each in steps:
        for step in effects_in([each]):
            steps += idle.pop(name_of_step(step), ())
    return steps


def idle_parts(written: Written, in_cells: Steps, places: dict[str, Keys]) -> Iterator[tuple[str, Text]]:
    """Each by its name among `places`, with what to say of it."""
    steps = effects_in(at_work := _at_work(written, in_cells))
    formulas = (*replace(written, actions={}, formulas={}).all_formulas(), *formulas_in(at_work))
    done = {name_of_step(step) for step in steps}
    named = {part for name in written.names_read(formulas) for part in name.parts}
    used = {*map(fold, (*done, *named, *(place.part for step in steps for place in (step.source, step.target))))}
    counters = (each.name for each in written.outline.numbers if not each.faces and each.name != SQUARE)
    parts = {each.name for each in written.outline.parts} - ({*counters} if "pay" not in done else set())
    for name in (name for name in places if name not in parts and fold(name) not in used):
        yield name, _("Nothing in the game's file uses this.")
    if "roll" not in done:
        yield from ((each.name, _("No step rolls these dice.")) for each in written.outline.numbers if each.faces)
    if written.outline.board and not done & {"move", "move_to", SQUARE}:
        yield SQUARE, _("No step moves a piece.")
    if DO in written.outline.columns and not done & {way.name for way in WAYS if way.acts}:
        problem = _("A card does what its cell says only when it is played or turned up, and no step does either.")
        yield next(pile.name for pile in written.outline.piles if pile.cards), problem


def check_idle(writing: Writing, written: Written, in_cells: Steps) -> None:
    """They are written at a place where all is known, into a program that is thrown away."""
    _entry, scope, some = begin(writing, TURN)
    scope = replace(scope, rival=some, each=some, card=Held(some, some), amount=some, choice=Worked(some))
    for name in written.idle:
        if placed := written.formulas.get(name):
            with at(placed.keys):
                Expression(with_nothing_drawn(scope)).work(placed.formula.tree, None)
        write_steps(with_nothing_drawn(scope), written.actions.get(name, ()))
    write_steps(with_nothing_drawn(scope), [*in_cells, *written.each_lap, *written.each_landing])
