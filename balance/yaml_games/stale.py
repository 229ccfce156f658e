"""Refuses a loop that would test dice before they are rolled, when they still show the last turn's roll."""

from collections.abc import Iterator

from balance.house_rules.rule import Block, Choice, MisWritten, Step, Steps, parts_of
from balance.house_rules.table_effects import dice_rolled
from balance.i18n import _
from balance.kit.game import Game
from balance.kit.sheets import fold
from balance.yaml_games.choices import name_of_step
from balance.yaml_games.written import Written


def _with_actions(written: Written, steps: Steps, seen: set[str]) -> Iterator[Step | Block | Choice]:
    """In their order, with each action's own steps where it is first named."""
    for part in parts_of(steps):
        yield part
        if isinstance(part, Step) and (name := name_of_step(part)) in written.actions and name not in seen:
            seen.add(name)
            yield from _with_actions(written, written.actions[name], seen)


def check_no_stale_dice(game: Game, written: Written) -> None:
    def rolled_by(steps: Steps) -> set[str]:
        found = (part for part in _with_actions(written, steps, set()) if isinstance(part, Step))
        return {name for step in found if name_of_step(step) == "roll" for name in dice_rolled(game, step)}

    rolled = rolled_by([*written.set_up, *(step for rule in written.rules for step in rule.all_steps)])
    for part in _with_actions(written, written.turn, set()):
        if isinstance(part, Step | Block) and part.until:
            read = {fold(word) for name in written.names_read([part.until]) for word in name.parts}
            for name in sorted(rolled_by([part]) - rolled):
                if fold(name) in read:
                    problem = _(
                        "until is tested before the first roll too, when {name} still shows the last turn's roll. Roll once before this step, or use repeat: true with an if that ends the turn.",
                        name=name,
                    )
                    raise MisWritten(problem, part.until.keys)
        if isinstance(part, Step) and name_of_step(part) == "roll":
            rolled |= rolled_by([part])
