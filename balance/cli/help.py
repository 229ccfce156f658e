"""--help and usage errors in the command's language. Typer has no catalogue, so its own words are replaced here."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import Any

from typer.core import TyperCommand, TyperGroup

from balance.cli.process import BAD_INPUT
from balance.errors import InputError
from balance.examples import EXAMPLES, WITHOUT_PYTHON
from balance.games import BUILT_IN
from balance.i18n import N_, _, language, sentences, speaking
from balance.shell import read_word

_HEADINGS = (N_("Usage:"), N_("Arguments:"), N_("Options:"), N_("Commands:"), N_("Example:"), N_("Examples:"))
_REQUIRED = N_("[required]")
_TYPERS_OPTIONS = {
    "--help": N_("Show this message and exit."),
    "--install-completion": N_("Install completion for the current shell."),
    "--show-completion": N_("Show completion for the current shell, to copy it or customize the installation."),
}
_USAGE_ERRORS = {
    r"Missing command": N_("A command is missing."),
    r"No such command '(?P<name>.*?)'": N_("There is no command {name}."),
    r"No such option:? '?(?P<name>[^\s']+)": N_("There is no flag {name}."),
    r"Missing \w+ '(?P<name>.*?)'": N_("{name} is missing."),
    r"Option '(?P<name>.*?)' requires": N_("{name} needs a value."),
    r"Option '(?P<name>.*?)' does not take": N_("{name} takes no value."),
    r"Got unexpected extra.* \((?P<name>.*)\)": N_("This is more than the command takes: {name}"),
}


def _language_of(words: list[str]) -> str:
    """As for a run: that of --lang, or else of the config. Without either, nothing slow is imported."""
    words = [part for word in words for part in (word.split("=", 1) if word.startswith("--lang=") else [word])]
    lang = next(iter(words[words.index("--lang") + 1 :]), None) if "--lang" in words else None
    config = next((Path(word) for word in words if word.endswith((".yaml", ".yml")) and Path(word).is_file()), None)
    if lang or config:
        from balance.commands.loading import document_and_language

        with suppress(InputError):
            return document_and_language({} if lang or not config else config, lang)[1]
    return "en"


def _told(text: str | None) -> str | None:
    return text and _(
        text, games=", ".join(BUILT_IN), examples=", ".join(WITHOUT_PYTHON), in_python=", ".join(EXAMPLES)
    )


class _Translated:
    def format_help(self, ctx: Any, formatter: Any) -> None:
        with speaking(_language_of(ctx.find_root().command.words)):
            shown: Any = copy(self)
            shown.help, parameters = _told(shown.help), [copy(each) for each in shown.get_params(ctx)]
            for each in parameters:
                each.help = _told(
                    next((text for flag, text in _TYPERS_OPTIONS.items() if flag in each.opts), each.help)
                )
            shown.get_params = lambda ctx: parameters
            if isinstance(shown, TyperGroup):
                shown.commands = {name: copy(command) for name, command in shown.commands.items()}
                for command in shown.commands.values():
                    command.short_help = _told(command.help)
            super(_Translated, shown).format_help(ctx, formatter)  # type: ignore[misc]
            text = re.sub(rf"(?m)^( *)({'|'.join(_HEADINGS)})", lambda it: it[1] + _(it[2]), formatter.getvalue())
            formatter.buffer[:] = [text.replace(_REQUIRED, _(_REQUIRED))]


class Command(_Translated, TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer has no option whose value may be left out."""
        for at, (word, following) in enumerate(zip(args, [*args[1:], "-"], strict=False)):
            if word == "--keep-games" and (following.startswith("-") or following.endswith((".yaml", ".yml"))):
                args[at] = "--keep-games=csv"
        return super().parse_args(ctx, args)


class Group(_Translated, TyperGroup):
    words: list[str]  # as they were typed

    def make_context(self, info_name: str | None, args: list[str], *more: Any, **extra: Any) -> Any:
        args = [read_word(word) for word in args]
        self.words = list(args)
        before = 2 if args[:1] == ["--lang"] else 1 if args and args[0].startswith("--lang=") else 0
        if before and args[before:]:  # it belongs to the command that follows
            args = [args[before], *args[:before], *args[before + 1 :]]
        with self._usage_errors():
            return super().make_context(info_name, args, *more, **extra)

    def invoke(self, ctx: Any) -> Any:
        with self._usage_errors():
            return super().invoke(ctx)

    @contextmanager
    def _usage_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # its class is Click's in some releases, and Typer's in others
            if not hasattr(error, "format_message"):
                raise
            with speaking(_language_of(self.words)):
                if language() == "en":
                    raise
                command = getattr(getattr(error, "ctx", None), "command_path", "balance")
                print(_("Error: {problem}", problem=_retold(error.format_message())), file=sys.stderr)
                print(_("For help: {command}", command=f"{command} --help --lang {language()}"), file=sys.stderr)
            raise SystemExit(BAD_INPUT) from None


def _retold(message: str) -> str:
    for pattern, ours in _USAGE_ERRORS.items():
        if found := re.match(pattern, message):
            near = re.search(r"(?:Did you mean|Possible options:) (.*?)[?)]", message)
            hint = [_("Did you mean {nearest}?", nearest=near[1])] if near else []
            return sentences([_(ours, **found.groupdict()), *hint])
    return message
