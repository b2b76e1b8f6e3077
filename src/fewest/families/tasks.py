"""How `generate` draws a family's puzzles. A family's own `tasks.py` may subclass this."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from fewest.model.errors import InputError
from fewest.model.puzzle import AnyPuzzle

if TYPE_CHECKING:
    from fewest.families.family import Family

Values = Mapping[str, Any]  # one value from each range

_PLACES_AT_ONCE = 100


class Tasks:
    """One choice of values may hold many puzzles, such as all the positions of five discs. Those are its variants."""

    def __init__(self, family: "Family") -> None:
        self.family = family

    def options(self) -> list[str]:
        """What a user may give a value or a range for."""
        return list(self.family.parts.drawn_by) or [parameter.name for parameter in self.family.parameters]

    def variants(self, values: Values) -> int:
        return 1

    def build(self, values: Values, variant: int) -> AnyPuzzle:
        return self.family.build(**values)

    def classic(self, values: Values) -> AnyPuzzle:
        """The instance of one size that books and papers set. `values` has the size, and whatever the user gave."""
        if self.family.parts.drawn_by:
            raise InputError(f"{self.family.name} has no classic instance of each size, so --classic does not apply")
        first_values = {name: options[0] for name, options in self.family.ranges.items() if options[0] is not None}
        return self.family.build(**{**first_values, **values})

    def always_solvable(self, ranges: Mapping[str, Sequence[Any]]) -> bool:
        return False

    def costs(self, ranges: Mapping[str, Sequence[Any]]) -> range | None:
        """A range that holds the least cost of every such puzzle, where one is known."""
        return None

    def record(self, puzzle: Any) -> dict[str, Any]:
        """The puzzle's JSON, with each key always of one type, as Arrow needs."""
        data: dict[str, Any] = puzzle.to_json()
        return data


def digits(number: int, base: int, places: int) -> tuple[int, ...]:
    """A variant's number as `places` values from 1 to `base`."""
    values = []
    for done in range(0, places, _PLACES_AT_ONCE):  # dividing a huge number once for each place would be slow
        count = min(_PLACES_AT_ONCE, places - done)
        number, part = divmod(number, base**count)
        for _ in range(count):
            part, digit = divmod(part, base)
            values.append(digit + 1)
    return tuple(values)
