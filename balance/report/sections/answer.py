"""The answer, as the brief gives it, and what else the studies found."""

from collections.abc import Sequence

from balance.i18n import _
from balance.report.answer.opening import opening
from balance.report.blocks import Block, Bullets, Heading
from balance.report.chapter import Chapter, headlines
from balance.report.recommendation import Recommendation
from balance.report.sections import policies
from balance.report.view import View


def section(view: View, chapters: Sequence[Chapter], advice: Recommendation) -> list[Block]:
    return [Heading(_("The answer")), *opening(view, chapters, advice), *other_findings(view, chapters)]


def other_findings(view: View, chapters: Sequence[Chapter]) -> list[Block]:
    found = [*headlines(view, [each for each in chapters if not each.is_in_opening]), *policies.weaknesses(view)]
    return [Heading(_("What else was found")), Bullets(found)] if found else []
