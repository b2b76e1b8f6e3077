"""One test for each way to forge a certificate."""

import copy
import json
import subprocess
import sys
from random import Random

import pytest
from support import DATA, FEWEST, run

import fewest
from fewest import Couples, Hanoi, LimitReached, Raid, River
from fewest.model import limits

RAID = Raid(3, [1, 2, 3, 3], [2, 3, 3, 3])
DETOUR = [[1, 1, 2], [1, 2, 3]]
BRIDGE = {"name": "bridge-and-torch", "times": list(range(1, 13))}


def setting(path, value):
    def change(data):
        *parents, last = path.split(".")
        for key in parents:
            data = data[int(key) if key.isdigit() else key]
        key = int(last) if last.isdigit() else last
        data[key] = value(data[key]) if callable(value) else value

    return change


def replacing(**fields):
    return lambda data: data.update(fields)


def longer_river(data):
    data.update(moves=[[0, 1], [0, 1], *data["moves"]], cost=data["cost"] + 2)


def longer_with_shifted_labels(data):
    longer_river(data)
    data["proof"]["labels"] = [[position, label + 2 * bool(label)] for position, label in data["proof"]["labels"]]


def longer_with_the_goal_labelled(data):
    longer_river(data)
    data["proof"]["labels"] += [[[0, 0, 1], 11], [[0, 1, 0], 12]]


FORGERIES = {
    "a lower cost": (River(3, 3), setting("cost", 9)),
    "a higher cost": (Hanoi(3), setting("cost", 8)),
    "a cost that is no number": (Hanoi(1), setting("cost", True)),
    "another puzzle": (River(3, 3), setting("puzzle.boat", 3)),
    "a solvable puzzle under an impossible one's set": (Couples(6, 3), setting("puzzle.boat", 4)),
    "a puzzle that is none": (Hanoi(3), setting("puzzle.discs", -1)),
    "a changed move": (Hanoi(3), setting("moves.2", [1, 3, 1])),
    "a wrong disc": (Hanoi(3), setting("moves.0.0", 2)),
    "a load of 5,000 digits": (River(3, 3), setting("moves.0", [10**5000, 0])),
    "a position of 5,000 digits": (River(3, 3), setting("proof.labels.0.0", [10**5000])),
    "a negative load": (River(3, 3), setting("moves.0", [-1, 3])),
    "moves that stop short": (Hanoi(3), lambda data: data.update(moves=data["moves"][:-1], cost=6)),
    "as many legal moves that end elsewhere": (Hanoi(1), setting("moves", [[1, 1, 2]])),
    "an illegal move after the goal": (Hanoi(1), setting("moves", [[1, 1, 3], [1, 1, 3]])),
    "as many blocks that end elsewhere": (
        River(10**6, 0),
        setting("construction.blocks", [{"moves": [[1, 0], [1, 0]], "times": 999_998}, {"moves": [[1, 0]], "times": 1}]),
    ),
    "no moves": (Hanoi(3), setting("moves", None)),
    "a dropped label": (River(3, 3), setting("proof.labels", lambda labels: labels[:5] + labels[6:])),
    "a dropped start": (River(3, 3), setting("proof.labels", lambda labels: labels[1:])),
    "a raised label": (River(3, 3), setting("proof.labels.6.1", lambda label: label + 1)),
    "a position labelled twice": (River(3, 3), setting("proof.labels", lambda labels: labels + labels[-1:])),
    "a dropped position": (River(4, 4), setting("proof.positions", lambda positions: positions[:-1])),
    "an empty set": (River(4, 4), setting("proof.positions", [])),
    "a closed set that holds the goal": (
        River(1, 0),
        replacing(status="impossible", cost=None, moves=[], proof={"kind": "closed-set", "positions": [[1, 0, 0], [0, 0, 1]]}),
    ),
    "impossible by labels": (River(3, 3), replacing(status="impossible", cost=None, moves=[])),
    "impossible with moves": (River(4, 4), setting("moves", [[0, 2]])),
    "a safe start called unsafe": (River(3, 3), replacing(status="impossible", cost=None, moves=[], proof={"kind": "unsafe-start"})),
    "a solution from an unsafe start": (River(2, 1, 3), replacing(puzzle=River(2, 1, 3, 2).to_json())),
    "a longer solution with the old labels": (River(3, 3), longer_river),
    "a longer solution with shifted labels": (River(3, 3), longer_with_shifted_labels),
    "a longer solution with the goal labelled": (River(3, 3), longer_with_the_goal_labelled),
    "a longer solution by capacity": (River(5, 3), longer_river),
    "a longer solution by balance": (River(40, 40, 5), longer_river),
    "a longer solution on three pegs": (Hanoi(1), replacing(moves=DETOUR, cost=2)),
    "capacity where it is not met": (River(3, 3), setting("proof", {"kind": "capacity"})),
    "balance with unequal numbers": (River(40, 40, 3), setting("puzzle.missionaries", 41)),
    "balance with few people": (River(40, 40, 3), replacing(puzzle=River(5, 5, 3).to_json())),
    "a wrong set": (RAID, setting("proof.removed", [2])),
    "an emptied set": (Raid(3, [2, 1, 2, 3], [3, 2, 3, 3]), setting("proof.removed", [])),
    "a cell removed twice": (RAID, setting("proof.removed", [1, 1])),
    "a cell that is none": (RAID, setting("proof.removed", [99])),
    "a costlier plan": (RAID, replacing(moves=[[cell] for cell in range(1, 9)], cost=8)),
    "the theorem on five pegs": (Hanoi(5, 4), setting("puzzle.pegs", 5)),
    "the theorem on three pegs": (Hanoi(2), setting("proof", {"kind": "theorem", "theorem": "bousch-2014"})),
    "the theorem under a layout": (Hanoi(200, 4), setting("puzzle.layout", "star")),
    "the theorem between positions": (Hanoi(200, 4), setting("puzzle.start", [4] * 199 + [1])),
    "the theorem with no way to go": (Hanoi(200, 4), setting("puzzle.goal", 1)),
    "an unknown theorem": (Hanoi(5, 4), setting("proof.theorem", "folklore")),
    "Rote's theorem with three seats": (
        BRIDGE,
        setting("puzzle", {"name": "crossing", "people": [str(n) for n in range(1, 13)], "boat": {"seats": 3}, "times": {str(n): n for n in range(1, 13)}}),
    ),
    "three pegs' argument on four": (Hanoi(3), lambda data: data["puzzle"].update(pegs=4)),
    "each disc twice where it is not met": (Hanoi(3), setting("proof", {"kind": "each-disc-twice"})),
    "a route called missing": (Hanoi(1, layout="1>2"), setting("puzzle.layout", "1>2,2>3")),
    "a construction with another cost": (Hanoi(60), setting("cost", lambda cost: cost - 1)),
    "a block repeated once more": (River(10**6, 10**5), setting("construction.blocks.1.times", lambda n: n + 1)),
    "a block that is dropped": (River(10**6, 10**5), setting("construction.blocks", lambda blocks: blocks[:-1])),
    "an unknown kind": (RAID, setting("proof.kind", "trust me")),
    "no proof": (RAID, setting("proof", None)),
}  # fmt: skip


@pytest.mark.parametrize("name", FORGERIES)
def test_forgery_is_rejected(name):
    puzzle, forge = FORGERIES[name]
    certificate = json.loads(json.dumps(fewest.prove(puzzle)))
    assert fewest.verify(certificate).valid
    forge(certificate)
    assert not fewest.verify(certificate).valid


def test_no_mutation_verifies_a_false_claim():
    rng, rejected = Random(0), 0
    puzzles = [River(3, 3), River(4, 4), River(5, 3), Couples(3), Hanoi(3), Hanoi(4, 4), Hanoi(2, 4, "star"), RAID]
    for original in (json.loads(json.dumps(fewest.prove(puzzle))) for puzzle in puzzles):
        for _ in range(250):
            data = holder = copy.deepcopy(original)
            key = rng.choice(["puzzle", "status", "cost", "moves", "proof"])
            while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.9:
                holder = holder[key]
                key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            old = holder[key]
            holder[key] = (
                old + rng.choice((-1, 1)) if type(old) is int else rng.choice([None, [], {}, "x", 0, "impossible"])
            )
            if fewest.verify(data).valid:
                assert fewest.solve(data["puzzle"], method="search").cost == data["cost"], data
            else:
                rejected += 1
    assert rejected > 1500


def test_basis_and_long_solutions():
    assert [fewest.verify(fewest.prove(p)).basis for p in (Hanoi(9), Hanoi(9, 4))] == ["certificate", "theorem"]
    for puzzle in (Hanoi(2000), Hanoi(1000, 4), Hanoi(50, layout="cyclic")):
        certificate = fewest.prove(puzzle)
        assert certificate.moves is None
        assert fewest.verify(certificate).valid
    assert len(fewest.prove(Couples(6, 3)).proof["positions"]) == 17


def test_no_proof_is_said_so(tmp_path):
    done = run("solve", "hanoi", 20, "--pegs", 5, "--count", "--proof", tmp_path / "p.json")
    assert (done.returncode, "presumed" in done.stderr, list(tmp_path.iterdir())) == (3, True, [])
    with pytest.raises(fewest.LimitReached, match="1,000,000 positions"):
        fewest.prove(Hanoi(11, 4, "star"))


def test_the_proof_is_written_even_if_the_listing_is_cut_short(tmp_path):
    command = [*FEWEST, "solve", "hanoi", "60", "--proof", tmp_path / "p.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
    assert fewest.verify((tmp_path / "p.json").read_text()).valid


def test_an_unknown_format_is_refused_by_number():
    with pytest.raises(fewest.InputError, match="format 2"):
        fewest.verify({**fewest.prove(Hanoi(1)), "format": 2})


def test_code_is_run_only_when_named_on_the_command_line(tmp_path):
    source = tmp_path / "jugs.py"
    source.write_text((DATA / "stored" / "puzzle_1.py").read_text() + "\nopen('ran', 'w').close()\n")
    assert run("solve", "jugs.py", "--proof", "p.json", cwd=tmp_path).returncode == 0
    (tmp_path / "ran").unlink()
    assert run("verify", "p.json", cwd=tmp_path).returncode == 2
    named = json.loads((tmp_path / "p.json").read_text()) | {"puzzle": {"name": "jugs.py"}}
    assert run("verify", input=json.dumps(named), cwd=tmp_path).returncode == 1
    assert not (tmp_path / "ran").exists()
    assert run("verify", "p.json", "jugs.py", cwd=tmp_path).returncode == 0
    assert not fewest.verify(fewest.prove(Hanoi(2)), Hanoi(3)).valid


def test_verifying_loads_no_solver():
    puzzles = [Hanoi(3), River(5, 3), Couples(3), RAID, BRIDGE]
    script = "import fewest, sys; print(all(fewest.verify(line).valid for line in sys.stdin), *sys.modules)"
    lines = "\n".join(json.dumps(fewest.prove(puzzle)) for puzzle in puzzles)
    valid, *modules = subprocess.check_output([sys.executable, "-c", script], input=lines, text=True).split()
    assert valid == "True"
    assert not [name for name in modules if name.startswith("fewest.search") or name.endswith((".solve", ".proof"))]


def impossible_by(puzzle, *positions):
    proof = {"kind": "closed-set", "positions": list(positions)}
    return {"format": 1, "puzzle": puzzle, "status": "impossible", "cost": None, "moves": [], "proof": proof}


def test_a_short_proof_with_endless_moves_to_try_gets_no_verdict(monkeypatch):
    monkeypatch.setattr(limits, "VERIFIER_TRIES", 1000)
    people = [f"p{i}" for i in range(40)]
    times = {name: time for time, name in enumerate(people, 1)}
    nobody_rows = {"name": "crossing", "people": people, "rowers": [], "boat": {"seats": 39}, "times": times}
    with pytest.raises(LimitReached, match="no verdict after trying 666 moves"):
        fewest.verify(impossible_by(nobody_rows, [people, 0]))
    with pytest.raises(LimitReached, match="no verdict"):
        fewest.verify(impossible_by(Couples(10**6, 10**6).to_json(), [10**6, 10**6, 0]))


def test_a_timeout_takes_the_place_of_the_limit_on_tries(monkeypatch):
    monkeypatch.setattr(limits, "VERIFIER_TRIES", 0)
    monkeypatch.setattr(limits, "VERIFIER_TRIES_EACH", 1)
    for puzzle in (River(4, 4), Couples(3), Hanoi(3, 4, "star"), {"name": "family"}):
        certificate = fewest.prove(puzzle)
        with pytest.raises(LimitReached, match="give --timeout"):
            fewest.verify(certificate)
        assert fewest.verify(certificate, timeout=600).valid
