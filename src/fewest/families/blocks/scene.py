"""Blocks world as piles on a table."""

from collections.abc import Collection, Iterable, Sequence

from fewest.families.blocks.rules import Blocks, Move, State
from fewest.model.errors import IllegalMove
from fewest.model.scene import Mishap, Piles, Scenes, Try, at_fault, carried, carries


class BlocksScenes(Scenes[Blocks]):
    def scene(self, state: State, made: Sequence[object] = (), marked: Collection[object] = ()) -> Piles:
        return Piles(state)

    def goal(self) -> Piles:
        return Piles(self.puzzle.final)

    def tries(self, state: State) -> Iterable[Try]:
        return carries(state)

    def mishap(self, state: State, move: Move, fault: IllegalMove, made: Sequence[object] = ()) -> Mishap:
        return Mishap(Piles(carried(state, move)), at_fault(fault, move[:1]))
