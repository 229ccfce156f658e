"""Small games, and what their replays say."""

from pathlib import Path

from balance import examples
from balance.analysis.comparison import main_scenarios
from balance.replays.story import Replay
from tests.support import loaded, written

EXAMPLES, GAMES = Path(examples.__file__).parent, Path(__file__).with_name("games")
ONE_TURN = "end: {if: minutes > 0, end_game: true}\n"


def config_of(text, tables=None, **config):
    """The game and its tables are written into the working folder."""
    for name, content in {"game.yaml": text, **(tables or {})}.items():
        written(Path(name), content)
    return {"game": "game.yaml", "players": 3, **config}


def scenario_of(config):
    """That of the last variant."""
    return [*main_scenarios(loaded(config))][-1]


def records(config, number=1):
    return [*Replay(scenario_of(config), number, "").records()]


def briefly(record):
    """Seats count from 1, and the index after a component from 0."""
    match record:
        case {"event": "number_changed", "the_number": name, "is_now": value}:
            return f"{name}={value}"
        case {"event": "card_moved", "from_pile": source, "to_pile": target, "card": card}:
            return f"{card}:{source}>{target}"
        case {"event": "move", "seat": seat, "kind": kind}:
            details = (value for key, value in record.items() if key not in ("event", "turn", "seat", "kind"))
            return " ".join(map(str, (seat, kind, *details)))
        case {"event": "die_rolled", "shows": face}:
            return f"rolls {face}"
        case {"event": "pile_shuffled", "the_pile": pile}:
            return f"shuffles {pile}"
        case {"event": "lost", "seat": seat}:
            return f"{seat} out"


def told(text, tables=None, **config):
    """All that happens after the set-up."""
    return "; ".join(
        filter(None, (briefly(each) for each in records(config_of(text, tables, **config)) if each.get("turn")))
    )


def ended(text, tables=None, **config):
    return records(config_of(text, tables, **config))[-1]


def seats(text, tables=None, **config):
    """Of each turn."""
    return [each["seat"] for each in records(config_of(text, tables, **config)) if each["event"] == "turn_end"]


def with_rule(rule):
    return {"house_rules": {"mine": rule}, "variants": {"it": {"mine": True}}}
