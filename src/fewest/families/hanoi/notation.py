"""Reading and writing Hanoi's moves. Only `is_total` and `settle` look at the puzzle.

The readers are imported where they are used, so that a command which only writes moves does not load them.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

from fewest.families.hanoi.reading.said import Label, Mark, Said, restates
from fewest.families.hanoi.rules import Hanoi, Move, State
from fewest.reading import notation
from fewest.reading.notation import RowReader

_TWO_DIGITS = r"(?!00|11|22|33|44|55)[0-5]{2}"
_TWO_LETTERS = r"(?!AA|BB|CC|DD|EE)(?:[A-E]{2}|[XYZ]{2}|[LMR]{2})"

_SLICE = 100_000


class HanoiNotation(notation.Notation[Hanoi]):
    example = "1 to 3"
    numbers_are_moves = True
    sharing_key = "hanoi"

    def write(self, move: Move, turn: int) -> str:
        return f"{move[1]} to {move[2]}"

    def echo(self, said: Said, state: Any) -> str:
        return f"disc {said[0]} to {said[2]}"

    def exactly(self, line: str) -> Said | None:
        found = re.fullmatch("([0-9]{1,2}) (?:to )?([0-9]{1,2})", line)
        return (None, int(found[1]), int(found[2])) if found else None

    def read(self, sentence: str) -> list[Said] | None:
        from fewest.families.hanoi.reading import fields, sentences

        if re.fullmatch(f"{_TWO_DIGITS}(?:(?:[ ,;]++{_TWO_DIGITS}){{2,}}+)?", sentence):
            return [(Mark.TWO_DIGITS, int(a), int(b)) for a, b in re.findall("([0-9])([0-9])", sentence)]
        if sentence.isdigit():
            return None
        if re.fullmatch(f"{_TWO_LETTERS}(?:[ ,;]++{_TWO_LETTERS})*+", sentence):
            return [(None, a, b) for a, b in re.findall("([a-z])([a-z])", sentence.lower())]
        if fields.are_calls(sentence):
            return fields.from_calls(sentence)
        return sentences.read_sentence(sentence)

    def read_line(self, sentences: Sequence[str], before: Sequence[Said]) -> list[Said]:
        moves: list[Said] = []
        for sentence in sentences:
            found = self.read(sentence) or []
            told = [*before[:2], *moves[:2]]
            # The very same words twice on one line are two moves, of which the second is a fault.
            if not (len(found) == len(told) == 1 and restates(found[0], told[0]) and found != moves):
                moves += found
        return moves

    def might_hide_a_move(self, sentence: str) -> bool:
        from fewest.families.hanoi.reading import sentences

        return sentences.resembles_a_move(sentence)

    def item(self, value: Any) -> Said:
        from fewest.families.hanoi.reading import fields

        return fields.from_object(value) if isinstance(value, dict) else fields.from_list(value)

    def columns(self, header: Sequence[str]) -> RowReader | None:
        from fewest.families.hanoi.reading import fields

        return fields.row_reader(header)

    def labelled(self, number: int, said: Said) -> Said:
        return (Label(number), said[1], said[2]) if said[0] is None else said

    def is_total(self, number: int, others: Sequence[Said]) -> bool:
        if not others or not any(said[0] is Mark.TWO_DIGITS for said in others[1:-1] or others):
            return True
        source, target = divmod(number, 10)
        if source == target or max(source, target) > self.puzzle.pegs:
            return True
        # Thirteen moves may begin with `12`, and a tower's shortest way is odd, so an even number is taken as a move.
        return number == len(others) and number % 2 == 1

    def settle(self, moves: list[Said], state: State) -> list[Said]:
        # In slices, since no signal is taken during one call.
        slices = (moves[first : first + _SLICE] for first in range(0, len(moves), _SLICE))
        if all(map(_plain_moves().issuperset, slices)):
            return moves
        from fewest.families.hanoi.reading import naming

        return naming.numbered(self.puzzle, moves)


@cache
def _plain_moves() -> frozenset[Said]:
    """The commonest said moves that mean what they say."""
    return frozenset(product([None, *range(1, 33)], range(1, 6), range(1, 6)))
