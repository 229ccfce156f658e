"""Warnings of what a config sets and does not get: options that are idle, or that another setting stands over."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from balance.config.variants import Variant
from balance.errors import InputError
from balance.i18n import Text, _, listed, written
from balance.kit.game import Game
from balance.kit.options import Options, options_at
from balance.kit.sheets import TableFile


def unused_options(game: Game, shared: Variant, variants: Sequence[Variant], sizes: Sequence[int]) -> Iterator[Text]:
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
