"""Combinations that a study could not play."""

from balance.i18n import _, retold
from balance.report.blocks import Block, Bullets, Paragraph
from balance.report.changes import settings_text
from balance.report.view import View
from balance.results.info import Skipped


def skipped(view: View, entries: list[Skipped]) -> list[Block]:
    by_reason: dict[str, list[str]] = {}
    for entry in entries:
        by_reason.setdefault(retold(entry.reason), []).append(settings_text(view, entry.changes.items()))
    items = [
        _("{count} skipped, such as {changes}. {reason}", count=len(set(changes)), changes=changes[0], reason=reason)
        for reason, changes in by_reason.items()
    ]
    return (
        [Paragraph(_("Some combinations are not valid rule sets, and were not played:")), Bullets(items)]
        if items
        else []
    )
