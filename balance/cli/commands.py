"""The commands and their flags. Each imports what it needs when it runs, so that --help is quick."""

from pathlib import Path
from typing import Annotated

import typer

import balance
from balance.cli.process import GOAL_NOT_MET, errors_as_messages
from balance.i18n import _

app = typer.Typer(
    help="Plays millions of board games to show what a house rule changes.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

ConfigArgument = Annotated[
    Path, typer.Argument(metavar="CONFIG", help="The YAML file that describes the experiment.", readable=False)
]
GamesFlag = Annotated[
    str | None, typer.Option("--games", metavar="N", help="Games for each scenario, in place of the config's.")
]
SeedFlag = Annotated[str | None, typer.Option("--seed", metavar="N", help="The seed, in place of the config's.")]


@app.callback()
def _options() -> None:
    pass


@app.command(epilog="Example: balance run configs/china.yaml --games 10000")
def run(
    config: ConfigArgument,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the report goes. By default, reports/<config's name>.")
    ] = None,
    games: GamesFlag = None,
    seed: SeedFlag = None,
    jobs: Annotated[str | None, typer.Option(metavar="N", help="How many cores to use. By default, all.")] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 3 unless every variant meets every goal.")
    ] = False,
    quiet: Annotated[bool, typer.Option("--quiet", help="Show no progress or warnings.")] = False,
) -> None:
    """Play the games and write the report."""
    from balance.cli.terminal import Terminal, show_findings

    with errors_as_messages(), Terminal(quiet) as terminal:
        results = balance.run(config, out=out, games=games, seed=seed, jobs=jobs, listener=terminal)
    show_findings(results)
    print(_("The report is in {path}", path=str(Path(results.out or "", "report.md"))))
    if strict and not results.goals_met:
        raise typer.Exit(GOAL_NOT_MET)
