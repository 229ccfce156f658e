"""Tries an experiment whole before play: errors in any rule set, and warnings of what it sets and does not get."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from balance.config.document import Document
from balance.config.experiment import Experiment, Seating
from balance.config.in_english import with_option_as_written
from balance.config.seats import is_about_seats, seats_reached
from balance.config.variants import EVERY_VARIANT, Variant
from balance.errors import InputError
from balance.house_rules.rule import MisWritten
from balance.i18n import Text, _, labelled, listed, written
from balance.kit.game import Game
from balance.kit.options import ByPlayers, Options, options_at
from balance.kit.sheets import TableFile


def check(experiment: Experiment) -> None:
    _check_seat_options(experiment)
    _check_variants(experiment)
    _check_rules(experiment)
    game, variants = experiment.game, [*experiment.variants.values()]
    for warning in _unused_options(game, experiment.every_variant, variants, experiment.sizes):
        experiment.files.warn(with_option_as_written(warning, experiment.document, game))


def _check_seat_options(experiment: Experiment) -> None:
    game = experiment.game
    for name in (name for name, option in game.all_options.items() if is_about_seats(option)):
        if not any([*seats_reached(game, name, table.seats)] for table in experiment.tables):
            problem = _("No seat that {option} speaks of has a policy with this parameter.", option=name)
            raise experiment.error(["seats" if experiment.config.seats else "policy"], problem)


def _check_variants(experiment: Experiment) -> None:
    for variant, table in experiment.cases():
        try:
            experiment.scenario(variant.options, table)
        except InputError as error:
            if error.file or (error.key or "").startswith("house_rules"):
                raise
            raise _placed(error, experiment.document, variant, table.players) from None
    for variant in experiment.variants.values():
        _check_unplayed_sizes(experiment, variant)


def _check_unplayed_sizes(experiment: Experiment, variant: Variant) -> None:
    """A value must fit the size that it is given for. The variant's other options need not."""
    by_players = {name: value for name, value in variant.options.items() if isinstance(value, ByPlayers)}
    played = options_at(variant.options, experiment.tables[0].players)
    for size in sorted({size for values in by_players.values() for size in values} - {*experiment.sizes}):
        there = {name: values[size] for name, values in by_players.items() if size in values}
        try:
            experiment.scenario(played | there, Seating(experiment.tables[0].seats[:1] * size))
        except InputError as error:
            if error.key in there:
                raise _placed(error, experiment.document, variant, size) from None


def _placed(error: InputError, document: Document, variant: Variant, players: int) -> InputError:
    option = error.key or ""
    place = variant.given.get(option, ("variants", variant.name, *([option] if option else [])))
    size = [str(players)] if isinstance(variant.options.get(option), ByPlayers) else []
    is_shared = place[0] == EVERY_VARIANT  # its place does not say under which variant it fails
    problem = labelled(_("“{name}”", name=variant.name), error.problem) if is_shared else error.problem
    return document.error([*place, *size], problem)


def _check_rules(experiment: Experiment) -> None:
    """Also those that no variant turns on. A rule is sound if it fits any variant, since their maps may differ."""
    book, variants = experiment.book, experiment.variants.values()
    for rule in book.rules:
        errors = []
        for options in (each for variant in variants for each in experiment.at_each_size(variant.options)):
            alone = {**options, **{each.name: each is rule for each in book.rules}}
            try:
                book.program(experiment.extended_game, alone)
                break
            except MisWritten as error:
                errors.append(error)
        else:
            raise errors[0].located(experiment.document)


def _unused_options(game: Game, shared: Variant, variants: Sequence[Variant], sizes: Sequence[int]) -> Iterator[Text]:
    """`shared` is `every_variant`."""

    def tables(variant: Variant) -> list[Options]:
        return [options_at(variant.options, size) for size in sizes]

    for variant in variants:
        for name in variant.own:
            if not any(map(game.all_options[name].matters, tables(variant))):
                yield _(
                    "In “{variant}”, {option} can have no effect with the other options.",
                    variant=variant.name,
                    option=name,
                )
        yield from _over_the_preset(game, shared, variant)
        for options in tables(variant):
            yield from _over_the_cards(game, variant, options)
    for name in shared.given:
        heirs = [variant for variant in variants if variant.options[name] == shared.options[name]]
        if not heirs:
            yield _("Every variant sets its own {option}, so the one in every_variant is not played.", option=name)
        elif not any(game.all_options[name].matters(options) for variant in heirs for options in tables(variant)):
            yield _("{option} in every_variant can have no effect under any variant.", option=name)
    if shared.preset != game.box_preset and all(variant.preset != shared.preset for variant in variants):
        yield _("Every variant sets its own {option}, so the one in every_variant is not played.", option="preset")


def _inherited(variant: Variant) -> list[str]:
    return [name for name in variant.given if name not in variant.own]


def _over_the_preset(game: Game, shared: Variant, variant: Variant) -> Iterator[Text]:
    """Only of what makes the preset differ from the box."""
    preset, box = game.preset(variant.preset), game.preset(game.box_preset)
    if lost := [name for name in _inherited(variant) if preset[name] not in (box[name], shared.options[name])]:
        yield _(
            "In “{variant}”, every_variant replaces what the preset {preset} sets: {options}. To keep that, set it in the variant.",
            variant=variant.name,
            preset=variant.preset,
            options=listed(f"{name}: {written(preset[name])}" for name in lost),
        )


def _over_the_cards(game: Game, variant: Variant, options: Options) -> Iterator[Text]:
    for name in (name for name in _inherited(variant) if options[name] is not None):
        if rivals := [own for own in variant.own if _speaks_of(game, own, name, options, variant.preset)]:
            yield _(
                "In “{variant}”, {option} from every_variant still applies, together with {others}. To do without it there, add {setting}.",
                variant=variant.name,
                option=name,
                others=listed(rivals),
                setting=f"{name}: {game.all_options[name].value.unset_word}",
            )


def _speaks_of(game: Game, own: str, name: str, options: Options, preset: str) -> bool:
    """Whether the option `own` would decide `name`, were that unset, as a deck file decides a count of cards."""
    if name.partition(".")[0] in game.option_groups:
        return isinstance(game.all_options[own].value, TableFile)
    if in_effect := game.all_options[name].in_effect:
        unset = {**options, name: None}
        with suppress(InputError):  # as when a deck fits only its own map
            return bool(in_effect(unset) != in_effect(unset | {own: game.preset(preset)[own]}))
        return True
    return False
