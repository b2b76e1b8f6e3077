"""The two greedy methods that people try on the raid."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import ClassVar

from fewest.families.raid.rules import Raid
from fewest.model import hand
from fewest.model.hand import Choice


def _pairs(puzzle: Raid) -> list[tuple[int, int]]:
    """The pairs that fit, once each: by cell, the next in its ring and then the outer cell beside it."""
    n, found = puzzle.columns, []
    for cell in puzzle.cells:
        following = cell + 1 if cell % n else cell + 1 - n
        partners = puzzle.partners(cell)
        found += [(min(cell, other), max(cell, other)) for other in (following, cell + n) if other in partners]
    return list(dict.fromkeys(found))


def _greedily(puzzle: Raid, ranked: Iterable[Choice]) -> Iterator[Choice]:
    """Take each pair in turn whose cells are both free, then give every cell that is left a squad of its own."""
    free = set(puzzle.cells)
    for choice in ranked:
        if free.issuperset(choice.move):
            free.difference_update(choice.move)
            yield choice
    yield from (Choice((cell,), "left over") for cell in sorted(free))


def largest_sum(puzzle: Raid) -> Iterator[Choice]:
    sums = {(a, b): puzzle.enemies[a] + puzzle.enemies[b] for a, b in _pairs(puzzle)}
    ranked = sorted(sums, key=lambda pair: -sums[pair])
    return _greedily(puzzle, (Choice(pair, f"the largest sum left, {sums[pair]}") for pair in ranked))


def fewest_options(puzzle: Raid) -> Iterator[Choice]:
    pairs = _pairs(puzzle)
    options = Counter(cell for pair in pairs for cell in pair)
    totals = {(a, b): options[a] + options[b] for a, b in sorted(pairs)}
    ranked = sorted(totals, key=totals.__getitem__)
    return _greedily(puzzle, (Choice(pair, f"the fewest options left, {totals[pair]}") for pair in ranked))


class RaidByHand(hand.ByHand):
    methods: ClassVar = {
        "largest-sum": hand.Method("Take the pairs that fit, largest sum first.", largest_sum),
        "fewest-options": hand.Method("Take first the pairs whose cells are in the fewest pairs.", fewest_options),
    }
