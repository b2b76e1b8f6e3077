"""Students' names: which are the same, and the file that each stands for."""

import re
import unicodedata
from itertools import groupby

from fewest.model import limits
from fewest.model.errors import InputError
from fewest.model.words import quoted

_UNSAFE = re.compile(r"""[<>:"/\\|?*$`;&!%]|^[-.~]|\.$""")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)", re.I)
_GARBLED = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
_GAP_BESIDE_A_LETTER = re.compile(r"(?<!\d) | (?!\d)")
_KOREAN_NUMBER = re.compile(r"(\d+)[ _]?(학년|반|번)")
_IN_ENGLISH = {"학년": "grade", "반": "class", "번": "no"}


def key(name: str) -> str:
    """What is left of a name without letter case, Unicode form, spaces and punctuation.

    Two numbers stay apart, so that a second download, `Seat 1 (1)`, is not taken for `Seat 11`.
    """
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    words = ("".join(run) for in_a_word, run in groupby(folded, _is_in_a_word) if in_a_word)
    return _GAP_BESIDE_A_LETTER.sub("", " ".join(words))


def _is_in_a_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"  # letters, their marks, and numbers


def numbers_in_english(name: str) -> list[str]:
    """`1반 03번 김민준` as a roster may tell it from a namesake: `김민준 class 1 no 03`, and without the zero."""
    composed = unicodedata.normalize("NFKC", name)
    numbers = "".join(f" {_IN_ENGLISH[word]} {number}" for number, word in _KOREAN_NUMBER.findall(composed))
    bare = _KOREAN_NUMBER.sub("", composed)
    return [bare + numbers, bare + re.sub(r" 0+(?=\d)", " ", numbers)] if numbers else []


def file_stem(name: str) -> str:
    """The name as every system can store it. It has the name's key, so different students get different files."""
    visible = "".join(character if character.isprintable() else "_" for character in name)
    stem = _UNSAFE.sub("_", visible)
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem


def check_name(name: str, where: str) -> None:
    if not key(name):
        raise InputError(f"{where}: a student's name needs a letter or a digit, unlike {quoted(name)}")
    if _GARBLED.search(name):
        raise InputError(f"{where}: the name {quoted(name)} has a control character, or one that could not be read")
    if len(file_stem(name).encode()) > limits.STUDENT_NAME_BYTES:
        raise InputError(f"{where}: the name is longer than the limit of {limits.STUDENT_NAME_BYTES} bytes")
