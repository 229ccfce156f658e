"""The commands and their flags. Each imports what it needs when it runs, so that --help is quick."""

import json
import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, TypeVar

import typer

import balance
from balance.chinese import naming
from balance.cli.help import Command, Group
from balance.cli.process import GOAL_NOT_MET, as_a_command
from balance.errors import quoted
from balance.examples import EVERY_EXAMPLE
from balance.games import BUILT_IN
from balance.i18n import N_, _, speaking
from balance.shell import command_line

app = typer.Typer(
    cls=Group,
    help=N_("Plays millions of board games to show what a house rule changes."),
    epilog=f"\b\nExample:\n  balance init {BUILT_IN[0]} my-class\n  cd my-class\n  balance run config.yaml",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


F = TypeVar("F", bound=Callable[..., None])


def _command(meaning: str, *examples: str) -> Callable[[F], F]:
    typed = [f"balance {example}" for example in examples]
    epilog = "\n  ".join(["\b\nExamples:", *typed]) if typed[1:] else f"Example: {typed[0]}"
    return app.command(help=meaning, epilog=epilog, cls=Command)


def _completing(words: Collection[str]) -> Callable[[str], list[str]] | None:
    return (lambda incomplete: [word for word in words if word.startswith(incomplete)]) if words else None


def _text(name: str, metavar: str, meaning: str, *words: str) -> object:
    """Values are read as a config's are, with the same messages."""
    return typer.Option(f"--{name}", metavar=metavar, help=meaning, autocompletion=_completing(words))


def _switch(name: str, meaning: str) -> object:
    return typer.Option(f"--{name}", help=meaning)


def _argument(metavar: str, meaning: str, *words: str) -> object:
    return typer.Argument(metavar=metavar, help=meaning, autocompletion=_completing(words), readable=False)


GAME = _argument("GAME", N_("One of {games}, or a YAML or Python file of your own."), *BUILT_IN)
Config = Annotated[Path, _argument("CONFIG", N_("The YAML file that describes the experiment."))]
Folder = Annotated[Path, _argument("DIR", N_("The folder of an earlier run."))]
Games = Annotated[str | None, _text("games", "N", N_("Games for each scenario, in place of the config's."))]
Seed = Annotated[str | None, _text("seed", "N", N_("The seed, in place of the config's."))]
Lang = Annotated[
    str | None, _text("lang", "en|zh-Hant", N_("English, or Traditional Chinese (繁體中文)."), "en", "zh-Hant")
]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"balance {balance.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help=N_("Show the version."))
    ] = False,
    lang: Lang = None,
) -> None:
    pass


@_command(N_("Play the games and write the report."), "run config.yaml --games 10000")
def run(
    config: Config,
    out: Annotated[
        Path | None, _text("out", "DIR", N_("Where the report goes. By default, reports/<config's name>."))
    ] = None,
    games: Games = None,
    seed: Seed = None,
    jobs: Annotated[str | None, _text("jobs", "N", N_("How many cores to use. By default, all."))] = None,
    lang: Lang = None,
    strict: Annotated[
        bool, _switch("strict", N_("Exit with 3 unless every variant meets every goal, and its house rules act."))
    ] = False,
    fresh: Annotated[bool, _switch("fresh", N_("Play every game again, whatever is stored."))] = False,
    keep_games: Annotated[
        str | None, _text("keep-games", "[csv|parquet]", N_("Also write one row for each game."), "csv", "parquet")
    ] = None,
    scheduler: Annotated[
        str | None, _text("scheduler", "ADDRESS", N_("Play on a Dask cluster, such as tcp://host:8786."))
    ] = None,
    quiet: Annotated[bool, _switch("quiet", N_("Show no progress or warnings."))] = False,
) -> None:
    from balance.commands.drawing import is_worth_a_process, started_early

    aside = is_worth_a_process(1 if jobs == "1" else os.cpu_count() or 1)
    with started_early(aside), as_a_command(lang, config) as document:
        from balance.cli.terminal import Terminal, show_findings

        with Terminal(quiet) as terminal:
            results = balance.run(
                document, out=out, games=games, seed=seed, jobs=jobs, lang=lang,
                scheduler=scheduler, fresh=fresh, keep_games=keep_games, listener=terminal,
            )  # fmt: skip
        with naming(results.info.chinese):
            show_findings(results)
    if strict and not results.goals_met:
        raise typer.Exit(GOAL_NOT_MET)


@_command(
    N_("Write a commented config, with tables ready to edit."),
    f"init {BUILT_IN[0]} my-class --lang zh-Hant",
    "init --new-game my_race --like snakes",
    "init --new-game my_game my-folder",
    "init --new-game my_game --like crazy_eights",
)
def init(
    game: Annotated[str | None, GAME] = None,
    folder: Annotated[
        Path | None,
        _argument("[DIR]", N_("Where the files go. By default, here, or with --new-game in a new folder of its name.")),
    ] = None,
    new_game: Annotated[
        str | None, _text("new-game", "NAME", N_("In place of GAME: write a small game of your own."))
    ] = None,
    like: Annotated[
        str | None,
        _text(
            "like",
            "EXAMPLE",
            N_("Start the new game from an example. With no Python: {examples}. In Python: {in_python}."),
            *EVERY_EXAMPLE,
        ),
    ] = None,
    lang: Lang = None,
) -> None:
    from balance.cli.terminal import Terminal
    from balance.commands.starting import start_game, start_new_game

    with as_a_command(lang):
        if new_game is None and like is not None:
            raise balance.InputError(_("Give your game a name too: --new-game NAME."), "--like")
        if new_game is None:
            files = start_game(game, folder or Path(), Terminal().note)
        elif folder is None:
            files = start_new_game(new_game, Path(game) if game else None, like)
        else:
            raise balance.InputError(_("Give a built-in game or --new-game, not both."))
        print(*(_("Wrote {path}", path=str(path)) for path in files), sep="\n")
        print(_("To work on them in your browser, double-click {file}.", file=quoted(files[-1].name)))
        if "UV" in os.environ:  # which uv run sets, and it finds balance only from here
            command = f"uv run {command_line('run', files[0].as_posix())}"
            print(_("Edit them as you like. Then: {command}", command=command))
        else:
            print(_("Edit them as you like. Then, in that folder: {command}", command=f"balance run {files[0].name}"))


@_command(N_("Open a page on which to change rules, see the answer, and play."), "open", "open config.yaml")
def open(
    config: Annotated[
        Path | None, _argument("[CONFIG]", N_("Without one, the page offers games to start from."))
    ] = None,
    port: Annotated[str | None, _text("port", "N", N_("The port to listen on. By default, any that is free."))] = None,
    no_browser: Annotated[bool, _switch("no-browser", N_("Only print the page's address."))] = False,
    lang: Lang = None,
) -> None:
    from balance.commands.loading import flag, language_of
    from balance.config.sections import LANGUAGE
    from balance.kit.values import Whole
    from balance.workbench.server import serve

    with as_a_command(lang or language_of(config or {})):
        port_given, language = flag("port", Whole(0, 65535), port), flag("lang", LANGUAGE, lang)
        serve(config, port_given or 0, language, not no_browser, lambda line: print(line, flush=True))


@_command(N_("Check a config, show its tables and decks, and estimate the time."), "check config.yaml")
def check(config: Config, games: Games = None, lang: Lang = None) -> None:
    from balance.cli.terminal import Terminal, show
    from balance.commands import checking, loading

    with (
        as_a_command(lang, config) as document,
        Terminal() as terminal,
        loading.opened(document, lang, terminal, games) as experiment,
    ):
        show(checking.check(experiment, terminal, games_given=games is not None))


@_command(N_("List a game's options, presets, policies and metrics."), f"rules {BUILT_IN[0]}")
def rules(game: Annotated[str, GAME], lang: Lang = None) -> None:
    from balance.cli.terminal import Terminal, show
    from balance.commands.game_as_read import file_as_read
    from balance.commands.reference import reference
    from balance.config.games import game_alone

    with as_a_command(lang):
        found = game_alone(game, Terminal().note)
        with naming(found.chinese):
            show([*(file_as_read(game) if found.outline else ()), *reference(found)], stacked=True)


@_command(N_("Tell one game turn by turn, exactly as a run plays it."), "replay config.yaml --variant house --game 17")
def replay(
    config: Config,
    game: Annotated[str, _text("game", "N", N_("Which game, from 1."))],
    variant: Annotated[str | None, _text("variant", "NAME", N_("By default, the baseline."))] = None,
    players: Annotated[str | None, _text("players", "N", N_("Which table, if the config has several."))] = None,
    policy: Annotated[str | None, _text("policy", "NAME", N_("Which policy, if the config has several."))] = None,
    seed: Seed = None,
    as_json: Annotated[bool, _switch("json", N_("Write one event a line, for another program."))] = False,
    html: Annotated[bool, _switch("html", N_("Write a page that steps through the game."))] = False,
    out: Annotated[Path | None, _text("out", "FILE", N_("Where that page goes. By default, a new file here."))] = None,
    lang: Lang = None,
) -> None:
    from balance.cli.terminal import Terminal
    from balance.commands.replaying import replayed

    with (
        as_a_command(lang, config) as document,
        replayed(document, game, variant, players, policy, seed, lang, Terminal()) as story,
    ):
        if html or out:
            from balance.commands.replay_pages import write_page

            write_page(story, out, as_json, Terminal())
            return
        for line in map(json.dumps, story.records()) if as_json else story.lines():
            print(line)


@_command(N_("Draw a stored run's report again, without playing."), "report reports/config --lang zh-Hant")
def report(folder: Folder, lang: Lang = None) -> None:
    from balance.cli.terminal import Terminal, show_findings, show_main_table

    with as_a_command(lang):
        results = balance.redraw(folder, lang=lang, listener=Terminal())
        with speaking(results.about["language"]), naming(results.info.chinese):
            show_main_table(results)
            show_findings(results)


@_command(N_("Free the space of stored games that the last run did not use."), "prune reports/config")
def prune(folder: Folder, lang: Lang = None) -> None:
    from balance.commands import pruning

    with as_a_command(lang):
        print(pruning.prune(folder))


@_command(
    N_("Print the JSON Schema of a config, for editors."),
    "schema > balance.schema.json",
    "schema my_race.yaml > game.schema.json",
)
def schema(
    game: Annotated[Path | None, _argument("[GAME]", N_("A game's YAML file, for the schema of that file."))] = None,
    lang: Lang = None,
) -> None:
    from balance.commands.game_schema import game_schema
    from balance.config.games import yaml_game
    from balance.loading.registry import find_game
    from balance.studies import config_schema
    from balance.tables.files import TableFiles

    with as_a_command(lang):
        found = game_schema(yaml_game(game, TableFiles())[0]) if game else config_schema([*map(find_game, BUILT_IN)])
        print(json.dumps(found, separators=(",", ":")))
