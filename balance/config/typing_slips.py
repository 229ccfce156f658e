"""Slips of the keyboard that YAML either misreads or explains badly."""

import re

from ruamel.yaml import events

from balance.errors import quoted
from balance.house_rules.vocabulary import KEYS
from balance.i18n import Text, _

_TEXT = "|".join(KEYS.spellings["text"])


def _in_quotes(text: str, before: str = "", after: str = "") -> Text:
    line = before + "'" + text.strip().replace("'", "''") + "'" + after
    return _("YAML misreads this unless it is in quotes. Type: {line}", line=line)


def unquoted_text(line: str) -> Text | None:
    """Words, a formula or a name, a part of which YAML takes for its own punctuation."""
    if found := re.fullmatch(r"""[ -]*([^\s#:'"{][^#:]*: +)(\{[^:{}]*\} *[^\s#,}].*|"[^"\\]*" *[^\s#,:}\]].*)""", line):
        return _in_quotes(re.sub(r"\s# .*", "", found[2]), found[1])
    if found := re.fullmatch(rf""" *((?:{_TEXT}): +)([^\s'"#][^#]*:(?:\s.*)?)""", line):
        return _in_quotes(found[2], found[1])
    bare = re.sub(r""""[^"]*"|'[^']*'""", '""', line)
    if found := re.search(r"""(?:^|[{,]) *([^\s#:,"{}\[\]-][^#:,{}\[\]]* #[^\s:][^:]*):(\s|$)""", bare):
        return None if "#" in bare[: found.start(1)] else _in_quotes(found[1], after=":")
    if found := re.search(r"""[{,] *([^\s:,{}]+: +)([^\s"{\[][^:,{}#]*\{[^:{}]*\}[^,{}]*)""", bare):
        return _in_quotes(found[2], found[1])
    return None


def cut_name(event: events.ScalarEvent, lines: list[str], names: list[str]) -> Text | None:
    """A rule's name, which ends early at its comma or its #."""
    if event.style or not event.value or event.start_mark.line >= len(lines):
        return None
    rest = lines[event.start_mark.line][event.start_mark.column :]
    return next((_in_quotes(name) for name in names if rest.startswith(name) and len(event.value) < len(name)), None)


def slip_in_rule(
    event: events.ScalarEvent, parent: events.CollectionStartEvent | None, lines: list[str], is_key: bool, key: object
) -> Text | None:
    """`key` is the one that this stands under."""
    if event.style or not event.value or event.end_mark.line >= len(lines):
        return None
    text, line = event.value, lines[event.end_mark.line]
    before, after = line[: event.start_mark.column], line[event.end_mark.column :]
    in_brackets, is_text = parent is not None and parent.flow_style, KEYS.get(str(key)) == "text"
    if in_brackets and not is_key and text.count("(") > text.count(")") and after.lstrip().startswith(","):
        whole = text + after
        ends = (at for at in range(len(text), len(whole) + 1) if whole[:at].count("(") == whole[:at].count(")"))
        if end := next((at for at in ends if whole[at:].lstrip()[:1] in ",}]"), None):
            return _in_quotes(whole[:end], f"{key}: ")
    if is_text and is_key and in_brackets:
        return _in_quotes("{" + text + after, f"{key}: ")
    if is_text and re.match(r"\s+#\d", after):
        return _in_quotes(text + after, f"{key}: ")
    if is_text or after.lstrip().startswith(":") or not ((is_key and in_brackets) or not before.strip(" -")):
        return None
    if problem := unquoted_text(line) or slip_in_line(text):
        return problem
    if re.match(r"\w+:\S", text):
        return _("A colon must be followed by an ordinary space.")
    if is_key:
        return _(
            "{text} has no value. Inside brackets a comma ends a name or a text, so put one that has a comma in quotes.",
            text=quoted(text),
        )
    return None


def slip_in_line(line: str) -> Text | None:
    """The likely cause, in a line near which the parser gave up."""
    line = re.sub(r"""(^|\s)#.*|"[^"]*"|'[^']*'""", "", line)
    if "\t" in line:
        return _("There is a tab here. YAML allows only spaces.")
    if re.match(" *[\u3000\xa0]", line):
        return _("The line is indented with a full-width or non-breaking space. Use ordinary spaces.")
    if re.search(":[\u3000\xa0]", line):
        return _("A colon must be followed by an ordinary space.")
    if re.search(r"(^|[{,])[^:]*：", line):
        return _("There is a full-width colon (：) here. Use an ordinary colon and a space.")
    if re.search(r"[{\[][^}\]]*[，、｝］】]", line):
        return _("There is a full-width comma or bracket here. Use an ordinary one.")
    if re.search(r"(^\s*|[{,]\s*)[a-z_.\u4e00-\u9fff]+:[^\s/\\]", line):
        return _("A colon must be followed by an ordinary space.")
    return None


def slip_in_scalar(
    event: events.ScalarEvent, parent: events.CollectionStartEvent | None, lines: list[str], is_key: bool
) -> Text | None:
    """A slip that parses, into something that was not meant."""
    if event.style or not event.value or event.start_mark.line >= len(lines):
        return None
    text, line = event.value, lines[event.start_mark.line]
    in_brackets = parent is not None and parent.flow_style
    if text[0] in "\u3000\xa0" and (is_key or not line[: event.start_mark.column].strip()):
        return slip_in_line(line)
    if re.fullmatch(r"(true|false|[\d.]+)# .*", text):
        return _("A comment needs a space before its #.")
    stands_for_a_key = (is_key and in_brackets) or not line[: event.start_mark.column].strip(" -")
    followed_by_colon = line[event.end_mark.column :].lstrip().startswith(":")
    if stands_for_a_key and not followed_by_colon and (problem := slip_in_line(text)):
        return problem
    if in_brackets and not is_key and re.fullmatch(r"[\w. ]+([，、][\w. ]+)+", text):
        return _("There is a full-width comma or bracket here. Use an ordinary one.")
    if in_brackets and re.fullmatch(r"\d{3}", text):
        before = line[: event.start_mark.column]
        thousands = re.search(r"(?<![\w.])([1-9]\d{0,2}),$", before)
        in_list = isinstance(parent, events.SequenceStartEvent)
        # [44,132] is a list as some people type it; [1,000], [1,500] and [12,500, 9] are not.
        spaced = ", " in before.rpartition("[")[2] + line[event.end_mark.column :].partition("]")[0]
        if thousands and (not in_list or text[0] == "0" or len(thousands[1]) == 1 or spaced):
            return _(
                "Inside brackets a comma separates values, so {number} would be two numbers. Leave out the thousands comma, or put a space after it if two are meant.",
                number=quoted(thousands[0] + text),
            )
    return None
