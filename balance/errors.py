"""The errors that a user can act on."""

import os
import sys
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path
from string import Formatter

from balance.i18n import Text, _, labelled, language, listed


class BalanceError(Exception):
    """A run could not be completed. The message says why."""

    def __init__(self, *args: object) -> None:
        super().__init__(*args)
        self.language = language()  # of the message


class InputError(BalanceError):
    """Something that the user wrote is wrong: what, and as much of where as is known."""

    def __init__(self, problem: Text, key: str | None = None, file: str | None = None, line: int | None = None):
        super().__init__(problem, key, file, line)
        self.problem, self.key, self.file, self.line = problem, key, file, line
        self._place = _("{file}, line {line}", file=file, line=line) if file and line else file
        self._message = _(": ").join(part for part in (self._place, key, problem) if part)

    @property
    def told(self) -> Text:
        """As a warning, which a stored run can tell in either language."""
        problem = labelled(self.key, self.problem) if self.key else self.problem
        return labelled(self._place, problem) if self._place else problem

    @property
    def placed(self) -> Text:
        """The problem with its file's name, for a message that points at another file."""
        return labelled(self.file, self.problem) if self.file else self.problem

    def __str__(self) -> str:
        return self._message


class GameError(InputError):
    """A fault in the code of a user's own game, and the number of the game that met it, if one did."""

    def __init__(
        self, problem: Text, key: str | None, file: str | None, line: int | None, game: int = 0, scenario: bytes = b""
    ):
        super().__init__(problem, key, file, line)
        self.game, self.scenario = game, scenario  # the scenario's payload


class RuleError(Exception):
    """What compiled code can raise too: a message, then a line or 0, then a value for each of its placeholders."""

    @property
    def line(self) -> int | None:
        return self.args[1] or None if self.args[1:] else None

    @property
    def problem(self) -> Text:
        names = dict.fromkeys(name for _text, name, *_format in Formatter().parse(self.args[0]) if name)
        return _(self.args[0], **{name: f"{value!s:.60}" for name, value in zip(names, self.args[2:], strict=True)})


class BeyondCompiled(RuleError):
    """Compiled code cannot work this out as Python does."""


class HouseRuleError(Exception):
    """A formula could not be worked out: the reason, and which rule, as numbers."""


def _installing(extra: str) -> str:
    """In the way that balance itself was installed. What uv and pipx install has no pip of its own."""
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f'uv tool install --force --python {sys.version_info.major}.{sys.version_info.minor} ".[{extra}]"'
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f'pipx install --force ".[{extra}]"'
    return f"uv sync --inexact --extra {extra}" if "UV" in os.environ else f'pip install ".[{extra}]"'


def missing_extra(extra: str, flag: str) -> InputError:
    command = _installing(extra)
    return InputError(
        _(
            "This needs one more library. In the folder that you installed balance from, which has its README.md, run: {command}",
            command=command,
        ),
        flag,
    )


def name_is_taken(file: str) -> InputError:
    return InputError(
        _("Python has a module of this name, so one would be taken for the other. Rename this file."), file=file
    )


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f'"{text[:60]}…"' if len(text) > 60 else f'"{text}"'


def _nearest(typed: str, names: list[str]) -> str | None:
    """One that it could be a slip for, or a part of."""
    least = 0.65 if typed.isascii() else 0.5  # one wrong character is half of many a Chinese name
    likeness = {}
    for name in names:
        ratio = SequenceMatcher(None, folded := name.lower(), typed).ratio()
        if ratio >= least or (ratio >= 0.5 and (typed in folded or folded in typed)):
            likeness[name] = ratio, folded[:1] == typed[:1]  # in a tie, one that starts the same is the likelier
    return max(likeness, key=likeness.__getitem__, default=None)


def unknown(name: object, known: Iterable[str]) -> Text:
    """Say that a name is not known, with the nearest one and what is allowed."""
    names = list(known)
    if nearest := _nearest(str(name)[:100].lower(), names):
        return _(
            "{name} is not known. Did you mean {nearest}? Allowed: {allowed}.",
            name=quoted(name),
            nearest=quoted(nearest),
            allowed=listed(names),
        )
    return _("{name} is not known. Allowed: {allowed}.", name=quoted(name), allowed=listed(names))
