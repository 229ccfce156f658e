"""The commands and their flags. Each imports what it needs when it runs, so that --help is quick."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

import balance
from balance.cli.process import GOAL_NOT_MET, as_a_command
from balance.examples import EXAMPLES
from balance.games import BUILT_IN
from balance.i18n import _

app = typer.Typer(
    help="Plays millions of board games to show what a house rule changes.",
    epilog=f"\b\nExample:\n  balance init {BUILT_IN[0]} my-class\n  cd my-class\n  balance run config.yaml",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _completing(*words: str) -> Callable[[str], list[str]]:
    return lambda incomplete: [word for word in words if word.startswith(incomplete)]


def _text(name: str, metavar: str, meaning: str, *words: str) -> object:
    """Values are read as a config's are, with the same messages."""
    return typer.Option(
        f"--{name}", metavar=metavar, help=meaning, autocompletion=_completing(*words) if words else None
    )


Config = Annotated[
    Path, typer.Argument(metavar="CONFIG", help="The YAML file that describes the experiment.", readable=False)
]
GAME_HELP = f"One of {', '.join(BUILT_IN)}, or a Python file of your own."
Games = Annotated[str | None, _text("games", "N", "Games for each scenario, in place of the config's.")]
Seed = Annotated[str | None, _text("seed", "N", "The seed, in place of the config's.")]
Lang = Annotated[
    str | None, _text("lang", "en|zh-Hant", "English, or Traditional Chinese (繁體中文).", "en", "zh-Hant")
]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"balance {balance.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


class _WithBareKeepGames(TyperCommand):
    """Typer has no option whose value may be left out."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for at, (word, following) in enumerate(zip(args, [*args[1:], "-"], strict=False)):
            if word == "--keep-games" and (following.startswith("-") or following.endswith((".yaml", ".yml"))):
                args[at] = "--keep-games=csv"
        return super().parse_args(ctx, args)


@app.command(epilog="Example: balance run config.yaml --games 10000", cls=_WithBareKeepGames)
def run(
    config: Config,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the report goes. By default, reports/<config's name>.")
    ] = None,
    games: Games = None,
    seed: Seed = None,
    jobs: Annotated[str | None, _text("jobs", "N", "How many cores to use. By default, all.")] = None,
    lang: Lang = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 3 unless every variant meets every goal.")
    ] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Play every game again, whatever is stored.")] = False,
    keep_games: Annotated[
        str | None, _text("keep-games", "[csv|parquet]", "Also write one row for each game.", "csv", "parquet")
    ] = None,
    scheduler: Annotated[
        str | None, _text("scheduler", "ADDRESS", "Play on a Dask cluster, such as tcp://host:8786.")
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Show no progress or warnings.")] = False,
) -> None:
    """Play the games and write the report."""
    from balance.cli.terminal import Terminal, show_findings

    with as_a_command(lang, config) as document:
        with Terminal(quiet) as terminal:
            results = balance.run(
                document, out=out, games=games, seed=seed, jobs=jobs, lang=lang,
                scheduler=scheduler, fresh=fresh, keep_games=keep_games, listener=terminal,
            )  # fmt: skip
        show_findings(results)
    if strict and not results.goals_met:
        raise typer.Exit(GOAL_NOT_MET)


@app.command(
    epilog=f"\b\nExamples:\n  balance init {BUILT_IN[0]} my-class --lang zh-Hant\n  balance init --new-game my_game my-folder"
    "\n  balance init --new-game my_game --like crazy_eights"
)
def init(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME",
            help=f"One of: {', '.join(BUILT_IN)}; or your game's .py file.",
            autocompletion=_completing(*BUILT_IN),
        ),
    ] = None,
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Where the files go. By default, here.")
    ] = None,
    new_game: Annotated[
        str | None, _text("new-game", "NAME", "In place of GAME: write a small game of your own.")
    ] = None,
    like: Annotated[
        str | None,
        typer.Option(
            "--like",
            metavar="EXAMPLE",
            help=f"Start the new game from one of: {', '.join(EXAMPLES)}.",
            autocompletion=_completing(*EXAMPLES),
        ),
    ] = None,
    lang: Lang = None,
) -> None:
    """Write a commented config, with tables ready to edit."""
    from balance.api.starting import start_game, start_new_game
    from balance.cli.terminal import Terminal

    with as_a_command(lang):
        if new_game is None and like is not None:
            raise balance.InputError(_("Give your game a name too: --new-game NAME."), "--like")
        if new_game is None:
            files = start_game(game, folder or Path(), Terminal().note)
        elif folder is None:
            files = start_new_game(new_game, Path(game or ""), like)
        else:
            raise balance.InputError(_("Give a built-in game or --new-game, not both."))
        print(*(_("Wrote {path}", path=str(path)) for path in files), sep="\n")
        print(_("Edit them as you like. Then, in that folder: {command}", command=f"balance run {files[0].name}"))


@app.command(epilog="Example: balance check config.yaml")
def check(config: Config, games: Games = None, lang: Lang = None) -> None:
    """Check a config, show its tables and decks, and estimate the time."""
    from balance.api import checking, loading
    from balance.cli.terminal import Terminal, show

    with (
        as_a_command(lang, config) as document,
        Terminal() as terminal,
        loading.opened(document, lang, terminal, games) as experiment,
    ):
        show(checking.check(experiment, terminal, games_given=games is not None))


@app.command(epilog=f"Example: balance rules {BUILT_IN[0]}")
def rules(
    game: Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP, autocompletion=_completing(*BUILT_IN))],
    lang: Lang = None,
) -> None:
    """List a game's options, presets, policies and metrics."""
    from balance.api.reference import reference
    from balance.cli.terminal import Terminal, show
    from balance.config.games import named_game

    with as_a_command(lang):
        show(reference(named_game(game, Path(game), Terminal().note)), stacked=True)


@app.command(epilog="Example: balance replay config.yaml --variant house --game 17")
def replay(
    config: Config,
    game: Annotated[str, _text("game", "N", "Which game, from 1.")],
    variant: Annotated[str | None, _text("variant", "NAME", "By default, the baseline.")] = None,
    players: Annotated[str | None, _text("players", "N", "Which table, if the config has several.")] = None,
    policy: Annotated[str | None, _text("policy", "NAME", "Which policy, if the config has several.")] = None,
    seed: Seed = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write one event a line, for another program.")] = False,
    html: Annotated[bool, typer.Option("--html", help="Write a page that steps through the game.")] = False,
    out: Annotated[Path | None, _text("out", "FILE", "Where that page goes. By default, a new file here.")] = None,
    lang: Lang = None,
) -> None:
    """Tell one game turn by turn, exactly as a run plays it."""
    from balance.api.replaying import replayed
    from balance.cli.terminal import Terminal

    with (
        as_a_command(lang, config) as document,
        replayed(document, game, variant, players, policy, seed, lang, Terminal()) as story,
    ):
        if html or out:
            from balance.api.replay_pages import write_page

            write_page(story, out, as_json, Terminal())
            return
        for line in map(json.dumps, story.records()) if as_json else story.lines():
            print(line)


@app.command(epilog="Example: balance report reports/config --lang zh-Hant")
def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder of an earlier run.")], lang: Lang = None
) -> None:
    """Draw a stored run's report again, without playing."""
    from balance.cli.terminal import show_findings, show_main_table
    from balance.i18n import speaking

    with as_a_command(lang):
        results = balance.redraw(folder, lang=lang)
        with speaking(results.about["language"]):
            show_main_table(results)
            show_findings(results)


@app.command(epilog="Example: balance schema > balance.schema.json")
def schema() -> None:
    """Print the JSON Schema of a config, for editors."""
    from balance.simulation.registry import find_game
    from balance.studies import config_schema

    with as_a_command(None):
        print(json.dumps(config_schema([find_game(name) for name in BUILT_IN]), separators=(",", ":")))
