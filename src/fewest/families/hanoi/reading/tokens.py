"""Cuts a sentence into tokens, and matches patterns against their kinds. The words are in `reading/words/`."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from fewest.families.hanoi.reading.said import Disc, Mark, Peg, number_or_name
from fewest.reading import vocabulary

# The keys of `hanoi_tokens`, in the order in which they are tried.
_WORDS = (
    *("prose", "prompt", "many", "disc", "peg", "reason", "predicate", "supposing", "denial", "doubt", "verb"),
    *("from_after", "to_after", "to", "from", "on", "using", "or", "joiner", "filler", "role", "name"),
)
_SIGNS = {
    "number": r"([0-9]{1,9}+)(?![0-9])",
    "arrow": r"-?>+",
    "backwards": "<-",
    "dash": "[-–—~]",
    "comma": "[,;|/]",
    "colon": ":",
    "equals": "=",
    "question": r"\?+",
    "open": r"[(\[{]",
    "close": r"[)\]}]",
    "word": r"[a-z]++(?:'[a-z]++)?|[^\W0-9a-z]++|[0-9]++|[^\s'\"#.]",
}
_LETTERS = {kind: chr(0x100 + index) for index, kind in enumerate([*_WORDS, *_SIGNS])}
_PLACES = ("peg", "role", "name", "number")  # the kinds that can stand for a peg
_PLACE = f"[{''.join(map(_LETTERS.__getitem__, _PLACES))}]"
_SIZES: dict[str, Disc] = {"smallest": 1, "largest": Mark.LARGEST}
_SLOTS = {"DISC": _LETTERS["disc"], "LABEL": _LETTERS["number"], "SOURCE": _PLACE, "TARGET": _PLACE}


class Token(NamedTuple):
    kind: str
    text: str = ""  # what it names: a disc's number or size, a peg's number or name

    @property
    def peg(self) -> Peg:
        meaning: Peg = vocabulary.meanings("hanoi_pegs", "words").get(self.text, number_or_name(self.text))
        return meaning

    @property
    def disc(self) -> Disc:
        size = vocabulary.meanings("hanoi_discs", "sizes").get(self.text)
        return int(self.text) if self.text.isdigit() else _SIZES.get(size or "")


def _any_key(section: str, key: str) -> str:
    return "|".join(sorted(vocabulary.meanings(section, key), key=len, reverse=True))


@cache
def _lexer() -> re.Pattern[str]:
    parts = {
        "{number}": "([0-9]{1,9}+)",
        "{name}": f"([0-9]{{1,9}}+|{vocabulary.any_of('hanoi_pegs', 'letters')})",
        "{role}": f"({_any_key('hanoi_pegs', 'words')})",
        "{size}": f"({_any_key('hanoi_discs', 'sizes')})",
        "{peg}": vocabulary.any_of("hanoi_pegs", "nouns"),
        "{disc}": vocabulary.any_of("hanoi_discs", "nouns"),
    }
    # A token never ends between two Latin letters.
    words = {kind: vocabulary.any_of("hanoi_tokens", kind) + "(?!(?<=[a-z])[a-z])" for kind in _WORDS}
    pattern = "|".join(f"(?P<{kind}>{spelling})" for kind, spelling in (words | _SIGNS).items())
    for placeholder, part in parts.items():
        pattern = pattern.replace(placeholder, part)
    # Hangul has no capitals, and looking for one for each of its 11,172 syllables would be most of the compiling.
    pattern = re.sub(r"\[\^?가-힣]", r"(?-i:\g<0>)", pattern)
    return re.compile(rf"(?=\S)(?:{pattern})", re.IGNORECASE)


def _lexed(sentence: str) -> Iterator[Token]:
    for found in _lexer().finditer(sentence):
        if found.lastgroup and found.lastgroup != "filler":
            _, *named = filter(None, found.groups())
            yield Token(found.lastgroup, named[-1].lower() if named else "")


def tokens(sentence: str) -> list[Token]:
    """Without fillers, brackets, and the asides in brackets."""
    kept: list[Token] = []
    aside: list[Token] = []
    depth = 0
    for token in _lexed(sentence):
        if token.kind == "open":
            depth += 1
        elif token.kind != "close":
            _append(aside if depth else kept, token)
        elif depth and not (depth := depth - 1):
            for inner in _what_matters(aside, kept):
                _append(kept, inner)
            aside = []
    return kept


def _append(kept: list[Token], token: Token) -> None:
    """A name after a description takes its place: "the top disk (disk 1)", "source A"."""
    last = kept[-1] if kept else Token("word")
    names_the_disc = last.kind == token.kind == "disc" and not last.text.isdigit()
    if names_the_disc or (last.kind == "role" and token.kind in ("peg", "name", "number")):
        kept.pop()
    kept.append(token)


def _what_matters(aside: list[Token], before: list[Token]) -> list[Token]:
    """Brackets mostly hold a remark, but can hold a part of the move, or a doubt about it."""
    last = before[-1].kind if before else "word"
    if len(aside) == 1 and aside[0].kind in _PLACES:
        return [] if last in ("peg", "name", "number", "disc") else aside
    if shaped(r"disc $").match(shape(aside)):
        return aside
    if last == "disc" and shaped("from? place (to | arrow | from_after) place to_after? $").match(shape(aside)):
        return aside
    return [token for token in aside if token.kind == "doubt"]


def shape(sentence: Iterable[Token]) -> str:
    """One letter for the kind of each token."""
    return "".join([_LETTERS[token.kind] for token in sentence])


@cache
def shaped(pattern: str) -> re.Pattern[str]:
    """A regular expression over kinds, compiled to match a `shape`.

    `place` is any token that can stand for a peg. A slot, in capitals, becomes a group named as `SOURCE_12`.
    """

    def letters(word: re.Match[str]) -> str:
        if word[0] in _SLOTS:
            return f"(?P<{word[0]}_{word.start()}>{_SLOTS[word[0]]})"
        return _PLACE if word[0] == "place" else _LETTERS[word[0]]

    return re.compile(re.sub("[A-Za-z_]+", letters, pattern), re.VERBOSE)
