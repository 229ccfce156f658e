"""The tables of players: each seat's policy with its parameters, as a config gives them and as options vary them."""

from collections.abc import Iterator, Mapping, Sequence

from balance.config.classroom import not_for, sizes_with
from balance.config.document import Document, Keys
from balance.config.model import Config
from balance.config.sections import ALL_SEATS, BUDGET, MISTAKE_RATE, SEAT_GROUPS, SeatSpec
from balance.config.variants import OptionReader
from balance.errors import InputError, unknown
from balance.i18n import N_, _
from balance.kit.game import SEARCH, Game
from balance.kit.options import PROPOSED, Option, Options, unspoken
from balance.kit.values import Choice, Either, Unset, Value, Whole
from balance.play.scenario import Seat
from balance.results.lesson import Lesson

_MEANING = N_("A parameter of the policy, in place of what the table of players gives it.")


def _parameters(game: Game, policy: str) -> dict[str, Value]:
    own = {each.name: each.value for each in game.parameters if each.policy == policy}
    return {**own, "mistake_rate": MISTAKE_RATE, **({"budget": BUDGET} if policy == SEARCH else {})}


def _given(seat: Seat, name: str, value: float) -> Seat:
    if name in ("mistake_rate", "budget"):
        return seat._replace(**{name: value})  # type: ignore[arg-type]
    return seat._replace(parameters=tuple(sorted((dict(seat.parameters) | {name: value}).items())))


def seat_of(spec: SeatSpec, reader: OptionReader, keys: Keys) -> Seat:
    game, document = reader.game, reader.document
    policy = document.read(Choice(*game.all_policies), spec.name, keys)
    if spec.budget and policy != SEARCH:
        raise document.error((*keys, "budget"), _("Only the search policy has a budget."))
    seat, known = Seat(policy, spec.mistake_rate, spec.budget), _parameters(game, policy)
    for name, value in (spec.model_extra or {}).items():
        if name not in known:
            raise document.error((*keys, name), unknown(name, ["name", *known]))
        seat = _given(seat, name, document.read(known[name], value, (*keys, name)))
    return seat


def table_sizes(config: Config, game: Game, lesson: Lesson | None, document: Document) -> list[int]:
    if not config.seats:
        sizes = [document.read(Whole(game.players[0], game.players[-1]), size, ("players",)) for size in config.players]
        _refuse_repeats(sizes, "players", document)
        return sizes_with(lesson, sizes, "players", document) or [game.usual_players]
    if config.players or config.policy:
        raise document.error(["seats"], _("seats stands in place of players and policy. Remove one or the others."))
    if len(config.seats) not in game.players:
        raise document.error(["seats"], not_for(game, len(config.seats)))
    return sizes_with(lesson, [len(config.seats)], "seats", document)


def seats_of_each_table(config: Config, reader: OptionReader) -> list[tuple[Seat, ...]]:
    if config.seats:
        return [tuple(seat_of(spec, reader, ("seats", at)) for at, spec in enumerate(config.seats))]
    seats = [seat_of(spec, reader, ("policy",)) for spec in config.policy] or [Seat(reader.game.default_policy)]
    _refuse_repeats(seats, "policy", reader.document)
    return [(seat,) * size for seat in seats for size in reader.sizes]


def _refuse_repeats(values: Sequence[object], key: str, document: Document) -> None:
    if len(set(values)) < len(values):
        raise document.error([key], _("This is listed twice."))


def seat_option(game: Game, group: str, name: str) -> Option:
    known = {key: kind for policy in game.all_policies for key, kind in _parameters(game, policy).items()}
    if name not in known:
        raise InputError(unknown(name, known))
    return Option(
        f"{group}.{name}", Either(known[name], Unset()), None, _MEANING, status=PROPOSED, instruction=unspoken
    )


def is_about_seats(option: Option) -> bool:
    return option.meaning is _MEANING


def seats_reached(game: Game, option: str, seats: tuple[Seat, ...]) -> Iterator[int]:
    group, _dot, name = option.partition(".")
    for at, seat in enumerate(seats):
        if group in (ALL_SEATS, SEAT_GROUPS[at + 1]) and name in _parameters(game, seat.policy):
            yield at


def with_parameters(game: Game, seats: tuple[Seat, ...], options: Options) -> tuple[Seat, ...]:
    """What is said of one seat overrides what is said of all."""
    changed: dict[int, Seat] = dict(enumerate(seats))
    given: Mapping[str, float] = {name: value for name, value in options.items() if value is not None}
    for option in sorted(given):
        for at in seats_reached(game, option, seats):
            changed[at] = _given(changed[at], option.partition(".")[2], given[option])
    return tuple(changed.values())
