"""Options that exist only when a config names them: one card's count or number, and a policy's parameter."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from balance.config.document import RULES, Document, Keys
from balance.config.seats import seat_option
from balance.config.sections import SEAT_GROUPS
from balance.config.variants import EVERY_VARIANT
from balance.kit.game import Game
from balance.kit.options import Option
from balance.kit.teams import TEAMS
from balance.loading.registry import stand_in


def _entries(data: object, keys: Keys = ()) -> Iterator[tuple[str, object, Keys]]:
    """Wherever an option may be named."""
    pairs = data.items() if isinstance(data, Mapping) else enumerate(data) if isinstance(data, list | tuple) else ()
    for key, value in pairs:
        is_policy = key == "policy" and len(keys) <= 1 and keys not in (("variants",), (EVERY_VARIANT,))  # or a study's
        if not is_policy and (*keys, key) not in ((RULES,), ("seats",)):
            if keys and keys != ("variants",) and isinstance(key, str):
                yield key, value, (*keys, key)
            yield from _entries(value, (*keys, key))


def _named(document: Document, groups: Collection[str]) -> Iterator[tuple[str, str, Keys]]:
    for key, value, keys in _entries(document.data):
        group, _dot, name = key.partition(".")
        if group in groups and name:
            yield group, name, keys
        elif group in groups and isinstance(value, Mapping):
            yield from ((group, str(each), (*keys, str(each))) for each in value)


def with_named_options(game: Game, document: Document) -> Game:
    own = {name.partition(".")[0] for name in game.all_options}
    options: dict[str, Option] = {}
    for group, name, keys in _named(document, {*game.option_groups, *(set(SEAT_GROUPS) - own)}):
        with document.placing(keys):
            option = game.option_groups[group](name) if group in game.option_groups else seat_option(game, group, name)
        options[option.name] = option
    added = [option for name, option in options.items() if name not in game.all_options]
    return stand_in(replace(game, options=[*game.options, *added]), game) if added else game


def cards_named(game: Game, document: Document) -> Iterator[tuple[str, Keys]]:
    return ((name, keys) for _group, name, keys in _named(document, game.option_groups))


def most_teams(game: Game, document: Document) -> int:
    """Under any variant, and in any study."""

    def count(value: object) -> int:
        if isinstance(value, Mapping):  # by the number of players
            return max(map(count, value.values()), default=0)
        if not isinstance(value, list | tuple):
            return 0
        is_teams = all(
            isinstance(team, list | tuple) and team and not isinstance(team[0], list | tuple) for team in value
        )
        return len(value) if is_teams else max(map(count, value))

    given = [value for key, value, _keys in _entries(document.data) if key == TEAMS.name]
    given += [preset.get(TEAMS.name) for preset in game.presets.values()]
    return max(map(count, given)) if game.all_options[TEAMS.name] is TEAMS else 0
