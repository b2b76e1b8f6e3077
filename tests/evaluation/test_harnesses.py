"""The Inspect tasks and the examples for verifiers and TRL, with the real libraries and scripted models."""

import asyncio
import json
import runpy

import pytest
from support import EXAMPLES

import fewest

pytestmark = pytest.mark.slow

TWO_DISCS = {"classic": True, "discs": 2}
PERFECT = ["1 to 2", "1 to 3", "2 to 3"]


@pytest.fixture
def tasks():
    pytest.importorskip("inspect_ai")
    from fewest.evaluation import inspect_tasks

    return inspect_tasks


@pytest.fixture
def evaluate(tasks, tmp_path):
    """Runs a task. A reply is text, or a tool's name with its arguments."""
    import inspect_ai
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    def output(reply):
        if isinstance(reply, str):
            made = ModelOutput.from_content("mockllm", reply)
        else:
            made = ModelOutput.for_tool_call("mockllm", *reply)
        made.usage = ModelUsage()  # or the mock downloads a tokenizer to count with
        return made

    def run(task, replies, **settings):
        model = get_model("mockllm/model", custom_outputs=[output(reply) for reply in replies], memoize=False)
        [log] = inspect_ai.eval(task, model, max_samples=1, display="none", log_dir=str(tmp_path), **settings)
        assert log.status == "success", log.error
        return log.samples

    return run


def moves(texts):
    return [("move", {"move": text}) for text in texts]


def scores(samples):
    return [score.value for sample in samples for score in sample.scores.values()]


def test_the_options_reach_generate(tasks, tmp_path):
    first = list(fewest.generate("hanoi", 2, 5, discs=range(3, 5), best=range(3, 9)))
    (tmp_path / "first.jsonl").write_text("\n".join(map(json.dumps, first)))
    expected = fewest.generate("hanoi", 3, 5, discs=range(3, 5), best=range(3, 9), exclude=first)
    made = tasks.answer(count=3, seed=5, discs="3..4", best="3..8", exclude=str(tmp_path / "first.jsonl"))
    assert [sample.input for sample in made.dataset] == [task["prompt"] for task in expected]
    with pytest.raises(fewest.InputError, match="dsics"):
        tasks.play(dsics=3)


@pytest.mark.parametrize(("strict", "expected"), [(False, [1, 1, 0]), (True, [1, 0, 0])])
def test_whole_answers(tasks, evaluate, strict, expected):
    task = tasks.answer(strict=strict, repeat=3, **TWO_DISCS)
    replies = [f"Final answer: {task.dataset[0].target}", ", ".join(PERFECT), "no idea"]
    assert scores(evaluate(task, replies)) == expected


def test_the_example_task(evaluate):
    task = runpy.run_path(str(EXAMPLES / "inspect_task.py"))["fewest_task"]("river", 4)
    assert scores(evaluate(task, [*(sample.target for sample in task.dataset[:3]), "no idea"])) == [1, 1, 1, 0]


def test_games_played_well_and_badly(tasks, evaluate):
    games = [
        (moves(PERFECT), 1),
        (moves(["3 to 1", "banana", *PERFECT]), 1),
        (moves(["1 to 3", "3 to 2", *PERFECT[1:]]), 0.75),
        (moves(["1 to 2", "2 to 1"] * 3), 0),
        ([("impossible", {})], 0),
        ([", ".join(PERFECT)], 0),
    ]
    task = tasks.play(turns=6, repeat=len(games), **TWO_DISCS)
    samples = evaluate(task, [reply for replies, _ in games for reply in replies])
    assert scores(samples) == [expected for _, expected in games]
    game = fewest.Game(fewest.Hanoi(2))
    shown = [message.text for message in samples[0].messages if message.role == "tool"]
    assert shown == [game.step(move).observation for move in PERFECT]


def test_a_refused_move_loses_a_strict_game(tasks, evaluate):
    task = tasks.play(strict=True, repeat=2, **TWO_DISCS)
    assert scores(evaluate(task, moves(["3 to 1", *PERFECT]))) == [0, 1]


def test_a_game_that_inspect_cuts_short_is_scored(tasks, evaluate):
    assert scores(evaluate(tasks.play(**TWO_DISCS), moves(PERFECT), message_limit=3)) == [0]


def test_an_impossible_game_is_won_only_by_saying_so(tasks, evaluate):
    task = tasks.play("river", count=1, impossible=1, repeat=2)
    assert scores(evaluate(task, [("impossible", {}), "no idea"])) == [1, 0]


def test_the_verifiers_taskset(monkeypatch):
    vf = pytest.importorskip("verifiers.v1")
    from verifiers.v1.graph import MessageNode
    from verifiers.v1.trace import AgentInfo, TraceTask
    from verifiers.v1.utils.loaders import load_taskset, taskset_config_type

    def scored(task, answer):
        reply = MessageNode(message=vf.AssistantMessage(content=f"Final answer: {json.dumps(answer)}"), sampled=True)
        agent = AgentInfo(config=vf.AgentConfig())
        trace = vf.Trace(task=TraceTask(type="PuzzleTask", data=task.data), agent=agent, nodes=[reply])
        asyncio.run(task.score(trace))
        return trace.reward, trace.metrics["strict"]

    monkeypatch.syspath_prepend(EXAMPLES)
    taskset = load_taskset(taskset_config_type("verifiers_environment")(id="verifiers_environment", count=3))
    for task, source in zip(taskset, fewest.generate("hanoi", 3, best=range(3, 16)), strict=True):
        answer = json.loads(source["answer"])
        assert task.data.prompt == source["prompt"]
        assert scored(task, answer) == (1, 1)
        assert scored(task, "banana") == (0, 0)
        progress, strict = scored(task, answer[:-1])
        assert strict == 0 < progress < 1


def test_the_data_and_rewards_of_the_trl_recipe():
    pytest.importorskip("datasets")
    recipe = runpy.run_path(str(EXAMPLES / "trl_curriculum.py"))
    for best in recipe["STAGES"]:
        columns = recipe["stage_dataset"](best, count=4)[:]
        assert set(columns["best"]) <= set(best)
        replies = [[{"role": "assistant", "content": f"Final answer: {answer}"}] for answer in columns["answer"]]
        for reward in recipe["REWARDS"]:
            assert reward(prompts=columns["prompt"], completions=replies, **columns) == [1] * 4
            assert reward(completions=columns["prompt"], **columns) == [0] * 4
