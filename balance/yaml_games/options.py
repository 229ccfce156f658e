"""What a variant can change in such a game: its numbers, where its counters start, its tables and its time limit."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from balance.errors import InputError
from balance.house_rules.reading import NUMBER, TableReader
from balance.house_rules.rule import Keys, MisWritten
from balance.house_rules.steps import Entries, entries_of
from balance.i18n import N_, _
from balance.kit.house import LARGEST
from balance.kit.options import ASSUMED, TIME_LIMIT_VALUE, Between, OneOf, Option, unspoken
from balance.kit.values import Amount, Whole
from balance.yaml_games.components import SQUARES_FILE, Components, given_or
from balance.yaml_games.keys import A_GUESS, A_NUMBER, GUESS
from balance.yaml_games.outline import BOARD_FILE, START

_FEW = 12  # whole numbers, each of which a guess may be


def is_a_number(given: object) -> bool:
    with suppress(InputError):
        return isinstance(given, Mapping) or NUMBER.read(given) is not None
    return False


def number_option(name: str, given: object, keys: Keys) -> Option:
    """With `from` and `to`, it is a guess."""
    own = entries_of(given, keys, GUESS.names) if isinstance(given, Mapping) else {"value": (given, keys)}
    if "value" not in own or ("from" in own) != ("to" in own):
        raise MisWritten(_("A guess has a value, and from and to for the range in which it may lie."), keys)
    value, label = given_or(own, "value", NUMBER.read), name.replace("_", " ")
    if "from" not in own:
        return Option(name, NUMBER, value, A_NUMBER, label)
    low, high = given_or(own, "from", Amount(-LARGEST, value).read), given_or(own, "to", Amount(value, LARGEST).read)
    is_few = all(isinstance(each, int) for each in (low, value, high)) and 1 < high - low < _FEW
    plausible = OneOf(*range(low, high + 1)) if is_few else Between(low, high)
    return Option(name, NUMBER, value, A_GUESS, label, ASSUMED, plausible=plausible)


def own_options(entries: Entries, parts: Components) -> Iterator[Option]:
    for each in parts.counts():
        value = Whole(max(each.low, -LARGEST), min(each.high, LARGEST))
        yield Option(
            f"{START}.{each.name}", value, each.start, N_("What this holds as the game begins."), instruction=unspoken
        )
    limit = given_or(entries, "time_limit", TIME_LIMIT_VALUE.read)
    meaning = N_("The game ends after this many minutes, and the best score wins.")
    yield Option("time_limit", TIME_LIMIT_VALUE, limit, meaning, N_("Time limit"))


def board_option(read_table: TableReader, given: object, keys: Keys) -> Option:
    meaning = N_("The table of the squares, with a row for each that is special.")
    return Option(BOARD_FILE, SQUARES_FILE, read_table(SQUARES_FILE, given, keys), meaning, instruction=unspoken)
