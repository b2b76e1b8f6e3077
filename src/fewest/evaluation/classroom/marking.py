"""Marking a folder of answers. Every student gets a mark, and every file that a person put there is named in one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from fewest.evaluation.checkers import Limits
from fewest.evaluation.classroom.names import check_name, key, numbers_in_english
from fewest.evaluation.progress import progress
from fewest.evaluation.rewards import score
from fewest.loading.puzzles import as_puzzle
from fewest.model.errors import InputError, LimitReached
from fewest.model.guard import Guard
from fewest.model.puzzle import AnyPuzzle
from fewest.model.words import printable, quoted
from fewest.text import jsontext
from fewest.text.encoding import assumed_encoding
from fewest.text.files import FilePath, label, numbered_lines, saved_blocks, text_blocks
from fewest.verbs.check import Checker

# Anything else, such as a photograph or the handout itself, could be misread as moves.
_PLAIN_TEXT = ("", ".txt", ".text", ".md", ".json", ".csv", ".tsv", ".out", ".ans")
_SECOND_DOWNLOAD = re.compile(r" ?\([0-9]+\)$")  # what a browser adds to a name that is taken
# What macOS, Windows, Word and LibreOffice leave in a folder unasked.
_LITTER = re.compile(
    r"\.DS_Store|\.localized|__MACOSX|\._.*|Thumbs\.db|desktop\.ini|~\$.*|~WRL\d+\.tmp|\.~lock\..*", re.I
)


class Mark(NamedTuple):
    """A row of the sheet. `score` is None where no answer was judged."""

    student: str | None
    verdict: str
    score: float | None = None
    progress: float | None = None
    reason: str = ""
    line: int | None = None
    cost: int | None = None
    best: int | None = None
    file: str | None = None


def read_tasks(path: FilePath) -> dict[str, AnyPuzzle]:
    """Each student's puzzle."""
    puzzles, lines = {}, dict[str, int]()
    for number, line in numbered_lines(path):
        where = f"{label(path)}, line {number}"
        try:
            student, puzzle = _task(line)
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
        check_name(student, where)
        if key(student) in lines:
            raise InputError(f"{where}: {quoted(student)} already has a task, on line {lines[key(student)]}")
        puzzles[student], lines[key(student)] = puzzle, number
    if not puzzles:
        raise InputError(f"{label(path)} has no tasks")
    return puzzles


def _task(line: str) -> tuple[str, AnyPuzzle]:
    task = jsontext.loads(line)
    if not isinstance(task, dict) or not isinstance(task.get("student"), str) or "puzzle" not in task:
        raise InputError('a task for --answers needs "student" and "puzzle", as generate --roster writes them')
    return task["student"], as_puzzle(task["puzzle"])


def files_in(folder: str) -> list[Path]:
    try:
        return sorted(Path(folder).iterdir())
    except OSError as error:
        raise InputError(f"cannot read the folder {label(folder)}: {error.strerror}") from None


def mark_class(
    puzzles: Mapping[str, AnyPuzzle], files: Sequence[Path], limits: Limits, strict: bool = False
) -> Iterator[Mark]:
    """A mark for each student in order, and then one for each file that is nobody's."""
    handed_in: dict[str, list[Path]] = {key(student): [] for student in puzzles}
    unmatched: list[Path] = []
    for file in files:
        if _LITTER.fullmatch(file.name):
            continue
        owners = (handed_in[name] for name in _possible_keys(file) if name in handed_in)
        next(owners, unmatched).append(file)
    for student, puzzle in puzzles.items():
        yield _mark(student, Checker(puzzle, *limits), handed_in[key(student)], strict, Guard(*limits))
    for file in unmatched:
        yield Mark(None, "unmatched", reason="its name is no student's", file=printable(file.name))


def _possible_keys(file: Path) -> list[str]:
    if file.name.startswith("."):  # what an editor hides beside a file, under nearly its name
        return []
    # Windows hides suffixes, so a name that is typed with one is saved as `Ann.txt.txt`.
    stem = file.stem.lower().removesuffix(".txt")
    first_download = _SECOND_DOWNLOAD.sub("", stem)
    return [key(name) for name in (file.name, file.stem, stem, first_download, *numbers_in_english(first_download))]


def _mark(student: str, checker: Checker, files: list[Path], strict: bool, guard: Guard) -> Mark:
    if not files:
        return Mark(student, "missing", reason="no file has this student's name")
    names = " | ".join(printable(file.name) for file in files)
    if len(files) > 1:
        return Mark(student, "doubled", reason=f"{len(files)} files have this student's name: keep one", file=names)
    try:
        _check_plain_text(files[0], student)
        with guard:
            answer = (checker.read_strictly if strict else checker.read)(text_blocks(files[0]))
            verdict = checker.judge(answer)
            earned = score(verdict), progress(checker, answer, verdict)
        if verdict.verdict == "unreadable":
            _check_encoding_is_known(files[0])
    except InputError as error:
        return Mark(student, "unreadable", reason=str(error), file=names)
    except LimitReached as limit:
        return Mark(student, "unknown", reason=str(limit), file=names)
    return Mark(student, verdict.verdict, *earned, verdict.reason, verdict.line, verdict.cost, verdict.best, names)


def _check_encoding_is_known(file: Path) -> None:
    """A wrong guess would make a right answer unreadable, and that must not cost the student the marks."""
    if guess := assumed_encoding(saved_blocks(file)):
        other = "cp1252" if guess == "cp949" else "cp949"
        raise InputError(
            f"no answer can be read in it as {guess}, which is only a guess at its encoding: "
            f"name the right one, as with --encoding {other}, or --encoding {guess} if the guess is right"
        )


def _check_plain_text(file: Path, student: str) -> None:
    if not file.is_file():
        raise InputError("it is a folder or a link to nothing: put the answer's own file in its place")
    has_no_suffix = key(file.name) == key(student)  # the dot of `J. Smith` begins none
    if not has_no_suffix and file.suffix.lower() not in _PLAIN_TEXT:
        raise InputError(f"a {printable(file.suffix)} file is not read: save it as plain text, with the suffix .txt")
