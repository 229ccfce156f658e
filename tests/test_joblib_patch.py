"""If one of these fails after an upgrade of joblib or distributed, mend balance/engine/joblib_patch.py."""

import threading
import warnings

import joblib
from distributed import Client

from balance.engine.joblib_patch import hush_dropped_tasks, never_play_here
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
