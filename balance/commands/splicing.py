"""Changes one value of a YAML text at the parser's marks, so that comments, order, quotes and spacing stay."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events

from balance.config.document import Keys
from balance.errors import InputError
from balance.i18n import _

WIDEST_INLINE = 70


@dataclass
class Node:
    start: int
    end: int
    is_block: bool = False  # a mapping or a list without brackets
    is_shared: bool = False
    quote: str = ""
    key: "Node | None" = None
    parts: dict[str | int, "Node"] = field(default_factory=dict)

    @property
    def first(self) -> int:
        return (self.key or self).start


def _node(event: Any, rest: Iterator[Any], text: str) -> Node:
    start, end = event.start_mark.index, event.end_mark.index
    node = Node(start, start + len(text[start:end].rstrip(" \n")), is_shared=bool(event.anchor))
    if not isinstance(event, events.CollectionStartEvent):
        node.quote = getattr(event, "style", None) or ""
        return node
    while not isinstance(inner := next(rest), events.CollectionEndEvent):
        part = _node(inner, rest, text)
        if isinstance(event, events.SequenceStartEvent):
            node.parts[len(node.parts)] = part
        else:
            key, part = part, _node(next(rest), rest, text)
            part.key, node.parts[inner.value] = key, part
            if part.start == part.end:
                part.start = part.end = _after_colon(text, key)
        node.end = part.end
    node.is_block, node.is_shared = not event.flow_style, node.is_shared or "<<" in node.parts
    node.end = node.end if node.is_block else inner.end_mark.index
    return node


def _path(text: str, keys: Keys) -> list[Node]:
    """From the whole document down to the node at these keys."""
    rest = iter(YAML(typ="safe", pure=True).parse(text))
    nodes = [_node(next(event for event in rest if isinstance(event, events.NodeEvent)), rest, text)]
    for key in keys:
        if nodes[-1].is_shared:
            break
        nodes.append(nodes[-1].parts[key])
    if nodes[-1].is_shared:
        raise InputError(_("This is shared with another place by & and *. Change it in the text."))
    return nodes


def _after_colon(text: str, key: Node) -> int:
    colon = re.compile(" *:").match(text, key.end)
    return colon.end() if colon else key.end


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _line_end(text: str, at: int) -> int:
    return (text + "\n").index("\n", at)


def _indent(text: str, block: Node) -> str:
    """Of its keys or dashes."""
    first = next(iter(block.parts.values()))
    at = first.key.start if first.key else text.rindex("-", 0, first.start)
    return " " * (at - _line_start(text, at))


def _words(text: str, quote: str = "", is_key: bool = False) -> str:
    is_plain = re.fullmatch(r"[^\W\d][\w .+*/<>=()%-]*(?<! )", text) and text.count("(") == text.count(")")
    if quote == '"' or not text.isprintable():
        return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in json.dumps(text, ensure_ascii=False))
    if quote != "'" and ((is_plain and text.lower() not in ("true", "false", "null")) or (is_key and text.isdecimal())):
        return text
    return "'" + text.replace("'", "''") + "'"


def inline(value: Any, quote: str = "") -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_words(key, is_key=True)}: {inline(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    return _words(value, quote) if isinstance(value, str) else json.dumps(value)


def _entry(key: str | int, value: Any, indent: str) -> str:
    """A new line of a block, with those under it."""
    if isinstance(key, int):
        return f"\n{indent}- {inline(value)}"
    return f"\n{indent}{_words(key, is_key=True)}:{_lines_under(value, indent) or ' ' + inline(value)}"


def _lines_under(value: Any, indent: str) -> str:
    """None for what reads well on its key's line."""
    parts = value if isinstance(value, dict) else dict(enumerate(value)) if isinstance(value, list) else {}
    if len(inline(value)) <= WIDEST_INLINE and not any(isinstance(each, dict) for each in parts.values()):
        return ""
    return "".join(_entry(key, each, indent + "  ") for key, each in parts.items())


def replaced(text: str, keys: Keys, value: Any) -> str:
    *above, node = _path(text, keys)
    start, end, new = node.start, node.end, inline(value, node.quote)
    if not (above and node.key):
        return text[:start] + " " * (start == end) + new + text[end:]
    colon = _after_colon(text, node.key)
    if not above[-1].is_block:
        return text[:start] + (": " if start == node.key.end else " " * (start == colon)) + new + text[end:]
    line_end, under = _line_end(text, colon), _lines_under(value, _indent(text, above[-1]))
    if start > line_end:  # the key's own line may have a comment
        return text[:colon] + ("" if under else " " + new) + text[colon:line_end] + under + text[_line_end(text, end) :]
    if under:
        return text[:colon] + text[end : _line_end(text, end)] + under + text[_line_end(text, end) :]
    return text[:start] + " " * (start == colon) + new + text[end:]


def added(text: str, keys: Keys, value: Any) -> str:
    """As the last of its mapping or list."""
    parent, key = _path(text, keys[:-1])[-1], keys[-1]
    if parent.is_block:
        at, indent = _line_end(text, parent.end), _indent(text, parent)
        if deeper := re.compile(rf"(\n{indent} +#.*)+").match(text, at):  # comments that belong to the last entry
            at = deeper.end()
        return text[:at] + _entry(key, value, indent) + text[at:]
    new = inline([value] if isinstance(key, int) else {key: value})[1:-1]
    at = max((part.end for part in parent.parts.values()), default=parent.start + 1)
    return text[:at] + " " * (text[at - 1] == ":") + ", " * bool(parent.parts) + new + text[at:]


def removed(text: str, keys: Keys) -> str:
    *_above, parent, node = _path(text, keys)
    parts = list(parent.parts.values())
    if len(parts) == 1:
        return replaced(text, keys[:-1], {} if node.key else [])
    at = parts.index(node)
    first = text.rindex("-", 0, node.start) if parent.is_block and not node.key else node.first
    if parent.is_block and not text[_line_start(text, first) : first].strip():
        return text[: _line_start(text, first)] + text[_line_end(text, node.end) + 1 :]
    if parent.is_block:  # it shares its line with a dash
        return text[:first] + text[_line_end(text, node.end) :].lstrip(" \n")
    if node is parts[-1]:
        before, between = text[: parts[at - 1].end], text[parts[at - 1].end : first]
        gap = between if "#" in between else " " * before.endswith(":")  # or the colon would be part of the key
        return before + gap + text[node.end :]
    return text[:first] + re.sub(r"^\s*, *", "", text[node.end :])


def renamed(text: str, keys: Keys, name: str) -> str:
    key = _path(text, keys[:-1])[-1].parts[keys[-1]].key
    assert key
    return text[: key.start] + _words(name, key.quote, is_key=True) + text[key.end :]
