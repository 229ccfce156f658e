"""`balance report`."""

from os import PathLike
from pathlib import Path

from balance.chinese import naming
from balance.commands.loading import flag
from balance.commands.locking import open_folder
from balance.config.sections import LANGUAGE
from balance.i18n import speaking
from balance.progress import Listener
from balance.results import Results
from balance.results.stored import load_results
from balance.studies import chapters


def redraw(folder: str | PathLike[str], *, lang: str | None = None, listener: Listener | None = None) -> Results:
    """Write a stored run's report again, by default in the language of its run. No game is played."""
    asked = flag("lang", LANGUAGE, lang)
    with speaking(asked or "en"):
        results = load_results(folder)
    results.about["language"] = asked or results.about["language"]
    with (
        speaking(results.about["language"]),
        naming(results.info.chinese),
        open_folder(Path(folder), listener) as place,
    ):
        from balance.report.files import report_files

        place.publish(report_files(results, chapters(results)), keep_others=True)
    return results
