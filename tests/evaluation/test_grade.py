import json
import subprocess
from itertools import count, islice

import pytest
from support import FEWEST, run

import fewest

ONE = {"name": "hanoi", "discs": 1}


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("response", "verdict", "score"),
    [
        ("1 to 3", "optimal", 1),
        ("1 to 2\n2 to 3", "suboptimal", 0.5),
        ("2 to 3", "illegal", 0),
        (None, "unreadable", 0),
        ("", "unreadable", 0),
        ([], "unreadable", 0),
        ([{"role": "user", "content": "1 to 3"}], "unreadable", 0),
        ([{"role": "assistant", "content": "2 to 3"}, {"role": "assistant", "content": "1 to 3"}], "optimal", 1),
        ([{"role": "assistant", "content": [{"type": "reasoning", "text": "2 3"}, {"type": "text", "text": "1 3"}]}], "optimal", 1),
        ([{"role": "assistant", "content": None}], "unreadable", 0),
        ("\ud800 " + "9" * 10**6, "unreadable", 0),
    ],
    ids=lambda value: ascii(value)[:30],
)  # fmt: skip
def test_responses_and_scores(response, verdict, score):
    [row] = fewest.grade([{"puzzle": ONE, "response": response, "mine": [1]}])
    assert (row["verdict"], row["score"], row["mine"], row["response"]) == (verdict, score, [1], response)
    assert fewest.reward([response], puzzle=[ONE], prompts=["x"], trainer_state=None) == [score]


def test_bad_lines_are_reported_and_the_rest_graded(tmp_path):
    (tmp_path / "evil.py").write_text("open('ran', 'w')")
    good = {"puzzle": ONE, "response": "1 to 3"}
    hard = {"name": "hanoi", "discs": 20, "pegs": 4, "layout": "linear"}
    puzzles = [
        {"name": "evil.py"},
        "evil.py",
        {"name": "python", "file": "evil.py"},
        {"name": "hanoi", "discs": -1},
        hard,
    ]
    text = (
        jsonl([good]) + "{broken\n\n[1]\n" + jsonl([{"puzzle": p, "response": "", "id": 5} for p in puzzles] + [good])
    )
    done = run("grade", "--timeout", 0.3, input=text, cwd=tmp_path)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [row.get("line") for row in rows] == [None, 2, 4, 5, 6, 7, 8, 9, None]
    assert all("error" in row for row in rows[1:-1])
    assert (done.returncode, rows[-1]["score"], rows[3]["id"], (tmp_path / "ran").exists()) == (2, 1, 5, False)


def test_it_streams_and_solves_a_repeated_puzzle_once(monkeypatch):
    from fewest.verbs import check

    solved, solve = [], check.optimum
    monkeypatch.setattr(check, "optimum", lambda *given: solved.append(given) or solve(*given))
    endless = (
        {"puzzle": {"name": "river", "missionaries": 17, "cannibals": 1}, "response": "C>", "n": n} for n in count()
    )
    assert [row["n"] for row in islice(fewest.grade(endless), 1000)] == list(range(1000))
    assert len(solved) == 1


def mixed(each):
    tasks = [task for name in ("hanoi", "raid") for task in fewest.generate(name, each)]
    return tasks + [task for name in ("river", "couples") for task in fewest.generate(name, 20, impossible=0.5)]


def test_jobs_change_nothing():
    text = jsonl({**task, "response": task["answer"][:200]} for task in mixed(500))
    one, two = (run("grade", "--jobs", jobs, input=text) for jobs in (1, 2))
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)


@pytest.mark.slow
def test_rows_from_the_datasets_library_still_grade(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    datasets = pytest.importorskip("datasets")
    (tmp_path / "tasks.jsonl").write_text(jsonl(mixed(20) + list(fewest.generate("hanoi", 3, start=1, goal=3))))
    rows = datasets.load_dataset(
        "json", data_files=str(tmp_path / "tasks.jsonl"), split="train", cache_dir=str(tmp_path)
    )
    assert fewest.reward(rows[:]["answer"], **rows[:]) == [1] * 83
    assert {row["verdict"] for row in fewest.grade({**row, "response": row["answer"]} for row in rows)} == {"optimal"}
    (tmp_path / "first.jsonl").write_text(jsonl(fewest.generate("river", 3)))
    features = datasets.Features({**rows.features, "puzzle": datasets.Json()})
    files = [str(tmp_path / "first.jsonl"), str(tmp_path / "tasks.jsonl")]
    both = datasets.load_dataset("json", data_files=files, features=features, split="train", cache_dir=str(tmp_path))[:]
    assert fewest.reward(both["answer"], **both) == [1] * 86
    assert fewest.reward(["1 3"], puzzle=[{**ONE, "boat": None, "inner": None, "pegs": None}]) == [1]


@pytest.mark.slow
def test_a_dask_cluster_loses_no_line_when_a_worker_is_killed(tmp_path):
    distributed = pytest.importorskip("distributed")
    import psutil

    # The padding fills the chunks, so that there are many more of them than are sent ahead.
    rows = [{**task, "response": task["answer"], "n": n, "pad": "." * 8000} for n, task in enumerate(mixed(30) * 10)]
    (tmp_path / "in.jsonl").write_text(jsonl(rows))
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options, local_directory=str(tmp_path)) as cluster:
        address = cluster.scheduler_address
        command = [*FEWEST, "grade", tmp_path / "in.jsonl", "--scheduler", address]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            lines = list(islice(process.stdout, 50))
            psutil.Process(cluster.workers[0].pid).kill()
            lines += process.stdout
        assert process.returncode == 0
        assert [(row["n"], row["score"]) for row in map(json.loads, lines)] == [(n, 1) for n in range(len(rows))]
        assert list(fewest.generate("raid", 300, scheduler=address)) == list(fewest.generate("raid", 300))
