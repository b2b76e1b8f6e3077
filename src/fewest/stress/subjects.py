"""What can be refuted, as the hunt and the shrinker see it."""

from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple

from fewest.model.errors import LimitReached
from fewest.model.spaces import C, Space
from fewest.stress.running.process import Fate

OUTPUT_SLACK = 32 << 20  # bytes that a program may print beyond twice the right output


class Failure(NamedTuple):
    """`expected` is None where no right output is known, which is enough for a crash or a time limit."""

    verdict: Literal["wrong-answer"] | Fate
    expected: str | None
    got: str
    reason: str
    case: int | None = None  # the first case with a wrong answer, if that is known
    kind: str = ""  # what tells one crash from another, such as the signal or the exception's name


class Subject(Generic[C]):
    space: Space[C]
    seconds = 0.0  # the time limit for one case
    quickest = 0.0  # the shortest run so far
    compares = True  # False where there is nothing to hold an output against, so that only crashes and limits show

    def attempt(self, cases: Sequence[C], seconds: float, patient: bool = True) -> Failure | None:
        """How it fails on the input that holds these cases, or None if it does not. May raise Undecided."""
        raise NotImplementedError

    def text(self, cases: Sequence[C]) -> str:
        raise NotImplementedError

    def refuse_an_empty_hunt(self) -> None:
        """After a hunt that found nothing: raise an error that says why, if that is because nothing could be judged."""

    def notes(self) -> list[str]:
        """What the user should know about the attempts so far."""
        return []


class Undecided(Exception):
    """A case is too large to judge in time, and so will later ones be."""


class Discarded(Undecided):
    """An input proves nothing, for it may be one that no judge would give. The next one may do."""


class Excluded(Discarded):
    """An input is not one of the problem's, so leaving it out leaves no gap."""


class Uncompared(Discarded):
    """The program ran to its end, but the right output is not known."""


class NothingJudged(LimitReached):
    """The hunt ran out of time before it had judged anything."""
