"""What the page gives to print or to send."""

from pathlib import Path

from balance.about.run import describe
from balance.commands.loading import opened
from balance.commands.running import run
from balance.config.fence import reachable
from balance.errors import InputError, unknown
from balance.i18n import language
from balance.progress import Listener
from balance.report.html import page
from balance.report.rule_sheets import sheets
from balance.report.view import View
from balance.results import Results


class _KeepingWarnings(Listener):
    def __init__(self, told: Listener) -> None:
        self.told, self.warnings = told, list[str]()

    def planned(self, games: int) -> None:
        self.told.planned(games)

    def played(self, games: int) -> None:
        self.told.played(games)

    def note(self, message: str) -> None:
        self.told.note(message)

    def warn(self, message: str) -> None:
        self.warnings.append(str(message))


def report(config: Path, listener: Listener) -> dict[str, object]:
    """`balance run`. A warning says, for one, that a file is still the last run's."""
    reachable(folder := Path("reports", config.stem))
    for link in filter(Path.is_symlink, folder.parent.rglob("*")):  # a run would write through it
        reachable(link)
    run(config, lang=language(), listener=(keeping := _KeepingWarnings(listener)))
    return {"folder": folder.as_posix(), "warnings": keeping.warnings}


def rule_sheets(config: Path, listener: Listener, variant: object = None) -> str:
    """As one page, for which no game is played."""
    with opened(config, language(), listener) as experiment:
        if variant is not None and variant not in [*experiment.variants]:
            raise InputError(unknown(str(variant), experiment.variants))
        view = View(Results({}, describe(experiment).stored()))
        return page(view.title, sheets(view, None if variant is None else str(variant)), sheets=True).decode()
