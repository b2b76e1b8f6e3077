"""Takes the families that a user has added along to worker processes, which start without them."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from fewest.families.family import Family
from fewest.loading import puzzles, registry
from fewest.model.errors import InputError
from fewest.text.files import small_bytes

A = TypeVar("A")
B = TypeVar("B")


class _Packed(NamedTuple):
    name: str
    file: str | None
    content: bytes | None  # the file's, or else the pickled family; None if it cannot be sent


def with_families(work: Callable[[A], B]) -> Callable[[A], B]:
    """`work`, preceded in each worker by registering those families."""
    added = registry.added()
    return partial(_run, tuple(map(_packed, added)), work) if added else work


def _packed(family: Family) -> _Packed:
    import cloudpickle

    try:
        content = bytes(cloudpickle.dumps(family)) if family.file is None else small_bytes(family.file)
    except Exception:  # only a worker that meets the family's name should fail
        content = None
    return _Packed(family.name, family.file, content)


def _run(families: tuple[_Packed, ...], work: Callable[[A], B], item: A) -> B:
    _unpack(families)
    return work(item)


@lru_cache(maxsize=1)
def _unpack(families: tuple[_Packed, ...]) -> None:
    """A cluster's worker outlives a command, so it must not keep rules that the user has since changed."""
    import pickle

    for name, file, content in families:
        if content is None:
            continue
        try:
            if file is None:
                puzzles.as_family(pickle.loads(content))
            elif small_bytes(file) == content:
                puzzles.as_family(file)
            else:
                registry.forget(name)
        except InputError:  # its file is out of reach, and puzzles that need it will say so
            registry.forget(name)
