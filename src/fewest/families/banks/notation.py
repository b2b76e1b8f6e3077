"""Reading and writing crossings: `CC>`, `H1 W1 <`, "two cannibals row back". A family supplies its people.

Words are read in stages: `tokens`, then `terse` or else `clauses` and `story`, and `told` for the whole answer.
They are loaded only for text that is not just as `write` gives it.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from fewest.families.banks.rules import Boat, Said
from fewest.model.puzzle import P
from fewest.reading import notation
from fewest.reading.notation import Garbled, RowReader

if TYPE_CHECKING:
    from fewest.families.banks.reader import Reader

ARROWS = "><"


class BoatNotation(notation.Notation[P]):
    ferryman: Any = None  # as `mentioned` gives him: the only one who can row, if there is only one

    def who(self) -> str:
        """A pattern for a mention of somebody."""
        raise NotImplementedError

    def mentioned(self, word: str, count: int | None) -> list[Any]:
        """What a match of `who` adds to those aboard, or Garbled."""
        raise NotImplementedError

    def crew(self, people: Sequence[Any]) -> tuple[Any, ...]:
        """All that was mentioned of one crossing, as the puzzle's `load` takes it."""
        return tuple(people)

    def is_everyone(self, crew: tuple[Any, ...]) -> bool:
        """Whether these are all the people of a puzzle with more than two. A list of them is seldom a crossing."""
        raise NotImplementedError

    def counted(self, heading: str) -> str | None:
        """A word for the people whom a column with this heading counts."""
        return None

    def prepare(self, sentence: str) -> str:
        """Respell what only this family writes."""
        return sentence

    @cached_property
    def _reader(self) -> "Reader":
        from fewest.families.banks.reader import Reader
        from fewest.families.banks.tokens import Cast

        who = re.compile(self.who(), re.IGNORECASE)
        return Reader(Cast(who, self.mentioned, self.crew, self.is_everyone, self.ferryman), self.prepare)

    def write(self, move: Any, turn: int) -> str:
        return f"{', '.join(move)} {ARROWS[turn]}"

    def echo(self, said: Any, state: Any) -> str:
        assert isinstance(self.puzzle, Boat)
        return self.write(self.puzzle.load(state, said.aboard), said.leaves or 0)

    def read(self, sentence: str) -> list[Any] | None:
        return self.read_line([sentence], ()) or None

    def read_line(self, sentences: Sequence[str], before: Sequence[Any]) -> list[Any]:
        return self._reader.line(sentences, before)

    def might_hide_a_move(self, sentence: str) -> bool:
        return self._reader.might_hide_a_move(sentence)

    def implied(self, text: str, last: Any) -> Any:
        return self._reader.lone_return(text, last) if "<" in text else None

    def item(self, value: Any) -> Any:
        if isinstance(value, dict):
            read_row = self.columns([str(key) for key in value])
            if read_row is None:
                raise Garbled
            found = read_row([_as_text(part) for part in value.values()])
        else:
            found = self.read_line([_as_text(value)], ()) if value else [Said(self.crew([]))]
        if len(found) != 1:
            raise Garbled
        return found[0]

    def columns(self, header: Sequence[str]) -> RowReader | None:
        from fewest.families.banks.columns import columns_of

        columns = columns_of(header, self.counted)
        if columns is None or self._is_a_crossing(" ".join(header)):
            return None
        return lambda cells: self._reader.row(columns, cells)

    def _is_a_crossing(self, text: str) -> bool:
        """`M, C` and "Take goat" could pass for headers."""
        try:
            return bool(self.read(text))
        except Garbled:
            return False

    def settle(self, moves: list[Any], state: Any) -> list[Any]:
        from fewest.families.banks.told import settled

        crossings = settled(moves, state[-1], self.ferryman)
        sides = [getattr(crossing, "leaves", None) for crossing in crossings[:4]]
        if sides == [1 - state[-1], state[-1]] * 2:
            raise Garbled("it seems to start from the other bank")
        return crossings


def _as_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    return "" if value is None else str(value).replace("→", "->").replace("←", "<-")
