"""The language belongs to a call: it follows the call's work, and reaches no other thread."""

import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import numpy as np
import pytest

import balance
from balance.engine.cache import TallyCache
from balance.engine.runner import Request, Runner
from balance.engine.workers import Workers
from balance.i18n import LANGUAGES, _, language, speaking
from balance.progress import Listener
from balance.report.plots import figure_of, render
from balance.report.plots.canvas import Canvas, style
from tests.support import TOY, report_of

CONFIG = {"game": TOY, "games": 40, "variants": {"a": {}, "b": {"nothing": True}}}


def at_once(function, *arguments):
    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(function, arguments))


class Meeting(Listener):
    """Waits for the other run at its first batch, and notes each language that it is called in."""

    def __init__(self, barrier):
        self.barrier, self.notes, self.languages = barrier, [], set()

    def played(self, games):
        if not self.languages:
            self.barrier.wait(60)
        self.languages.add(language())

    def note(self, message):
        self.notes.append(message)


def test_two_runs_at_once_each_have_their_own_report_figures_notes_and_errors(tmp_path, monkeypatch):
    def words_drawn(chart):
        with style():
            return {"png": b"", "svg": " ".join(words.text for words in figure_of(chart).words).encode()}

    def run(lang):
        listener = Meeting(barrier)
        results = balance.run(CONFIG, out=tmp_path / lang, lang=lang, jobs=1, listener=listener)
        barrier.wait(60)
        with pytest.raises(balance.InputError) as error:
            balance.run(CONFIG | {"gmes": 1}, lang=lang, write=False)
        assert listener.languages == {lang}
        figures = [path.read_text("utf-8") for path in results.out.rglob("*.svg")]
        assert figures and listener.notes
        return [report_of(results), str(error.value), *figures, *listener.notes]

    monkeypatch.setattr("balance.report.files.render", words_drawn)
    barrier = threading.Barrier(2)
    for lang, texts in zip(LANGUAGES, at_once(run, *LANGUAGES), strict=True):
        assert {any("\u4e00" <= c <= "\u9fff" for c in text) for text in texts} == {lang == "zh-Hant"}
    assert language() == "en"


def test_two_threads_draw_as_one_does_and_leave_the_users_settings(monkeypatch):
    def slowly(pause):
        time.sleep(pause)
        figure = Canvas(1)
        figure.write("桌遊 \U0010fffd", 0, 0)
        return figure

    monkeypatch.setattr("balance.report.plots.figure_of", slowly)
    with matplotlib.rc_context({"font.weight": "bold"}), warnings.catch_warnings():
        warnings.simplefilter("error")
        assert at_once(render, 0.05, 0.3) == [render(0)] * 2
        assert matplotlib.rcParams["font.weight"] == "bold"


def error_from(workers, lang):
    """Of a late batch."""

    def play(payload, first, count):
        if first >= 100:
            raise balance.BalanceError(_("The answer"))
        time.sleep(0.02)
        return {"sum.games": np.array([count])}

    with speaking(lang), pytest.raises(balance.BalanceError) as error:
        Runner(play, workers, TallyCache(), Listener()).run([Request("key", b"", 10_000)])
    return str(error.value), error.value.language


@pytest.mark.parametrize("threads", [True, False])
def test_each_run_gets_its_own_error_from_its_workers(threads):
    errors = at_once(lambda lang: error_from(Workers(2, threads), lang), *LANGUAGES)
    for lang, error in zip(LANGUAGES, errors, strict=True):
        with speaking(lang):
            assert error == (_("The answer"), lang)
