"""Threads that can be called off. Ctrl-C reaches only the main thread, which would then wait for the others."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event, Lock

LOOK_SECONDS = 0.015

# One for the pool that this thread belongs to, one for the pool of the thread that made that pool, and so on.
_stops: ContextVar[tuple[Event, ...]] = ContextVar("stops", default=())


class Threads(ThreadPoolExecutor):
    """If an exception ends the `with` block, the threads give up what they are compiling or running."""

    def __init__(self, count: int | None = None) -> None:
        self._stop = Event()
        super().__init__(count, initializer=_stops.set, initargs=((*_stops.get(), self._stop),))

    def stop(self) -> None:
        self._stop.set()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is not None:
            self.stop()
        try:
            self.shutdown()
        except BaseException:  # the wait itself was interrupted
            self.stop()
            self.shutdown()
            raise


def give_up_if_stopped() -> None:
    """For whatever waits on another process to call often. It raises CancelledError."""
    if any(stop.is_set() for stop in _stops.get()):
        raise CancelledError


@contextmanager
def holding(lock: Lock) -> Iterator[None]:
    """As `with lock`, for one that a thread of another pool may hold for long."""
    while not lock.acquire(timeout=LOOK_SECONDS):
        give_up_if_stopped()
    try:
        yield
    finally:
        lock.release()
