"""The changes that the brief offers for a search, when a goal is missed."""

from contextlib import suppress

from balance.config.experiment import Experiment
from balance.config.seats import is_about_seats
from balance.config.variants import Variant
from balance.errors import InputError
from balance.kit.options import ASSUMED

MOST_OPTIONS = 4


def worth_trying(experiment: Experiment, variant: Variant) -> dict[str, list[object]]:
    """The numbers of its own rules first, then what the config sets, then the game's other rules. Never a guess."""
    rules = [rule.name for rule in experiment.book.rules]
    given = {name for each in experiment.variants.values() for name in each.own}
    declared = experiment.game.all_options
    tries: dict[str, list[object]] = {}
    for name in sorted(declared, key=lambda name: (name.rpartition(".")[0] not in rules, name not in given)):
        option = declared[name]
        if name in rules or name == "time_limit" or option.status == ASSUMED or is_about_seats(option):
            continue
        if any(map(option.matters, experiment.at_each_size(variant.options))):
            for value in _near(variant.options[name]):
                with suppress(InputError):
                    option.value.read(value)
                    tries.setdefault(name, []).append(value)
    return dict(list(tries.items())[:MOST_OPTIONS])


def _near(value: object) -> list[object]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        step = max(1, abs(value) // 3)
        return [each for each in (value - step, value + step) if each * value >= 0 and (value or each > 0)]
    return [value / 2, value * 2] if isinstance(value, float) and value else []
