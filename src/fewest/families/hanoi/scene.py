"""Hanoi as posts, and its map: for three pegs, the Sierpinski triangle."""

from collections.abc import Collection, Iterable, Sequence
from math import cos, pi, sin

from fewest.families.hanoi.rules import Hanoi, Move, State
from fewest.model import scene
from fewest.model.errors import IllegalMove
from fewest.model.scene import Mishap, Point, Stacks, Try, at_fault, carried, carries


class HanoiScenes(scene.Scenes[Hanoi]):
    map_caption = "Each corner is the whole tower on one peg; the largest disc decides which part a position is in."

    def scene(self, state: State, made: Sequence[object] = (), marked: Collection[object] = ()) -> Stacks:
        return Stacks(tuple(map(_largest_first, state)), self.puzzle.discs)

    def goal(self) -> Stacks:
        return self.scene(self.puzzle.final)

    def tries(self, state: State) -> Iterable[Try]:
        return carries(self.scene(state).posts)

    def mishap(self, state: State, move: Move, fault: IllegalMove, made: Sequence[object] = ()) -> Mishap:
        return Mishap(Stacks(carried(self.scene(state).posts, move), self.puzzle.discs), at_fault(fault, move[:1]))

    def locate(self, state: State) -> Point:
        """Each disc, largest first, takes a step towards its peg's corner of a polygon, and the steps shrink."""
        pegs = self.puzzle.pegs
        shrink = 0.5 if pegs == 3 else 1.6 / pegs
        corners = list(range(pegs))  # by peg
        x, y = 0.0, 0.0
        for level, peg in enumerate(reversed(self.puzzle.position(state))):
            corner = corners[peg - 1]
            angle = 1.5 * pi - (2 * corner + 1) * pi / pegs
            x += shrink**level * cos(angle)
            y += shrink**level * sin(angle)
            if pegs == 3:  # the other two corners swap, so that the positions where parts meet are neighbours
                corners = [other if other == corner else 3 - other - corner for other in corners]
        return x, y


def _largest_first(discs: int) -> tuple[int, ...]:
    found = []
    while discs:
        found.append(discs.bit_length())
        discs ^= 1 << found[-1] - 1
    return tuple(found)
