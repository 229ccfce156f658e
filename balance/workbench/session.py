"""One config that is open: its files, the Python that has been trusted, and the two processes that answer."""

import threading
from dataclasses import asdict
from pathlib import Path
from typing import Any

from balance.commands.saving import version_of
from balance.config.document import config_text
from balance.config.fence import Fence
from balance.errors import InputError, unknown
from balance.i18n import Text, _
from balance.workbench.asks import LONG, QUICK, SAVING
from balance.workbench.children import Child, Json, Request
from balance.workbench.files import Files

LONGEST_QUICK = 120  # seconds


class Session:
    def __init__(self, config: Path) -> None:
        if config.resolve().suffix.lower() in (".py", ".pyw"):
            raise InputError(_("This is Python code. Give the config that names it."), file=str(config))
        config_text(config)  # it may have faults, but must be there
        self.files, self.trusted = Files(config), set[tuple[str, str]]()
        self.desk, self.bench = Child(self.files.folder), Child(self.files.folder)
        self._at_the_desk = threading.Lock()

    def _request(self, asks: dict[str, str], name: str, language: str, arguments: dict[str, Any]) -> Request:
        if name not in asks:
            raise InputError(unknown(name, asks))
        fence = Fence(self.files.folder, frozenset(self.trusted))
        return Request(asks[name], Path(self.files.config.name), language, fence, arguments)

    def ask(self, name: str, language: str, arguments: dict[str, Any], asks: dict[str, str] = QUICK) -> Json:
        """Something quick, while long work goes on."""
        with self._at_the_desk:
            work = self.desk.wait(self.desk.start(name, self._request(asks, name, language, arguments)), LONGEST_QUICK)
            if not work.is_over:
                self.desk.stop()
                work.error = {"message": str(_("This took too long, and was stopped."))}
            return asdict(work)

    def save(self, name: str, language: str, arguments: dict[str, Any]) -> dict[str, str]:
        """Gives the new version of each file."""
        work = self.ask(name, language, arguments, SAVING)
        if work["error"]:
            raise InputError(Text(work["error"]["message"]))
        self.files.save(savings := work["result"])
        return {saving.file: version_of(saving.content) for saving in savings}

    def start(self, name: str, language: str, arguments: dict[str, Any]) -> Json:
        return asdict(self.bench.start(name, self._request(LONG, name, language, arguments)))

    def close(self) -> None:
        self.desk.close()
        self.bench.close()
