"""A game with no Python, read back to its author in the words of its rule sheet."""

from collections.abc import Iterator

from balance.about.rulebooks import assumed_by_default, rulebooks
from balance.commands.loading import opened
from balance.config.experiment import Experiment
from balance.errors import InputError
from balance.i18n import _, labelled, language
from balance.progress import Listener
from balance.report.blocks import Block, Bullets, Heading, Paragraph
from balance.report.rule_sheets import read_back


def game_as_read(experiment: Experiment) -> Iterator[Block]:
    """As its file and `every_variant` have it."""
    if not experiment.game.outline:
        return
    yield Heading(_("How “{game}” is understood", game=experiment.game.title))
    yield from read_back(rulebooks(experiment, {"": experiment.box}, [experiment.usual_table(experiment.tables)]))
    if assumed := assumed_by_default(experiment):
        yield from (Heading(_("Assumed, since the game's file does not say")), Bullets(assumed))


def file_as_read(file: str) -> list[Block]:
    """A mistake in it must not hide the reference by which it can be mended."""
    try:
        with opened({"game": file}, language(), Listener()) as experiment:
            return [*game_as_read(experiment)]
    except InputError as error:
        return [Paragraph(labelled(_("The game cannot be played yet"), error))]
