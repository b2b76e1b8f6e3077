"""The river as two banks, and its map: the grid of safe positions."""

from collections import Counter
from collections.abc import Collection, Sequence

from fewest.families.banks.rules import LEFT, RIGHT
from fewest.families.banks.scene import BankScenes
from fewest.families.river.rules import Load, River, State
from fewest.model.scene import Banks, Figure, Point

_BOAT_OVER = (0.22, 0.14)  # how far a point is shifted when the boat is on the right, so that both points show
_KINDS = (("M", "missionary"), ("C", "cannibal"))


class RiverScenes(BankScenes[River]):
    map_caption = "Of two close points, the upper right one has the boat on the right."
    map_axes = ("missionaries across", "cannibals across")

    def scene(self, state: State, made: Sequence[object] = (), marked: Collection[object] = ()) -> Banks:
        figures = []
        for kind, (letter, called) in enumerate(_KINDS):
            for bank in (LEFT, RIGHT):
                figures += [Figure(letter, bank, called, kind)] * self.puzzle.on(state, bank)[kind]
        return Banks(tuple(figures), state[2], self.puzzle.boat)

    def crossing(self, labels: Sequence[str]) -> Load:
        return labels.count("M"), labels.count("C")

    def aboard(self, move: Load) -> Counter[str]:
        return Counter(M=move[0], C=move[1])

    def locate(self, state: State) -> Point:
        missionaries, cannibals = self.puzzle.on(state, RIGHT)
        shift_x, shift_y = _BOAT_OVER if state[2] == RIGHT else (0.0, 0.0)
        return missionaries + shift_x, cannibals + shift_y
