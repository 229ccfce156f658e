"""If one of these fails after an upgrade of joblib or distributed, mend balance/engine/joblib_patch.py."""

import os
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor, wait

import joblib
import pytest
from distributed import Client

from balance.engine.joblib_patch import hush_dropped_tasks, never_play_here
from balance.engine.workers import Workers
from balance.errors import BalanceError
from tests.dask_cluster import in_this_process


def test_a_cluster_of_one_thread_does_the_work():
    def thread():
        return threading.get_ident()

    with (
        in_this_process(workers=1) as cluster,
        Client(cluster) as client,
        joblib.parallel_config("dask", client=client),
    ):
        never_play_here(lambda: 1)
        (found,) = joblib.Parallel(-1)([joblib.delayed(thread)()])
    assert found != thread(), "joblib no longer heeds never_play_here"


def test_dropped_tasks_get_no_warning():
    def warnings_on_dropping(prepare):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            prepare()
            results = joblib.Parallel(2, "threading", return_as="generator")(map(joblib.delayed(abs), range(1000)))
            next(results)
            results.close()
        return [str(warning.message) for warning in caught]

    assert warnings_on_dropping(lambda: None), "joblib no longer warns: delete hush_dropped_tasks"
    assert not warnings_on_dropping(hush_dropped_tasks), "joblib has reworded its warning: update DROPPED_TASKS"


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
