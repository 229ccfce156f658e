"""`balance open` as a user starts it, and its page in a browser."""

import os
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.support import ROOT, invoke

# The folder in which a built wheel is installed. Without it, the tests run the source.
PACKAGE_HOME = os.path.abspath(os.environ.get("BALANCE_INSTALLED") or ROOT)  # noqa: PTH100
PATIENCE = 180_000  # milliseconds; the first answer may wait for the compiler


class Server:
    def __init__(self, folder, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "balance", "open", *arguments, "--no-browser"],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": PACKAGE_HOME, "PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
        )
        line = self.process.stdout.readline()
        assert "http://" in line, "balance open did not start"
        self.first_address = line[line.index("http://") :].split()[0]
        self.host = urlsplit(self.first_address).netloc

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Workbench:
    """Fill `folder`, by hand or with `init`, and then `open` it. A test that expects `complaints` clears them."""

    def __init__(self, browser, folder, stack):
        self.folder, self.stack, self.complaints = folder, stack, []
        self.context = stack.enter_context(browser.new_context(viewport={"width": 1280, "height": 720}))
        self.context.set_default_timeout(PATIENCE)
        self.context.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))
        self.context.on("weberror", lambda error: self.complaints.append(str(error.error)))
        self.context.route(self._is_elsewhere, self._refuse)

    def _is_elsewhere(self, address):
        return urlsplit(address).netloc != self.server.host

    def _refuse(self, route):
        self.complaints.append(f"a request to {route.request.url}")
        route.abort()

    def init(self, *arguments):
        """Such as `init("marrakech")`, or `init("--new-game", "race", "--like", "snakes", "--lang", "zh-Hant")`."""
        result = invoke("init", *arguments, self.folder)
        assert result.exit_code == 0, result.output

    def open(self, config="config.yaml", *flags, panel=None):
        self.server = Server(self.folder, *filter(None, [config]), *flags)
        self.stack.callback(self.server.close)
        return self.tab(panel)

    def tab(self, panel=None):
        page = self.context.new_page()
        self.stack.callback(page.close)  # before the server goes
        page.goto(self.server.first_address + (f"#{panel}" if panel else ""))
        return page


@pytest.fixture
def workbench(browser, tmp_path):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE)
    (folder := tmp_path / "my class").mkdir()
    with ExitStack() as stack:
        yield (opened := Workbench(browser, folder, stack))
        complaints = list(opened.complaints)
    assert not complaints
