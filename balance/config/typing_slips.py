"""Slips of the keyboard that YAML either misreads or explains badly."""

import re

from ruamel.yaml import events

from balance.errors import quoted
from balance.i18n import Text, _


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
    if re.search(r"(^\s*|[{,]\s*)[a-z_.]+:[^\s/\\]", line):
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
