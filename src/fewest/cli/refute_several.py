"""`fewest refute` with several programs: a row for each."""

from collections.abc import Callable, Sequence
from textwrap import shorten

from fewest.cli import output
from fewest.model.errors import InputError
from fewest.model.words import in_prose, printable
from fewest.render.tables import table_text
from fewest.stress.refutation import Refutation
from fewest.stress.subjects import NothingJudged

_NOT_JUDGED = "not-judged"
_INPUT_WIDTH, _REASON_WIDTH = 30, 160


def refute_several(programs: Sequence[str], refute_one: Callable[[str], Refutation], as_json: bool) -> int:
    """Print the rows, and return the highest exit status that any of the programs would have alone."""
    waiting = output.with_progress(programs, "programs", len(programs))
    results, statuses = zip(*(_attempt(program, refute_one) for program in waiting), strict=True)
    if set(statuses) == {2} and all(result == results[0] for result in results):
        raise InputError(results[0].reason)  # the same complaint about all is about the problem or an option
    rows = list(zip(programs, results, strict=True))
    if as_json:
        for program, result in rows:
            output.print_json({"program": program, **result.to_json()})
    else:
        _report(rows)
    return int(max(statuses))


def _attempt(program: str, refute_one: Callable[[str], Refutation]) -> tuple[Refutation, int]:
    """Its row, and the exit status that it would have alone."""
    try:
        result = refute_one(program)
    except (InputError, NothingJudged) as fault:
        return Refutation(_NOT_JUDGED, None, None, None, 0, str(fault)), 2 if isinstance(fault, InputError) else 3
    return result, int(result.verdict != "none-found")


def _report(rows: Sequence[tuple[str, Refutation]]) -> None:
    print(table_text(["program", "verdict", "input", "reason"], (_cells(*row) for row in rows), left_columns=4))
    print("\nFor a program's whole report, refute it alone.")
    if any(result.guessed for _, result in rows):
        print("The inputs were made from a description that is a guess.")
    for note in dict.fromkeys(note for _, result in rows for note in result.notes or ()):
        concerned = [printable(program) for program, result in rows if note in (result.notes or ())]
        print(printable(note) if len(concerned) == len(rows) else f"{in_prose(concerned)}: {printable(note)}")


def _cells(program: str, result: Refutation) -> list[str]:
    failing = shorten(" / ".join((result.input or "").splitlines()), _INPUT_WIDTH, placeholder=" ...")
    reason = shorten(result.reason, _REASON_WIDTH, placeholder=" ...")
    return [printable(cell) for cell in (program, result.verdict, failing, reason)]
