"""`balance rules`: a game's options, presets, policies and metrics. The docs' tables are these too."""

from itertools import groupby

from balance.api.rule_words import rule_words
from balance.i18n import _, bracketed, labelled, listed, written
from balance.kit.game import Game
from balance.kit.metrics import COMMON_METRICS, Metric
from balance.kit.options import Option
from balance.report.blocks import Block, Bullets, Grid, Heading, Paragraph
from balance.report.numbers import settings


def reference(game: Game) -> list[Block]:
    guesses: list[Block] = [Heading(_("The assumptions")), assumptions_list(game)]
    return [
        Heading(_(game.title or game.name), 1),
        *([Paragraph(_(game.sources))] if game.sources else []),
        Heading(_("Options")),
        options_grid(game),
        Heading(_("Presets")),
        presets_grid(game),
        Heading(_("Policies")),
        policies_grid(game),
        Heading(_("Metrics")),
        metrics_grid([*COMMON_METRICS, *game.metrics]),
        *rule_words(game),
        *(guesses if game.assumptions else []),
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
    return Bullets([labelled(_(status), _(sentence)) for status, sentence in game.assumptions])
