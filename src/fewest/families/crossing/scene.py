"""A crossing as two banks."""

from collections.abc import Collection, Sequence
from typing import Any

from fewest.families.banks.scene import BankScenes
from fewest.families.crossing.rules import Crossing, Person, State
from fewest.model.scene import Banks, Figure


class CrossingScenes(BankScenes[Crossing]):
    def scene(self, state: State, made: Sequence[Any] = (), marked: Collection[Any] = ()) -> Banks:
        puzzle = self.puzzle
        figures = tuple(
            Figure(one.name, 1 - (state[0] >> i & 1), one.name, colour=i, caption=self._caption(one), rows=one.rows)
            for i, one in enumerate(puzzle.people)
        )
        clock = puzzle.walk(puzzle.initial, made).cost if puzzle.timed else None
        return Banks(figures, state[1], puzzle.seats or len(figures), clock, puzzle.has_a_torch)

    def _caption(self, person: Person) -> str:
        if not self.puzzle.timed:
            return person.name if self.puzzle.weight is None else f"{person.name} {float(person.weight):g}"
        return f"{person.time} min" if person.name == str(person.time) else f"{person.name} {person.time}′"
