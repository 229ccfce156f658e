"""Two games may be tried at once."""

import sys
from concurrent.futures import ThreadPoolExecutor

from balance.trial.close_play import _noting_turn_ends
from tests.support import toy


def test_threads_watch_their_turns_without_refusing_each_other():
    def watch(_thread):
        for _ in range(20_000):
            with _noting_turn_ends() as ends:
                pass
        return ends

    toy()  # loading a game file brings an audit hook, in which another thread may run
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(watch, range(4))) == [[]] * 4
    finally:
        sys.setswitchinterval(usual)
