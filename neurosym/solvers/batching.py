"""Works through a stream in batches, on every core, lazily and in order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH_SIZE = 16


def map_batches(
    work: Callable[[list[Item]], list[Result]], items: Iterable[Item], threads: int | None = None
) -> Iterator[Result]:
    """Reads at most `threads + 2` batches ahead; the default is a thread a core.

    If `items` raises, the results of the items before that come first.
    """
    stream, workers = iter(items), threads or cores()
    pending: deque[Future[list[Result]]] = deque()
    pool = ThreadPoolExecutor(workers, thread_name_prefix="neurosym")
    try:
        while True:
            batch, fault = _next_batch(stream)
            if batch:
                pending.append(pool.submit(work, batch))
            if fault or len(batch) < BATCH_SIZE:
                break
            # Two spare batches, so that a thread that finishes out of turn has one to go on with.
            if len(pending) >= workers + 2:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
        if fault:
            raise fault
    finally:
        # Not waiting: the garbage collector may close this generator on one of the pool's threads.
        pool.shutdown(wait=False, cancel_futures=True)


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _next_batch(stream: Iterator[Item]) -> tuple[list[Item], Exception | None]:
    batch: list[Item] = []
    try:
        for item in islice(stream, BATCH_SIZE):
            batch.append(item)
    except Exception as fault:
        return batch, fault
    return batch, None
