"""Makes a story to show out of a solution, a hand method's run or someone's answer."""

from collections.abc import Iterable, Sequence
from typing import Any

from fewest.model.budget import Budget
from fewest.model.errors import IllegalMove, LimitReached
from fewest.model.puzzle import AnyPuzzle
from fewest.model.results import Solution
from fewest.model.words import counted, number_text, printable
from fewest.reading.answer import Plan
from fewest.render.story import Frame, Story, check_size, notation_for, scenes_for
from fewest.verbs import tracing
from fewest.verbs.check import Checker
from fewest.verbs.solve import solver_for


def of_solution(solution: Solution) -> Story:
    puzzle = solution.puzzle
    if solution.status == "unknown":
        raise LimitReached(f"there is nothing to show: {solution.reason}")
    check_size(puzzle, solution.moves.length)
    frames = _frames(puzzle, list(solution.moves), solution.notes, solution.at, solution.reason or "")
    if solution.status == "impossible":
        ending = f"Impossible: {solution.reason}."
    elif solution.status == "failed":
        best = (
            "The puzzle is impossible" if solution.best is None else f"It can be done with {number_text(solution.best)}"
        )
        ending = f"Failed: {solution.reason}. {best}."
    elif solution.optimal is False:
        ending = f"Done, but {solution.reason}."
    else:
        remark = ", the fewest possible" if solution.optimal else f"; {solution.reason}"
        ending = f"Done: {counted(solution.cost or 0, puzzle.unit)}{remark}."
    good = solution.status != "failed" and solution.optimal is not False
    return Story(
        puzzle, solution.strategy or "The fewest", frames, ending, good, impossible=solution.status == "impossible"
    )


def with_method(solution: Solution, best: Solution, budget: Budget) -> Story:
    """The story of the optimum or of a hand method's run, with its trace if it has one."""
    story = of_solution(solution)
    try:
        if solution.strategy is None:
            return story._replace(trace=tracing.of_optimum(solution))
        return story._replace(trace=tracing.of_strategy(solution, best, solver_for(solution.puzzle, budget)))
    except tracing.NoTrace:
        return story


def of_answer(checker: Checker, text: Iterable[str]) -> Story:
    answer = checker.read(text)
    verdict, plan = checker.judge(answer), answer.given if isinstance(answer.given, Plan) else None
    legal = plan.walk.taken if plan else 0
    check_size(checker.puzzle, legal)
    moves = (plan.moves if plan else [])[: legal + (verdict.verdict == "illegal")]
    frames = _frames(checker.puzzle, moves, (), verdict.at, verdict.reason)
    opening = "Done" if verdict.accepted else verdict.verdict.capitalize()
    return Story(checker.puzzle, "The answer", frames, f"{opening}: {verdict.reason}.", verdict.accepted)


def _frames(puzzle: AnyPuzzle, said: Sequence[Any], notes: Sequence[str], at: int | None, fault: str) -> list[Frame]:
    """`at` is the step that goes wrong: an illegal one, a wasteful one, or one that never came."""
    write, legal = notation_for(puzzle).write, puzzle.walk(puzzle.initial, said).taken
    frames = [Frame(puzzle.initial)]
    for index, (move, state) in enumerate(puzzle.replay(said[:legal])):
        frames.append(Frame(state, move, write(move, index % 2), notes[index] if notes else ""))
    if at is not None and at > legal:
        failed = _refused(puzzle, frames, said[legal]) if legal < len(said) else None
        note = notes[legal] if legal < len(notes) else ""
        frames.append((failed or Frame(frames[-1].state, None, "not made"))._replace(note=note))
    if at is not None:
        frames[min(at, legal + 1)] = frames[min(at, legal + 1)]._replace(fault=fault)
    return frames


def _refused(puzzle: AnyPuzzle, before: list[Frame], said: Any) -> Frame | None:
    """The frame that names an illegal move and draws what it would do. None if the move is legal."""
    state, made = before[-1].state, [frame.move for frame in before[1:]]
    notation = notation_for(puzzle)
    try:
        move = puzzle.complete(state, said)
    except IllegalMove:  # it misstates the position, so there is nothing to draw
        return Frame(state, None, printable(notation.echo(said, state)))
    try:
        puzzle.make(state, move)
    except IllegalMove as fault:
        words = printable(notation.write(move, len(made) % 2).strip())
        return Frame(state, None, words, mishap=scenes_for(puzzle).mishap(state, move, fault, made))
    return None
