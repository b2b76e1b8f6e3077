"""The fast path for a short, clean answer, whose every line or item has been read before. It needs no choice."""

import re

from fewest.reading.attempt import Attempt, Form
from fewest.reading.findings import Sign
from fewest.reading.memory import Memory
from fewest.reading.notation import Said

_LONGEST = 500_000
_MARK = "Final answer: "  # as prompts ask for it
_ONLY_PROSE: tuple[list[Sign], ...] = ([], [Sign.PROSE], [Sign.NOISE], [Sign.SUSPECT])
_MARKUP = re.compile(r"[<`~\[|,\r]")


def clean_attempt(text: str, memory: Memory) -> Attempt | None:
    """A move on each line, or one JSON list, perhaps after plain prose and the mark. None for any other text."""
    if len(text) > _LONGEST:
        return None
    if text.endswith("]]"):
        return _list(text, memory)
    moves = _known(text.removesuffix("\n").split("\n"), memory.moves.plain)
    if moves is None:
        return None
    attempt = Attempt(Form.LINES, 1)
    attempt.add(moves, 1, each_on_a_line=True)
    return attempt


def _list(text: str, memory: Memory) -> Attempt | None:
    prose, newline, last = text.rpartition("\n")
    if newline and (not last.startswith(_MARK) or _MARKUP.search(prose) or not _is_prose(prose, memory)):
        return None
    last = last.removeprefix(_MARK)
    if not last.startswith("[["):
        return None
    moves = _known(last[2:-2].split("], ["), memory.moves.inner)
    if moves is None:
        return None
    line = text.count("\n") + 1
    attempt = Attempt(Form.LIST, line)
    attempt.add(moves, line)
    return attempt


def _known(texts: list[str], meanings: dict[str, Said]) -> list[Said] | None:
    try:
        return [meanings[text] for text in texts]
    except KeyError:
        return None


def _is_prose(text: str, memory: Memory) -> bool:
    return all(list(memory.line(line).findings) in _ONLY_PROSE for line in text.split("\n"))
