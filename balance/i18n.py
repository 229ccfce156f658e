"""Messages. Each sentence is one whole gettext message with named placeholders."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, ParamSpec, TypeVar

from balance.chinese import chinese_name, chinese_policy

LANGUAGES = ("en", "zh-Hant")
_POLICY_PLACEHOLDERS = ("policy", "policies", "script", "against", "others")
_FULL_WIDTH_MARKS = frozenset("〔〕，。、；：？！「」『』（）《》")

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
    if language() == "en":
        text = Text(message.format(**values) if values else message)
    else:
        translated = _catalogue(language()).get(message, message)
        text = Text(_in_chinese_type(translated, values) if values else translated)
    text.message, text.values = message, values
    return text


def _in_chinese_type(message: str, values: dict[str, object]) -> str:
    """The catalogue leaves spaces round what is usually a number. Chinese words take none, and brackets do not nest."""
    text, follows_value = "", False
    for words, name, spec, conversion in Formatter().parse(message):
        if follows_value and words[:1] == " " and _touch(text[-1:], words[1:2]):
            words = words[1:]
        text, follows_value = text + words, name is not None
        if name is not None:
            value = f"{{{name}{'!' + conversion if conversion else ''}:{spec}}}".format(**values)
            value = chinese_policy(value) if name in _POLICY_PLACEHOLDERS else value
            if isinstance(values.get(name), Text) and text.count("（") > text.count("）"):
                value = re.sub("（([^（）]*)）$", r"，\1", value)
            text = (text[:-1] if text[-1:] == " " and _touch(text[-2:-1], value[:1]) else text) + value
    return text


def _touch(left: str, right: str) -> bool:
    return (_is_chinese(left) and _is_chinese(right)) or bool({left, right} & _FULL_WIDTH_MARKS)


def _is_chinese(character: str) -> bool:
    return "\u4e00" <= character <= "\u9fff"


def N_(message: str) -> str:
    """Mark a message that is declared now and translated when it is shown."""
    return message


def ngettext(one: str, many: str, count: object, /, **values: object) -> Text:
    """As `_`, for a message whose words agree with a count. The form that fits is the one that is stored."""
    return _(N_ngettext(one, many, count), **values)


def N_ngettext(one: str, many: str, count: object) -> str:
    """As `N_`, for such a message. The count may be written out already, and then "1.0" is many."""
    return one if count in (1, "1", "+1", "-1", "−1") else many


def retold(kept: object) -> Any:
    """What `Text.stored` kept, in the present language. Anything else stays as it is."""
    if not isinstance(kept, dict):
        return kept
    return _(kept["message"], **{name: retold(value) for name, value in kept["values"].items()})


def listed(items: Iterable[object]) -> str:
    return _(", ").join(str(item) for item in items)


def joined(items: Iterable[object]) -> str:
    """As `listed`, but it can be stored and retold. It is built by halves, so that a long one is not deep."""
    if len(parts := list(items)) < 2:
        return "" if not parts else parts[0] if isinstance(parts[0], str) else str(parts[0])
    half = len(parts) // 2
    return _("{some}, {others}", some=joined(parts[:half]), others=joined(parts[half:]))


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


def spelt(name: str) -> str:
    """A key, an option or one of its words, as a config in this language has it."""
    return name if language() == "en" else chinese_name(name)


def spelt_value(value: object) -> str:
    """An option's value, as a config in this language has it. A file's name stays as it is."""
    if isinstance(value, list):
        return f"[{', '.join(map(spelt_value, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {spelt_value(each)}" for key, each in value.items()) + "}"
    word = written(value)
    return spelt(word) if word.isidentifier() else word


def name_in_words(name: str) -> str:
    """A key or one of its words, to be read and not typed."""
    return re.sub("[._]", " ", spelt(name))


def in_words(value: object) -> str:
    """An option's value, to be read and not typed. It may be `written` already. A file's name stays as it is."""
    if re.search(r"\.[a-zA-Z]", text := written(value)):
        return text
    switch = {"true": _("on"), "false": _("off")}
    text = re.sub(r"^\[([^][]*)]$", r"\1", text)
    return re.sub(r"\b[a-z]\w*", lambda word: switch.get(word[0]) or name_in_words(word[0]), text)


def policy_name(seating: str) -> str:
    """Outside a message. In a Chinese one, a placeholder such as {policy} does this by itself."""
    if language() != "en":
        return chinese_policy(seating)

    def details(found: re.Match[str]) -> str:
        given = (each.partition("=") for each in found[1].split())
        return f" ({listed(f'{name_in_words(name)} {in_words(value)}' for name, _is, value in given)})"

    return re.sub(r"\((\w+=[^()]*)\)", details, seating)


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
    paths = sorted(Path(__file__).parent.rglob(name.replace("-", "_") + ".po"))
    return {message: text for path in paths for message, text in translations(path).items() if text}


def translations(path: Path) -> dict[str, str]:
    """Chinese has one plural form, so both English forms of a message have the same translation."""
    from babel.messages.pofile import read_po

    found: dict[str, str] = {}
    with path.open("rb") as file:
        for entry in read_po(file):
            if entry.pluralizable:
                found |= dict.fromkeys(entry.id, entry.string[0] if entry.string else "")
            elif entry.id:
                found[str(entry.id)] = str(entry.string)
    return found
