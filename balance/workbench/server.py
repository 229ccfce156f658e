"""The addresses of the page, and the server that answers them."""

import logging
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import bottle
import waitress
from pydantic import TypeAdapter, ValidationError, validate_call

from balance.commands.loading import language_of
from balance.commands.offers import begin, configs_in, offers
from balance.commands.saving import Changed, version_of
from balance.config.fence import within
from balance.config.sections import LANGUAGE
from balance.errors import BalanceError, InputError
from balance.i18n import Text, _, speaking, translations
from balance.kit.values import Choice
from balance.report.fonts import whole_font
from balance.tables.text import decode, encode_like
from balance.workbench.children import Json, as_json
from balance.workbench.files import REPORTS
from balance.workbench.guard import HOST, MOST_BYTES, Guard
from balance.workbench.session import Session

PAGE = Path(__file__).with_name("page")
TEMPLATES = Path(__file__).parents[1] / "report" / "templates"  # replays draw the board as the page does
NEWS_SECONDS = 0.4  # that the page waits for news of long work


class Workbench:
    """Each method that is named in `CALLS` takes what the page sends, and gives plain data."""

    CALLS: tuple[str, ...] = (
        "state",
        "words",
        "read",
        "write",
        "edit",
        "undo",
        "trust",
        "ask",
        "start",
        "news",
        "stop",
    )
    CALLS += ("speak", "offers", "choose", "begin", "save")

    def __init__(self, config: Path | None, lang: str | None) -> None:
        self._session, self.lang, self._choosing = config and Session(config), lang, threading.Lock()

    @property
    def session(self) -> Session:
        return self._session or bottle.abort(409)

    @property
    def language(self) -> str:
        if self.lang or self._session:
            return self.lang or language_of(self.session.files.config)
        return "zh-Hant" if bottle.request.get_header("Accept-Language", "").startswith("zh") else "en"

    def close(self) -> None:
        if self._session:
            self._session.close()

    def speak(self, language: str) -> Json:
        self.lang = LANGUAGE.read(language)
        return {}

    def offers(self) -> Json:
        return offers(Path.cwd().resolve())

    def choose(self, config: str) -> Json:
        return self._open(lambda here: here / Choice(*configs_in(here)).read(config))

    def begin(self, game: str, folder: str) -> Json:
        return self._open(lambda here: begin(here, game, folder))

    def _open(self, config_in: Callable[[Path], Path]) -> Json:
        """Unless another tab was first."""
        with self._choosing:
            self._session = self._session or Session(config_in(Path.cwd().resolve()))
        return {}

    def state(self) -> Json:
        if not self._session:
            return {"config": None, "language": self.language}
        files = self.session.files
        return {
            "config": files.config.name,
            "stamp": f"{files.stamp()} {len(self.session.trusted)} {len(files.done)} {len(files.undone)} {self.language}",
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
        self.session.files.change(file, version, lambda before: encode_like(before, text))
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

    def save(self, name: str, arguments: Json) -> Json:
        return self.session.save(name, self.language, arguments)

    def undo(self, is_redo: bool = False) -> Json:
        self.session.files.undo(is_redo)
        return {}

    def trust(self, file: str, digest: str) -> Json:
        self.session.trusted.add((file, digest))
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


def _static(name: str, folder: Path) -> Any:
    return bottle.static_file(name, folder, "text/javascript" if name.endswith(".js") else True)


def application(workbench: Workbench, guard: Guard) -> Any:
    checked = {name: validate_call(getattr(workbench, name)) for name in workbench.CALLS}

    def call(name: str) -> Json:
        if name not in checked:
            bottle.abort(404)
        with speaking(workbench.language):
            try:
                return {"value": checked[name](**TypeAdapter(Json).validate_python(bottle.request.json or {}))}
            except ValidationError:
                raise bottle.HTTPError(400) from None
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
    app.route("/page/<name:path>", "GET", lambda name: _static(name, PAGE))
    app.route(r"/report/templates/<name:re:board\.(?:js|css)>", "GET", lambda name: _static(name, TEMPLATES))
    app.route(f"/{REPORTS}/<name:path>", "GET", report)
    app.route("/chinese.otf", "GET", lambda: bottle.HTTPResponse(whole_font(), 200, {"Content-Type": "font/otf"}))
    app.route("/call/<name>", "POST", call)
    return app


def serve(config: Path | None, port: int, lang: str | None, opens_browser: bool, say: Callable[[str], None]) -> None:
    """Until it is interrupted."""
    try:
        listening = socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(_("This port cannot be used: {reason}.", reason=error.strerror), "--port") from None
    guard, workbench = Guard(listening.getsockname()[1]), Workbench(config, lang)
    server = waitress.create_server(
        application(workbench, guard), sockets=[listening], threads=8, max_request_body_size=MOST_BYTES
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page asks for many files at once
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        say(_("The page is at {address}", address=guard.first_address))
        say(_("Keep this window open. To stop, press Ctrl-C."))
        if opens_browser:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=(guard.first_address,), daemon=True).start()
        server.run()
    except KeyboardInterrupt:
        pass
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        workbench.close()
    say(_("The page is closed. Your changes are saved."))
