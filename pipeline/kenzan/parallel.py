"""Work spread over every core. Forked workers inherit all that is in memory, so only results are sent."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_work: Callable[[int], Any]


def cores() -> int:
    """How many workers may be forked. Forking is safe only on Linux, and only while there is no other thread."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" and threading.active_count() == 1 else 1


def spread(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int, lost: Callable[[Task], Result] | None = None
) -> Iterator[Result]:
    """`work` on each task, in order. `lost` gives the result of a task that kills its worker."""
    if min(workers, len(tasks)) <= 1:
        yield from map(work, tasks)
        return
    from concurrent.futures.process import BrokenProcessPool

    global _work
    _work = lambda number: work(tasks[number])  # noqa: E731
    done = 0
    while done < len(tasks):
        try:
            for result in _pooled(range(done, len(tasks)), min(workers, len(tasks))):
                done += 1
                yield result
        except BrokenProcessPool:
            if lost is None:
                raise
            # The task that is to blame is among the next few. Each of them is tried in a process of its own.
            for number in range(done, min(done + workers * _batch(len(tasks) - done, workers), len(tasks))):
                done += 1
                try:
                    yield from _pooled(range(number, number + 1), 1)
                except BrokenProcessPool:
                    yield lost(tasks[number])


def _batch(tasks: int, workers: int) -> int:
    return max(1, min(8, tasks // (workers * 32)))


def _run(number: int) -> Any:
    return _work(number)


def _follow_parent() -> None:
    """A worker ends quietly at Ctrl-C, and when its parent is killed: an orphan would hold the output's lock."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def _pooled(numbers: range, workers: int) -> Iterator[Any]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    gc.freeze()  # Or each worker's collector would touch, and so copy, all that it inherits.
    pool = ProcessPoolExecutor(workers, get_context("fork"), _follow_parent)
    try:
        yield from pool.map(_run, numbers, chunksize=_batch(len(numbers), workers))
    finally:
        pool.shutdown(cancel_futures=True)
        gc.unfreeze()
