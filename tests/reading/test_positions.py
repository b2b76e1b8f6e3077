"""Positions in place of moves: how they are spelt, how they are followed, and `solve --states`."""

import json
import random
from types import SimpleNamespace

import pytest

import fewest
from fewest import Couples, Hanoi, InputError, Raid, River
from fewest.loading.puzzles import as_puzzle
from fewest.loading.registry import parts_of
from fewest.verbs.solve import states_along


def pour(state):
    a, b = state
    down, up = min(a, 5 - b), min(b, 3 - a)
    yield from {"fill A": (3, b), "fill B": (a, 5), "empty A": (0, b), "empty B": (a, 0)}.items()
    yield from {"pour A": (a - down, b + down), "pour B": (a + up, b - up)}.items()


JUGS = as_puzzle(SimpleNamespace(start=(0, 0), moves=pour, is_goal=lambda s: 4 in s, show="A={0[0]} B={0[1]}".format))
COUNTER = as_puzzle(SimpleNamespace(start=0, moves=lambda n: {1: n + 1, 3: n + 3}, is_goal=lambda n: n == 7))
FARMER = fewest.load("wolf-goat-cabbage")
PUZZLES = [
    Hanoi(3),
    Hanoi(4, pegs=4, start=[2, 2, 1, 3]),
    River(3, 3),
    River(5, 3, boat=3),
    Couples(3),
    FARMER,
    fewest.load("family"),
    fewest.load("bridge-and-torch"),
    Raid(2, [1, 1, 1], [1, 2, 2]),
    JUGS,
    COUNTER,
]


def spelling(puzzle):
    return parts_of(puzzle).positions(puzzle)


def best_states(puzzle):
    solution = fewest.solve(puzzle)
    return list(states_along(solution, solution.moves))


def trail(puzzle, text):
    positions = spelling(puzzle)
    lines = {line: positions.read(line.strip()) for line in text.splitlines()}
    assert all(lines.values()), lines
    return positions.follow([said for line in text.splitlines() for said in lines[line]])


def assert_best(puzzle, found):
    assert found.fault is None
    walk = puzzle.walk(puzzle.initial, found.moves)
    assert (walk.fault, puzzle.is_goal(walk.state), walk.cost) == (None, True, fewest.solve(puzzle).cost)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.title)
def test_what_is_written_is_read_back(puzzle):
    positions = spelling(puzzle)
    assert_best(puzzle, trail(puzzle, "\n".join(map(positions.write, best_states(puzzle)))))
    if puzzle is not COUNTER:  # whose bare numbers are moves
        data = json.loads(json.dumps(fewest.solve(puzzle, states=True).to_json()))["states"]
        assert_best(puzzle, positions.follow([positions.item(value) for value in data]))


@pytest.mark.parametrize("puzzle", PUZZLES[:-3], ids=lambda puzzle: puzzle.title)
def test_two_positions_are_joined_just_when_a_move_joins_them(puzzle):
    positions, chance = spelling(puzzle), random.Random(1)
    path = [puzzle.initial]
    for _ in range(30):
        path.append(chance.choice(list(puzzle.accepted(path[-1], puzzle.candidates(path[-1]))))[1])
    for end in range(1, 12):
        near = {after for _, after in puzzle.accepted(path[end], puzzle.candidates(path[end]))} | {path[end]}
        for state in set(path):
            found = trail(puzzle, "\n".join(map(positions.write, [*path[: end + 1], state])))
            assert found.fault_at == (None if state in near else end + 1)


@pytest.mark.parametrize(
    "form",
    [
        "({m},{c},{one})",
        "({c}, {m}, {zero})",
        "({M}, {C}, {zero})",
        "{m} {c} {one}",
        "({m},{c},{side},{M},{C})",
        "[{m}, {c}, '{S}']",
        "({m},{c},{one},{M},{C})",
        "[[{m}, {c}], [{M}, {C}], {zero}]",
        "State: ({m}, {c}, {truth}) ->",
        "({m}M, {c}C, {side}, {M}M, {C}C)",
        "Left: {m}M {c}C | Right: {M}M {C}C | Boat: {side}",
        "Left({m}, {c}) Right({M}, {C}) Boat: {side}",
        "Left Bank -> M: {m} C: {c} | Boat: {side}",
        "Left: {m}M {c}C\nRight: {M}M {C}C\nBoat: {side}",
        "{m} missionaries, {c} cannibals, boat on {side}, {M} missionaries, {C} cannibals",
        "State(missionaries={m}, cannibals={c}, boat={one})",
        "ML={m}, CL={c}, MR={M}, CR={C}, B={S}",
        "{{'m_left': {m}, 'c_left': {c}, 'boat': '{side}'}}",
        "{here} |~~~| {there}",
        "왼쪽: 선교사 {m}명, 식인종 {c}명 | 오른쪽: 선교사 {M}명, 식인종 {C}명 | 배: {쪽}",
        "현재 상태: ({m}, {c}, {one})",
        "({m}, {c}, {one}) f=12",
    ],
)
@pytest.mark.parametrize("first", [0, 1])
def test_a_rivers_spellings(form, first):
    def spelt(m, c, side):
        banks = {"here": "M" * m + "C" * c + " B" * (1 - side), "there": "B " * side + "M" * (3 - m) + "C" * (3 - c)}
        boat = {"side": ("left", "right")[side], "S": "LR"[side], "쪽": ("왼쪽", "오른쪽")[side], "truth": not side}
        return form.format(m=m, c=c, M=3 - m, C=3 - c, one=1 - side, zero=side, **banks, **boat)

    assert_best(River(3, 3), trail(River(3, 3), "\n".join(spelt(*state) for state in best_states(River(3, 3))[first:])))


@pytest.mark.parametrize(
    "spelt",
    [
        "{} {} {}".format,
        "A: {} B: {} C: {}".format,
        "A={}, B={}, C={}".format,
        "Peg 0: {} | Peg 1: {} | Peg 2: {}".format,
        "Source: {} Auxiliary: {} Target: {}".format,
        "After move 3: [{}, {}, {}]".format,
        "A: {}\nB: {}\nC: {}".format,
        "1번 기둥: {}, 2번 기둥: {}, 3번 기둥: {}".format,
        lambda *stacks: str(dict(zip("XYZ", stacks, strict=True))),
        lambda *stacks: str(tuple(tuple(stack[::-1]) for stack in stacks)),
        lambda *stacks: str([[disc - 1 for disc in stack] for stack in stacks]),
        lambda *stacks: str([[*stack, 0, 0, 0][:3] for stack in stacks]),
        lambda *stacks: "\n".join(
            f"{peg}: {' '.join(map(str, stack))}" for peg, stack in zip("ABC", stacks, strict=True)
        ),
    ],
)
def test_hanois_spellings(spelt):
    lines = [spelt(*stacks) for stacks in fewest.solve(Hanoi(3), states=True).states]
    assert_best(Hanoi(3), trail(Hanoi(3), "\n".join(lines)))


@pytest.mark.parametrize(
    "spelt",
    [
        lambda left, right, sides: f"{', '.join(left)} | {', '.join(right)}",
        lambda left, right, sides: str((set(left), set(right))),
        lambda left, right, sides: f"Left bank: {list(left)}\nRight bank: {list(right)}",
        lambda left, right, sides: "~~".join("".join(name[0].upper() for name in bank) for bank in (left, right)),
        lambda left, right, sides: str(tuple(sides)),
        lambda left, right, sides: "".join("LR"[side] for side in sides),
        lambda left, right, sides: str(["WE"[side] for side in sides]),
        lambda left, right, sides: str({name: ("left", "right")[name in right] for name in FARMER.index}),
        lambda left, right, sides: f"왼쪽: {left} 오른쪽: {right}".replace("farmer", "농부").replace(
            "cabbage", "양배추"
        ),
        lambda left, right, sides: f"L: {left} R: {right} boat: {'LR'[sides[0]]}".replace("'farmer'", ""),
    ],
)
def test_the_farmers_spellings(spelt):
    banks = [(state["left"], state["right"]) for state in fewest.solve(FARMER, states=True).states]
    lines = [spelt(left, right, [int(name in right) for name in FARMER.index]) for left, right in banks]
    assert_best(FARMER, trail(FARMER, "\n".join(lines)))


def test_a_users_states_on_one_line_and_as_shown():
    states = best_states(JUGS)
    for text in (" -> ".join(map(str, states)), f"Path: {states}", "\n".join(map(JUGS.show, states))):
        assert_best(JUGS, trail(JUGS, text))


@pytest.mark.parametrize(
    ("puzzle", "rows"),
    [
        (Hanoi(1), [["Step", "Peg C", "Peg A", "Peg B"], ["0", "-", "1", ""], ["1", "[1]", "[]", "empty"]]),
        (River(1, 1), [["#", "Left bank", "Right bank", "Boat"], ["0", "MC", "", "L"], ["1", "-", "1M 1C", "R"]]),
        (River(2, 0), [["C", "M", "Boat"], ["0", "2", "1"], ["0", "0", "0"]]),
        (Couples(1), [["Step", "State"], ["0", "H1 W1 |"], ["1", "| H1 W1"]]),
    ],
)
def test_tables(puzzle, rows):
    positions = spelling(puzzle)
    assert_best(puzzle, positions.follow(list(map(positions.columns(rows[0]), rows[1:]))))


@pytest.mark.parametrize(
    ("puzzle", "text", "fault"),
    [
        (Hanoi(2), "[2, 1] [] []\n[] [] [2, 1]", "moves 2 discs at once: 1 and 2"),
        (Hanoi(2), "[2, 1] [] []\n[2] [] [1]\n[] [] [1, 2]", "puts disc 2 on disc 1"),
        (Hanoi(2), "[2, 1] [] []\n[2] [] []", "without disc 1"),
        (River(3, 3), "(3,3,1)\n(3,0,0)", "puts 3 in a boat for 2"),
        (River(3, 3), "(3,3,1)\n(3,1,0)\n(3,0,0)", "leaves the boat on the right bank"),
        (River(3, 3), "(3,3,1)\n(3,1,0)\n(3,0,1)", "brings 1 cannibal to the right bank"),
        (River(3, 3), "MMMCCC B |\nMCCC | B MM", "leaves 1 missionary with 3 cannibals"),
        (FARMER, "LLLL\nRRLL", "leaves goat with cabbage"),
        (JUGS, "(0, 0)\n(0, 4)", "from (0, 0) it can reach"),
    ],
)
def test_a_jump_is_a_fault_with_its_reason(puzzle, text, fault):
    found = trail(puzzle, text)
    assert fault in found.fault
    assert (found.certain, found.fault_at) == (True, text.count("\n"))


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (Hanoi(1), "[] [] [1]\n[1] [] []"),
        (Hanoi(3), "[3] [2] [1]\n[3] [2, 1] []"),
        (Hanoi(2), "[1, 2] [] []\n[1] [2] []\n[] [2] [1]\n[] [] [1, 2]"),
        (River(3, 3), "Start: (3,3,1)\nGoal: (0,0,0)"),
        (River(3, 3), "(3,3,1)\nWe must avoid (3,0,0) here"),
        (River(3, 3), "(3,3,1)\n(3,1,0)\n(2,2,0)\n(3,3,1)\n(3,1,0)"),
        (FARMER, "LLLL\nRRLL\nLRLL\nRRRL\nLLRL\nRLRR\nLLRR\nRRRR"),
    ],
)
def test_what_may_be_misunderstood_is_no_certain_fault(puzzle, text):
    found = trail(puzzle, text)
    assert found.fault
    assert not found.certain


def test_a_stated_goal_and_repeats_are_passed_over():
    lines = ["Initial state: [2, 1] [] []", "Goal state: [] [] [2, 1]", "[2, 1] [] [] -> [2] [1] []"]
    found = trail(Hanoi(2), "\n".join([*lines, "[2] [1] [] -> [] [1] [2]", "Final state: [] [] [2, 1]"]))
    assert_best(Hanoi(2), found)
    assert found.reached == [3, 5, 6]


def test_the_order_of_unlabelled_columns_is_stated():
    assert "cannibals first" in trail(River(3, 3), "(3,3,1)\n(1,3,0)").note


def test_a_large_boat_is_not_searched():
    assert trail(River(10**6, 10**6, boat=10**6), "(1000000,1000000,1)\n(500000,500000,0)").moves == [(500000, 500000)]


@pytest.mark.parametrize(
    ("puzzle", "texts"),
    [
        (Hanoi(3), ["[1, 1, 3]", "[[1, 3], [1, 2], [3, 2]]", "A -> C", "n = 3", "T(2)", "1 | 1 | 3", "3: [1, 3]"]),
        (River(3, 3), ["(1, 1)", "MC ->", "1M 1C", "2 cannibals", "left", "-----", "CC>", "2026-03-02", "12:30:45"]),
        (FARMER, ["farmer, goat", "farmer, goat -> right", "farmer | goat", "['farmer', 'goat']", "farmer: left"]),
        (JUGS, ["fill A", "6"]),
        (COUNTER, ["3", "1"]),
    ],
)
def test_moves_and_chatter_are_no_positions(puzzle, texts):
    assert [text for text in texts if spelling(puzzle).read(text)] == []


@pytest.mark.parametrize("start", ["B,B,A", "b b a", ["B", "B", "A"], [[3], [2, 1], []], "[[3],[2,1],[]]"])
def test_a_start_as_letters_or_stacks(start):
    assert Hanoi(3, start=start, goal="A").to_json() == Hanoi(3, start=[2, 2, 1], goal=1).to_json()


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ([[1, 2], [], []], "disc 2 on disc 1"),
        ([[2, 1], []], "2 stacks for 3 pegs"),
        ([[2], [], []], "lacks disc 1"),
        ([[2, 1], [1], []], "disc 1 twice"),
        ("[[2,1],[],[]", "must be stacks"),
    ],
)
def test_bad_stacks_are_refused(start, message):
    with pytest.raises(InputError, match=message):
        Hanoi(2, start=start)


def test_counts_with_a_side_are_crossings_if_they_all_fit_the_boat():
    rows = [[*move, "RL"[turn % 2]] for turn, move in enumerate(fewest.solve(River(3, 3)).moves)]
    assert fewest.check(River(3, 3), json.dumps(rows)).verdict == "optimal"


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.title)
def test_check_reads_the_positions_that_solve_writes(puzzle):
    lines = list(map(spelling(puzzle).write, best_states(puzzle)))
    assert fewest.check(puzzle, "\n".join(lines)).verdict == "optimal"
    assert fewest.check(puzzle, "\n".join(lines[:-1])).verdict == "unfinished"


def test_a_position_must_be_all_that_its_move_leaves():
    """In the last position C has gone where it should, but A and B have changed places."""
    stacks = [[["A", "B"], ["C"], []], [["A", "B", "C"], [], []], [["B", "A"], [], ["C"]]]
    verdict = fewest.check(fewest.Blocks("A B/C/", "A B//C"), "\n".join(map(json.dumps, stacks)))
    assert (verdict.verdict, verdict.at) == ("illegal", 2)
    assert "not the position that is given" in verdict.reason
