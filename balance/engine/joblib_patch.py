"""All that leans on what joblib does not promise. tests/engine/test_joblib_patch.py fails when a release breaks it."""

import warnings
from collections.abc import Callable
from contextlib import suppress

import joblib

DROPPED_TASKS = r"\d+ tasks (have been successfully executed|which were still being processed)"


def hush_dropped_tasks() -> None:
    """When a run fails, the batches under way are dropped on purpose."""
    warnings.filterwarnings("ignore", DROPPED_TASKS)


def never_play_here(threads: Callable[[], int]) -> None:
    """With one thread in a cluster, joblib would do everything in this process. So the active back end claims one more."""
    joblib.parallel.get_active_backend()[0].effective_n_jobs = lambda _jobs: threads() + 1


def notice_killed_worker(parallel: joblib.Parallel) -> None:
    """If one is killed halfway through sending a result, loky waits for the rest until no process can send it."""
    executor = getattr(parallel._backend, "_workers", None)
    processes = list((getattr(executor, "_processes", None) or {}).values())
    if executor and (results := executor._result_queue) and any(process.exitcode for process in processes):
        for process in processes:
            process.terminate()
        with suppress(OSError):  # loky may be closing it too
            results._writer.close()
