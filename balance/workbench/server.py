"""The addresses of the page, and the server that answers them."""

import socket
import webbrowser
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import bottle
import waitress

from balance.commands.loading import language_of
from balance.config.fence import within
from balance.errors import BalanceError, InputError
from balance.i18n import Text, _, speaking, translations
from balance.tables.text import decode, encode_like
from balance.workbench.children import Json, as_json
from balance.workbench.files import REPORTS, Changed, version_of
from balance.workbench.guard import HOST, MOST_BYTES, Guard
from balance.workbench.session import Session

PAGE = Path(__file__).with_name("page")
NEWS_SECONDS = 0.4  # that the page waits for news of long work


class Workbench:
    """Each method that is named in `CALLS` takes what the page sends, and gives plain data."""

    CALLS = ("state", "words", "read", "write", "edit", "undo", "trust", "ask", "start", "news", "stop")

    def __init__(self, config: Path, lang: str | None) -> None:
        self.session, self.lang = Session(config), lang

    @property
    def language(self) -> str:
        return self.lang or language_of(self.session.files.config)

    def state(self) -> Json:
        files = self.session.files
        return {
            "config": files.config.name,
            "stamp": f"{files.stamp()} {len(self.session.trusted)}",
            "language": self.language,
            "can_undo": bool(files.done),
            "can_redo": bool(files.undone),
        }

    def words(self) -> Json:
        return {} if self.language == "en" else translations(PAGE.with_name("zh_Hant.po"))

    def read(self, file: str) -> Json:
        content = self.session.files.read(file)
        return {"text": decode(content, file), "version": version_of(content)}

    def write(self, file: str, version: str, text: str) -> Json:
        self.session.files.change(file, version, lambda before: text.encode())
        return self.read(file)

    def edit(self, file: str, version: str, changes: list[Json]) -> Json:
        def changed(before: bytes) -> bytes:
            work = self.ask("edited", {"file": file, "text": decode(before, file), "changes": changes})
            if work["result"] is None:
                raise InputError(
                    Text(work["error"]["message"]) if work["error"] else _("The games stopped without a word.")
                )
            return encode_like(before, work["result"])

        self.session.files.change(file, version, changed)
        return self.read(file)

    def undo(self, is_redo: bool = False) -> Json:
        self.session.files.undo(is_redo)
        return {}

    def trust(self, file: str) -> Json:
        self.session.trusted.add(file)
        return {}

    def ask(self, name: str, arguments: Json) -> Json:
        return self.session.ask(name, self.language, arguments)

    def start(self, name: str, arguments: Json) -> Json:
        return self.session.start(name, self.language, arguments)

    def news(self, number: int, results: int) -> Json:
        bench = self.session.bench
        work = bench.wait(bench.work, NEWS_SECONDS, results if bench.work.number == number else -1)
        return asdict(work) | ({"result": None} if (work.number, work.results) == (number, results) else {})

    def stop(self) -> Json:
        self.session.bench.stop()
        return {}


def application(workbench: Workbench, guard: Guard) -> Any:
    def call(name: str) -> Json:
        if name not in workbench.CALLS:
            bottle.abort(404)
        with speaking(workbench.language):
            try:
                return {"value": getattr(workbench, name)(**(bottle.request.json or {}))}
            except BalanceError as error:
                return {"error": as_json(error) | {"is_conflict": isinstance(error, Changed)}}

    def report(name: str) -> Any:
        folder = workbench.session.files.folder
        try:
            within(folder, folder / REPORTS / name)
        except InputError:
            bottle.abort(404)
        return bottle.static_file(name, folder / REPORTS)

    app = bottle.Bottle()
    bottle.BaseRequest.MEMFILE_MAX = MOST_BYTES
    app.add_hook("before_request", guard.before)
    app.add_hook("after_request", guard.after)
    app.route("/", "GET", lambda: bottle.static_file("index.html", PAGE))
    app.route(
        "/page/<name:path>",
        "GET",
        lambda name: bottle.static_file(name, PAGE, "text/javascript" if name.endswith(".js") else True),
    )
    app.route(f"/{REPORTS}/<name:path>", "GET", report)
    app.route("/call/<name>", "POST", call)
    return app


def serve(config: Path, port: int, lang: str | None, opens_browser: bool, say: Callable[[str], None]) -> None:
    """Until it is interrupted."""
    try:
        listening = socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(_("This port cannot be used: {reason}.", reason=error.strerror), "--port") from None
    guard, workbench = Guard(listening.getsockname()[1]), Workbench(config, lang)
    server = waitress.create_server(
        application(workbench, guard), sockets=[listening], threads=8, max_request_body_size=MOST_BYTES
    )
    say(_("The page is at {address}", address=guard.first_address))
    say(_("Keep this window open. To stop, press Ctrl-C."))
    if opens_browser:
        webbrowser.open(guard.first_address)
    try:
        server.run()
    finally:
        workbench.session.close()
