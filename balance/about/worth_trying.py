"""The changes that the brief offers for a search, when a goal is missed."""

from contextlib import suppress

from balance.config.experiment import Experiment
from balance.config.seats import is_about_seats
from balance.config.variants import Variant
from balance.errors import InputError
from balance.kit.options import ASSUMED

MOST_OPTIONS = 5


def worth_trying(experiment: Experiment, variant: Variant) -> dict[str, list[object]]:
    """The numbers of its own rules first, then other numbers, then switches; of each, what the config sets. Never a guess."""
    rules = [rule.name for rule in experiment.book.rules]
    given = {name for each in experiment.variants.values() for name in each.own}
    declared = experiment.game.all_options
    tries: dict[str, list[object]] = {}
    # An option that is unset has the number that the game works out at the largest table.
    settings = experiment.scenario(variant.options, max(experiment.tables, key=lambda table: table.players)).settings
    values = {name: (settings.get(name) or None) if value is None else value for name, value in variant.options.items()}

    def place(name: str) -> tuple[bool, ...]:
        return name.rpartition(".")[0] not in rules, isinstance(values[name], bool), name not in given

    for name in sorted(declared, key=place):
        option = declared[name]
        if name in rules or name == "time_limit" or option.status == ASSUMED or is_about_seats(option):
            continue
        if any(map(option.matters, experiment.at_each_size(variant.options))):
            for value in _near(values[name]):
                with suppress(InputError):
                    option.value.read(value)
                    tries.setdefault(name, []).append(value)
    return dict(list(tries.items())[:MOST_OPTIONS])


def _near(value: object) -> list[object]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        step = max(1, abs(value) // 3)
        return [
            each
            for each in sorted({int(value / 2), value - step, value + step})
            if each * value >= 0 and (value or each > 0)
        ]
    return [value / 2, value * 2] if isinstance(value, float) and value else []
