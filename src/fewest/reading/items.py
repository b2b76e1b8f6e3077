"""Reads one item of a bracketed list, or one group in brackets."""

import json
import re
from typing import Any

from fewest.reading.findings import Finding, Places, Sign
from fewest.reading.notation import Garbled, Notation, Said
from fewest.reading.positions import Positions
from fewest.reading.remarks import Cue, remark
from fewest.reading.tidy import tidied

_LONGEST_ITEM = 100_000
_GROUP = re.compile(r"[\[({][^\[\](){}]*+[\])}]")
_BETWEEN = re.compile(r"(?:[ ,;&]|->)*+")


def read_item(notation: Notation[Any], positions: Positions[Any], text: str) -> Finding:
    """Said moves, a position, a gap, or UNREAD."""
    value = literal(text) if len(text) <= _LONGEST_ITEM else None
    try:
        if (place := positions.item(value)) is not None:
            return Places((place,))
        return _moves(notation, value)
    except Garbled:
        return Cue.GAP if "..." in text or "…" in text or Cue.GAP in remark(tidied(text[:200])).cues else Sign.UNREAD


def read_groups(notation: Notation[Any], text: str) -> list[Said] | None:
    """The moves of a text that is nothing but bracketed groups, such as `(1, 3), (1, 2)`."""
    if (
        not text.startswith(("[", "(", "{"))
        or text.endswith(">")
        or not _BETWEEN.fullmatch(_GROUP.sub("", text.rstrip(".")))
    ):
        return None
    try:
        return [said for group in _GROUP.findall(text) for said in _moves(notation, literal(group))]
    except Garbled:
        return None


def _moves(notation: Notation[Any], value: Any) -> list[Said]:
    if isinstance(value, list | dict):
        try:
            return [notation.item(value)]
        except Garbled:
            if not isinstance(value, list) or not all(isinstance(part, str) for part in value):
                raise
    moves: list[Said] = []
    for part in value if isinstance(value, list) else [value]:
        exact = notation.quoted(str(part))
        found = [exact] if exact is not None else notation.read(tidied(str(part)).strip(". "))
        if found is None:
            raise Garbled
        moves += found
    if not moves:
        raise Garbled
    return moves


def literal(text: str) -> Any:
    """A JSON or Python literal; failing that, the words between the commas."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        if not text.startswith(("[", "(", "{", "'")):
            return text
    if len(text) < 2000:
        import ast
        import warnings

        try:
            with warnings.catch_warnings(action="ignore"):
                value = ast.literal_eval(text)
            if "..." not in text and isinstance(value, str | list | tuple | dict):
                return list(value) if isinstance(value, tuple) else value
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            pass
    words = [word.strip(" \n\t'\"") for word in text[1:-1].split(",") if word.strip()]
    return [int(word) if word.isascii() and word.isdigit() and len(word) < 20 else word for word in words]
