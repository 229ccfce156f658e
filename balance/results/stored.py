"""The format in which a run's results are stored."""

import hashlib
import json
import os
from contextlib import suppress
from os import PathLike
from pathlib import Path

import pandas as pd

from balance.errors import InputError
from balance.i18n import Text, _, listed
from balance.results import Results
from balance.version import FORMAT_VERSION

STORE = "store"
RESULTS, FORMAT = f"{STORE}/results.json", f"{STORE}/format.json"


def refuse_newer(path: Path) -> None:
    with_version = (path / name for name in (FORMAT, RESULTS, "manifest.json"))
    for file in with_version:
        with suppress(OSError, ValueError, KeyError, TypeError):
            if (version := json.loads(file.read_bytes())["format_version"]) > FORMAT_VERSION:
                problem = _(
                    "A newer balance stored this, in format {version}; this one reads up to {most}. Upgrade, or choose another folder with --out.",
                    version=version,
                    most=FORMAT_VERSION,
                )
                raise InputError(problem, file=str(path))


def _digest(run: object) -> str:
    return hashlib.sha256(json.dumps(run).encode()).hexdigest()


def results_json(results: Results) -> bytes:
    """Each table by column, with null for an empty number."""
    tables = {
        name: {
            str(column): {
                "numbers": values.dtype.kind == "f",
                "values": values.astype(object).where(values.notna(), None).tolist(),
            }
            for column, values in table.items()
        }
        for name, table in results.tables.items()
    }
    run = {"about": results.about, "tables": tables} | ({"replays": results.replays} if results.replays else {})
    return json.dumps(
        {"format_version": FORMAT_VERSION, "sha256": _digest(run), "run": run}, ensure_ascii=False
    ).encode()


def _no_run(path: Path) -> Text:
    """With the reports that were perhaps meant: one that it lies in, those in or beside it, and a config's own."""
    near = [*path.parents[:2], Path("reports", path.stem)]
    with suppress(OSError):
        near += [*path.glob("*"), *path.glob("reports/*")] if path.exists() else path.parent.glob("*")
    meant = sorted({str(each) for each in near if os.path.isfile(each / RESULTS)})  # noqa: PTH113 (never raises)
    problem = (
        _("No finished run is stored here. Give the folder of a report, or let balance run finish.")
        if os.path.lexists(path)
        else _("There is no such folder.")
    )
    return _("{problem} There is a report in: {paths}", problem=problem, paths=listed(meant[:5])) if meant else problem


def load_results(folder: str | PathLike[str]) -> Results:
    """The tables of a stored run. Nothing is played or written."""
    path = Path(folder)
    refuse_newer(path)
    if not (path / RESULTS).is_file():
        raise InputError(_no_run(path), file=str(path))
    with suppress(OSError, ValueError, KeyError, TypeError):
        beside = (path / STORE).glob("results (new*).json")  # written while another program held the usual file open
        content = json.loads(max([*beside, path / RESULTS], key=lambda file: file.stat().st_mtime).read_bytes())
        if content["sha256"] == _digest(run := content["run"]):
            tables = {
                name: pd.DataFrame(
                    {
                        title: pd.Series(column["values"], dtype=float if column["numbers"] else None)
                        for title, column in table.items()
                    }
                )
                for name, table in run["tables"].items()
            }
            return Results(tables, run["about"], path, run.get("replays", []))
    problem = _("This file is damaged. Run the config again: the games in the store are not played twice.")
    raise InputError(problem, file=str(path / RESULTS))
