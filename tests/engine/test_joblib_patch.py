"""If one of these fails after an upgrade of joblib, mend balance/engine/joblib_patch.py or workers.py."""

import os
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor, wait

import joblib
import pytest

from balance.engine.workers import Workers
from balance.errors import BalanceError


def test_dropped_tasks_get_no_warning():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        with Workers(2).pool() as parallel:
            results = parallel(map(joblib.delayed(abs), range(1000)))
            next(results)
            results.close()
    assert not caught, "joblib has reworded its warning: update _DROPPED_TASKS"


@pytest.mark.skipif(sys.platform == "win32", reason="writes to a POSIX pipe")
def test_a_worker_killed_halfway_through_a_result_is_noticed():
    def die_while_sending():
        frame = sys._getframe()
        while "result_queue" not in frame.f_locals:
            frame = frame.f_back
        os.write(frame.f_locals["result_queue"]._writer.fileno(), b"\0\0\1\0half")
        os._exit(9)

    def play():
        with workers.pool() as parallel:
            list(parallel([joblib.delayed(die_while_sending)()]))

    workers = Workers(2, threads=False)
    with ThreadPoolExecutor(1) as aside:
        playing = aside.submit(play)
        while not wait([playing], 0.05).done:
            workers.check()
    with pytest.raises(BalanceError, match="was killed"):
        playing.result()
