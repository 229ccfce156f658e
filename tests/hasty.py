"""The command, keeping each batch at once, so that a test need not wait a second to see it under way."""

import sys
import time

_SCRIPT = "from balance.engine import runner; runner.PIECE_SECONDS = -1; from balance.cli import main; main()"
HASTY_COMMAND = [sys.executable, "-c", _SCRIPT]


def wait_for_games(process, folder, kept=0):
    while len(list(folder.glob("store/tallies/*/*.tally"))) <= kept:
        assert process.poll() is None
        time.sleep(0.01)
