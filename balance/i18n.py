"""Messages. Each sentence is one whole gettext message with named placeholders."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

LANGUAGES = ("en", "zh-Hant")

P = ParamSpec("P")
T = TypeVar("T")

_language = ContextVar("language", default="en")


class Text(str):
    """A sentence that remembers its message and values, so that a stored run can be told in another language."""

    message: str
    values: dict[str, object]

    def stored(self) -> dict[str, Any]:
        return {"message": self.message, "values": {name: stored(value) for name, value in self.values.items()}}


def stored(value: object) -> Any:
    return value.stored() if isinstance(value, Text) else value


def _(message: str, /, **values: object) -> Text:
    """Translate a message and fill it in."""
    translated = _catalogue(language()).get(message, message)
    for name, value in values.items() if language() != "en" else ():
        # The catalogue leaves spaces round what is usually a number, but Chinese words take none.
        if isinstance(value, Text) and _is_chinese(value[:1]):
            translated = translated.replace(f" {{{name}}}", f"{{{name}}}")
        if isinstance(value, Text) and _is_chinese(value[-1:]):
            translated = translated.replace(f"{{{name}}} ", f"{{{name}}}")
    text = Text(translated.format(**values) if values else translated)
    text.message, text.values = message, values
    return text


def _is_chinese(character: str) -> bool:
    return "\u4e00" <= character <= "\u9fff"


def N_(message: str) -> str:
    """Mark a message that is declared now and translated when it is shown."""
    return message


def retold(kept: object) -> Any:
    """What `Text.stored` kept, in the present language. Anything else stays as it is."""
    if not isinstance(kept, dict):
        return kept
    return _(kept["message"], **{name: retold(value) for name, value in kept["values"].items()})


def listed(items: Iterable[object]) -> str:
    return _(", ").join(str(item) for item in items)


def labelled(label: object, text: object) -> Text:
    return _("{label}: {text}", label=label, text=text)


def bracketed(text: object, aside: object) -> Text:
    return _("{text} ({aside})", text=text, aside=aside)


def in_either_language(english: str, chinese: str) -> Text:
    """For a name that comes with its own translation. The Chinese catalogue turns the one placeholder into the other."""
    return _("{english}", english=english, chinese=chinese)


def written(value: object) -> str:
    """An option's value as a config has it."""
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {written(each)}" for key, each in value.items()) + "}"
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def sentences(items: Iterable[str]) -> str:
    return (" " if language() == "en" else "").join(items)


def language() -> str:
    return _language.get()


@contextmanager
def speaking(name: str) -> Iterator[None]:
    """For this thread alone."""
    token = _language.set(name)
    try:
        yield
    finally:
        _language.reset(token)


def in_this_language(function: Callable[P, T]) -> Callable[P, T]:
    """For work that is handed to another thread, process or machine."""
    name = language()

    def spoken(*args: P.args, **kwargs: P.kwargs) -> T:
        with speaking(name):
            return function(*args, **kwargs)

    return spoken


@cache
def _catalogue(name: str) -> dict[str, str]:
    """The core's catalogue and each game's, which lies in the game's own folder."""
    if name == "en":
        return {}
    from babel.messages.pofile import read_po

    translations: dict[str, str] = {}
    for path in sorted(Path(__file__).parent.rglob(name.replace("-", "_") + ".po")):
        with path.open("rb") as file:
            translations |= {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string}
    return translations


@cache
def common_characters() -> frozenset[str]:
    """Chinese characters that a config is likely to hold, in both scripts."""
    everyday = (
        "的一是不了我们們有这這个個中大小上下为為和规規则則原版本家新加多少快慢班课課游遊戏戲测測试試变變较較张張牌卡"
    )
    return frozenset(c for c in everyday + "".join(_catalogue("zh-Hant").values()) if _is_chinese(c))
