"""`balance prune`."""

from pathlib import Path

from balance.commands.locking import open_folder
from balance.engine.store import last_used, remove_unused
from balance.errors import InputError
from balance.i18n import _, ngettext, sentences
from balance.results.stored import STORE, load_results


def prune(folder: Path) -> str:
    """Remove the tallies that the last finished run did not use, and say what that freed."""
    load_results(folder)  # which refuses any other folder before it is written to
    with open_folder(folder) as place:
        if (used := last_used(place.store)) is None:
            problem = _(
                "There is no list of the games that the last run used, so nothing was removed. Run its config again first, or delete {path} to free them all.",
                path=str(folder / STORE / "tallies"),
            )
            raise InputError(problem, file=str(folder))
        freed = remove_unused(place.store, used)
    said = [
        ngettext(
            "Removed {count} file that the last run did not use, and freed {size} MB.",
            "Removed {count} files that the last run did not use, and freed {size} MB.",
            freed.files,
            count=freed.files,
            size=f"{freed.size / 1e6:,.{1 if freed.size >= 1e6 else 3}f}",
        )
        if freed.files
        else _("Nothing was removed.")
    ]
    said += [_("A run that needs those games will play them again.")] if freed.files else []
    if freed.left:
        said.append(
            ngettext(
                "{count} file could not be removed. Close other programs, and try again.",
                "{count} files could not be removed. Close other programs, and try again.",
                freed.left,
                count=freed.left,
            )
        )
    return sentences(said)
