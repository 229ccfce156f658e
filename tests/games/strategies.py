"""Random options that validation allows, drawn from each game's own declarations and often at their limits."""

from hypothesis import HealthCheck, Phase, reject, settings
from hypothesis import strategies as st

from balance.errors import InputError
from balance.games.china.cards import KINDS, Kind
from balance.games.china.map import SHIPPED_MAP
from balance.kit.sheets import TableFile
from balance.kit.values import Choice, Either, ListOf, Number, Switch, Unset, Whole, Words
from balance.loading.registry import find_game
from balance.play.scenario import Seat
from tests.games.china_table import DECK_COLUMNS, MAP_COLUMNS
from tests.games.marrakech_table import CARD_COLUMNS, DIRECTIONS
from tests.games.table import scenario_of, sheet


def examples(count):
    """The same examples on every run. Shrinking whole games takes minutes, so a failure is shown as it was found."""
    return settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.explicit, Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def any_value(kind, random):
    match kind:
        case Switch():
            return random.random() < 0.5
        case Whole():
            return random.choice([kind.low, kind.high, random.randint(kind.low, min(kind.high, kind.low + 12))])
        case Number():
            return random.choice([kind.low, kind.high, round(random.uniform(kind.low, kind.high), 3)])
        case Choice():
            return random.choice(kind.names)
        case Unset():
            return kind.word
        case Either():
            return any_value(random.choice([kind.first, kind.second]), random)
        case ListOf():
            return [any_value(kind.item, random) for _ in range(any_value(Whole(1, kind.longest), random))]
    raise NotImplementedError(kind)


def any_map(random, size):
    """A tree, or a row for the greatest distances. Some of its links are by sea."""
    names = ["hong_kong", "macau", *(f"p{number}" for number in range(2, size))]
    links = {name: ([], []) for name in names}
    is_row = random.random() < 0.5
    for number in range(1, size):
        other, by_sea = names[number - 1 if is_row else random.randrange(number)], random.random() < 0.2
        links[names[number]][by_sea].append(other)
        links[other][by_sea].append(names[number])
    flags = ["yes", "yes", "no"]
    rows = [[name, *random.choices(flags, k=2), *map(" ".join, links[name])] for name in names]
    return sheet(MAP_COLUMNS, *map(",".join, rows))


def any_deck(random, provinces):
    """Few provinces and few kinds, so that trips are large and rare cards meet."""
    named = random.sample(provinces, min(len(provinces), random.choice([2, 4, 12])))
    rows = [f"{kind.name},{name},{random.randint(0, 4)}" for kind in KINDS[: Kind.PLACE + 1] for name in named]
    return sheet(DECK_COLUMNS, *rows, *(f"{kind.name},,{random.choice([0, 2, 9])}" for kind in KINDS[Kind.PLACE + 1 :]))


def any_cards(random):
    ways = [f"{direction} {steps}" for direction in DIRECTIONS for steps in range(1, 13)]
    rows = []
    for number in range(random.choice([1, 7, 59, 60])):
        yellow = random.choice(["any", random.choice(ways), " | ".join(random.sample(ways, 2))])
        rows.append(f"{random.randint(1, 12)},{yellow},{number > 0 and random.random() < 0.2}")
    return sheet(CARD_COLUMNS, *rows)


def fit_china(options, players, random):
    if random.random() < 0.5:
        options["map_file"] = any_map(random, random.choice([2, 5, 60]))
    provinces = [row.cells["province"] for row in options.get("map_file", SHIPPED_MAP).rows]
    if "map_file" in options or random.random() < 0.5:
        options["deck_file"] = any_deck(random, provinces)
    options["start"] = random.choice(provinces)
    for name in [name for name in options if name.startswith("deck.")]:
        if options[name] == 2500:  # leaves room for no other card
            options[name] = random.choice([0, 60])


def fit_marrakech(options, players, random):
    if options.get("movement", "die") != "die":
        options["rotate"] = "before"
    if isinstance(options.get("coins"), list):
        options["coins"] = (options["coins"] * players)[:players]
    if random.random() < 0.3:
        options["cards_file"] = any_cards(random)


@st.composite
def tables_of(draw, name):
    """Arguments for `scenario_of`. Switches and choices are always drawn; a number mostly keeps its default."""
    game, random = find_game(name), draw(st.randoms(use_true_random=True))
    players = random.choice([game.players[0], game.players[-1], random.choice(game.players)])
    options = {
        option.name: any_value(option.value, random)
        for option in game.all_options.values()
        if not isinstance(option.value, TableFile | Words)
        and option.name != "teams"
        and (isinstance(option.value, Switch | Choice) or random.random() < (0.15 if "." in option.name else 0.4))
    }
    {"china": fit_china, "marrakech": fit_marrakech}[name](options, players, random)
    options["policy"] = [
        Seat(random.choice(list(game.scripted)), random.choice([0, 0, 0.3, 1])) for _ in range(players)
    ]
    try:
        scenario_of(name, **options)
    except InputError:
        reject()
    return options
