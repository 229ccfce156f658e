import os
import pickle
import time
from contextlib import closing
from functools import partial

import pytest

from balance.engine.processes import Process, borrowed
from balance.engine.workers import Workers
from balance.errors import BalanceError


def answer(process, task):
    process.send(task)
    return process.receive()


def test_a_worker_killed_halfway_through_a_result_is_noticed():
    def send_half(value, pipe):
        pipe.write(pickle.dumps(bytes(1_000_000))[:500_000])
        pipe.flush()
        os._exit(9)

    def die_while_sending():
        import balance.engine.processes

        balance.engine.processes._send = send_half

    with pytest.raises(BalanceError, match="was killed"), Workers(2, threads=False).pool() as submit:
        submit(die_while_sending).result()


def test_a_failure_ends_the_workers_that_are_still_busy():
    with borrowed(2) as processes:
        pass
    with pytest.raises(ZeroDivisionError), Workers(2, threads=False).pool() as submit:
        submit(partial(time.sleep, 600))
        submit(lambda: 1 / 0).result()
    assert all(process.popen.poll() is not None for process in processes)


def test_a_process_is_used_again_unless_it_has_ended():
    with borrowed(1) as (first,):
        assert answer(first, os.getpid) != os.getpid()
    with borrowed(1) as (again,):
        assert again is first
    first.popen.kill()
    first.popen.wait()
    with borrowed(1) as (other,):
        assert answer(other, lambda: 6 * 7) == 42


def test_what_a_game_prints_is_shown_and_is_no_result(capfd):
    with closing(Process()) as process:
        assert answer(process, lambda: print("my turn") or os.write(1, b"yours")) == 5
    assert capfd.readouterr().err.splitlines() == ["my turn", "yours"]
