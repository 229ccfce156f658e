import os

# Set before Numba is imported, and inherited by every command that a test starts.
os.environ["NUMBA_BOUNDSCHECK"] = "1"

import pytest


@pytest.fixture
def undrawn(monkeypatch):
    """For tests of what a run stores and says: drawing is most of a small run's time."""
    monkeypatch.setattr("balance.report.files.render", lambda picture: {"png": b"", "svg": b""})
