"""The dynamic program round the ring. The fewest squads are the cells less the most pairs.

A column's pattern says which of its three pairs fit. A mask says which of its two cells are paired with the column
before; the seam is the mask of column 0, which the last column must hand back. A vector holds, for each mask, the
most pairs so far.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, islice

from fewest.families.raid.rules import Raid, Squad

INNER, OUTER, ACROSS = 1, 2, 4  # with the next column in each ring, and within the column
BOTH = INNER | OUTER  # masks use the same two bits
NEVER = -(1 << 60)  # the pairs of a mask that cannot occur; it stays far below 0 whatever is added
Vector = tuple[int, int, int, int]


def patterns(puzzle: Raid, taken: int = 0) -> list[int]:
    """Each column's pattern. The cells in `taken`, a state of the puzzle, fit in no pair."""
    n, limit = puzzle.columns, puzzle.squad
    inner: Sequence[int] = puzzle.inner
    outer: Sequence[int] = puzzle.outer
    if taken:
        cells = [*inner, *outer]
        for cell in puzzle.position(taken):
            cells[cell - 1] = limit  # a full cell pairs with nothing
        inner, outer = cells[:n], cells[n:]
    next_inner, next_outer = (chain(islice(row, 1, None), row[:1]) for row in (inner, outer))
    columns = zip(inner, next_inner, outer, next_outer, strict=True)
    found = [
        (INNER if inside + next_inside <= limit else 0)
        | (OUTER if outside + next_outside <= limit else 0)
        | (ACROSS if inside + outside <= limit else 0)
        for inside, next_inside, outside, next_outside in columns
    ]
    if n <= 2:  # the seam would pair a cell with itself, or repeat a pair
        found[-1] &= ACROSS
    return found


def advance(before: Vector, pattern: int) -> Vector:
    """From the vector on entering a column to the one on leaving it. The step is the same in either direction."""
    free, inner, outer, both = before
    return (
        max(free + 1 if pattern & ACROSS else free, inner, outer, both),
        max(free, outer) + 1 if pattern & INNER else NEVER,
        max(free, inner) + 1 if pattern & OUTER else NEVER,
        free + 2 if pattern & BOTH == BOTH else NEVER,
    )


def only(mask: int) -> Vector:
    """The vector in which `mask` has no pairs yet, and no other mask can occur."""
    free, inner, outer, both = (0 if other == mask else NEVER for other in range(4))
    return free, inner, outer, both


def gain(pattern: int, entering: int, leaving: int) -> int:
    """The pairs that a column adds, or NEVER if it cannot have these masks."""
    return _GAINS[pattern][entering][leaving]


_GAINS = [[advance(only(mask), pattern) for mask in range(4)] for pattern in range(8)]


def seams(columns: Sequence[int]) -> list[int]:
    """The masks that column 0 can have: those whose pairs with the last column fit."""
    return [seam for seam in range(4) if columns[-1] & seam == seam]


def sweep(columns: Sequence[int], seam: int) -> Iterator[Vector]:
    """The vector on entering each column, and last the one on leaving the ring."""
    return accumulate(columns, advance, initial=only(seam))


@cache
def _step(before: Vector, pattern: int) -> tuple[Vector, int]:
    """`advance`, with the pairs of the free mask taken off every entry, and that number.

    Choices depend only on the differences within a vector. Those are few, so a long ring shares a handful of vectors.
    """
    after = advance(before, pattern)
    return _relative(after), after[0]


def _relative(vector: Sequence[int]) -> Vector:
    free, inner, outer, both = (pairs - vector[0] if pairs > NEVER // 2 else NEVER for pairs in vector)
    return free, inner, outer, both


def _relative_sweep(columns: Sequence[int], seam: int) -> tuple[list[Vector], int]:
    """`sweep` by `_step`, and the most pairs round the ring."""
    vector, pairs = only(seam), 0
    vectors = [vector]
    for pattern in columns:
        vector, gained = _step(vector, pattern)
        vectors.append(vector)
        pairs += gained
    return vectors, pairs + vector[seam]


def _best_seam(columns: Sequence[int]) -> tuple[int, list[Vector], int]:
    """The first seam that gives the most pairs, its relative vectors, and those pairs."""
    return max(((seam, *_relative_sweep(columns, seam)) for seam in seams(columns)), key=lambda swept: swept[2])


def fewest_squads(puzzle: Raid, taken: int = 0) -> int:
    """The count alone, in at most four passes round the ring."""
    return len(puzzle.cells) - taken.bit_count() - _best_seam(patterns(puzzle, taken))[2]


def read_back(columns: Sequence[int], seam: int, vectors: Sequence[Vector]) -> Iterator[tuple[int, int, int]]:
    """From the last column to the first: its index, the mask that gave its best count, and the pattern it takes."""
    leaving = seam
    for i in reversed(range(len(columns))):
        entering = _best_entering(vectors[i], columns[i], leaving)
        yield i, entering, leaving if entering or leaving else columns[i] & ACROSS
        leaving = entering


@lru_cache(maxsize=4096)
def _best_entering(before: Vector, pattern: int, leaving: int) -> int:
    return max(range(4), key=lambda mask: before[mask] + gain(pattern, mask, leaving))


def column_pairs(n: int, i: int, pattern: int) -> list[Squad]:
    """The pairs that a pattern stands for in column i of n."""
    low, high = sorted((i + 1, (i + 1) % n + 1))  # the inner cells of this column and the next
    pairs: list[Squad] = []
    if pattern & INNER:
        pairs.append((low, high))
    if pattern & OUTER:
        pairs.append((n + low, n + high))
    if pattern & ACROSS:
        pairs.append((i + 1, n + i + 1))
    return pairs


def best_squads(puzzle: Raid, taken: int) -> list[Squad]:
    """The fewest squads for the cells that are not taken, going round column by column."""
    columns, n = patterns(puzzle, taken), puzzle.columns
    seam, vectors, _ = _best_seam(columns)
    led_by: list[Squad | None] = [None] * (2 * n + 1)  # by cell, the pair in which it is the lower
    alone = bytearray(b"\1") * (2 * n + 1)
    for cell in puzzle.position(taken):
        alone[cell] = False
    for i, _, chosen in read_back(columns, seam, vectors):
        for pair in column_pairs(n, i, chosen):
            led_by[pair[0]] = pair
            alone[pair[0]] = alone[pair[1]] = False
    by_column = (cell for inside in range(1, n + 1) for cell in (inside, n + inside))
    return [led_by[cell] or (cell,) for cell in by_column if led_by[cell] or alone[cell]]


def spare_cells(puzzle: Raid) -> set[int]:
    """The cells that have a squad to themselves in at least one best plan."""
    columns, n = patterns(puzzle), puzzle.columns
    sweeps = {seam: _relative_sweep(columns, seam) for seam in seams(columns)}
    most = max(pairs for _, pairs in sweeps.values())
    spare = set()
    for seam, (vectors, pairs) in sweeps.items():
        if pairs < most:
            continue
        rest = only(seam)  # the most pairs from a column on, by its entering mask
        for i in reversed(range(n)):
            rest, inner_is_spare, outer_is_spare = _step_back(vectors[i], columns[i], rest)
            if inner_is_spare:
                spare.add(i + 1)
            if outer_is_spare:
                spare.add(n + i + 1)
    return spare


@cache
def _step_back(before: Vector, pattern: int, later: Vector) -> tuple[Vector, bool, bool]:
    """The relative vector from a column on, and whether a best plan can leave out its inner and its outer cell."""
    rest = [max(a + later[0], b + later[1], c + later[2], d + later[3]) for a, b, c, d in _GAINS[pattern]]
    most = max(before[mask] + rest[mask] for mask in range(4))
    # A cell is left out by entering its column as though it were already paired.
    inner_is_spare = max(before[0] + rest[INNER], before[OUTER] + rest[BOTH]) == most
    outer_is_spare = max(before[0] + rest[OUTER], before[INNER] + rest[BOTH]) == most
    return _relative(rest), inner_is_spare, outer_is_spare
