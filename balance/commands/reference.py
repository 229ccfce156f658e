"""`balance rules`: a game's options, presets, policies and metrics. The docs' tables are these too."""

from dataclasses import replace
from itertools import groupby

from balance.commands.chinese_names import common_names, names_grid, own_names
from balance.commands.rule_words import rule_words
from balance.i18n import _, bracketed, labelled, language, listed, written
from balance.kit.game import Game
from balance.kit.metrics import COMMON_METRICS, Metric, ending_metric, payoff_metric, team_metric
from balance.kit.options import Option
from balance.kit.tabletop.components import Tabletop
from balance.report.blocks import Block, Bullets, Grid, Heading, Paragraph
from balance.report.numbers import settings


def reference(game: Game) -> list[Block]:
    guesses: list[Block] = [Heading(_("The assumptions")), assumptions_list(game)]
    return [
        Heading(_(game.title or game.name), 1),
        *([Paragraph(_(game.about.sources))] if game.about.sources else []),
        Heading(_("Options")),
        options_grid(game),
        *_cards(game),
        Heading(_("Presets")),
        presets_grid(game),
        Heading(_("Policies")),
        policies_grid(game),
        *_parameters(game),
        *_moves(game),
        Heading(_("Metrics")),
        metrics_grid([*COMMON_METRICS, *_supplied_metrics(game), *game.metrics]),
        *(_chinese_names(game) if language() != "en" else []),
        *rule_words(game),
        *(guesses if game.about.assumptions else []),
    ]


def _chinese_names(game: Game) -> list[Block]:
    own = names_grid(own_names(game), game)
    return [Heading(_("Chinese names in a config")), own, names_grid(common_names())]


def _cards(game: Game) -> list[Block]:
    if not (issubclass(layout := game.state, Tabletop) and game.option_groups):
        return []
    kinds = {int: _("a whole number"), float: _("a number"), bool: _("true or false")}
    columns = {"count": _("The number of copies.")} | {
        name: listed(column.words) or kinds.get(column.kind, _("any words"))
        for name, column in layout.kit_columns.items()
    }
    rows = [
        [name, allowed, f"{name}.<{_('card')}>" if name in game.option_groups else "—"]
        for name, allowed in columns.items()
    ]
    text = _(
        "A variant, a sweep or tune may change one card without editing the table: count.<card>, with the card's name, is its number of copies, and each column of numbers has such an option too."
    )
    return [Heading(_("The table of cards")), Paragraph(text), Grid([_("Column"), _("Allowed"), _("Option")], rows)]


def _parameters(game: Game) -> list[Block]:
    if not game.parameters:
        return []
    first = game.parameters[0]
    text = _(
        "Give one as {example}. A variant or a sweep may set it for every seat as policy.{name}, or for one as seat_1.{name}.",
        example=f"{{name: {first.policy}, {first.name}: {written(first.default)}}}",
        name=first.name,
    )
    rows = [[each.name, each.policy, written(each.default)] for each in game.parameters]
    return [
        Heading(_("Parameters of policies")),
        Paragraph(text),
        Grid([_("Parameter"), _("Policy"), _("Default")], rows),
    ]


def _moves(game: Game) -> list[Block]:
    rows = [[kind.name, _(kind.words)] for kind in game.move_kinds]
    return [Heading(_("Kinds of move")), Grid([_("Move"), _("Meaning")], rows)] if rows else []


def _supplied_metrics(game: Game) -> list[Metric]:
    numbered = [team_metric(1), *([payoff_metric(1)] if game.payoff else [])]
    endings = (ending_metric(ending.name, ending.words) for ending in game.endings)
    return [
        *(replace(metric, name=f"{metric.name[:-1]}N") for metric in numbered),
        *(replace(metric, meaning=labelled(_(metric.label), _(metric.meaning))) for metric in endings),
    ]


def _status(option: Option) -> str:
    status = _(option.status)
    if option.doubted_in:
        status = _("{status} in {presets}; otherwise stated", status=status, presets=listed(option.doubted_in))
    return bracketed(status, _(option.source)) if option.source else status


def options_grid(game: Game) -> Grid:
    """Options that mean the same, as the deck's counts do, share a row."""
    rows = []
    for meaning, group in groupby(game.all_options.values(), lambda option: option.meaning):
        first, *others = group
        default = first.value.unset_word if first.default is None else written(first.default)
        rows.append(
            [
                ", ".join(option.name for option in (first, *others)),
                _(meaning),
                default,
                first.value.allowed(),
                _status(first),
            ]
        )
    return Grid([_("Option"), _("Meaning"), _("Default"), _("Allowed"), _("Status and source")], rows)


def presets_grid(game: Game) -> Grid:
    return Grid(
        [_("Preset"), _("What it changes")],
        [[name, settings(dict(changes)) or _("nothing")] for name, changes in game.presets.items()],
    )


def policies_grid(game: Game) -> Grid:
    return Grid([_("Policy"), _("Meaning")], [[name, _(meaning)] for name, meaning in game.all_policies.items()])


def metrics_grid(metrics: list[Metric]) -> Grid:
    rows = [
        [metric.name, _(metric.meaning, number=metric.name[-1]) if "{number}" in metric.meaning else _(metric.meaning)]
        for metric in metrics
    ]
    return Grid([_("Metric"), _("Meaning")], rows)


def assumptions_list(game: Game) -> Bullets:
    return Bullets([labelled(_(status), _(sentence)) for status, sentence in game.about.assumptions])
