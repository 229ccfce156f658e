"""All that leans on what joblib does not promise. tests/engine/test_joblib_patch.py fails when a release breaks it."""

from contextlib import suppress

import joblib


def notice_killed_worker(parallel: joblib.Parallel) -> None:
    """If one is killed halfway through sending a result, loky waits for the rest until no process can send it.

    Nothing public ends that wait, and Python would wait for it too at exit.
    """
    executor = getattr(parallel._backend, "_workers", None)
    processes = list((getattr(executor, "_processes", None) or {}).values())
    if executor and (results := executor._result_queue) and any(process.exitcode for process in processes):
        for process in processes:
            process.terminate()
        with suppress(OSError):  # loky may be closing it too
            results._writer.close()
