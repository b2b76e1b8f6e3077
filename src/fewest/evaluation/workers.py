"""The same work in this process, in several, or on a Dask cluster, with results in order and memory bounded."""

import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import ExitStack
from typing import Any, TypeVar

from fewest.loading.travel import with_families
from fewest.model import fields
from fewest.model.errors import InputError, LimitReached
from fewest.model.words import quoted

A = TypeVar("A")
B = TypeVar("B")


def ordered(work: Callable[[A], B], chunks: Iterable[A], jobs: int, scheduler: str | None) -> Generator[B]:
    if fields.integer(jobs, "jobs", 1, 1024) == 1 and scheduler is None:
        yield from map(work, chunks)
        return
    work = with_families(work)
    with ExitStack() as stack:
        executor, workers = (
            _processes(stack, jobs) if scheduler is None else _cluster(stack, fields.text(scheduler, "scheduler"))
        )
        waiting: deque[Future[B]] = deque()
        try:
            for chunk in chunks:
                waiting.append(executor.submit(work, chunk))
                if len(waiting) > 3 * max(workers, jobs):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except (BrokenExecutor, CancelledError):
            raise LimitReached("a worker process or the cluster was lost, perhaps for lack of memory") from None


def _processes(stack: ExitStack, jobs: int) -> tuple[Executor, int]:
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    stack.callback(pool.shutdown, cancel_futures=True)
    return pool, jobs


def _cluster(stack: ExitStack, address: str) -> tuple[Executor, int]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: install Fewest with its extra, fewest[dask]") from None
    try:
        client: Any = stack.enter_context(Client(address, timeout=10, set_as_default=False))
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
    return client.get_executor(pure=False), sum(client.nthreads().values())


def chunked(items: Iterable[A], most: int, weigh: Callable[[A], int] = lambda _: 1) -> Iterator[list[A]]:
    """Lists of consecutive items, each closed when it weighs `most`."""
    chunk, weight = [], 0
    for item in items:
        chunk.append(item)
        weight += weigh(item)
        if weight >= most:
            yield chunk
            chunk, weight = [], 0
    if chunk:
        yield chunk
