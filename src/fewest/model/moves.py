"""Lazy lists of moves. A long solution is a tree of blocks, so its length and its k-th move need no walking."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import Any

from fewest.model.words import counted

_SHORT = 1 << 17  # the most moves in a block whose text is built whole and kept
_FLAT = 1024  # the same for a list of its moves
_KEPT_BYTES = 16_000_000  # past this much kept text, all of it is dropped
_ENTRY_BYTES = 300  # roughly what keeping a text costs, beyond its length
_KEPT_LISTS = 2000  # past this many kept lists of moves, all of them are dropped


class Moves:
    """A list of moves that can be iterated again and indexed. `length` works beyond what `len` can return."""

    @property
    def length(self) -> int:
        raise NotImplementedError

    def parts(self) -> Iterable["Moves"]:
        """The blocks that make up this one, in order."""
        raise NotImplementedError

    def shallow_parts(self) -> Iterable["Moves"]:
        """As `parts`, but cut so that the first move lies only a few levels down."""
        return self.parts()

    @property
    def identity(self) -> Hashable:
        """Blocks with equal identities hold the same moves."""
        return self

    def within(self, most: int) -> bool:
        """Whether there are at most `most` moves. A block whose length is costly may answer without it."""
        return self.length <= most

    def locate(self, index: int) -> tuple["Moves", int]:
        """A smaller block that holds move `index`, and the index within it."""
        for part in self.parts():
            if index < (length := part.length):
                return part, index
            index -= length
        raise IndexError(index)

    def blocks_of(self, most: int) -> Iterator["Moves"]:
        """Consecutive blocks, each either listed or of at most `most` moves."""
        stack = [iter((self,))]
        while stack:
            block = next(stack[-1], None)
            if block is None:
                stack.pop()
            elif isinstance(block, Listed) or block.within(most):
                yield block
            else:
                stack.append(iter(block.shallow_parts()))

    def __iter__(self) -> Iterator[Any]:
        kept: dict[Hashable, list[Any]] = {}
        if self.within(_FLAT):
            return iter(self._flat(kept))
        return chain.from_iterable(block._flat(kept) for block in self.blocks_of(_FLAT))

    def _flat(self, kept: dict[Hashable, list[Any]]) -> Sequence[Any]:
        """All the moves of a short block. A block that recurs is listed once."""
        if (moves := kept.get(name := self.identity)) is None:
            if len(kept) > _KEPT_LISTS:
                kept.clear()
            moves = []
            for part in self.parts():
                moves += part._flat(kept)
            kept[name] = moves
        return moves

    def __getitem__(self, index: int | slice) -> Any:
        found = range(self.length)[index]  # a range deals with negative indices, slices and IndexError
        if isinstance(found, range):
            return [self[i] for i in found]
        block = self
        while not isinstance(block, Listed):
            block, found = block.locate(found)
        return block.items[found]

    def __len__(self) -> int:
        return self.length

    def __bool__(self) -> bool:
        return not self.within(0)

    def __repr__(self) -> str:
        return repr(list(self)) if self.within(20) else f"<{counted(self.length, 'move')}>"

    def text(self, write: Callable[[Any, int], str]) -> Iterator[bytes]:
        """The moves as UTF-8, in large pieces. `write(move, turn)` spells one; `turn` is its index modulo 2.

        A block that recurs is spelt once, which is what makes printing a tower as fast as copying bytes.
        """
        kept: dict[Hashable, bytes] = {}
        size = 0

        def spell(block: Moves, turn: int) -> bytes:
            nonlocal size
            if isinstance(block, Listed) and block.length == 1:
                return write(block.items[0], turn).encode()
            name = (block.identity, turn)
            if name in kept:
                return kept[name]
            if isinstance(block, Listed):
                spelt = "".join([write(move, (turn + i) & 1) for i, move in enumerate(block.items)]).encode()
            else:
                spelt = b"".join(in_turn(block.parts(), turn))
            size += len(spelt) + _ENTRY_BYTES
            if size > _KEPT_BYTES:
                kept.clear()
                size = len(spelt)
            kept[name] = spelt
            return spelt

        def in_turn(blocks: Iterable[Moves], turn: int) -> Iterator[bytes]:
            for block in blocks:
                yield spell(block, turn)
                turn ^= block.length & 1

        return in_turn(self.blocks_of(_SHORT), 0)


class Listed(Moves):
    """Moves that are written out. These are the leaves of the tree, so they have no parts."""

    def __init__(self, items: Iterable[Any] = ()) -> None:
        self.items = tuple(items)

    @property
    def length(self) -> int:
        return len(self.items)

    def _flat(self, kept: dict[Hashable, list[Any]]) -> Sequence[Any]:
        return self.items


class Joined(Moves):
    """Blocks one after another. Give `length` where adding up theirs would be slow."""

    def __init__(self, blocks: Iterable[Moves], length: int | None = None) -> None:
        self.blocks = tuple(blocks)
        self._length = sum(block.length for block in self.blocks) if length is None else length

    @property
    def length(self) -> int:
        return self._length

    def parts(self) -> Iterable[Moves]:
        return self.blocks


class Deferred(Moves):
    """Moves that are much quicker to count than to make. `make` is called only if they are wanted."""

    def __init__(self, length: int, make: Callable[[], Moves]) -> None:
        self._length, self._make = length, make

    @property
    def length(self) -> int:
        return self._length

    @cached_property
    def _made(self) -> Moves:
        return self._make()

    def parts(self) -> Iterable[Moves]:
        return [self._made] if isinstance(self._made, Listed) else self._made.parts()


class Repeated(Moves):
    """`body`, `times` times over. It splits in halves, so finding a move takes O(log times) steps."""

    def __init__(self, body: Moves, times: int) -> None:
        self.body, self.times = body, times

    @property
    def length(self) -> int:
        return self.body.length * self.times

    @property
    def identity(self) -> Hashable:
        return self.body.identity, self.times

    def parts(self) -> Iterable[Moves]:
        if self.times < 4:
            return repeat(self.body, self.times)
        half = Repeated(self.body, self.times // 2)
        return [half, half, self.body] if self.times % 2 else [half, half]
