"""A pupil's class or number at the top of a page, which can look just like a move or a total."""

import re

from fewest.reading.attempt import Attempt, Stated
from fewest.reading.source import Source
from fewest.reading.vocabulary import pattern

_TOP_LINES = 4
_A_CLASS = re.compile(r"\d-\d\b")  # as in "2-3", the second year's third class


def may_begin_with_a_class(attempt: Attempt, source: Source) -> bool:
    """Whether the first move is written as a class is, and the last is not."""
    if attempt.line > _TOP_LINES or len(attempt.moves) < 2 or not _A_CLASS.match(source.line(attempt.line)):
        return False
    return not _A_CLASS.search(source.line(attempt.last_line))


def may_be_a_pupils_number(stated: Stated, source: Source) -> bool:
    """Whether a bare number has what may be a name on the line above or below it."""
    if not stated.bare or stated.line > _TOP_LINES:
        return False
    return any(pattern("chatter", "person").fullmatch(source.line(stated.line + step)) for step in (-1, 1))
