"""Reading and writing a river's crossings. A mention is a count of missionaries and a count of cannibals."""

import re
from collections.abc import Sequence
from typing import Any

from fewest.families.banks import notation
from fewest.families.banks.rules import Said
from fewest.families.river.kinds import MISSIONARIES_AND_CANNIBALS
from fewest.families.river.rules import Load, River
from fewest.reading.notation import Garbled
from fewest.reading.vocabulary import any_of, meanings, pattern

_LIST_OF_LOADS = r"[MC]++(?:[, ]++[MC]++){2,}+"
_BARE_PAIR = r"(?i)^((?:[a-z]+ |<-? ?|-?> ?)?)[(\[]?([0-9]{1,12})[, ]++([0-9]{1,12}+)[)\]]?(?! ?[,0-9]| ?[mc]\b)"


class RiverNotation(notation.BoatNotation[River]):
    example = "MC> or 2 cannibals cross"

    def write(self, move: Load, turn: int) -> str:
        return MISSIONARIES_AND_CANNIBALS.spell(move) + notation.ARROWS[turn]

    def exactly(self, line: str) -> Said | None:
        if len(line) > 1 and line[-1] in notation.ARROWS and not line[:-1].strip("MC"):
            return Said((line.count("M"), line.count("C")), notation.ARROWS.index(line[-1]))
        return None

    def item(self, value: Any) -> Any:
        if isinstance(value, list | tuple) and len(value) == 2 and all(type(n) is int and n >= 0 for n in value):
            return Said(tuple(value))
        return super().item(value)

    def who(self) -> str:
        from fewest.families.banks.tokens import name_end

        return f"(?:{_either_kind()}|[mc]++){name_end()}"

    def prepare(self, sentence: str) -> str:
        sentence = sentence if sentence.isascii() else _with_latin_initials(sentence)
        if re.fullmatch(_LIST_OF_LOADS, sentence) and re.search("[MC]{2}", sentence):
            return re.sub(r"[, ]+", ";", sentence)
        sentence = re.sub(_BARE_PAIR, r"\1 \2 m \3 c ", sentence)
        return re.sub(rf"(?i)\b([mc]|{_either_kind()}) ?[=:x×] ?([0-9]{{1,12}})", r"\2 \1", sentence)

    def mentioned(self, word: str, count: int | None) -> list[Any]:
        if count is None and pattern("crossing-people", "plural").search(word):
            raise Garbled
        letters = self.counted(word) or word.lower()
        letters_after = (letters.count("m", 1), letters.count("c", 1))  # in 2MC, the 2 counts only the M
        first = 1 if count is None else count
        return [(first, 0) if letters[0] == "m" else (0, first), *([letters_after] if letters[1:] else [])]

    def counted(self, heading: str) -> str | None:
        from fewest.families.banks.columns import counts_heading

        for letter, kind in (("m", "missionary"), ("c", "cannibal")):
            if counts_heading(f"{letter}|{any_of('crossing-people', kind)}", heading):
                return letter
        return None

    def crew(self, people: Sequence[Any]) -> tuple[int, int]:
        return sum(load[0] for load in people), sum(load[1] for load in people)

    def is_everyone(self, crew: tuple[Any, ...]) -> bool:
        return crew == self.puzzle.initial[:2] and sum(crew) > 2


def _with_latin_initials(sentence: str) -> str:
    """`선식 <-` as `MC <-`. Initials are also words and headings, so they count only beside a way or a verb."""
    initials = meanings("crossing-people", "initials")
    run = rf"(?<![^\W\d])[{''.join(initials)}]++(?![^\W\d])"
    if not re.search(run, sentence) or not _tells_a_way(sentence):
        return sentence
    return re.sub(run, lambda found: "".join(initials[letter] for letter in found[0]), sentence)


def _tells_a_way(sentence: str) -> bool:
    ways = [pattern("crossing-sides", side) for side in ("left", "right")]
    ways += [pattern("crossing-closing-words", verb) for verb in ("go", "return", "carry", "carry_back")]
    return any(arrow in sentence for arrow in notation.ARROWS) or any(way.search(sentence) for way in ways)


def _either_kind() -> str:
    return f"{any_of('crossing-people', 'missionary')}|{any_of('crossing-people', 'cannibal')}"
