"""The Chinese names as people meet them: in tables, and in the config that `balance init` writes."""

import re
from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from balance.chinese import SPELLINGS, chinese_name, naming
from balance.config.in_english import words_in
from balance.i18n import _
from balance.kit.game import Game
from balance.kit.metrics import COMMON_METRICS
from balance.kit.values import Switch
from balance.report.blocks import Grid

_SETTING = re.compile(r"( *(?:# )?(?:- )?[^\s#][^#:,]*:(?: .*?)?)(?: +# (.*))?")
_NAME = re.compile(r"(?<![\w./-])[A-Za-z][\w.]*(?![\w/-])(:?)", re.ASCII)
_COMMENT_COLUMN = 34


def _choices(game: Game) -> list[str]:
    words = (word for option in game.all_options.values() for word in words_in(option.value.schema()))
    return [word for word in dict.fromkeys(words) if word not in set(words_in(Switch().schema()))]


def own_names(game: Game) -> dict[str, list[str]]:
    metrics = [metric.name for metric in game.metrics if metric not in COMMON_METRICS]
    return {
        _("Options"): list(game.all_options),
        _("Their values"): _choices(game),
        _("Presets"): list(game.presets),
        _("Policies"): [*game.all_policies, *(each.name for each in game.parameters)],
        _("Metrics"): metrics,
    }


def common_names() -> dict[str, list[str]]:
    titles = {"keys": _("Keys"), "options": _("Options"), "policies": _("Policies"), "metrics": _("Metrics")}
    return {title: list(SPELLINGS[group]) for group, title in titles.items()}


def names_grid(names: dict[str, list[str]], game: Game | None = None) -> Grid:
    with naming(game.chinese if game else {}):
        rows = [
            [kind, "; ".join(f"{name} {chinese_name(name)}" for name in group if chinese_name(name) != name)]
            for kind, group in names.items()
        ]
    return Grid([_("Kind of name"), _("In English and Chinese")], [row for row in rows if row[1]])


def in_chinese(lines: Iterable[str], game: Game) -> Iterator[str]:
    """The keys of a new config, and those of its values that are the game's words. Comments stay as they are."""
    words = {*_choices(game), *game.presets, *game.all_policies, *game.all_metrics, *game.headline}

    def name(found: re.Match[str]) -> str:
        english = found[0].removesuffix(":")
        return (chinese_name(english) if found[1] or english in words else english) + found[1]

    for line in lines:
        if "$schema" in line or not (found := _SETTING.fullmatch(line)):
            yield line
            continue
        setting, quote, rest = found[1].partition('"')
        with naming(game.chinese):
            setting = _NAME.sub(name, setting) + quote + rest
        yield setting + " " * (_COMMENT_COLUMN - cell_len(setting)) + f" # {found[2]}" if found[2] else setting
