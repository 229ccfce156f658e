"""The command line: it parses, calls the public API, and prints."""

from balance.cli.process import arguments, collect_seldom, exit_on_interrupt, forgive_encodings, start_no_idle_threads


def main() -> None:
    exit_on_interrupt()
    forgive_encodings()
    collect_seldom()
    start_no_idle_threads()
    from balance.cli.commands import app

    app(arguments(), prog_name="balance")
