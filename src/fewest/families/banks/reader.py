"""Takes a line, or a row of a table, through the stages of reading."""

from collections.abc import Callable, Sequence

from fewest.families.banks.clauses import ARROWS, BANKS, DIRECTIONS, clauses_of, without_brackets, without_notes
from fewest.families.banks.columns import Columns
from fewest.families.banks.rules import LEFT, RIGHT, Said
from fewest.families.banks.story import Story
from fewest.families.banks.terse import LEAVES, is_a_lone_return, is_note, terse_crossings
from fewest.families.banks.tokens import Cast, Token, kinds, people_in, tokens_of
from fewest.families.banks.told import Told, heading_of, not_yet_told
from fewest.reading.notation import Garbled
from fewest.reading.vocabulary import pattern

_LONGEST = 2000  # characters in a sentence of prose; a longer one is read only if it is terse


class Reader:
    def __init__(self, cast: Cast, prepare: Callable[[str], str]) -> None:
        self.cast, self.prepare = cast, prepare

    def line(self, sentences: Sequence[str], before: Sequence[Told | Said]) -> list[Told | Said]:
        story = Story(self.cast)
        terse: list[Told | Said] = []
        for sentence in sentences:
            tokens = self._tokens(sentence)
            if crossings := terse_crossings(tokens, self.cast):
                terse += crossings
            elif _is_misspelt(tokens):
                raise Garbled
            elif len(sentence) > _LONGEST:
                story.unclear = True
            elif not sentence.endswith("?"):
                story.read(clauses_of(tokens))
        story.finish()
        if any(map(pattern("crossing-words", "finally").match, sentences)):
            story.conclude()
        if (terse and story.crossings) or (story.unclear and (terse or story.crossings)):
            raise Garbled
        return not_yet_told(before, terse or list(story.crossings))

    def might_hide_a_move(self, sentence: str) -> bool:
        tokens = self._tokens(sentence)
        if len(sentence) > _LONGEST:
            return "who" in kinds(tokens)
        if is_note(tokens) and self.cast.ferryman:
            return False
        story = Story(self.cast)
        try:
            story.read(clauses_of(tokens))
        except Garbled:
            return True
        story.finish()
        found = kinds(tokens)
        is_listed = "who" in found and found <= {"who", "join", ",", ":", "stop", "alone", *DIRECTIONS, *BANKS}
        return story.unclear or story.suspect or is_listed or bool(found & ARROWS)

    def lone_return(self, text: str, last: Told | Said) -> Told | None:
        """A bare `<` after a crossing to the right. A bare `>` is not read, since it is also a quotation's margin."""
        if self.cast.ferryman and heading_of(last) == LEFT and is_a_lone_return(self._tokens(text)):
            return Told((self.cast.ferryman,), RIGHT, RIGHT)
        return None

    def row(self, columns: Columns, cells: Sequence[str]) -> list[Told | Said]:
        """The crossings in a row. One with nobody aboard and no direction, such as the start, has none."""
        if max([*columns.aboard, *columns.counts, *columns.ways.values()]) >= len(cells):
            raise Garbled
        leaves = self._leaves({key: cells[at] for key, at in columns.ways.items()})
        counts = [f"{cells[at].strip()} {who}" for at, who in columns.counts.items() if cells[at].strip().isdigit()]
        if any(cells[at].strip(" -–—") and not cells[at].strip().isdigit() for at in columns.counts):
            raise Garbled
        texts = [" ".join(counts)] if columns.counts else [cells[at] for at in columns.aboard]
        if len(texts) > 1:  # a column headed "Move" or "Crossing" may only number the rows
            texts = texts[1:] if texts[0].strip().isdigit() else texts
        found = next(filter(None, (self._cell(text, leaves) for text in texts)), [])
        if not found and (leaves is not None or any(map(self.might_hide_a_move, texts))):
            raise Garbled
        if leaves is None:
            return found
        if len(found) > 1 or found[0].leaves not in (None, leaves):
            raise Garbled
        return [
            found[0]._replace(leaves=leaves, heading=leaves)
            if isinstance(found[0], Told)
            else Said(found[0].aboard, leaves)
        ]

    def _cell(self, text: str, leaves: int | None) -> list[Told | Said]:
        """A column of passengers need not name the ferryman."""
        tokens = self._tokens(text.strip(" -–—"))
        ferryman, people = self.cast.ferryman, people_in(tokens)
        is_cargo = kinds(tokens) <= {"who", "alone", "join", ","} and ferryman not in people
        if ferryman and is_cargo and (tokens or leaves is not None):
            return [Told((ferryman, *people), leaves, leaves)]
        return self.line([text], ())

    def _leaves(self, ways: dict[str, str]) -> int | None:
        sides = set()
        for key, text in ways.items():
            found = kinds(tokens_of(text, self.cast))
            stated = {LEAVES[kind] for kind in found & LEAVES.keys()}
            if not stated and found & {"return", "over"}:
                stated = {RIGHT if "return" in found else LEFT}
            sides |= {1 - side for side in stated} if key == "from" else stated
        if len(sides) > 1:
            raise Garbled
        return min(sides, default=None)

    def _tokens(self, sentence: str) -> list[Token]:
        return without_notes(without_brackets(tokens_of(self.prepare(sentence), self.cast), self.cast))


def _is_misspelt(tokens: Sequence[Token]) -> bool:
    """Whether it has the shape of `CX<`: a few words, one of them unknown, and an arrow."""
    found = kinds(tokens)
    is_terse = found <= {"who", "vague", "unknown", "number", "join", ",", *ARROWS}
    return is_terse and 1 < len(tokens) <= 6 and tokens[-1].kind in ARROWS and bool(found & {"unknown", "vague"})
