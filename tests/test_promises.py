"""What users' programs and stored files rely on. These may grow; nothing in them may change."""

import inspect
import json
import subprocess
import sys
import zipfile

import click
import pytest
from support import DATA, ROOT, run, run_json

import fewest
from fewest.cli.main import cli

STORED = DATA / "stored"
LIMITS = "timeout max_memory"
SIGNATURES = {
    "Blocks": "start goal",
    "Checkers": "red blue",
    "Tiles": "start goal",
    "Couples": "couples boat",
    "Family": "name rules ranges parameters summary parts",
    "Game": "puzzle turns",
    "Parameter": "name help type least most choices positional read default",
    "register": "family",
    "Hanoi": "discs pegs layout start goal",
    "Raid": "squad inner outer",
    "River": "missionaries cannibals boat margin",
    "catalogue": "",
    "check": f"puzzle answer strict {LIMITS}",
    "describe": "samples reference",
    "inputs": "description count seed small largest validate",
    "generate": f"name count seed best impossible greedy_fails exclude jobs scheduler {LIMITS} classic repeat "
    "parameters",
    "grade": f"rows strict jobs scheduler {LIMITS}",
    "learn": "family answer together budget parameters",
    "survey": f"name strategy together {LIMITS} parameters",
    "load": "path parameters",
    "play": "puzzle lines",
    "prove": f"puzzle {LIMITS}",
    "refute": "problem program run strategy budget time_limit memory_limit seed jobs min_size reference "
    "samples checker tolerance generator validator std pypy parameters",
    "reward": "completions columns",
    "strict_reward": "completions columns",
    "progress_reward": "completions columns",
    "sequence": f"name {LIMITS} parameters",
    "show": f"puzzle strategy answer out exercise {LIMITS}",
    "solve": f"puzzle method strategy nth ways all explain states trace {LIMITS}",
    "verify": f"certificate puzzle {LIMITS}",
}
BOUNDS = "timeout max-memory encoding"
FAMILY_OPTIONS = {
    "hanoi": "pegs layout start goal",
    "river": "boat margin",
    "couples": "boat",
    "bridge-and-torch": "times seats",
}
DRAWN_BY = {
    "hanoi": "discs pegs layout start goal",
    "river": "missionaries cannibals boat margin",
    "couples": "couples boat",
    "raid": "columns squad",
}
OPTIONS = {
    "solve": f"{BOUNDS} json count plan states trace nth ways all strategy method explain proof",
    "check": f"{BOUNDS} json answer case strict",
    "verify": f"{BOUNDS} json puzzle family",
    "refute": f"{BOUNDS} json run strategy budget time-limit memory-limit seed jobs save min-size reference samples "
    "checker tolerance generator validator std pypy",
    "describe": f"{BOUNDS} json reference",
    "inputs": f"{BOUNDS} json count seed small largest validate",
    "show": f"{BOUNDS} strategy answer delay out exercise case",
    "play": f"{BOUNDS} case json",
    "sequence": f"{BOUNDS} json first",
    "learn": f"{BOUNDS} json answer together budget out",
    "survey": f"{BOUNDS} json strategy together",
    "generate": f"{BOUNDS} json count seed best impossible greedy-fails exclude jobs scheduler family "
    "classic repeat roster handouts",
    "grade": f"{BOUNDS} json report jobs scheduler family by strict answers csv",
    "list": "json",
}
VERDICT = "verdict cost best at reason line left"
KEYS = {
    "solve hanoi 2 --ways --explain": "puzzle status cost optimal method ways explanation moves",
    "solve hanoi 2 --states": "puzzle status cost optimal method moves states",
    "solve hanoi 2 --nth 1": "puzzle status cost optimal method move",
    "solve hanoi 18 --pegs 4 --layout star --timeout 0.1": "puzzle status cost optimal method reason lower_bound moves",
    "solve river 1 1 --strategy two-phase": "puzzle status cost optimal method strategy best reason at moves",
    "solve boj-9942": "problem output",
    "check hanoi 2": VERDICT,
    "verify certificates-1.jsonl": "valid basis reason",
    "refute river --strategy two-phase": "verdict input expected got tried reason why shrunk repeatable puzzle notes",
    "sequence hanoi 1..3": "n terms presumed differences recurrence formula eventual_formula holds_from proved reason "
    "spare further derivation",
    "generate river": "id puzzle prompt answer best",
    "grade graded-1.jsonl": f"id puzzle prompt answer response score truncated empty progress {VERDICT}",
    "list": "kind name usage summary",
}


def test_public_names_and_their_parameters():
    assert set(fewest.__all__) == {*SIGNATURES, "IllegalMove", "Puzzle", "InputError", "LimitReached", "Solution"}
    assert {name: " ".join(inspect.signature(getattr(fewest, name)).parameters) for name in SIGNATURES} == SIGNATURES
    assert issubclass(fewest.InputError, ValueError)
    reference = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in fewest.__all__ if f"`{name}" not in reference] == []


@pytest.mark.parametrize("verb", OPTIONS)
def test_options(verb):
    context = click.Context(cli)
    found = {name for parameter in cli.get_command(context, verb).get_params(context) for name in parameter.opts}
    assert {name[2:] for name in found if name.startswith("--")} == {"help", *OPTIONS[verb].split()}
    assert cli.list_commands(context) == list(OPTIONS)


@pytest.mark.parametrize("verb", ["solve", "check", "refute", "show", "play", "sequence", "generate"])
def test_each_familys_options(verb):
    for name, options in (DRAWN_BY if verb == "generate" else FAMILY_OPTIONS).items():
        command = cli.get_command(click.Context(cli), verb)
        command.make_context(verb, [name, *(f"--{option}=1" for option in options.split())])
        with pytest.raises((click.NoSuchOption, fewest.InputError)):
            command.make_context(verb, [name, "--boat=1" if "boat" not in options else "--pegs=3"])


@pytest.mark.parametrize("command", KEYS)
def test_json_keys(command):
    assert set(run_json(*command.split(), cwd=STORED)[0]) == set(KEYS[command].split())


def test_stored_files_still_open():
    assert [found["valid"] for found in run_json("verify", STORED / "certificates-1.jsonl")] == [True] * 17
    assert [fewest.solve(fewest.load(path)).cost for path in sorted(STORED.glob("puzzle*-1.toml"))] == [11, 17]
    assert fewest.solve(fewest.River(4, 3), strategy=STORED / "rules-1.toml").cost == 11
    for line in (STORED / "graded-1.jsonl").read_text().splitlines():
        [again] = fewest.grade([line])
        assert {**again, "reason": ""}.items() >= {**json.loads(line), "reason": ""}.items()


def test_stored_tasks_keep_their_ids():
    from fewest.evaluation.generate import task_id

    tasks = [json.loads(line) for line in (STORED / "tasks-1.jsonl").read_text().splitlines()]
    assert [task_id(task["puzzle"]) for task in tasks] == [task["id"] for task in tasks]
    assert fewest.reward([task["answer"] for task in tasks], puzzle=[task["puzzle"] for task in tasks]) == [1] * 8
    assert tasks[0]["id"] in run("generate", "hanoi", "--count", 1).stdout
    assert tasks[0]["id"] not in run("generate", "hanoi", "--count", 1, "--exclude", STORED / "tasks-1.jsonl").stdout


def test_the_wheel_is_pure_and_whole(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*-py3-none-any.whl")
    names = zipfile.ZipFile(wheel).namelist()
    sources = (path for path in (ROOT / "src").rglob("*.*") if path.suffix != ".pyc")
    assert {path.relative_to(ROOT / "src").as_posix() for path in sources} <= set(names)
    assert "fewest/py.typed" in names
    assert any(name.endswith("LICENSE") for name in names)
