"""Answers as Korean pupils hand them in."""

import pytest

from fewest import Hanoi, River, check, load

MOVES = "1 2\n1 3\n2 3"
CARGO = "goat >\n<\nwolf >\ngoat <\ncabbage >\n<\ngoat >"


@pytest.mark.parametrize("moves", [MOVES, "\nA->B\nA->C\nB->C"])
@pytest.mark.parametrize(
    "heading", ["2-3", "2-3\n김민준", "1-3\n김민준", "2-3 12번", "12\n김민준", "김민준\n12", "2-3\nMinjun Kim"]
)
def test_a_class_or_a_number_at_the_top_convicts_nobody(heading, moves):
    assert check(Hanoi(2), f"{heading}\n{moves}").verdict in ("optimal", "unreadable")


def test_a_name_tells_a_class_from_moves_that_look_the_same():
    assert check(Hanoi(2), "2-3\n김민준\n1-2\n1-3\n2-3").verdict == "unreadable"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("2-3\n1-2\n1-3\n2-3", "illegal"), (f"21\n{MOVES}", "wrong"), ("12\n김민준\n1 3\n1 3\n2 3", "illegal")],
)
def test_a_plain_fault_at_the_top_is_still_one(text, verdict):
    assert check(Hanoi(2), text).verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "시간이 없어서 풀 수 없습니다.", "너무 어려워서 풀 수 없어요", "저한테는 불가능합니다.", "풀 수 없었습니다.",
        "제 실력으로는 불가능", "I ran out of time, so it is impossible.",
    ],
)  # fmt: skip
@pytest.mark.parametrize("puzzle", [River(3, 3), River(4, 4)])
def test_giving_up_is_no_claim_about_the_puzzle(puzzle, text):
    assert check(puzzle, text).verdict == "unreadable"


def test_a_claim_after_a_concession_counts():
    assert check(River(4, 4), "어려워서 오래 걸렸지만 이 문제는 불가능합니다.").verdict == "optimal"


def test_the_number_of_tries_is_no_total():
    assert check(Hanoi(2), f"두 번 만에 성공했어요.\n{MOVES}").verdict == "optimal"
    assert check(Hanoi(2), f"{MOVES}\n이동 횟수: 2").verdict == "wrong"


@pytest.mark.parametrize("pegs", ["가나다", "ㄱㄴㄷ"])
def test_pegs_may_have_korean_letters(pegs):
    solution = "\n".join(
        f"{pegs[int(one) - 1]}→{pegs[int(other) - 1]}" for one, other in ["13", "12", "32", "13", "21", "23", "13"]
    )
    assert check(Hanoi(3), solution).verdict == "optimal"


def test_korean_initials_name_a_load():
    assert check(River(2, 1), "선식 →\n식 ←\n선식 →").verdict == "optimal"
    assert check(River(3, 3), "선선 →").verdict == "illegal"


def test_cargo_and_an_arrow_take_the_only_rower_for_granted():
    puzzle = load("wolf-goat-cabbage")
    assert check(puzzle, CARGO).verdict == "optimal"
    assert check(puzzle, "wolf >\n<\ngoat >").verdict == "illegal"
    assert check(puzzle, "farmer, goat >\nfarmer <\nwolf >").verdict == "illegal"
