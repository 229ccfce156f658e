"""How a variant differs from the game as it is sold, as plain data for its rule sheet."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce

from balance.i18n import Text, _, stored, written
from balance.kit.game import Game, Settings
from balance.kit.options import ASSUMED, Options
from balance.kit.soundness import check_placeholders
from balance.kit.teams import TEAMS
from balance.results.info import CardChange


def instructions(game: Game, options: Options, settings: Settings) -> Iterator[Text]:
    """For each option that is changed, or that the box's rules have no use for."""
    box, words = game.preset(game.box_preset), game.sheet_words(settings)
    for name, option in game.all_options.items():
        value = options[name]
        if not option.matters(options) or (value == box[name] and option.matters(box)):
            continue
        if option is TEAMS:
            yield _teams(value)
        elif option.instruction:
            if message := option.instruction(value):
                check_placeholders(f"the instruction of {name!r}", message, ("value", *words))
                yield _(message, value=written(value).strip("[]"), **words)
        elif option.status != ASSUMED:
            yield _(
                "{meaning} Here it is {value}, not {box}.",
                meaning=_(option.meaning),
                value=written(value),
                box=written(box[name]),
            )


def _teams(teams: list[list[int]] | None) -> Text:
    if not teams:
        return _("Play without teams.")
    sides = [" + ".join(map(str, team)) for team in teams]
    against = reduce(lambda one, other: _("{one} against {other}", one=one, other=other), sides)
    return _("Play in teams of these seats: {value}. When one wins, so do his partners.", value=against)


def card_changes(game: Game, settings: Settings, box_settings: Settings) -> list[CardChange]:
    names: dict[str, Text] = {}
    details: dict[str, Text | str] = {}
    counts: list[Counter[tuple[str, str]]] = [Counter(), Counter()]
    for counted, each in zip(counts, (box_settings, settings), strict=True):
        for component in game.components(each):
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
