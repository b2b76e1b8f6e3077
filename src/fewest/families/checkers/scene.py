"""The row as a board."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import count

from fewest.families.checkers.rules import BLUE, GAP, NAMES, RED, Checkers, Move, State, gap_cell
from fewest.model import scene
from fewest.model.errors import Clash, IllegalMove
from fewest.model.scene import Board, Mishap, Piece, Try

_COLOURS = {RED: 1, BLUE: 0}


class CheckersScenes(scene.Scenes[Checkers]):
    def scene(self, state: State, made: Sequence[object] = (), marked: Collection[object] = ()) -> Board:
        return _board(state)

    def goal(self) -> Board:
        return self.scene(self.puzzle.final)

    def tries(self, state: State) -> Iterator[Try]:
        gap = gap_cell(state)
        return (Try((piece.name,), (piece.label, cell, gap)) for cell, piece in self._pieces(state).items())

    def mishap(self, state: State, move: Move, fault: IllegalMove, made: Sequence[object] = ()) -> Mishap:
        _, source, target = move
        board, pieces = self.scene(state), self._pieces(state)
        if source in pieces and target == gap_cell(state):
            board = board.with_in_the_gap(pieces[source])
        cells = fault.pieces if isinstance(fault, Clash) else (source, target)
        return Mishap(board, frozenset(piece.name for cell, piece in pieces.items() if cell in cells))

    def _pieces(self, state: State) -> dict[int, Piece]:
        return {cell: piece for cell, piece in enumerate(self.scene(state).rows[0], 1) if piece}


@lru_cache(maxsize=4)
def _board(state: State) -> Board:
    """Checkers of one colour never pass each other, so their order names them."""
    numbers = {RED: count(1), BLUE: count(1)}

    def checker(colour: str) -> Piece:
        return Piece(f"{colour}{next(numbers[colour])}", colour, f"{NAMES[colour]} checker", _COLOURS[colour], True)

    return Board((tuple(None if cell == GAP else checker(cell) for cell in state),), numbered=True)
