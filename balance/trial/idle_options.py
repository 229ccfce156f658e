"""Options that a user's game declares, and that cannot change how it plays."""

from collections.abc import Iterator

from balance.config.experiment import Experiment
from balance.i18n import Text, _
from balance.kit.options import options_at
from balance.kit.records import fields
from balance.loading.game_file import GameFile


def idle_options(experiment: Experiment, file: GameFile) -> Iterator[Text]:
    game = experiment.plain_game
    for option in (game.declared or game).options:
        field = option.name.replace(".", "_")
        if option.name == "time_limit" or (game.declared and option.name == "move_seconds"):
            continue
        if field not in fields(game.state) and not game.prepare and not _moves_the_state(experiment, option.name):
            yield _(
                "The option {option} reaches no field of the state, so it changes no game. Give the state a field of that name.",
                option=option.name,
            )
        elif not file.mentions(field, option.name):
            yield _("The game never reads the option {option}, so it changes no game.", option=option.name)


def _moves_the_state(experiment: Experiment, name: str) -> bool:
    """`resolve` may turn it into other settings, which it can do only by reading it."""
    table, read = experiment.tables[0], set[str]()

    class Noted(dict[str, object]):
        def __getitem__(self, key: str) -> object:
            read.add(key)
            return super().__getitem__(key)

        def get(self, key: str, default: object = None) -> object:
            return self[key] if key in self else default  # noqa: SIM401

    variants = (options_at(each.options, table.players) for each in experiment.variants.values())
    resolved = [experiment.game.resolve(Noted(options), table.players) for options in variants]
    return name in read and any(settings is not None for settings in resolved)
