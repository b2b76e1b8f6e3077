"""Couples as two banks, each couple in its own colour. Their map is the river's grid of counts."""

from collections.abc import Collection, Sequence

from fewest.families.banks.rules import LEFT, RIGHT
from fewest.families.banks.scene import BankScenes
from fewest.families.couples.rules import Couples, State, head_count
from fewest.families.river.scene import RiverScenes
from fewest.model.scene import Banks, Figure, Point

_KINDS = (("H", "husband"), ("W", "wife"))


class CouplesScenes(BankScenes[Couples]):
    map_caption = RiverScenes.map_caption
    map_axes = ("husbands across", "wives across")

    def scene(self, state: State, made: Sequence[object] = (), marked: Collection[object] = ()) -> Banks:
        figures = []
        for kind, (letter, called) in enumerate(_KINDS):
            for couple in range(self.puzzle.couples):
                bank = LEFT if state[kind] >> couple & 1 else RIGHT
                figures.append(Figure(f"{letter}{couple + 1}", bank, f"{called} {couple + 1}", kind, couple))
        return Banks(tuple(figures), state[2], self.puzzle.boat)

    def locate(self, state: State) -> Point:
        return RiverScenes(self.puzzle.counts).locate(head_count(state))
