"""How a variant differs from the game as it is sold, as plain data for its rule sheet."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce

from balance.config.experiment import Experiment
from balance.errors import InputError
from balance.i18n import Text, _, stored, written
from balance.kit.game import Game, Settings
from balance.kit.options import ASSUMED, Options
from balance.kit.sheets import Sheet
from balance.kit.soundness import check_placeholders
from balance.kit.teams import TEAMS
from balance.results.info import CardChange


def instructions(
    game: Game, options: Options, settings: Settings, box: Options, names: Iterable[str]
) -> dict[str, Text]:
    """For each of these options that is changed, or that the box's rules have no use for."""
    told = {}
    for name in names:
        option, value = game.all_options[name], options[name]
        if not option.matters(options) or (value == box[name] and option.matters(box)):
            continue
        if option is TEAMS:
            told[name] = _teams(value)
        elif option.instruction:
            if message := option.instruction(value):
                words = game.about.sheet_words(settings)
                check_placeholders(f"the instruction of {name!r}", message, ("value", *words))
                told[name] = _(message, value=written(value).strip("[]"), **words)
        elif option.status != ASSUMED:
            told[name] = _(
                "{meaning} Here it is {value}, not {box}.",
                meaning=_(option.meaning),
                value=written(value),
                box=written(box[name]),
            )
    return told


def unedited_copies(experiment: Experiment, options: Options) -> dict[str, Sheet]:
    """The built-in table for each file that changes nothing from it, as those of `balance init` do at first."""
    copies = {}
    for name, option in experiment.game.all_options.items():
        if isinstance(built_in := option.default, Sheet) and options[name] is not built_in:
            with suppress(InputError):
                if all(
                    experiment.scenario({**options, name: built_in}, table).key
                    == experiment.scenario(options, table).key
                    for table in experiment.tables
                ):
                    copies[name] = built_in
    return copies


def _teams(teams: list[list[int]] | None) -> Text:
    if not teams:
        return _("Play without teams.")
    sides = [" + ".join(map(str, team)) for team in teams]
    against = reduce(lambda one, other: _("{one} against {other}", one=one, other=other), sides)
    return _("Play in teams of these seats: {value}. When one wins, so do his partners.", value=against)


def card_changes(game: Game, settings: Settings, box_settings: Settings) -> list[CardChange]:
    if settings == box_settings:
        return []
    names: dict[str, Text] = {}
    details: dict[str, Text | str] = {}
    counts: list[Counter[tuple[str, str]]] = [Counter(), Counter()]
    for counted, each in zip(counts, (box_settings, settings), strict=True):
        for component in game.about.components(each):
            names[component.name], details[component.detail] = component.name, component.detail
            counted[component.name, component.detail] += component.copies
    box, ours = counts
    rows = []
    for name, text in names.items():
        keys = [key for key in {**box, **ours} if key[0] == name]
        if changes := [(stored(details[key[1]]), ours[key] - box[key]) for key in keys if ours[key] != box[key]]:
            before, after = (sum(counted[key] for key in keys) for counted in counts)
            rows.append(CardChange(name=stored(text), box=before, copies=after, changes=changes))
    return rows
