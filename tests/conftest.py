import compileall
import gc
import os
import shutil
from collections import Counter
from contextlib import closing

# Set before Numba is imported, and inherited by every command that a test starts.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["BALANCE_DRAW_ASIDE"] = "0"  # the tests leave no core idle

import pytest

# These are long, or compile what others use. At the end of the queue they would leave a core idle.
FIRST = (
    "test_reference_rates",
    "test_components",
    "test_published_answers",
    "test_mistakes",
    "test_cluster",
    "test_interrupt",
)


def pytest_configure(config):
    """As installing does. Where Python is told to write no bytecode, each command would compile the package again."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(config.rootpath / "balance", quiet=2)
    gc.set_threshold(100_000, 20, 10)  # as the command does


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    sizes = Counter(item.path for item in items)
    items.sort(key=lambda item: ((*FIRST, item.path.stem).index(item.path.stem), -sizes[item.path], item.path))


def pytest_collection_finish():
    """The libraries and the tests stay to the end, and walking them again and again is slow."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _one_build_for_all_scripts():
    """It would serve for the smaller anyway, had it been compiled first."""
    from balance.games import BUILT_IN
    from balance.play import binding

    def needed(scenario, usual=binding.policies_needed):
        return max(usual(scenario), len(scenario.game.scripted) * (scenario.game.name in BUILT_IN))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(binding, "policies_needed", needed)
        yield


@pytest.fixture(autouse=True)
def _brief_timing(monkeypatch):
    """`balance check` plays for a while to estimate the time, and no test reads the estimate."""
    monkeypatch.setattr("balance.commands.checking.TIMING_SECONDS", 0.05)


@pytest.fixture
def undrawn(monkeypatch):
    """For tests of what a run stores and says: drawing is most of a small run's time."""
    monkeypatch.setattr("balance.report.files.render", lambda picture: {"png": b"", "svg": b""})


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # only the tests of pages wait for it

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        pytest.skip("there is no Chromium on the PATH")
    with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=path)) as launched:
        yield launched
