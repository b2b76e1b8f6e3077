"""The raid as two rings with the squads on them."""

from collections.abc import Collection, Iterator, Sequence

from fewest.families.raid.rules import Raid, Squad
from fewest.model import scene
from fewest.model.errors import IllegalMove
from fewest.model.scene import Mishap, Rings, Try, at_fault


class RaidScenes(scene.Scenes[Raid]):
    def __init__(self, puzzle: Raid) -> None:
        super().__init__(puzzle)
        self._labels = tuple(map(str, puzzle.enemies[1:]))

    def scene(self, state: int, made: Sequence[Squad] = (), marked: Collection[Squad] = ()) -> Rings:
        return Rings(self._labels, tuple(made), frozenset(marked))

    def tries(self, state: int) -> Iterator[Try]:
        return (Try(tuple(map(str, squad)), squad) for squad in self.puzzle.candidates(state))

    def mishap(self, state: int, move: Squad, fault: IllegalMove, made: Sequence[Squad] = ()) -> Mishap:
        return Mishap(self.scene(state, made), at_fault(fault, move))
