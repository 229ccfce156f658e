"""Seconds from an edit to the first answer, through the server of `balance open`, with the calls that the page makes."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

EXAMPLES = Path(__file__).parents[1] / "balance" / "examples"
EDITS = 5
# Each game with its baseline, and an option that is a number.
GAMES = {
    "china": ("preset: house", "hand_size"),
    "marrakech": ("preset: dice", "rugs"),
    "snakes.yaml": ("", "turn_seconds"),
}
CONFIG = """game: {game}
classroom: {{pupils: 30, sets: 8, minutes: 40}}
house_rules:
  rest: {{when: turn_end, if: round = {formula}, do: {{skip: 1}}}}
variants:
  box: {{{preset}}}
  mine: {{{option}: {number}, rest: true, {preset}}}
"""


class Page:
    def __init__(self, address: str) -> None:
        self.origin, self.browser = (
            f"http://{urlsplit(address).netloc}",
            build_opener(ProxyHandler({}), HTTPCookieProcessor()),
        )
        self.browser.open(address).close()

    def call(self, call: str, **given: object) -> Any:
        headers = {"Content-Type": "application/json", "Origin": self.origin}
        with self.browser.open(Request(f"{self.origin}/call/{call}", json.dumps(given).encode(), headers)) as reply:
            return json.load(reply)["value"]

    def first_answer(self, text: str) -> float:
        """The answer before it is still being worked out, as when she goes on typing."""
        began = time.perf_counter()
        self.call("write", file="config.yaml", version=self.call("read", file="config.yaml")["version"], text=text)
        self.call("state")
        self.call("ask", name="validity", arguments={})
        work = self.call("start", name="answer", arguments={})
        while not work["results"]:
            if work["error"]:
                raise SystemExit(work["error"]["message"])
            work = self.call("news", number=work["number"], results=0)
        return time.perf_counter() - began


@contextmanager
def _page(text: str) -> Iterator[Page]:
    with tempfile.TemporaryDirectory() as folder:
        for path in EXAMPLES.glob("snakes.*"):
            shutil.copy(path, folder)
        (config := Path(folder, "config.yaml")).write_text(text)
        command = [sys.executable, "-m", "balance", "open", str(config), "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                yield Page(server.stdout.readline().split()[-1])
            finally:
                server.terminate()


def waits() -> None:
    print(
        f"\nbalance open, for a class of 30 and two variants: seconds to the first answer, median (most) of {EDITS} edits"
    )
    print(f"{'':12} {'opening':>8} {'a number':>14} {'a formula':>14}")
    for game, (preset, option) in GAMES.items():
        fixed = {"game": game, "preset": preset, "option": option}
        with _page(text := CONFIG.format(**fixed, number=4, formula=1)) as page:
            opening = page.first_answer(text)
            numbers = [page.first_answer(CONFIG.format(**fixed, number=5 + at, formula=1)) for at in range(EDITS)]
            formulas = [page.first_answer(CONFIG.format(**fixed, number=4, formula=2 + at)) for at in range(EDITS)]
        print(f"{game:12} {opening:8.2f}", *(f"{median(each):7.2f} ({max(each):.2f})" for each in (numbers, formulas)))
