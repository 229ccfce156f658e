"""The format in which a run's results are stored."""

import hashlib
import json
from contextlib import suppress
from os import PathLike
from pathlib import Path

import pandas as pd

from balance.errors import InputError
from balance.i18n import _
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


def load_results(folder: str | PathLike[str]) -> Results:
    """The tables of a stored run. Nothing is played or written."""
    path = Path(folder)
    refuse_newer(path)
    if not (path / RESULTS).is_file():
        problem = _("No finished run is stored here. Give the folder of a report, or let balance run finish.")
        raise InputError(problem, file=str(path))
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
