"""A pupil's class or number at the top of a page, which can look just like a move or a total."""

import re

from fewest.reading.attempt import Attempt, Stated
from fewest.reading.source import Source
from fewest.reading.vocabulary import pattern

_TOP_LINES = 4
_A_CLASS = re.compile(r"\d-\d\b")  # as in "2-3", the second year's third class


def may_begin_with_a_class(attempt: Attempt, source: Source) -> bool:
    """Whether the first move is written as a class is, and either the last is not or a name stands next to it."""
    if attempt.line > _TOP_LINES or len(attempt.moves) < 2 or not _A_CLASS.match(source.line(attempt.line)):
        return False
    return not _A_CLASS.search(source.line(attempt.last_line)) or _is_beside_a_name(attempt.line, source)


def may_be_a_pupils_number(stated: Stated, source: Source) -> bool:
    return stated.bare and stated.line <= _TOP_LINES and _is_beside_a_name(stated.line, source)


def _is_beside_a_name(line: int, source: Source) -> bool:
    return any(pattern("chatter", "person").fullmatch(source.line(line + step)) for step in (-1, 1))
