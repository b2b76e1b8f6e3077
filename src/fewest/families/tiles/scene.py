"""Tiles as a board. The tiles of each row of the goal share a colour."""

from collections.abc import Collection, Iterator, Sequence

from fewest.families.tiles.boards import cut
from fewest.families.tiles.rules import Move, State, Tiles
from fewest.model.errors import IllegalMove
from fewest.model.scene import Board, Mishap, Piece, Scenes, Try


class TilesScenes(Scenes[Tiles]):
    def __init__(self, puzzle: Tiles) -> None:
        super().__init__(puzzle)
        self._pieces = {
            tile: Piece(str(tile), str(tile), f"tile {tile}", row)
            for row, tiles in enumerate(puzzle.goal)
            for tile in tiles
            if tile
        }

    def scene(self, state: State, made: Sequence[object] = (), marked: Collection[object] = ()) -> Board:
        return Board(tuple(tuple(map(self._pieces.get, row)) for row in cut(state, self.puzzle.columns)))

    def goal(self) -> Board:
        return self.scene(self.puzzle.final)

    def tries(self, state: State) -> Iterator[Try]:
        return (Try((piece.name,), (tile,)) for tile, piece in self._pieces.items())

    def mishap(self, state: State, move: Move, fault: IllegalMove, made: Sequence[object] = ()) -> Mishap:
        board, piece = self.scene(state), self._pieces.get(move[0])
        return Mishap(board.with_in_the_gap(piece), frozenset([piece.name])) if piece else Mishap(board)
