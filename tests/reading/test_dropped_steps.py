"""A step in words that the reader does not know must not convict the steps around it."""

import pytest

from fewest import Blocks, Checkers, Hanoi, River, check

BLOCKS = Blocks([["A", "B"], ["C"], []], [[], ["C", "B"], ["A"]])
TWO_CROSSINGS = "1. 2 missionaries and 1 cannibal cross\n2. 1 missionary returns\n3. "
LAST_CROSSINGS = ["Everyone else crosses.", "The rest cross together.", "They all cross", "나머지가 건넌다"]


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (BLOCKS, "Move B onto C. Move A to stack 3."),
        (BLOCKS, "Stack B on top of C. Then move A to stack 3."),
        (BLOCKS, "B를 C 위에 놓는다. A를 1에서 3으로"),
        (Hanoi(2), "Disc 1 goes to peg 2. Disc 2 goes to peg 3. Disc 1 returns to peg 3."),
        (Hanoi(2), "Disc 1 hops to peg 2. Disc 2 goes to peg 3. Disc 1 goes to peg 3."),
        (Checkers(1), "R 1 to 2. B hops over it. R 2 to 3"),
        *((River(3, 2, boat=3), TWO_CROSSINGS + last) for last in LAST_CROSSINGS),
    ],
)
def test_a_right_answer_is_not_convicted(puzzle, text):
    assert check(puzzle, text).verdict in ("optimal", "unreadable")


def test_a_remark_that_is_no_move_excuses_nothing():
    assert check(Hanoi(2), "That was easy. Disc 2 goes to peg 3. Disc 1 goes to peg 3.").verdict == "illegal"
