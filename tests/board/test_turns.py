from functools import partial
from queue import SimpleQueue
from threading import Event

from svmviz.board.turns import take_turns


def test_every_job_is_done_once():
    done = SimpleQueue()
    take_turns((partial(done.put, number) for number in range(500)), 4)
    assert sorted(done.get(timeout=30) for _ in range(500)) == list(range(500))
    assert done.empty()


def test_long_jobs_run_side_by_side_up_to_the_limit_and_the_rest_are_still_fetched():
    started, release = SimpleQueue(), Event()

    def long_job(number):
        started.put(number)
        release.wait(30)

    take_turns((partial(long_job, number) for number in range(6)), 3)
    # The thread that fetched the jobs is free by now, and takes a fourth.
    assert {started.get(timeout=30) for _ in range(4)} == {0, 1, 2, 3}
    assert started.empty()
    release.set()
    assert {started.get(timeout=30) for _ in range(2)} == {4, 5}
