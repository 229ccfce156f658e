"""The line of links at the top of each page of a report."""

from balance.i18n import _
from balance.report.view import View

Link = tuple[str, str]  # its words, and its file


def links(view: View, here: str) -> list[Link]:
    """From the page in that file to the others. The report lists every replay."""
    pages = {"brief.html": _("The brief"), "report.html": _("The full report"), "rule-sheets.html": _("Rule sheets")}
    first = {kept["variant"]: kept["file"] for kept in reversed(view.results.replays) if "study" not in kept}
    pages |= {first[name]: _("A game of {name}", name=view.quoted(name)) for name in view.variants if name in first}
    return [(words, "../" * here.count("/") + file) for file, words in pages.items() if file != here]
