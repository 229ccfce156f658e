"""The command line: it parses, calls the public API, and prints."""

from balance.cli.process import arguments, collect_seldom, exit_on_interrupt, forgive_encodings


def main() -> None:
    exit_on_interrupt()
    forgive_encodings()
    collect_seldom()
    from balance.cli.commands import app

    app(arguments(), prog_name="balance")
