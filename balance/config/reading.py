"""Takes a config through each step in turn, from its document to an experiment."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any

from balance.chinese import chinese_name, naming
from balance.config.checks import check
from balance.config.classroom import lesson_of
from balance.config.document import Document
from balance.config.experiment import MAX_SCENARIOS, Experiment, Seating
from balance.config.games import built_in_name, named_game, rule_book, with_own_tables, with_rules, with_rules_file
from balance.config.in_english import in_english, meant
from balance.config.model import Config, validated
from balance.config.named_options import most_teams, with_named_options
from balance.config.seats import seats_of_each_table, table_sizes
from balance.config.variants import EVERY_VARIANT, OptionReader, read_variants
from balance.errors import unknown
from balance.games import BUILT_IN
from balance.i18n import _
from balance.kit.values import Choice
from balance.loading.registry import find_game
from balance.tables.files import TableFiles


def load(
    document: Document,
    overrides: Mapping[str, Any] | None = None,
    note: Callable[[str], None] = lambda message: None,
    model: type[Config] = Config,
) -> Experiment:
    """`model` says which studies the config may have."""
    document = in_english(document, model)
    _refuse_stray_keys(document, model)
    config = validated(document, model)

    with document.placing(("game",)):
        plain_game, own_rules = named_game(config.game, document.beside(config.game), note, files := TableFiles())
    extended_game = with_rules_file(plain_game, config, document, note)
    book = rule_book(extended_game, own_rules, config, document, files)
    game = with_rules(extended_game, book)

    # Only now can the game's own Chinese words be told from the names of the user's rules.
    document = in_english(document, model, game)
    config = validated(document, model)
    files.columns_read = book.columns_read
    game = with_own_tables(with_named_options(game, document), document, files)

    lesson = lesson_of(config.classroom, game, document) if config.classroom else None
    reader = OptionReader(game, document, files, table_sizes(config, game, lesson, document))
    tables = [Seating(seats) for seats in seats_of_each_table(config, reader)]
    written = config.variants or dict.fromkeys(game.presets)
    if len(written) * len(tables) > MAX_SCENARIOS:
        problem = _(
            "{variants} variants at {tables} tables are more than the limit of {most} scenarios. Split the config.",
            variants=len(written),
            tables=len(tables),
            most=MAX_SCENARIOS,
        )
        raise document.error(["variants"], problem)
    every_variant = reader.variant(EVERY_VARIANT, config.every_variant, (EVERY_VARIANT,))
    variants = read_variants(written, every_variant, reader)
    baseline = config.baseline or next(iter(variants))
    if baseline not in variants:
        baseline = document.read(Choice(*variants), baseline, ("baseline",))
    if document.path:
        files.digests[document.path.name] = hashlib.sha256(document.path.read_bytes()).hexdigest()

    experiment = Experiment(
        config=config.model_copy(update=overrides),
        games_as_written=config.games,
        game=game,
        plain_game=plain_game,
        extended_game=extended_game,
        book=book,
        tables=tables,
        sizes=reader.sizes,
        lesson=lesson,
        teams=most_teams(game, document),
        variants=variants,
        every_variant=every_variant,
        baseline=baseline,
        files=files,
        document=document,
        reader=reader,
    )
    check(experiment)
    return experiment


def _refuse_stray_keys(document: Document, model: type[Config]) -> None:
    data = document.data if isinstance(document.data, dict) else {}
    if (name := built_in_name(data.get("game"))) in BUILT_IN:
        game = find_game(name)
        options = {"preset", *(option.split(".")[0] for option in game.all_options)}
        with naming(game.chinese):
            stray = [key for key in data if meant(str(key).split(".")[0], options) in options]
        if stray:
            raise document.error(
                stray[:1],
                _("This is an option of a variant. Indent it under the variant's name, or under every_variant."),
            )
    for key in (key for key in data if not str(key).isascii()):
        known = [chinese_name(field.alias or name) for name, field in model.model_fields.items()]
        raise document.error([key], unknown(key, known))
