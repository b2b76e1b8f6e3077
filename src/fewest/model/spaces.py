"""Spaces of test cases: the small ones in order, random and extreme ones, and what is simpler than a given one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

C = TypeVar("C")
T = TypeVar("T")
# One way to simplify. It gives candidates, boldest first, and is asked again whenever one of them still fails.
Pass = Callable[[C], Iterable[C]]


class Tier(NamedTuple, Generic[C]):
    """Some small cases. `covers` says which, completing "every input with ...".

    `reach` holds the upper limits in those words, by name, if that is all that tells one tier from another.
    """

    covers: str
    cases: Iterable[C]
    reach: Mapping[str, int] | None = None


class Space(Generic[C]):
    several = False  # whether one input can hold many cases

    def samples(self) -> list[list[C]]:
        return []

    def small(self) -> Iterable[Tier[C]]:
        return ()

    def small_until(self, is_late: Callable[[], bool]) -> Iterable[Tier[C]]:
        """`small`, for a space in which finding the next tier can take so long that it must watch the clock."""
        return self.small()

    def boundaries(self) -> Iterable[list[C]]:
        """Whole inputs on both sides of each size at which the problem changes its rules. They are tried early."""
        return ()

    def random(self, rng: Random) -> Iterator[C]:
        return iter(())

    def extremes(self, rng: Random) -> Iterable[list[C]]:
        """Whole inputs at the limits."""
        return ()

    def is_at_the_limits(self, cases: Sequence[C]) -> bool:
        """For an input from `extremes`, which may also hold tests of unknown size."""
        return True

    def size(self, case: C) -> tuple[Any, ...]:
        """The sort key that defines "smaller". Its first item counts the case's pieces."""
        raise NotImplementedError

    def passes(self) -> Sequence[Pass[C]]:
        return ()


def lower(number: int, least: int = 1) -> list[int]:
    """Smaller values to try, ending with `number - 1`.

    They lie on a fixed binary grid, so asking again after a success repeats old candidates and amounts to bisection.
    """
    grid = ((number >> bit << bit) - 1 for bit in range(number.bit_length()))
    return sorted({value for value in (least, least + 1, *grid) if least <= value < number})


def shorter(items: Sequence[T]) -> Iterator[list[T]]:
    """Shorter lists, none empty: the head, the tail, then without ever smaller blocks."""
    items = list(items)
    yield from (items[:length] for length in lower(len(items)))
    yield from (items[-length:] for length in lower(len(items)))
    size = len(items) // 2
    while size:
        for at in range(0, len(items), size):
            if items[at : at + size] != items[max(at - size, 0) : at]:  # else the same as the last candidate
                yield items[:at] + items[at + size :]
        size //= 2


def flatter(values: Sequence[int]) -> Iterator[list[int]]:
    """Lists with lower values: ever smaller blocks set to 1, then each value lowered alone."""
    values, size = list(values), len(values)
    while size > 1:
        for at in range(0, len(values), size):
            if max(block := values[at : at + size]) > 1:
                yield values[:at] + [1] * len(block) + values[at + size :]
        size //= 2
    for at, value in enumerate(values):
        if value > 1:
            yield from ([*values[:at], less, *values[at + 1 :]] for less in lower(value))
