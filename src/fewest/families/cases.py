"""The puzzles of one family in order of size, for refuting a strategy. A family's own `cases.py` may subclass this."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, Any

from fewest.families.parameter import Parameter
from fewest.model.errors import InputError
from fewest.model.puzzle import AnyPuzzle
from fewest.model.spaces import Space, Tier

if TYPE_CHECKING:
    from fewest.families.family import Family


class Cases(Space[AnyPuzzle]):
    """Counts upwards in the parameters that are sizes, and keeps the others as `options` has them."""

    def __init__(self, family: "Family", options: Mapping[str, Any]) -> None:
        self.family, self.options = family, options
        free = [one for one in family.parameters if one.type is int and one.name not in options]
        # With no positional parameter, the sizes are those that `generate` draws or that have no default.
        self.sizes = [one for one in free if one.positional]
        if not any(one.positional for one in family.parameters):
            self.sizes = [one for one in free if one.required or one.name in family.ranges]

    def small(self) -> Iterable[Tier[AnyPuzzle]]:
        if not self.sizes:
            return [Tier("these rules", [self.family.build(**self.options)])]
        names = " + ".join(size.name for size in self.sizes)
        bounds = [size.most for size in self.sizes]
        totals = count(1) if None in bounds else range(1, int(sum(filter(None, bounds))) + 1)
        return (Tier(f"{names} <= {total}", self._with_total(total), {names: total}) for total in totals)

    def _with_total(self, total: int) -> Iterator[AnyPuzzle]:
        for values in _splits(total, len(self.sizes)):
            if all(map(self._allows, self.sizes, values)):
                given = {size.name: value for size, value in zip(self.sizes, values, strict=True)}
                yield self.family.build(**given, **self.options)

    def _allows(self, size: Parameter, value: int) -> bool:
        """A user who states no least value is taken to mean that of the range."""
        if size.least is None and value < self.family.ranges.get(size.name, [1])[0]:
            return False
        with suppress(InputError):
            size.checked(value)
            return True
        return False

    def size(self, case: AnyPuzzle) -> tuple[Any, ...]:
        return (sum(case.to_json()[size.name] for size in self.sizes),)

    def write(self, case: AnyPuzzle) -> str:
        """The case as arguments of `fewest solve`."""
        data, words = case.to_json(), [self.family.name]
        for parameter in self.family.parameters:
            if parameter in self.sizes or parameter.name in self.options:
                value = self.options.get(parameter.name, data[parameter.name])
                words += [] if parameter.positional else [parameter.option]
                words.append(",".join(map(str, value)) if isinstance(value, list) else str(value))
        return " ".join(words) + "\n"


def _splits(total: int, parts: int) -> Iterator[tuple[int, ...]]:
    if parts == 1:
        yield (total,)
        return
    for first in range(total, -1, -1):
        yield from ((first, *rest) for rest in _splits(total - first, parts - 1))
