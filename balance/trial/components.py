"""What is checked of a game of components alone."""

from collections.abc import Iterator

from balance.config.experiment import Experiment
from balance.config.named_options import cards_named
from balance.errors import GameError, unknown
from balance.i18n import Text, _, labelled
from balance.kit.sheets import fold
from balance.kit.tabletop.card_tables import CARD_ROWS, NAME
from balance.kit.tabletop.components import Tabletop
from balance.loading.game_file import GameFile
from balance.loading.lowering import compared_words
from balance.play.agreement import check_compiled_alike
from balance.play.scenario import Scenario
from balance.play.simulator import Simulator


def check_words(experiment: Experiment, file: GameFile, used: list[Scenario]) -> Iterator[Text]:
    """A word that no card has would never match, in silence."""
    if not issubclass(layout := experiment.game.state, Tabletop):
        return
    for name, word, source, line in compared_words(file, layout):
        column, key = layout.kit_columns[name], "kit_name" if name == NAME else name
        if column.words and word not in column.words:
            raise GameError(unknown(word, column.words), None, source, line)
        if not issubclass(column.kind, str):
            raise GameError(
                _("The column {column} holds numbers. For words, use Column(str).", column=name), None, source, line
            )
        known = dict.fromkeys(card[key] for scenario in used for card in scenario.settings[CARD_ROWS])
        if not column.words and word not in known:
            problem = _("No card has this word as its {column}. {unknown}", column=name, unknown=unknown(word, known))
            yield labelled(_("{file}, line {line}", file=source, line=line), problem)


def check_card_names(experiment: Experiment, used: list[Scenario]) -> None:
    """A study would skip every value of a card that no table has."""
    known = {fold(card[NAME]): card[NAME] for scenario in used for card in scenario.settings.get(CARD_ROWS, ())}
    for name, keys in cards_named(experiment.game, experiment.document) if experiment.game.declared else ():
        if fold(name) not in known:
            raise experiment.error(keys, unknown(name, known.values()))


def compile_if_possible(scenario: Scenario, file: GameFile, closely: bool = True) -> Iterator[Text]:
    """A fault that plain Python has too is the game's own, and is raised."""
    try:
        check_compiled_alike(scenario, closely)
    except GameError as error:
        Simulator(scenario, compiled=False).play(0, max(1, error.game))
        file.stays_plain = True
        yield _(
            "This game runs as plain Python, which is far slower, since it cannot be compiled. {reason}",
            reason=str(error),
        )
