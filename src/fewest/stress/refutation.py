"""Hunts, shrinks what it finds, and says what came of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from fewest.model.words import counted
from fewest.stress.hunt import Found, Hunt
from fewest.stress.running.program import Program
from fewest.stress.running.threads import Threads
from fewest.stress.shrinking.shrinker import Shrinker
from fewest.stress.subjects import Subject, Undecided

_SHRINK_SECONDS = 10.0
_REPEATS = 3
_FEW_CASES = 100
_NAMED_TIERS = 6


@dataclass
class Refutation:
    """`shrunk` is False if shrinking was cut short, and `repeatable` if the failure did not recur unchanged.

    `description` is the one that inputs were made from, and `guessed` says whether it was inferred.
    """

    verdict: str
    input: str | None
    expected: str | None
    got: str | None
    tried: int
    reason: str
    why: str | None = None
    shrunk: bool | None = None
    repeatable: bool | None = None
    puzzle: dict[str, Any] | None = None
    description: str | None = None
    guessed: bool | None = None
    notes: list[str] | None = None

    def to_json(self) -> dict[str, Any]:
        always = ("input", "expected", "got")
        return {key: value for key, value in vars(self).items() if value is not None or key in always}


class Effort(NamedTuple):
    budget: float
    seed: int
    jobs: int


def refuted(
    subject: Subject[Any], effort: Effort, program: Program | None, on_found: Callable[[str], None] | None = None
) -> tuple[Refutation, Found[Any] | None]:
    """`on_found` sees the failing input before it is shrunk."""
    with Threads(effort.jobs) as pool:
        hunt = Hunt(subject, effort.budget, effort.seed, pool, effort.jobs)
        found = hunt.run()
    notes = subject.notes() or None  # of the hunt alone, since shrinking tries many inputs that it expects to discard
    if found is None:
        return Refutation("none-found", None, None, None, hunt.tried, _what_was_tried(hunt), notes=notes), None
    if on_found:
        on_found(subject.text(found.cases))
    shrinker = Shrinker(subject, found, max(effort.budget, _SHRINK_SECONDS))
    found = shrinker.run()
    failure, text, repeatable = found.failure, subject.text(found.cases), _recurs(subject, found)
    reasons = [failure.reason, program.diagnose(text, failure.verdict) if program else None]
    if not repeatable:
        reasons.append("It answers this input differently each time: look for unset variables, or chance.")
    reason = "\n".join(filter(None, reasons))
    result = Refutation(failure.verdict, text, failure.expected, failure.got, max(hunt.tried, 1), reason, notes=notes)
    result.shrunk, result.repeatable = not shrinker.cut_short, repeatable
    return result, found


def _recurs(subject: Subject[Any], found: Found[Any]) -> bool:
    cases, failure = found
    for _ in range(_REPEATS if failure.verdict in ("wrong-answer", "crash") else 1):
        try:
            again = subject.attempt(cases, subject.seconds * min(len(cases), 2))
        except Undecided:  # the reference was at the edge of its time, which says nothing of the program
            continue
        if again is None or (failure.verdict == "wrong-answer" and again.got != failure.got):
            return False
    return True


def _what_was_tried(hunt: Hunt[Any]) -> str:
    covered = hunt.covered
    if covered and all(tier.startswith("N <= ") and tier[5:].replace(",", "").isdigit() for tier in covered):
        covered = covered[-1:]
    elif len(covered) > (14 if hunt.space.several else _NAMED_TIERS):
        covered = [f"{covered[0]}, and so on up to {covered[-1]}"]
    whole = f"every one with {'; '.join(covered)}" if covered else "no size exhaustively"
    limits = f"; and {counted(hunt.at_the_limits, 'input')} at the limits" if hunt.at_the_limits else ""
    advice = (
        ", and so few were tried that a larger --budget is worth it" if hunt.tried < _FEW_CASES and not covered else ""
    )
    return f"no failure in {counted(hunt.tried, 'case')}: {whole}{limits}. Other inputs may still fail{advice}"
