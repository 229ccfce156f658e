from distributed import LocalCluster


def in_this_process(workers):
    """A real scheduler on loopback, and workers of one thread, with no process to start."""
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )
